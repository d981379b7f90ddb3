package sync_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "lictor.dev/lictor/test/suite"
)

// declaredToken is what a user has declared of one ACLToken.
type declaredToken struct{ object, name, secret, service, rotation string }

func (t declaredToken) manifest() object {
	body := fmt.Sprintf("{serviceIdentities: [{serviceName: %s}], secret: {name: %s}, rotation: {id: %s, overlap: 1s}}", t.service, t.secret, t.rotation)
	return declare("ACLToken", t.object, body, "name: "+t.name)
}

// tokenWalk changes ACLTokens, Consul and the operator at random. It knows nothing of how Lictor tells tokens apart.
type tokenWalk struct {
	*server
	random   *rand.Rand
	serial   int
	declared []*declaredToken
	// others are the secrets of the tokens that were there before. spent are those that a Secret has had and lost.
	others, spent sets.Set[string]
	handedOut     sets.Set[string]
	restores      []func()
	made          map[string]int
}

func (w *tokenWalk) fresh() string {
	w.serial++
	return fmt.Sprint("n", w.serial)
}

func (w *tokenWalk) tokens(g Gomega) map[string]*api.ACLTokenListEntry {
	listed, _, err := w.Client.ACL().TokenList(nil)
	g.Expect(err).NotTo(HaveOccurred())
	tokens := map[string]*api.ACLTokenListEntry{}
	for _, token := range listed {
		if !w.others.Has(token.SecretID) {
			tokens[token.SecretID] = token
		}
	}
	return tokens
}

// secrets returns the value of each key, by name/key. It fails if a Secret has a token that one had lost before.
func (w *tokenWalk) secrets() map[string]string {
	var list corev1.SecretList
	Expect(kube.Client.List(ctx, &list, client.InNamespace(ns))).To(Succeed())
	values := map[string]string{}
	for _, secret := range list.Items {
		for key, value := range secret.Data {
			values[secret.Name+"/"+key] = string(value)
			Expect(w.spent).NotTo(HaveKey(string(value)), "%s has a replaced token again", secret.Name)
			w.handedOut.Insert(string(value))
		}
	}
	return values
}

// edits are what a user does in Kubernetes.
func (w *tokenWalk) edits() map[string]func(*declaredToken) {
	set := func(field func(*declaredToken) *string) func(*declaredToken) {
		return func(t *declaredToken) {
			*field(t) = w.fresh()
			Must(t.manifest().apply())
		}
	}
	return map[string]func(*declaredToken){
		"rotate":           set(func(t *declaredToken) *string { return &t.rotation }),
		"change rights":    set(func(t *declaredToken) *string { return &t.service }),
		"rename the token": set(func(t *declaredToken) *string { return &t.name }),
		"move the Secret":  set(func(t *declaredToken) *string { return &t.secret }),
		"rename the object": func(t *declaredToken) {
			t.manifest().delete()
			t.object = w.fresh()
			Must(t.manifest().apply())
		},
		"delete": func(t *declaredToken) {
			t.manifest().delete()
			w.declared = slices.DeleteFunc(w.declared, func(other *declaredToken) bool { return other == t })
		},
	}
}

// mishaps happen outside Kubernetes' API for entries, so also while the operator is down.
func (w *tokenWalk) mishaps() map[string]func(*declaredToken) {
	byHand := func(change func(*api.ACLToken)) func(*declaredToken) {
		return func(t *declaredToken) {
			if secret := w.secrets()[t.secret+"/token"]; secret != "" {
				if token, _, err := w.Client.ACL().TokenReadSelf(&api.QueryOptions{Token: secret}); err == nil {
					change(token)
				}
			}
		}
	}
	// The operator may revoke a token at any moment, so a change by hand may fail.
	return map[string]func(*declaredToken){
		"revoke by hand": byHand(func(token *api.ACLToken) { _, _ = w.Client.ACL().TokenDelete(token.AccessorID, nil) }),
		"edit by hand": byHand(func(token *api.ACLToken) {
			token.Description = "by hand"
			token.ServiceIdentities = nil
			_, _, _ = w.Client.ACL().TokenUpdate(token, nil)
		}),
		"delete the Secret": func(t *declaredToken) {
			Must(kube.Kubectl("delete", "secret", t.secret, "-n", ns, "--ignore-not-found"))
		},
		"take a snapshot": func(*declaredToken) { w.restores = append(w.restores, w.snapshot()) },
		"restore":         func(*declaredToken) { w.restores[w.random.IntN(len(w.restores))]() },
	}
}

func (w *tokenWalk) oneOf(choices map[string]func(*declaredToken)) {
	names := slices.Sorted(maps.Keys(choices))
	name, t := names[w.random.IntN(len(names))], w.declared[w.random.IntN(len(w.declared))]
	GinkgoWriter.Printf("%s %s: %v\n", time.Now().Format(time.StampMilli), name, *t)
	w.made[name]++
	choices[name](t)
}

func (w *tokenWalk) fill() {
	for len(w.declared) < 4 {
		t := &declaredToken{w.fresh(), w.fresh(), w.fresh(), w.fresh(), w.fresh()}
		Must(t.manifest().apply())
		w.declared = append(w.declared, t)
	}
}

// rest waits until the tokens that work, and the keys of the Secrets, are exactly those declared.
func (w *tokenWalk) rest() {
	GinkgoHelper()
	Eventually(func(g Gomega) {
		secrets, tokens := w.secrets(), w.tokens(g)
		for _, t := range w.declared {
			g.Expect(t.manifest().state()).To(HavePrefix("Synced"))
			g.Expect(tokens).To(HaveKeyWithValue(secrets[t.secret+"/token"], And(
				HaveField("ServiceIdentities", ConsistOf(HaveField("ServiceName", t.service))),
				HaveField("Description", containing("/"+t.object+" ", "name="+t.name+" ", "rotation="+t.rotation+"]")))), "%v", *t)
		}
		g.Expect(tokens).To(HaveLen(len(w.declared)))
		g.Expect(secrets).To(HaveLen(len(w.declared)))
	}).WithTimeout(time.Minute).WithPolling(250 * time.Millisecond).MustPassRepeatedly(5).Should(Succeed())
	current := sets.New(slices.Collect(maps.Values(w.secrets()))...)
	w.spent = w.handedOut.Difference(current)
}

var _ = It("At rest, the tokens that work are exactly those declared, after crashes, restores and edits by hand", Label("secure", "tokens", "long"), func() {
	w := &tokenWalk{
		server: joinSecure("default", nil), random: rand.New(rand.NewPCG(uint64(Setting("SEED", 1)), 0)),
		handedOut: sets.New[string](), made: map[string]int{},
	}
	grantSecrets(ns)
	w.others = sets.KeySet(w.tokens(Default))
	w.fill()
	w.rest()
	w.restores = append(w.restores, w.snapshot())
	for range Setting("TOKEN_ROUNDS", 4) {
		w.fill()
		w.oneOf(w.edits())
		w.oneOf(w.edits())
		crash := w.random.IntN(2) == 0
		if crash {
			w.made["crash"]++
			time.Sleep(time.Duration(w.random.IntN(100)) * time.Millisecond)
			operator.Kill()
		}
		for range 3 {
			w.oneOf(w.mishaps())
		}
		Expect(operator.Start()).To(Succeed())
		w.rest()
	}
	AddReportEntry("survived", fmt.Sprint(w.made, ", with ", len(w.handedOut), " tokens handed out"))

	for _, t := range w.declared {
		t.manifest().delete()
	}
	w.declared = nil
	w.rest()
	w.restores[0]()
	w.rest()
})
