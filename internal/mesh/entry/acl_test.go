package entry_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Consul keeps these marks, so their form cannot change.
func TestACLMarks(t *testing.T) {
	for _, c := range []struct {
		stored, description string
		mark                entry.ACLMark
	}{
		{"By hand [x]", "By hand [x]", entry.ACLMark{}},
		{"[lictor.dev/owner=i/ns/web]", "", entry.ACLMark{Owner: "i/ns/web"}},
		{"Ours  [lictor.dev/owner=i/ns/web name=web]", "Ours ", entry.ACLMark{Owner: "i/ns/web", Name: "web"}},
		{"a\nb [lictor.dev/owner=i/ns/web name=web accessor=1 rotation=2]", "a\nb", entry.ACLMark{Owner: "i/ns/web", Name: "web", Accessor: "1", Rotation: "2"}},
	} {
		g := NewWithT(t)
		description, mark := entry.CutACLMark(c.stored)
		g.Expect(description).To(Equal(c.description))
		g.Expect(mark).To(Equal(c.mark))
		g.Expect(mark.After(description)).To(Equal(c.stored))
	}
}

func TestAGatewaysPolicyHasAWildcardOnlyWithConsent(t *testing.T) {
	g := NewWithT(t)
	gateway := entry.New("egress", entry.Scope{}, &v1beta1.TerminatingGatewayEntry{Services: []v1beta1.LinkedService{{Name: "*"}, {Name: "db"}}})
	const db = `service "db" { policy = "write" }` + "\n"
	for consent, want := range map[bool]string{false: db, true: db + `service_prefix "" { policy = "write" }` + "\n"} {
		policy, withheld := entry.GatewayPolicy(gateway, consent)
		g.Expect(policy.Body).To(HaveField("Rules", want))
		g.Expect(withheld).To(Equal(!consent))
	}
}

func TestEachGatewayHasAPolicyOfItsOwn(t *testing.T) {
	g, seen := NewWithT(t), map[string]bool{}
	for _, at := range [][2]string{{"", "a-b"}, {"", "a.b"}, {"", "a_b"}, {"a", "b"}, {"", strings.Repeat("a", 200)}, {"", strings.Repeat("a", 201)}} {
		name := entry.GatewayPolicyKey(entry.NewKey(kinds.TerminatingGateway, at[0], at[1])).Name
		g.Expect(name).To(MatchRegexp(`^lictor-gateway-[\w-]{1,113}$`))
		g.Expect(seen).NotTo(HaveKey(name))
		seen[name] = true
	}
}

func TestASecretNeverPrints(t *testing.T) {
	live := entry.Live{Secret: entry.NewSecret("hunter2")}
	NewWithT(t).Expect(fmt.Sprintf("%v %+[1]v %#[1]v %s", live, live.Secret)).NotTo(ContainSubstring("hunter2"))
}
