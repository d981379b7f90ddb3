package sync_test

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/testbed"
)

var _ = Describe("Published consul-k8s manifests", func() {
	corpus, found := testbed.Shared("corpus")
	if !found {
		It("sync with only the group changed", func() { Skip("there is no corpus at " + corpus) })
		return
	}
	folders, _ := filepath.Glob(filepath.Join(corpus, "*+*"))
	It("are there to test", func() { Expect(folders).NotTo(BeEmpty(), corpus) })
	for _, folder := range folders {
		It("sync with only the group changed: "+filepath.Base(folder), func() {
			files, err := filepath.Glob(filepath.Join(folder, "*.yaml"))
			Expect(err).NotTo(HaveOccurred())
			_, _ = kube.Kubectl("create", "namespace", "httpbin")
			for _, file := range files {
				text, err := os.ReadFile(file)
				Expect(err).NotTo(HaveOccurred())
				_, err = kube.Apply(strings.ReplaceAll(string(text), "consul.hashicorp.com/v1alpha1", "lictor.dev/v1alpha1"))
				switch filepath.Base(file) {
				case "service-router.yaml":
					Expect(err).To(MatchError(containing("destination: Forbidden: unknown field", "match: Forbidden: unknown field")))
				case "consul-config.yaml":
					Expect(err).To(MatchError(containing("pathRegex", "not a regular expression")))
				default:
					Expect(err).NotTo(HaveOccurred())
				}
			}
			synced := 0
			for _, kind := range kinds.ConfigEntries() {
				objects, err := index.List(ctx, kube.Client, kind)
				Expect(err).NotTo(HaveOccurred())
				for _, applied := range objects {
					o := manifest(kind.Name, applied.GetName(), "").in(applied.GetNamespace())
					if applied.GetName() == "httpbin" {
						o.reaches(v1beta1.ReasonWaitingForDependency, "httpbin needs an HTTP protocol in its ServiceDefaults", "subset v1")
					} else {
						o.synced()
						synced++
					}
				}
			}
			Expect(synced).To(BeNumerically(">", 0))
			Expect(mesh.all()).To(HaveLen(synced))
			Expect(mesh.proxy.Refused()).To(BeEmpty())
		})
	}
})
