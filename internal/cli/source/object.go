package source

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/schema"
	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/login"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/rules"
)

// MaxObjectBytes is the most that etcd stores for one object, unless it is configured otherwise.
const MaxObjectBytes = 3 << 19

// Origin is the place where an object was written.
type Origin struct {
	File string
	// Object is its kind and name.
	Object string
	root   *manifest.Node
	// at is set if the object was made from something else, and places its paths in that.
	at func(path string) report.Finding
}

// Line returns the line of a field, or 0 if the object came from no file.
func (o *Origin) Line(path string) int { return o.ProblemAt(path, "").Line }

// ProblemAt places a message at a field.
func (o *Origin) ProblemAt(path, message string) manifest.Problem {
	problem := manifest.Problem{Field: path, Message: message}
	if o.at != nil {
		written := o.at(path)
		problem.Line, problem.Field = written.Line, written.Field
	} else if o.root != nil {
		problem.Line = o.root.LineOf(path)
	}
	return problem
}

// At returns a finding with the place of a field.
func (o *Origin) At(path string, finding report.Finding) report.Finding {
	problem := o.ProblemAt(path, "")
	finding.File = o.File
	finding.Line = problem.Line
	finding.Object = o.Object
	finding.Field = problem.Field
	return finding
}

// Place returns the file and line, or else the object in the cluster.
func (o *Origin) Place() string {
	if o.root == nil {
		return o.Object
	}
	return fmt.Sprint(o.File, ":", o.root.Line)
}

func (o *Origin) String() string { return o.Object + " (" + o.Place() + ")" }

// reading is the check of one object.
type reading struct {
	*Set
	*Origin
	kind, version string
	faulted       bool
}

func (r *reading) problems(severity report.Severity, problems ...manifest.Problem) {
	r.Findings.Add(severity, r.File, r.Object, problems...)
	r.faulted = r.faulted || severity == report.Error && len(problems) > 0
}

func (r *reading) fault(path, message string) {
	r.problems(report.Error, manifest.Problem{Line: r.Line(path), Field: path, Message: message})
}

func (r *reading) errors(errs field.ErrorList) {
	for _, err := range errs {
		r.fault(err.Field, err.ErrorBody())
	}
}

func (r *reading) found(findings rules.Findings) {
	r.errors(findings.Errors)
	for _, w := range findings.Warnings {
		r.problems(report.Warning, manifest.Problem{Line: r.Line(w.Field), Field: w.Field, Message: w.Message})
	}
}

// check takes an object through the steps that the API server does: schema, metadata, admission.
func (r *reading) check() error {
	shape, err := schema.For(r.kind, r.version)
	if err != nil {
		return err
	}
	result := shape.Check(r.root, nil)
	r.problems(report.Error, result.Errors...)
	r.problems(report.Warning, result.Warnings...)
	if named := result.Object.Get("metadata"); named.Get("name") == nil && named.Get("generateName") != nil {
		// The check made this node, so it may be changed. The number stands in for the server's random ending.
		name := &manifest.Node{Type: manifest.String, Text: fmt.Sprint(named.Get("generateName").Text, r.Objects)}
		named.Fields = append(named.Fields, manifest.Field{Key: "name", Value: name})
	}
	data := result.Object.JSON()
	if len(data) > MaxObjectBytes {
		r.fault("", fmt.Sprintf("the object has %d bytes as JSON, and Kubernetes stores at most %d", len(data), MaxObjectBytes))
		return nil
	}
	if kind := kinds.ByName(r.kind); kind != nil {
		return r.entry(kind, data)
	}
	if r.faulted {
		return nil
	}
	switch r.kind {
	case kinds.Application.Name:
		return decode(r, data, true, r.application)
	case kinds.ConsulCluster.Name:
		return decode(r, data, false, func(cluster *v1beta1.ConsulCluster) {
			r.found(rules.Cluster(cluster))
			r.errors(login.Check(cluster, r.Clusters))
			if !r.faulted {
				r.Clusters = append(r.Clusters, cluster)
			}
		})
	case kinds.Fleet.Name:
		return decode(r, data, false, func(fleet *v1beta1.Fleet) {
			if r.found(rules.Fleet(fleet)); !r.faulted {
				r.Fleets = append(r.Fleets, *fleet)
			}
		})
	case kinds.WebhookPolicy.Name:
		return decode(r, data, false, func(p *v1beta1.WebhookPolicy) {
			if r.errors(policy.Validate(p)); !r.faulted {
				for _, message := range policy.Warnings(p.Spec) {
					r.found(rules.Findings{Warnings: []rules.Warning{{Field: "spec", Message: message}}})
				}
			}
		})
	}
	return fmt.Errorf("no rules are known for kind %s", r.kind)
}

func decode[T any](r *reading, data []byte, namespaced bool, check func(*T)) error {
	object := new(T)
	if err := json.Unmarshal(data, object); err != nil {
		return fmt.Errorf("%s: %w", r.Origin, err)
	}
	accessor, err := meta.Accessor(object)
	if err != nil {
		return err
	}
	r.metadata(accessor, namespaced)
	check(object)
	return nil
}

// metadata fills in the namespace as kubectl would, and applies the rules that hold for every kind.
func (r *reading) metadata(object metav1.Object, namespaced bool) {
	if object.SetNamespace(cmp.Or(object.GetNamespace(), r.namespace)); !namespaced {
		object.SetNamespace("")
	}
	errs := apivalidation.ValidateObjectMetaAccessor(object, namespaced, apivalidation.NameIsDNSSubdomain, field.NewPath("metadata"))
	forbiddenEntryName := func(err *field.Error) bool {
		return err.Field == "metadata.name" && err.Type == field.ErrorTypeInvalid && kinds.ByName(r.kind) != nil
	}
	if r.AnyEntryName {
		errs = slices.DeleteFunc(errs, forbiddenEntryName)
	}
	for _, err := range errs {
		if forbiddenEntryName(err) {
			err.Detail = "must be at most 253 lower-case letters, digits, dashes and dots; in v1beta1, spec.name takes any name for Consul"
		}
	}
	r.errors(slices.Concat(errs, policy.ValidateLabel(object.GetLabels())))

	id := strings.Join([]string{r.kind, object.GetNamespace(), object.GetName()}, "/")
	if first := r.named[id]; first != nil && object.GetName() != "" {
		r.fault("metadata.name", fmt.Sprintf("declared twice, so this would replace %s", first))
	} else {
		r.named[id] = r.Origin
	}
}

func (r *reading) entry(kind *kinds.Kind, data []byte) error {
	misshapen := r.faulted
	object, err := conversion.Read(kind, r.version, data)
	if err != nil {
		return fmt.Errorf("%s: %w", r.Origin, err)
	}
	findings := conversion.Check(object, r.version)
	r.metadata(object, true)
	if !misshapen { // the rules would only report the holes that the schema's errors have left
		r.found(findings)
	}
	lossy := misshapen || object.GetBody() == nil || slices.ContainsFunc(findings.Errors, func(err *field.Error) bool {
		return strings.HasPrefix(err.Field, rules.AnnotationPath.String())
	})
	// Every entry is held until the checks across entries, which need only its lines and its meaning.
	r.root = r.root.Outline("managedFields", "finalizers", "ownerReferences")
	delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	r.Entries = append(r.Entries, &Declaration{Origin: r.Origin, Entry: object, Paths: rules.PathsIn(r.version), Invalid: r.faulted, Lossy: lossy})
	return nil
}

func (r *reading) application(app *v1beta1.Application) {
	spec := field.NewPath("spec")
	r.embedded(spec, r.root.Get("spec"))
	for i, policy := range r.root.Get("spec", "syncPolicies").List() {
		r.embedded(spec.Child("syncPolicies").Index(i), policy)
	}
	stages, findings := rollout.Expand(app)
	if !r.faulted {
		r.found(findings)
	}
	for _, stage := range stages {
		for _, embedded := range stage.Entries {
			d := &Declaration{Origin: r.Origin, Entry: embedded.Object, Paths: embedded.Paths(), Embedded: true, Invalid: r.faulted}
			r.Entries = append(r.Entries, d)
		}
	}
}

// embedded checks the entries of an Application's spec, or of one of its policies. The CRD leaves them free-form, and their
// own kind's schema says more exactly what is wrong with one.
func (r *reading) embedded(at *field.Path, holder *manifest.Node) {
	for i, written := range holder.Get("entries").List() {
		shape, _ := schema.For(written.Get("kind").String(), v1alpha1.GroupVersion.Version)
		if body := written.Get("entry"); shape != nil && body != nil && body.Type == manifest.Object {
			r.problems(report.Error, shape.Properties["spec"].Check(body, at.Child("entries").Index(i).Child("entry")).Errors...)
		}
	}
}
