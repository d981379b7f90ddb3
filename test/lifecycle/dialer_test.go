package lifecycle_test

import (
	"cmp"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
)

// withUnusedSecret gives a dialer another Secret. A peering token works once, so a new peering needs a new one, and
// putting that in the Secret that is in use would set the operator off before the step.
func (w *walk) withUnusedSecret(s state) state {
	if w.seed.kind() != kinds.PeeringDialer {
		return s
	}
	return s.with(withText(s.subject.Spec, "entry.peer.secret.name", uniqueName("link")))
}

// supplyPeeringTokens does the accepting side's part, before a state with a dialer is applied.
func (w *walk) supplyPeeringTokens(s state) {
	earlier := w.peeringTokens
	w.peeringTokens = map[string]string{}
	if s.subject == nil || w.seed.kind() != kinds.PeeringDialer {
		return
	}
	for _, m := range s.members {
		id := m.name + "/" + s.subject.entryName()
		w.peeringTokens[id] = cmp.Or(earlier[id], newPeeringToken())
		name, key := w.secretOf(*s.subject, m)
		secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: name}}
		Must(controllerutil.CreateOrUpdate(ctx, kube.Client, secret, func() error {
			secret.StringData = map[string]string{key: w.peeringTokens[id]}
			return nil
		}))
	}
}

func newPeeringToken() string {
	answer, _, err := acceptor.Client.Peerings().GenerateToken(ctx, api.PeeringGenerateTokenRequest{PeerName: uniqueName("peer")}, nil)
	Expect(err).NotTo(HaveOccurred())
	return answer.PeeringToken
}
