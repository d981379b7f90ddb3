package webhooks_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/webhooks"
)

const podSpec = `{containers: [{name: c, image: example.com/c}]}`

// object builds a manifest from YAML for its spec. The protection label is left out if its value is empty.
func object(apiVersion, kind, namespace, name, protection, spec string) *unstructured.Unstructured {
	GinkgoHelper()
	built := &unstructured.Unstructured{}
	Expect(yaml.Unmarshal(fmt.Appendf(nil, "{apiVersion: %s, kind: %s, spec: %s}", apiVersion, kind, spec), built)).To(Succeed())
	built.SetNamespace(namespace)
	built.SetName(name)
	if protection != "" {
		built.SetLabels(map[string]string{webhooks.ProtectionLabel: protection})
	}
	return built
}

func pod(namespace, name, protection string) *unstructured.Unstructured {
	return object("v1", "Pod", namespace, name, protection, podSpec)
}

func namespace(name, protection string) *unstructured.Unstructured {
	return object("v1", "Namespace", "", name, protection, "{}")
}

func workload(kind, name, protection string) *unstructured.Unstructured {
	return object("apps/v1", kind, "default", name, protection,
		`{replicas: 2, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: `+podSpec+`}}`)
}

func serviceDefaults(namespace, name, protection string) *unstructured.Unstructured {
	return object("lictor.dev/v1beta1", "ServiceDefaults", namespace, name, protection, `{entry: {protocol: http}}`)
}

func foreignCRD(plural, protection string) *unstructured.Unstructured {
	return object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", plural+".example.com", protection,
		`{group: example.com, scope: Cluster, names: {plural: `+plural+`, kind: K`+plural+`},
		  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}`)
}

func webhookPolicy(spec string) *unstructured.Unstructured {
	return object("lictor.dev/v1beta1", "WebhookPolicy", "", "default", "", spec)
}

// tryDelete asks whether an object could be deleted, without deleting it.
func (b *bed) tryDelete(object client.Object) func() error {
	return func() error { return b.Client.Delete(ctx, object, client.DryRunAll) }
}

func (b *bed) tryCreate(object *unstructured.Unstructured) func() error {
	return func() error { return b.Client.Create(ctx, object.DeepCopy(), client.DryRunAll) }
}

func (b *bed) tryEvict(pod client.Object) func() error {
	return func() error {
		meta := metav1.ObjectMeta{Namespace: pod.GetNamespace(), Name: pod.GetName()}
		return b.Client.SubResource("eviction").Create(ctx, &corev1.Pod{ObjectMeta: meta},
			&policyv1.Eviction{ObjectMeta: meta, DeleteOptions: &metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}}})
	}
}

// label sets the protection label, or removes it if the value is empty.
func (b *bed) label(object client.Object, value string) error {
	if value == "" {
		return b.patch(object, `{"metadata":{"labels":{%q:null}}}`, webhooks.ProtectionLabel)
	}
	return b.patch(object, `{"metadata":{"labels":{%q:%q}}}`, webhooks.ProtectionLabel, value)
}

func refusal(parts ...string) types.GomegaMatcher {
	var all []types.GomegaMatcher
	for _, part := range parts {
		all = append(all, ContainSubstring(part))
	}
	return MatchError(And(all...))
}
