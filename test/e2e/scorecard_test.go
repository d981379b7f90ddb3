package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"

	"lictor.dev/lictor/test/e2e/harness"
)

var _ = It("The committed bundle passes the scorecard's basic and OLM suites", Label("scorecard", "smoke"), func() {
	DeferCleanup(cluster.Reset)
	args := []string{
		"scorecard", "bundle", "--output=json", "--wait-time", harness.Timeout.String(),
		"--namespace", cluster.Namespace("lictor-e2e-scorecard"),
	}
	if cluster.Sealed {
		args = append(args, "--untar-image", cluster.ScorecardImage())
	}
	report := gjson.Parse(cluster.Must("operator-sdk", args...))
	states := map[string]string{}
	for _, result := range report.Get("items.#.status.results.0").Array() {
		states[result.Get("name").Str] = result.Get("state").Str
	}
	Expect(states).To(Equal(map[string]string{
		"basic-check-spec": "pass", "olm-bundle-validation": "pass", "olm-crds-have-validation": "pass",
		"olm-crds-have-resources": "pass", "olm-spec-descriptors": "pass", "olm-status-descriptors": "pass",
	}))
})
