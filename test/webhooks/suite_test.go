// Package webhooks_test runs the operator's webhooks behind a real API server.
package webhooks_test

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
	"lictor.dev/lictor/webhooks"
)

var ctx = context.Background()

func TestWebhooks(t *testing.T) {
	SetDefaultEventuallyTimeout(90 * time.Second)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	log.SetLogger(GinkgoLogr)
	RunSuite(t, "Webhooks")
}

// A bed is a control plane and the operators started on it.
type bed struct {
	*testbed.Kubernetes
	operators []*testbed.Operator
}

func startBed(options testbed.KubernetesOptions) *bed {
	GinkgoHelper()
	k, err := testbed.StartKubernetes(options)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(k.Close)
	return &bed{Kubernetes: k}
}

func (b *bed) start(options testbed.OperatorOptions) *testbed.Operator {
	GinkgoHelper()
	operator, err := testbed.StartOperator(b.Kubernetes, options)
	Expect(err).NotTo(HaveOccurred())
	b.operators = append(b.operators, operator)
	return operator
}

// showLogs prints the end of each operator's log if the spec has failed.
func (b *bed) showLogs() {
	if b == nil || !CurrentSpecReport().Failed() {
		return
	}
	for i, operator := range b.operators {
		logs := operator.Logs()
		GinkgoWriter.Printf("operator %d:\n%s\n", i, logs[max(0, len(logs)-4000):])
	}
}

// operatorUser has the rights that every packaging grants, and those given.
func (b *bed) operatorUser(name string, cluster, namespace []rbacv1.PolicyRule) *testbed.User {
	GinkgoHelper()
	meta := metav1.ObjectMeta{Name: name}
	local := metav1.ObjectMeta{Name: name, Namespace: testbed.Namespace}
	subjects := []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: name}}
	b.create(
		&rbacv1.ClusterRole{ObjectMeta: meta, Rules: append(packaging.ClusterRules(), cluster...)},
		&rbacv1.ClusterRoleBinding{ObjectMeta: meta, Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: name}},
		&rbacv1.Role{ObjectMeta: local, Rules: append(packaging.NamespaceRules(), namespace...)},
		&rbacv1.RoleBinding{ObjectMeta: local, Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: name}},
	)
	user, err := b.NewUser(name)
	Expect(err).NotTo(HaveOccurred())
	return user
}

func (b *bed) create(objects ...client.Object) {
	GinkgoHelper()
	for _, object := range objects {
		Expect(b.Client.Create(ctx, object)).To(Succeed())
	}
}

func (b *bed) patch(object client.Object, format string, args ...any) error {
	patch := fmt.Appendf(nil, format, args...)
	if patch[0] == '[' {
		return b.Client.Patch(ctx, object, client.RawPatch(types.JSONPatchType, patch))
	}
	return b.Client.Patch(ctx, object, client.RawPatch(types.MergePatchType, patch))
}

func (b *bed) configuration(name string) (*admissionv1.ValidatingWebhookConfiguration, error) {
	configuration := &admissionv1.ValidatingWebhookConfiguration{}
	return configuration, b.Client.Get(ctx, client.ObjectKey{Name: name}, configuration)
}

func (b *bed) protection() (*admissionv1.ValidatingWebhookConfiguration, error) {
	return b.configuration(webhooks.ProtectionConfiguration)
}

func (b *bed) crd(name string) (*apiextensionsv1.CustomResourceDefinition, error) {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	return crd, b.Client.Get(ctx, client.ObjectKey{Name: name}, crd)
}

// conversions returns the settings of every CRD that has several versions.
func (b *bed) conversions() ([]*apiextensionsv1.CustomResourceConversion, error) {
	var all []*apiextensionsv1.CustomResourceConversion
	for _, kind := range kinds.WithV1alpha1() {
		crd, err := b.crd(kind.CRDName())
		if err != nil {
			return nil, err
		}
		all = append(all, crd.Spec.Conversion)
	}
	return all, nil
}

// sample returns the value of one series on an operator's metrics page, or zero.
func sample(operator *testbed.Operator, series string) float64 {
	GinkgoHelper()
	match := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(Must(operator.Metrics()))
	if match == nil {
		return 0
	}
	return Must(strconv.ParseFloat(match[1], 64))
}
