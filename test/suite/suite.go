// Package suite has the helpers that every Ginkgo suite needs. Import it with a dot, like Ginkgo.
package suite

import (
	"cmp"
	"os"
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
	ginkgo.RunSpecs(t, description, config)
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
