package webhooks_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// userWith returns a user who has these rights in one namespace, and no others.
func (b *bed) userWith(name, namespace string, rules ...rbacv1.PolicyRule) *testbed.User {
	GinkgoHelper()
	meta := metav1.ObjectMeta{Name: name, Namespace: namespace}
	b.create(
		&rbacv1.Role{ObjectMeta: meta, Rules: rules},
		&rbacv1.RoleBinding{ObjectMeta: meta, Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: name}}, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: name}},
	)
	return Must(b.NewUser(name))
}

func (in *installation) aclSpecs() {
	const home = "acls"
	var withACLs, without []client.Object
	var editor, keeper *testbed.User
	declare := func(kind, name, spec string) *unstructured.Unstructured {
		return object("lictor.dev/v1beta1", kind, home, name, "", spec)
	}
	application := func(name, entry string) *unstructured.Unstructured {
		return declare("Application", name, `{destination: {fleet: nowhere}, syncPolicies: [{name: all, entries: [`+entry+`]}]}`)
	}
	deleteAs := func(user *testbed.User, object client.Object) func() error {
		return func() error { return user.Client.Delete(ctx, object, client.DryRunAll) }
	}

	BeforeAll(func() {
		withACLs = []client.Object{
			declare("ACLToken", "token", `{entry: {}}`),
			declare("ACLPolicy", "policy", `{entry: {}}`),
			declare("ACLRole", "role", `{entry: {}}`),
			declare("ACLBindingRule", "rule", `{entry: {authMethod: m, bindType: role, bindName: role}}`),
			declare("TerminatingGateway", "with-role", `{aclRole: role, entry: {}}`),
			application("with-kind", `{kind: ServiceDefaults, name: first, entry: {}}, {kind: ACLPolicy, name: embedded, entry: {}}`),
			application("with-role", `{kind: TerminatingGateway, name: embedded, aclRole: role, entry: {}}`),
		}
		without = []client.Object{
			declare("TerminatingGateway", "plain", `{entry: {}}`),
			application("plain", `{kind: ServiceDefaults, name: second, entry: {}}`),
		}
		in.create(namespace(home, ""))
		in.create(slices.Concat(withACLs, without)...)

		// OLM lets every editor of a namespace write each of the kinds.
		var plurals []string
		for _, resource := range kinds.Resources() {
			plurals = append(plurals, resource.Plural)
		}
		edit := packaging.Rule(v1beta1.GroupVersion.Group, plurals, "*")
		editor = in.userWith("editor", home, edit)
		keeper = in.userWith("keeper", home, edit, packaging.Rule(v1beta1.GroupVersion.Group, []string{"consulclusters/acl"}, "delete"))

		// No setting of deletion protection affects the right.
		in.setPolicy(`{defaults: {enabled: false}}`)
		in.operator.Kill()
		DeferCleanup(func() {
			Expect(in.operator.Start()).To(Succeed())
			in.resetPolicy()
		})
	})

	It("is demanded of an editor, for every object that has ACLs and for no other", func() {
		for _, object := range withACLs {
			Eventually(deleteAs(editor, object)).Should(And(Satisfy(apierrors.IsForbidden),
				refusal(`user "editor" may not delete Consul's ACLs from namespace "acls", which takes delete on consulclusters/acl`)), object.GetName())
		}
		Expect(editor.Client.DeleteAllOf(ctx, &v1beta1.ACLToken{}, client.InNamespace(home), client.DryRunAll)).To(refusal("consulclusters/acl"))
		for _, object := range without {
			Expect(deleteAs(editor, object)()).To(Succeed(), object.GetName())
		}
	})

	It("is had by its holder, the operator, the namespace controller and the garbage collector", func() {
		for _, user := range []*testbed.User{
			keeper,
			Must(in.NewUser("system:serviceaccount:kube-system:namespace-controller")),
			Must(in.NewUser("system:serviceaccount:kube-system:generic-garbage-collector")),
		} {
			for _, object := range withACLs {
				Eventually(deleteAs(user, object)).Should(Succeed(), object.GetName())
			}
		}
		Expect(deleteAs(in.user, withACLs[0])()).To(Succeed())
	})

	It("lets the namespace be emptied", func() {
		Expect(in.Client.Delete(ctx, namespace(home, ""))).To(Succeed())
		Eventually(func() (*metav1.Time, error) {
			token := &v1beta1.ACLToken{}
			err := in.Client.Get(ctx, client.ObjectKeyFromObject(withACLs[0]), token)
			return token.DeletionTimestamp, err
		}).ShouldNot(BeNil())
		Expect(in.operator.Start()).To(Succeed())
		Eventually(func() error { return in.Client.Get(ctx, client.ObjectKey{Name: home}, &corev1.Namespace{}) }).Should(Satisfy(apierrors.IsNotFound))
	})
}
