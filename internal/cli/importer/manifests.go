package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/schema"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
)

// addManifest imports a consul-k8s manifest, which is a v1alpha1 one in another group, or one of Lictor's own.
func (i *Import) addManifest(document manifest.Document, place report.Finding) error {
	root := document.Root
	foreign := root.Get("apiVersion").String() == source.ConsulK8sGroup+"/"+v1alpha1.GroupVersion.Version
	if foreign {
		document.Root = root.Without("apiVersion")
		document.Root.Fields = append(document.Root.Fields, textField("apiVersion", v1alpha1.GroupVersion.String(), root.Line))
		if spec := root.Get("spec"); spec == nil || spec.Type == manifest.Null { // consul-k8s allows that
			document.Root = document.Root.Without("spec")
			document.Root.Fields = append(document.Root.Fields, manifest.Field{Key: "spec", Line: root.Line, Value: manifest.NewObject(root.Line).Node})
		}
	}

	document.Root = i.modernize(document.Root, place)

	set := source.NewSet("default")
	// A name that Kubernetes forbids is fixed, not refused.
	set.AnyEntryName = true
	if err := set.Add(document); err != nil {
		return err
	}
	name := root.Get("metadata", "name").String()
	// Finalizers are dropped, so a warning about one does not apply.
	findings := slices.DeleteFunc(set.Findings, func(f report.Finding) bool {
		return f.Field == "metadata.finalizers" && f.Severity == report.Warning
	})
	if len(set.Entries) == 0 || set.Entries[0].Lossy || name == "" {
		var causes []manifest.Problem
		for _, f := range findings.Only(report.Error) {
			causes = append(causes, manifest.Problem{Line: f.Line, Field: f.Field, Message: f.Message})
		}
		if len(causes) == 0 {
			causes = append(causes, manifest.Problem{Field: "metadata.name", Message: "Required value"})
		}
		i.leaveOut(place, causes...)
		return nil
	}
	i.Findings = append(i.Findings, findings...)

	declared := set.Entries[0]
	object := declared.Entry
	object.SetNamespace(root.Get("metadata", "namespace").String())
	annotations := usersAnnotations(object)
	if foreign {
		// These hold only what conversion has defaulted.
		object.GetOptions().Adopt, object.GetOptions().DeletionPolicy = "", ""
		delete(annotations, v1beta1.MigrateAnnotation)
	}
	object.SetAnnotations(annotations)
	if name := entry.GatewayName(object); name != object.GetName() {
		object.GetOptions().Name = cmp.Or(object.GetOptions().Name, name)
	}
	for _, finalizer := range object.GetFinalizers() {
		if finalizer != v1beta1.ConsulK8sFinalizer && finalizer != v1beta1.Finalizer {
			i.note(report.Warning, place, "the finalizer %s is not carried over", finalizer)
		}
	}
	object.SetFinalizers(nil)
	if len(root.Get("metadata", "ownerReferences").List()) > 0 {
		i.note(report.Warning, place, "its ownerReferences are not carried over")
	}
	body := document.Root.Get(strings.Split(declared.Paths.Entry.String(), ".")...)
	shape, err := schema.For(object.KindName(), v1beta1.GroupVersion.Version)
	if err != nil {
		return err
	}
	scope := entry.Scope{Namespace: cmp.Or(entry.Destination(object).Namespace, entry.DeploymentOf(object).ConsulNamespace)}
	i.keep(&imported{object: object, body: withoutNulls(body, shape.Properties["spec"].Properties["entry"]).JSON(), place: place}, scope)
	return nil
}

// withoutNulls drops the keys that a template has left without a value. Server-side apply would refuse them.
func withoutNulls(node *manifest.Node, shape *schema.Schema) *manifest.Node {
	if node == nil || shape == nil {
		return node
	}
	rest := &manifest.Node{Type: node.Type, Line: node.Line, Text: node.Text}
	for _, item := range node.Items {
		rest.Items = append(rest.Items, withoutNulls(item, shape.Items))
	}
	for _, f := range node.Fields {
		switch inner := cmp.Or(shape.Properties[f.Key], shape.AdditionalProperties); {
		case inner == nil:
			// This is in a free-form field, where null is a value.
			rest.Fields = append(rest.Fields, f)
		case f.Value.Type != manifest.Null:
			f.Value = withoutNulls(f.Value, inner)
			rest.Fields = append(rest.Fields, f)
		}
	}
	return rest
}

// usersAnnotations returns a copy of an object's annotations, without those that kubectl and admission set.
func usersAnnotations(object v1beta1.ConfigEntry) map[string]string {
	annotations := maps.Clone(object.GetAnnotations())
	for _, setByServer := range []string{corev1.LastAppliedConfigAnnotation, v1beta1.ChangedByAnnotation, v1beta1.AdminRightAnnotation, v1beta1.FirstRecordAnnotation} {
		delete(annotations, setByServer)
	}
	return annotations
}

func textField(key, text string, line int) manifest.Field {
	return manifest.Field{Key: key, Line: line, Value: &manifest.Node{Type: manifest.String, Line: line, Text: text}}
}
