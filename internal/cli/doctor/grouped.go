package doctor

import (
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/report"
)

// groupedFindings gathers the objects that have one cause into one finding.
type groupedFindings struct {
	*exam
	// prefix begins each message, before the objects' names.
	prefix string
	order  []report.Finding
	names  map[report.Finding][]string
}

func (e *exam) group(prefix string) *groupedFindings {
	return &groupedFindings{exam: e, prefix: prefix, names: map[report.Finding][]string{}}
}

func (g *groupedFindings) add(finding report.Finding, kind string, object client.Object) {
	g.addNamed(finding, kind, client.ObjectKeyFromObject(object))
}

func (g *groupedFindings) addNamed(finding report.Finding, kind string, key client.ObjectKey) {
	if g.names[finding] == nil {
		g.order = append(g.order, finding)
	}
	g.names[finding] = append(g.names[finding], kind+" "+key.String())
}

func (g *groupedFindings) report() {
	result := &g.results[len(g.results)-1]
	for _, finding := range g.order {
		finding.Message = g.prefix + several(slices.Compact(slices.Sorted(slices.Values(g.names[finding])))) + ": " + finding.Message
		result.Findings = append(result.Findings, finding)
	}
}
