package access_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/access"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
)

// owners writes serviceOwners from pairs of a pattern and a namespace.
func owners(pairs ...string) string {
	var items []string
	for pair := range slices.Chunk(pairs, 2) {
		items = append(items, fmt.Sprintf("{services: [%q], namespaceSelector: {matchLabels: {%s: %s}}}", pair[0], corev1.LabelMetadataName, pair[1]))
	}
	return "serviceOwners: [" + strings.Join(items, ", ") + "]\n"
}

func TestWhoMayWriteAndAdopt(t *testing.T) {
	const refuse, admin = "unlistedServices: Refuse\n", "adminNamespaces: {matchLabels: {kubernetes.io/metadata.name: c}}\n"
	// Of the namespaces a, b and c, writers and adopters list those that may, for the service Pay-API.
	for name, c := range map[string]struct{ fleet, cluster, writers, adopters string }{
		"no list":                        {"", "", "abc", ""},
		"admin namespaces alone":         {"", admin, "abc", "c"},
		"an empty list":                  {"", owners(), "abc", ""},
		"a name":                         {"", owners("pay-api", "a"), "a", "a"},
		"an explicit admin":              {"", admin + owners("pay-api", "a"), "ac", "ac"},
		"the most specific":              {"", owners("*", "a", "PAY-a*", "b", "pay-*", "c"), "b", "b"},
		"a name before a pattern":        {"", owners("pay-api*", "a", "pay-api", "b"), "b", "b"},
		"an ambiguous list":              {owners("pay-*", "a", "*-api", "b"), "", "", ""},
		"unlisted":                       {"", admin + owners("shop", "a"), "abc", "c"},
		"unlisted and refused":           {"", admin + refuse + owners("shop", "a"), "c", "c"},
		"the fleet's":                    {owners("pay-*", "a"), refuse, "a", "a"},
		"a member cannot give it away":   {owners("pay-*", "a"), owners("pay-api", "b"), "", ""},
		"a member narrows":               {"serviceOwners: [{services: ['*'], namespaceSelector: {}}]", owners("pay-api", "b"), "b", "b"},
		"a member lists what is open":    {owners("shop", "a"), owners("pay-api", "b"), "b", "b"},
		"a member cannot open a refusal": {refuse + owners("shop", "a"), owners("pay-api", "b"), "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			cluster, fleet := &v1beta1.ConsulCluster{}, v1beta1.Fleet{ObjectMeta: metav1.ObjectMeta{Name: v1beta1.DefaultName}}
			g.Expect(yaml.UnmarshalStrict([]byte(c.cluster+"allowedNamespaces: {}"), &cluster.Spec)).To(Succeed())
			g.Expect(yaml.UnmarshalStrict([]byte(c.fleet), &fleet.Spec)).To(Succeed())
			refused := len(rules.Fleet(&fleet).Errors) > 0
			g.Expect(refused).To(Equal(name == "an ambiguous list"))
			world, object := placement.New(nil, []v1beta1.Fleet{fleet}), &v1beta1.ServiceRouter{}
			object.Spec.Name = "Pay-API"
			var writers, adopters string
			for _, name := range []string{"a", "b", "c"} {
				namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelMetadataName: name}}}
				tenant := access.Writer{World: world, Cluster: cluster, Namespace: namespace, AdminRight: placement.AdminDenied}
				if len(tenant.Permit(object, placement.StoredPaths)) == 0 {
					writers += name
				}
				if tenant.Adoption(object).Forbidden == "" {
					adopters += name
				}
			}
			g.Expect([]string{writers, adopters}).To(Equal([]string{c.writers, c.adopters}))
		})
	}
}
