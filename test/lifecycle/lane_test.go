package lifecycle_test

import (
	"fmt"
	"sync/atomic"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// lane is a fleet of two Consuls that one walk at a time has to itself. So whatever changes there is that walk's doing.
type lane struct {
	fleet      string
	withoutACL bool
	members    []*member
	// manifests are the Fleet and its ConsulClusters.
	manifests []tree
	// dirty is set once a walk has left something behind.
	dirty bool
}

// member is a ConsulCluster and its server.
type member struct {
	*testbed.Consul
	name string
	// baseline is what the server held before any walk.
	baseline holdings
}

var lastNumber atomic.Int64

func uniqueName(prefix string) string { return fmt.Sprint(prefix, "-", lastNumber.Add(1)) }

func newLane(withoutACL bool) *lane {
	l := &lane{fleet: uniqueName("lane"), withoutACL: withoutACL}
	l.manifests = append(l.manifests, manifest("Fleet", tree{"name": l.fleet}, tree{}))
	for _, side := range []string{"a", "b"} {
		m := &member{name: l.fleet + side, Consul: Must(testbed.StartConsul(testbed.ConsulOptions{ACL: true, Peering: true}))}
		l.members = append(l.members, m)
		addFixtures(m.Consul)
		spec := tree{
			"address":           m.Address,
			"allowedNamespaces": tree{},
			"adminNamespaces":   tree{},
			"tokenSecretRef":    m.operatorToken(consul.Policy + consul.CatalogRules + consul.PeeringRules),
		}
		if !withoutACL {
			spec["acl"] = tree{"namespaces": tree{}, "tokenSecretRef": m.operatorToken(consul.ACLRules)}
		}
		labels := tree{v1beta1.FleetLabel: l.fleet, "member": m.name}
		l.manifests = append(l.manifests, manifest("ConsulCluster", tree{"name": m.name, "labels": labels}, spec))
		m.baseline = m.read()
	}
	for _, object := range l.manifests {
		Eventually(apply).WithArguments(object).Should(Succeed())
	}
	for _, object := range l.manifests {
		Eventually(reasonOf).WithArguments(object).Should(Equal(v1beta1.ReasonConnected))
	}
	return l
}

// operatorToken makes a token and a Secret with it, and returns a reference to that.
func (m *member) operatorToken(rules string) tree {
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: testbed.Namespace, Name: uniqueName("token")},
		StringData: map[string]string{"token": Must(m.NewToken(rules))},
	}
	Expect(kube.Client.Create(ctx, secret)).To(Succeed())
	return tree{"name": secret.Name}
}

// close may be called on nil.
func (l *lane) close() {
	if l == nil {
		return
	}
	for _, m := range l.members {
		m.Close()
	}
	for _, object := range l.manifests {
		// Objects that a failed walk has left can keep a ConsulCluster from going. It has no server, so it does no harm.
		_ = remove(object)
	}
}

func manifest(kind string, metadata, spec tree) tree {
	return tree{"apiVersion": v1beta1.GroupVersion.String(), "kind": kind, "metadata": metadata, "spec": spec}
}

func asUnstructured(object tree) *unstructured.Unstructured {
	copied := &unstructured.Unstructured{}
	Expect(convert(object, copied)).To(Succeed())
	return copied
}

func apply(object tree) error {
	configuration := client.ApplyConfigurationFromUnstructured(asUnstructured(object))
	return kube.Client.Apply(ctx, configuration, client.FieldOwner("lifecycle"), client.ForceOwnership)
}

func remove(object tree) error {
	return client.IgnoreNotFound(kube.Client.Delete(ctx, asUnstructured(object)))
}
