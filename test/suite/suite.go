// Package suite has the helpers that every Ginkgo suite needs. Import it with a dot, like Ginkgo.
package suite

import (
	"cmp"
	"os"
	"strconv"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"
)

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
