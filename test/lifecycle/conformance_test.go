package lifecycle_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
)

// conformance is set by make conformance. A walk then leaves out what does not depend on Consul's version: the
// Application, the fleet and diff.
var conformance = os.Getenv("LIFECYCLE") == "conformance"

var _ = It("The Consul under test holds every field that is Ready", Label("conformance"), func() {
	if !conformance {
		Skip("it is for make conformance")
	}
	startServers()
	routes, _ := allRoutes()
	results := walkAll(slices.DeleteFunc(routes, func(r route) bool { return lackingKinds[r.seed.kind()] }))
	fmt.Print(conformanceTable(results))

	Expect(kube.Crashes()).To(Succeed())
	failOn(results, func(r result) faults { return r.declared })
	for _, kind := range kinds.All() {
		created := slices.ContainsFunc(results, func(r result) bool { return r.kind == kind && r.step == "create" && r.ready })
		Expect(created || lackingKinds[kind] || needsEnterprise(kind, results)).To(BeTrue(), "no %s became Ready", kind.Name)
	}
})

// needsEnterprise reports whether the server lists a kind but takes none of it, as the community edition may.
func needsEnterprise(kind *kinds.Kind, results []result) bool {
	return !slices.ContainsFunc(results, func(r result) bool {
		return r.kind == kind && r.step == "create" && r.outcome != string(v1beta1.ReasonUnsupported)
	})
}

// conformanceTable says for each kind what became of the change of each field. It has nothing of the user's own.
func conformanceTable(results []result) string {
	var table, lacks strings.Builder
	fmt.Fprintf(&table, "\nConsul %s\n\n", Must(acceptor.Client.Agent().Self())["Config"]["Version"])
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "KIND\tFIELDS\tHELD\tLACKING\tNOT READY\tFAULTS")
	for _, kind := range kinds.All() {
		if lackingKinds[kind] {
			fmt.Fprintf(columns, "%s\t-\t-\tall\t-\t-\n", kind.Name)
			fmt.Fprintf(&lacks, "  %s\n", kind.Name)
			continue
		}
		var fields, held, lacking, faulty int
		for _, r := range results {
			if r.kind != kind {
				continue
			}
			if len(r.declared) > 0 {
				faulty++
			}
			field, changes := strings.CutPrefix(r.step, "change entry.")
			if !changes {
				continue
			}
			fields++
			if r.ready && len(r.declared) == 0 {
				held++
			} else if r.outcome == string(v1beta1.ReasonUnsupported) {
				lacking++
				fmt.Fprintf(&lacks, "  %s %s\n", kind.Name, field)
			}
		}
		fmt.Fprintf(columns, "%s\t%d\t%d\t%d\t%d\t%d\n", kind.Name, fields, held, lacking, fields-held-lacking, faulty)
	}
	Expect(columns.Flush()).To(Succeed())
	return "\nSkipped, since this Consul lacks them:\n" + lacks.String() + table.String() + `
HELD: the object became Ready, and Consul held the field as declared.
NOT READY: admission or the status said why not, as for a value that names something missing.
FAULTS: steps that ended Ready with something else in Consul, or did not end. Each is listed below.
`
}
