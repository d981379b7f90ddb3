package access_test

import (
	"reflect"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
)

func namespace(name string) *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelMetadataName: name}}}
}

func cluster(g *WithT, settings string) *v1beta1.ConsulCluster {
	made := &v1beta1.ConsulCluster{ObjectMeta: metav1.ObjectMeta{Name: v1beta1.DefaultName}}
	g.Expect(yaml.UnmarshalStrict([]byte("allowedNamespaces: {}\n"+settings), &made.Spec)).To(Succeed())
	return made
}

// envoyBodies returns, for each field of a type with Envoy in its name, a value in YAML that sets only that one.
func envoyBodies(t reflect.Type) (bodies []string) {
	switch t.Kind() {
	case reflect.Pointer:
		return envoyBodies(t.Elem())
	case reflect.Slice:
		for _, item := range envoyBodies(t.Elem()) {
			bodies = append(bodies, "["+item+"]")
		}
	case reflect.Struct:
		for f := range t.Fields() {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			values := envoyBodies(f.Type)
			if strings.Contains(f.Name, "Envoy") {
				values = []string{map[reflect.Kind]string{reflect.String: "x", reflect.Slice: "[{}]"}[f.Type.Kind()]}
			}
			for _, value := range values {
				if !f.Anonymous {
					value = "{" + name + ": " + value + "}"
				}
				bodies = append(bodies, value)
			}
		}
	}
	return bodies
}

func TestEveryEnvoyFieldOfEveryKindIsAnAdmins(t *testing.T) {
	g, found := NewWithT(t), 0
	for _, kind := range kinds.All() {
		for _, text := range envoyBodies(reflect.TypeOf(kind.NewBody())) {
			found++
			object, body := kind.New(), kind.NewBody()
			g.Expect(yaml.UnmarshalStrict([]byte(text), body)).To(Succeed(), text)
			object.SetBody(body)
			faults := func(settings string, right placement.AdminRight) error {
				writer := access.Writer{World: &placement.World{}, Cluster: cluster(g, settings), Namespace: namespace("a"), AdminRight: right}
				return writer.Permit(object, placement.StoredPaths).ToAggregate()
			}
			g.Expect(faults("", placement.AdminGranted)).To(Succeed(), text)
			g.Expect(faults("", placement.AdminDenied)).To(MatchError(ContainSubstring(v1beta1.AdminRole)), text)
			g.Expect(faults("adminNamespaces: {}", placement.AdminDenied)).To(Succeed(), text)
			g.Expect(faults("adminNamespaces: {matchLabels: {a: b}}", placement.AdminGranted)).To(MatchError(ContainSubstring("adminNamespaces")), text)
		}
	}
	g.Expect(found).To(BeNumerically(">=", 6))
}

func TestFirstClaim(t *testing.T) {
	const unknown, granted, denied = placement.AdminUnknown, placement.AdminGranted, placement.AdminDenied
	// The namespace "first" has the defaults of web. Another namespace's resolver may already be on some cluster.
	for name, c := range map[string]struct {
		fleet, cluster string
		right          placement.AdminRight
		heldOn         string
		want           bool
	}{
		"a tenant":                             {"", "", denied, "", false},
		"an unknown user":                      {"", "", unknown, "", false},
		"an admin":                             {"", "", granted, "", true},
		"an admin, where it goes by namespace": {"", "adminNamespaces: {matchLabels: {a: b}}", granted, "", false},
		"an admin, against a list":             {"", owners("web", "first"), granted, "", false},
		"what it holds":                        {"", "", denied, "default", true},
		"what it holds elsewhere":              {"", "", denied, "dev", false},
		"an old object on a new cluster":       {"", "", unknown, "dev", true},
		"the same, where it was asked for":     {"", "unlistedServices: FirstClaim", unknown, "dev", false},
		"the cluster's PerKind":                {"allowedNamespaces: {}", "unlistedServices: PerKind", denied, "", true},
		"the fleet's PerKind":                  {"unlistedServices: PerKind", "", denied, "", true},
		"the stricter of two":                  {"unlistedServices: FirstClaim", "unlistedServices: PerKind", denied, "", false},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			fleet := v1beta1.Fleet{ObjectMeta: metav1.ObjectMeta{Name: v1beta1.DefaultName}}
			g.Expect(yaml.UnmarshalStrict([]byte(c.fleet), &fleet.Spec)).To(Succeed())
			first := &v1beta1.ServiceDefaults{ObjectMeta: metav1.ObjectMeta{Namespace: "first", Name: "web"}}
			second := &v1beta1.ServiceResolver{ObjectMeta: metav1.ObjectMeta{Namespace: "second", Name: "web"}}
			if c.heldOn != "" {
				second.Status.Clusters = []v1beta1.ClusterSync{{Name: c.heldOn, Owns: v1beta1.OwnedEntry{Name: "web"}}}
			}
			world := placement.New(nil, []v1beta1.Fleet{fleet})
			world.Occupants = func(string) []placement.Occupant {
				return []placement.Occupant{
					{Object: first, Namespace: namespace("first"), Has: func(string, entry.Key) bool { return true }},
					{Object: second, Namespace: namespace("second"), Has: func(on string, _ entry.Key) bool { return on == c.heldOn }},
				}
			}
			writer := access.Writer{World: world, Cluster: cluster(g, c.cluster), Namespace: namespace("second"), AdminRight: c.right}
			permitted := len(writer.Permit(second, placement.StoredPaths)) == 0
			g.Expect(permitted).To(Equal(c.want))
		})
	}
}
