// Package importer turns consul-k8s manifests, Consul's and Terraform's files and a live Consul into v1beta1 manifests.
// An entry that cannot be carried whole is left out and reported, so that applying the rest is safe.
package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terraform"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Options are set on every imported object that has no value of its own.
type Options struct {
	// Namespace is for objects whose source names none. It may be empty.
	Namespace      string
	Adopt          v1beta1.AdoptPolicy
	DeletionPolicy v1beta1.DeletionPolicy
	Target         *v1beta1.Target
	// IncludeOthers also takes from a live Consul what another program keeps there.
	IncludeOthers bool
	// Checking is set if no manifests are wanted, and so no advice on applying them.
	Checking bool
}

// Import is the objects made so far, and what there is to say about their sources.
type Import struct {
	Findings report.Findings
	// Skipped counts documents that are nothing of Consul's, and LeftOut the entries that gave no object.
	Skipped, LeftOut int
	// Unread lists the kinds, other than config entries, that the token has no right to.
	Unread []string
	// NeverImported has a sentence on each entry that is Consul's own or Lictor's.
	NeverImported []string
	// FirstSkipped names a file with one of the Skipped.
	FirstSkipped string
	// NeedsState is set if Terraform's files have left a value open.
	NeedsState bool
	// ModuleCalls counts their module blocks, which are not followed.
	ModuleCalls int

	options Options
	errors  int
	// absent stands for the entries that are left out, when checking.
	objects, absent []*imported
	claims          map[claim]*imported

	// The rest waits for Finish.
	modules      terraform.Modules
	destinations map[claim]*destination
	inOrder      []*destination
	handovers    []*removedBlock
	policyFiles  []manifest.Document
	byBlock      map[terraform.Block]*removedBlock
	// unscoped holds the entries that name no Consul namespace, and mirrored is set if others need namespaces.mirror.
	unscoped []report.Finding
	mirrored bool
}

type imported struct {
	object v1beta1.ConfigEntry
	// body is spec.entry as it was written, which keeps explicit zeros and false. It may be nil.
	body  json.RawMessage
	place report.Finding

	// These are set for an entry in Consul's form. at places a path of the object in what was written.
	scope   entry.Scope
	at      func(path string) report.Finding
	invalid bool
}

// claim is what makes two inputs the same entry.
type claim struct {
	key                                entry.Key
	partition, namespace, target, name string
}

// New starts an import.
func New(options Options) *Import {
	return &Import{options: options, claims: map[claim]*imported{}, destinations: map[claim]*destination{}, byBlock: map[terraform.Block]*removedBlock{}}
}

// Add imports one document. Its error is a fault of this program, not of the document.
func (i *Import) Add(document manifest.Document) error {
	root := document.Root
	if root == nil {
		i.addUnparsed(document)
		return nil
	}
	group, _, _ := strings.Cut(root.Get("apiVersion").String(), "/")
	isEntry := kinds.ByName(root.Get("kind").String()) != nil
	place := report.Finding{File: document.File, Line: root.Line, Object: source.Describe(root)}
	switch {
	case isConfigEntry(root):
		return i.addConsulDocument(document)
	case (group == source.ConsulK8sGroup || group == v1beta1.GroupVersion.Group) && isEntry:
		return i.addManifest(document, place)
	case group == source.ConsulK8sGroup || isEntry && isSlipOfGroup(group):
		i.leaveOut(place, manifest.Problem{Message: fmt.Sprintf("in apiVersion %s, this is %v", root.Get("apiVersion").JSON(), entry.ErrUnknownKind)})
	case root.Get("apiVersion") != nil:
		i.skip(document)
	case terraform.IsConfiguration(document):
		i.addConfiguration(document)
	case terraform.IsState(root):
		return i.addState(document)
	case isAgentConfig(root):
		return i.addAgentConfig(document)
	case isLegacyIntention(root):
		i.addLegacyIntention(root, agent, report.Finding{File: document.File, Line: root.Line}, document.Problems)
	case isPolicy(document):
		i.policyFiles = append(i.policyFiles, document)
	case lacksOnlyKind(root):
		i.leaveOut(place, manifest.Problem{Message: "it has neither an apiVersion nor a Kind"})
	default:
		i.skip(document)
	}
	return nil
}

func (i *Import) skip(document manifest.Document) {
	i.Skipped++
	i.FirstSkipped = cmp.Or(i.FirstSkipped, document.File)
}

// addUnparsed reports a file that does not parse. That is no fault in another tool's file.
func (i *Import) addUnparsed(document manifest.Document) {
	others := isAnotherTools(document)
	for _, problem := range document.Problems {
		if place := (report.Finding{File: document.File, Line: problem.Line, Field: problem.Field}); others {
			i.advise(place, "%s (skipped, as it names no entry)", problem.Message)
		} else {
			i.note(report.Error, place, "%s", problem.Message)
		}
	}
	if others {
		i.skip(document)
	}
}

// Finish imports what takes several documents. It follows the last Add.
func (i *Import) Finish() error {
	i.addPolicyFiles()
	if err := i.addModules(); err != nil {
		return err
	}
	for _, to := range i.inOrder {
		if err := i.forHandover(func() error { return i.addDestination(to) }, to.handovers...); err != nil {
			return err
		}
	}
	i.adviseOfMirroring()
	return nil
}

// leaveOut counts an entry that gives no object, and says why.
func (i *Import) leaveOut(place report.Finding, causes ...manifest.Problem) {
	i.LeftOut++
	for _, cause := range causes {
		place.Line, place.Field = cmp.Or(cause.Line, place.Line), cause.Field
		if !i.options.Checking {
			cause.Message += " (left out)"
		}
		i.note(report.Error, place, "%s", cause.Message)
	}
}

// stays counts something that gives no object and is nobody's fault, and says why.
func (i *Import) stays(place report.Finding, format string, args ...any) {
	if i.options.Checking {
		i.Skipped++
		return
	}
	i.LeftOut++
	i.note(report.Warning, place, "left out, and unchanged in Consul: "+format, args...)
}

// advise warns of something that is no fault of the source, but matters to someone who applies the manifests.
func (i *Import) advise(place report.Finding, format string, args ...any) {
	if !i.options.Checking {
		i.note(report.Warning, place, format, args...)
	}
}

func (i *Import) note(severity report.Severity, place report.Finding, format string, args ...any) {
	place.Severity, place.Message = severity, fmt.Sprintf(format, args...)
	i.Findings = append(i.Findings, place)
	if severity == report.Error {
		i.errors++
	}
}

// keep adds an object, unless an earlier one declares the same entry.
func (i *Import) keep(next *imported, scope entry.Scope) {
	object := next.object
	options := object.GetOptions()
	options.Adopt = cmp.Or(options.Adopt, i.options.Adopt)
	options.DeletionPolicy = cmp.Or(options.DeletionPolicy, i.options.DeletionPolicy)
	// A dump has the default that the API server stored, so this is easy to miss.
	if asked := i.options.DeletionPolicy; asked != "" && asked != options.DeletionPolicy {
		i.advise(next.place, "keeps its own deletionPolicy, %s, and not %s; change it in the manifest", options.DeletionPolicy, asked)
	}
	options.Target = cmp.Or(options.Target, i.options.Target)
	object.SetNamespace(cmp.Or(object.GetNamespace(), i.options.Namespace))

	declared := entry.Declared(object, scope)
	target, _ := json.Marshal(options.Target)
	id := claim{key: declared.Key, partition: declared.Scope.Partition, namespace: object.GetNamespace(), target: string(target)}
	if entry.ContributesTo(object) != nil {
		id.name = object.GetName()
	}
	switch first := i.claims[id]; {
	case first == nil:
		i.claims[id] = next
		i.objects = append(i.objects, next)
	case entry.Declared(first.object, scope).Equal(declared):
		i.note(report.Warning, next.place, "repeats %s:%d, and is imported once", first.place.File, first.place.Line)
	default:
		i.leaveOut(next.place, manifest.Problem{Message: fmt.Sprintf(
			"%s:%d declares the same entry differently; Consul ignores the case of names", first.place.File, first.place.Line)})
	}
}

// Manifests returns each object as JSON, in the order of the input.
func (i *Import) Manifests() ([]json.RawMessage, error) {
	i.assignNames()
	manifests := make([]json.RawMessage, len(i.objects))
	for n, item := range i.objects {
		item.object.GetObjectKind().SetGroupVersionKind(v1beta1.GroupVersion.WithKind(item.object.KindName()))
		var err error
		if manifests[n], err = item.encode(); err != nil {
			return nil, err
		}
	}
	return manifests, nil
}

func (item *imported) encode() (json.RawMessage, error) {
	data, err := json.Marshal(item.object)
	if err != nil || item.body == nil {
		return data, err
	}
	var object struct {
		APIVersion string                     `json:"apiVersion"`
		Kind       string                     `json:"kind"`
		Metadata   json.RawMessage            `json:"metadata"`
		Spec       map[string]json.RawMessage `json:"spec"`
	}
	if err := json.Unmarshal(data, &object); err != nil {
		return nil, err
	}
	object.Spec["entry"] = item.body
	return json.Marshal(object)
}
