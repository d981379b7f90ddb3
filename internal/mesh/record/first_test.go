package record_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
)

var admittedAt = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)

const readyCluster = `{metadata: {name: default, generation: 2}, status: {observedGeneration: 2, conditions: [{type: Ready, status: "True"}]}}`

// admit creates an object in a world of one cluster.
func admit(object v1beta1.ConfigEntry, cluster string) v1beta1.ConfigEntry {
	world := placement.New([]v1beta1.ConsulCluster{*parse(cluster, &v1beta1.ConsulCluster{})}, nil)
	object.SetAnnotations(map[string]string{v1beta1.FirstRecordAnnotation: record.First(object, world, admittedAt)})
	object.SetCreationTimestamp(metav1.NewTime(admittedAt.Add(time.Second)))
	object.GetStatus().ObservedGeneration = -1
	return object
}

func TestOnlyWhatIsAboutToBeWrittenIsRecordedAtAdmission(t *testing.T) {
	const web = "metadata: {name: web}\n"
	for name, c := range map[string]struct {
		kind            *kinds.Kind
		object, cluster string
		recorded        string
	}{
		"a plain entry":      {kinds.ServiceDefaults, web + "spec: {entry: {}}", readyCluster, "web"},
		"under another name": {kinds.ServiceDefaults, web + "spec: {name: Shop, entry: {}}", readyCluster, "shop"},
		"suspended":          {kinds.ServiceDefaults, web + "spec: {suspend: true, entry: {}}", readyCluster, ""},
		"for a fleet":        {kinds.ServiceDefaults, web + "spec: {target: {fleet: default}, entry: {}}", readyCluster, ""},
		"for no cluster":     {kinds.ServiceDefaults, web + "spec: {target: {cluster: typo}, entry: {}}", readyCluster, ""},
		"without an entry":   {kinds.ServiceDefaults, web + "spec: {}", readyCluster, ""},
		"without a name yet": {kinds.ServiceDefaults, "spec: {entry: {}}", readyCluster, ""},
		"no config entry":    {kinds.ACLPolicy, web + "spec: {entry: {}}", readyCluster, ""},
		"a contribution":     {kinds.ServiceIntentions, web + "spec: {contributeTo: {namespace: a, name: b}, entry: {destination: {name: web}}}", readyCluster, ""},
		"in a Consul namespace that the cluster lacks": {
			kinds.ServiceIntentions, web + "spec: {entry: {destination: {name: web, namespace: shop}}}", readyCluster, "",
		},
		"while the cluster is down": {
			kinds.ServiceDefaults, web + "spec: {entry: {}}", `{metadata: {name: default}, status: {conditions: [{type: Ready, status: "False"}]}}`, "",
		},
		"just after the cluster was edited": {
			kinds.ServiceDefaults, web + "spec: {entry: {}}",
			`{metadata: {name: default, generation: 3}, status: {observedGeneration: 2, conditions: [{type: Ready, status: "True"}]}}`, "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			object := admit(parse(c.object, c.kind.New()), c.cluster)
			var want record.Record
			if c.recorded != "" {
				want = record.Record{{Cluster: "default", Key: entry.NewKey(c.kind, "", c.recorded)}}
			}
			NewWithT(t).Expect(record.Stored(object, object.GetStatus())).To(Equal(want))
		})
	}
}

func TestAFirstRecordStopsCounting(t *testing.T) {
	for name, change := range map[string]func(v1beta1.ConfigEntry){
		"once there is a status": func(o v1beta1.ConfigEntry) { o.GetStatus().ObservedGeneration = 1 },
		"once it has been let go": func(o v1beta1.ConfigEntry) {
			o.GetStatus().Clusters = []v1beta1.ClusterSync{{Name: "default"}}
		},
		"in a later copy": func(o v1beta1.ConfigEntry) { o.SetCreationTimestamp(metav1.NewTime(admittedAt.Add(time.Minute))) },
		"if it is garbled": func(o v1beta1.ConfigEntry) {
			o.SetAnnotations(map[string]string{v1beta1.FirstRecordAnnotation: `{"cluster":`})
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, object := NewWithT(t), admit(parse("{metadata: {name: web}, spec: {entry: {}}}", kinds.ServiceDefaults.New()), readyCluster)
			g.Expect(record.Stored(object, object.GetStatus())).To(HaveLen(1))
			change(object)
			g.Expect(record.Stored(object, object.GetStatus())).To(BeEmpty())
		})
	}
}

func parse[T any](text string, into T) T {
	if err := yaml.UnmarshalStrict([]byte(text), into); err != nil {
		panic(err)
	}
	return into
}
