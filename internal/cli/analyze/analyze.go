// Package analyze compares entries with the instances and the calls that a live Consul has.
package analyze

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Input is what to analyze.
type Input struct {
	// Mesh has been read whole. Entries are its own, or those with manifests laid over them.
	Mesh    *running.Mesh
	Entries graph.View
	Index   *source.Index
	// Cluster is the name of the ConsulCluster that leads to this Consul, if one is known to.
	Cluster string
	// Coming holds the services that the manifests register. They are taken to run.
	Coming sets.Set[census.Service]
	// Namespace, unless empty, is the Kubernetes namespace whose findings are wanted.
	Namespace string
}

// Result is what was found, and what was looked at.
type Result struct {
	Entries   int `json:"entries"`
	Services  int `json:"services"`
	Instances int `json:"instances"`
	Calls     int `json:"calls"`
	// Findings leaves out those that concern only other namespaces, which Elsewhere counts.
	Findings  report.Findings `json:"findings"`
	Elsewhere int             `json:"elsewhere,omitempty"`
	// Notes say what could not be seen, and what is no fault but worth knowing.
	Notes []string `json:"notes"`
}

// inConsul stands where a file's name would, for what no object declares.
const inConsul = "Consul"

type analysis struct {
	Input
	Result  Result
	traffic *traffic.Mesh
	calls   []running.Call
	names   *names
}

// Run makes every check.
func Run(in Input) (*Result, error) {
	a := &analysis{Input: in, traffic: in.Mesh.Traffic(in.Entries), calls: in.Mesh.Calls(in.Entries)}
	a.names = a.knownNames()
	a.checkUpstreams()
	a.checkInstances()
	a.checkNames()
	for _, kind := range running.Kinds {
		for _, e := range a.Entries.All(kind) {
			a.Result.Entries++
			a.checkShadows(e)
			a.checkEnforcement(e)
		}
	}

	result := &a.Result
	result.Services = len(in.Mesh.Services())
	result.Calls = len(a.calls)
	for _, instance := range in.Mesh.Survey.Instances {
		if instance.Role != census.Sidecar {
			result.Instances++
		}
	}
	result.Findings = result.Findings.Sorted()
	result.Notes = slices.Concat(result.Notes, in.Mesh.Silent(in.Entries), in.Mesh.Unread(), []string{running.Undeclared})
	return result, in.Mesh.Err()
}

// place is a field of an entry. In a shared kind, part is the ID of the source or service that the field is within.
type place struct {
	entry       *entry.Entry
	part, field string
}

// add reports a finding at a place, whose entry may be nil. It also concerns whoever has these services.
func (a *analysis) add(at place, finding report.Finding, services ...traffic.Service) {
	namespace := ""
	finding.File = inConsul
	if at.entry != nil {
		finding, namespace = a.locate(at, finding)
	}
	inFiles := finding.Line > 0
	if a.Namespace == "" || inFiles || namespace == a.Namespace || slices.ContainsFunc(services, a.isOurs) {
		a.Result.Findings = append(a.Result.Findings, finding)
	} else {
		a.Result.Elsewhere++
	}
}

// locate returns a finding with its place, and the namespace of the object there.
func (a *analysis) locate(at place, finding report.Finding) (_ report.Finding, namespace string) {
	if d, path := a.Index.Find(at.entry, at.part, at.field); d != nil {
		finding = d.At(path, finding)
		if d.File == "" {
			finding.Object = d.WithApplication()
		}
		return finding, d.Entry.GetNamespace()
	}
	finding.Object = at.entry.String()
	finding.Field = at.field
	if at.part != "" {
		list := "services"
		if at.entry.Key.Kind == kinds.ServiceIntentions {
			list = "sources"
		}
		finding.Field = strings.TrimSuffix(fmt.Sprintf("%s[%s].%s", list, at.part, at.field), ".")
	}
	if marked := source.DescribeMark(at.entry); marked != "" {
		finding.File = ""
		finding.Object = marked
	}
	return finding, at.entry.Owner().Namespace
}

// isOurs reports whether the wanted namespace has an entry of a service, or contributes it as a caller.
func (a *analysis) isOurs(service traffic.Service) bool {
	return a.Index.Contributes(a.Namespace, service.Name) || slices.ContainsFunc(running.Kinds, func(kind *kinds.Kind) bool {
		e := a.Entries.Get(service.Key(kind))
		if e == nil || kind.Global {
			return false
		}
		owner := a.Index.Owner(e)
		return e.Owner().Namespace == a.Namespace || owner != nil && owner.Entry.GetNamespace() == a.Namespace
	})
}

func (a *analysis) note(text string, items sets.Set[string]) {
	if len(items) > 0 {
		a.Result.Notes = append(a.Result.Notes, text+": "+entry.Summarize(sets.List(items))+".")
	}
}

func (a *analysis) checkShadows(e *entry.Entry) {
	for _, shadow := range traffic.Shadows(e.Body) {
		a.add(place{e, shadow.SourceID, shadow.Field}, report.OfShadow(shadow))
	}
}
