// Package suite has the helpers that every Ginkgo suite needs. Import it with a dot, like Ginkgo.
package suite

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
)

// RunSuite runs the specs. It gives up shortly before `go test -timeout` would, so that a hang is reported
// with its spec and line, and the servers are cleaned up.
func RunSuite(t *testing.T, description string) {
	gomega.RegisterFailHandler(ginkgo.Fail)
	config, _ := ginkgo.GinkgoConfiguration()
	if deadline, ok := t.Deadline(); ok {
		config.Timeout = min(config.Timeout, time.Until(deadline)*9/10)
	}
	config.FocusFiles = append(config.FocusFiles, filesOfPart(t)...)
	ginkgo.RunSpecs(t, description, config)
}

// filesOfPart returns patterns for the files whose specs are to run, if $PARTS and $PART ask for a part of the suite.
func filesOfPart(t *testing.T) (patterns []string) {
	if os.Getenv("PARTS") == "" {
		return nil
	}
	parts, _ := strconv.Atoi(os.Getenv("PARTS"))
	part, _ := strconv.Atoi(os.Getenv("PART"))
	files, _ := filepath.Glob("*_test.go")
	// A spec counts as being in the file of each of its set-up steps too.
	files = slices.DeleteFunc(files, func(file string) bool { return file == "suite_test.go" })
	if part < 1 || part > parts || parts > len(files) {
		t.Fatalf("PART must be from 1 to PARTS, and PARTS at most %d", len(files))
	}
	for i := part - 1; i < len(files); i += parts {
		patterns = append(patterns, "/"+regexp.QuoteMeta(files[i])+"$")
	}
	return patterns
}

// Must returns a value, and fails the spec on an error.
func Must[T any](value T, err error) T {
	ginkgo.GinkgoHelper()
	gomega.Expect(err).NotTo(gomega.HaveOccurred())
	return value
}

// Setting returns the number in an environment variable, by which a run is made longer or given another seed.
func Setting(name string, otherwise int) int {
	ginkgo.GinkgoHelper()
	value, err := strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(otherwise)))
	gomega.Expect(err).NotTo(gomega.HaveOccurred(), name)
	return value
}
