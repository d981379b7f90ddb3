package record

import (
	"encoding/json"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
)

// An object cannot be created with a status, and writing one before the entry would be a third write of each object.
// So admission puts the first item of the record in an annotation, which counts until there is a status. Where it is
// missing, or not believed, the reconciler writes that status.

type firstRecord struct {
	Cluster   string `json:"cluster"`
	Name      string `json:"name"`
	Namespace string `json:"namespace,omitempty"`
	// Time distinguishes the object that was admitted from a copy of it which was created while admission was off.
	Time metav1.Time `json:"time"`
}

// admissionTime is how far the time in a first record may be from its object's creation. It allows for slow webhooks
// and for clocks that differ.
const admissionTime = 10 * time.Second

// First returns the annotation for a new object, or nothing unless the object is about to write one config entry
// to one cluster. Nothing is recorded before it can be written, so that deleting such an object need not wait for Consul.
func First(object v1beta1.ConfigEntry, world *placement.World, now time.Time) string {
	options := object.GetOptions()
	clusters, _ := world.Resolve(options.Target)
	if len(clusters) != 1 || placement.Selection(options.Target) != "" || options.Suspend ||
		kinds.Of(object).API != kinds.ConfigAPI || object.GetBody() == nil || entry.ContributesTo(object) != nil {
		return ""
	}
	cluster := clusters[0]
	key := placement.KeyOf(object, cluster)
	ready := cluster.Status.ObservedGeneration == cluster.Generation &&
		meta.IsStatusConditionTrue(cluster.Status.Conditions, v1beta1.ConditionReady)
	validName := key.Name != "" && len(key.Name)+len(key.Namespace) <= rules.MaxNameBytes
	validNamespace := key.Namespace == "" || cluster.Spec.Namespaces != nil
	if !ready || !validName || !validNamespace {
		return ""
	}
	// Strings and a time always encode.
	text, _ := json.Marshal(firstRecord{cluster.Name, key.Name, key.Namespace, metav1.NewTime(now)})
	return string(text)
}

// Stored returns the record that Kubernetes has for an object, given its latest status.
func Stored(object v1beta1.ConfigEntry, status *v1beta1.EntryStatus) Record {
	kind := kinds.Of(object)
	if status.ObservedGeneration > 0 || len(status.Clusters) > 0 || len(status.Record) > 0 {
		return Of(kind, status)
	}
	var first firstRecord
	if err := json.Unmarshal([]byte(object.GetAnnotations()[v1beta1.FirstRecordAnnotation]), &first); err != nil {
		return nil
	}
	if first.Cluster == "" || first.Name == "" || object.GetCreationTimestamp().Sub(first.Time.Time).Abs() > admissionTime {
		return nil
	}
	return Record{{Cluster: first.Cluster, Key: entry.NewKey(kind, first.Namespace, first.Name)}}
}
