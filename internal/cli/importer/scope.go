package importer

import (
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// defaultNamespace is Consul's. The canonical form does not tell it from none, but in a manifest none means the one
// that the object's own namespace maps to.
const defaultNamespace = "default"

// keepScope gives an object the Consul namespaces that its source names, and says what its ConsulCluster needs.
func (i *Import) keepScope(item *imported, from provenance) {
	object, namespace := item.object, item.scope.Namespace
	kind := kinds.Of(object)
	if namespace == "" && !kind.Global && strings.EqualFold(from.written.Get("Namespace").String(), defaultNamespace) {
		namespace = defaultNamespace
	}
	restoreDefaults(reflect.ValueOf(object.GetBody()), from.written)

	switch intentions, isIntentions := object.GetBody().(*v1beta1.ServiceIntentionsEntry); {
	case kind.Global:
	case namespace == "":
		i.unscoped = append(i.unscoped, from.place)
	case isIntentions:
		intentions.Destination.Namespace = namespace
	case len(validation.IsDNS1123Label(namespace)) > 0:
		i.note(report.Error, from.at("Namespace"), "%q is no name for a namespace", namespace)
	case namespace != defaultNamespace:
		object.SetNamespace(namespace)
		i.mirrored = true
		i.advise(from.at("Namespace"), "goes to the Kubernetes namespace %s, so its ConsulCluster needs namespaces.mirror", namespace)
	default:
		object.SetNamespace(namespace)
		if given := i.options.Namespace; given != "" && given != namespace {
			i.advise(from.at("Namespace"), "names its namespace, so it goes to the Kubernetes namespace %s, not %s", namespace, given)
		}
	}
	if partition := item.scope.Partition; partition != "" {
		i.advise(from.at("Partition"), "an object has no partition, so its ConsulCluster needs partition: %s", partition)
	}
}

// restoreDefaults puts the default namespace back in each reference that was written with it.
func restoreDefaults(v reflect.Value, written *manifest.Node) {
	if v = reflect.Indirect(v); written == nil {
		return
	}
	switch v.Kind() {
	case reflect.Slice:
		for n := range min(v.Len(), len(written.Items)) {
			restoreDefaults(v.Index(n), written.Items[n])
		}
	case reflect.Map:
		for _, f := range written.Fields {
			key, element := reflect.ValueOf(f.Key), reflect.New(v.Type().Elem()).Elem()
			if held := v.MapIndex(key); held.IsValid() {
				element.Set(held)
				restoreDefaults(element, f.Value)
				v.SetMapIndex(key, element)
			}
		}
	case reflect.Struct:
		for _, f := range written.Fields {
			if field := v.FieldByName(f.Key); f.Key != "Namespace" {
				restoreDefaults(field, f.Value)
			} else if field.IsValid() && strings.EqualFold(f.Value.String(), defaultNamespace) {
				field.SetString(defaultNamespace)
			}
		}
	default:
	}
}

// adviseOfMirroring warns once of the entries that the mirroring which others need would move.
func (i *Import) adviseOfMirroring() {
	if i.mirrored && len(i.unscoped) > 0 && i.options.Namespace != defaultNamespace {
		i.advise(i.unscoped[0], "names no Consul namespace (%d such in all), so with namespaces.mirror it goes to the one named like its "+
			"Kubernetes namespace; -n default keeps it in Consul's default", len(i.unscoped))
	}
}
