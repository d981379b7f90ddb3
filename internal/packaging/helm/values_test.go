package helm_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/helm"
	"lictor.dev/lictor/webhooks"
)

const (
	deploymentKey = "Deployment/" + names.Operator
	validatingKey = "ValidatingWebhookConfiguration/" + webhooks.ValidatingConfiguration
	mutatingKey   = "MutatingWebhookConfiguration/" + webhooks.MutatingConfiguration
	defaultsFlag  = "--webhook-policy-defaults"
	pem           = `"-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"`
)

// ownCertificate is where the values of a user's certificate start from, as none is valid alone.
var ownCertificate = []string{`webhook.certificate.existingSecret="mine"`, `webhook.certificate.annotations={"inject":"a"}`}

// extras turns on every optional object.
var extras = []string{
	`consulCluster.enabled=true`, `consulCluster.spec={"address":"https://a","allowedNamespaces":{}}`,
	`podMonitor.enabled=true`, `prometheusRule.enabled=true`, `networkPolicy.enabled=true`,
}

// changes has, for every value, a setting other than its default or that in extras.
func changes() map[string]string {
	all := map[string]string{
		"image.repository": `"example.com/other"`, "image.tag": `"other"`, "image.pullPolicy": `"Always"`,
		"image.digest":     `"sha256:` + strings.Repeat("a", 64) + `"`,
		"imagePullSecrets": `[{"name":"pull"}]`, "replicas": `3`, "logLevel": `"debug"`, "ownerID": `"east"`, "extraArgs": `["--shutdown-delay=1s"]`,
		"extraEnv": `[{"name":"NO_PROXY","value":"*"}]`, "extraVolumes": `[{"name":"ca","emptyDir":{}}]`, "extraVolumeMounts": `[{"name":"ca","mountPath":"/ca"}]`,
		"topologySpreadConstraints": `[{"maxSkew":1,"topologyKey":"zone","whenUnsatisfiable":"DoNotSchedule"}]`,
		"consulCluster.enabled":     `false`, "consulCluster.name": `"east"`, "consulCluster.labels": `{"a":"b"}`, "consulCluster.spec": `{"address":"https://b","allowedNamespaces":{}}`,
		"podMonitor.enabled": `false`, "podMonitor.labels": `{"a":"b"}`, "podMonitor.interval": `"1m"`,
		"prometheusRule.enabled": `false`, "prometheusRule.labels": `{"a":"b"}`,
		"networkPolicy.enabled": `false`, "networkPolicy.webhookFrom": `[{"ipBlock":{"cidr":"10.0.0.0/8"}}]`,
		"networkPolicy.metricsFrom": `[{"podSelector":{}}]`, "networkPolicy.egress": `[{"ports":[{"port":443}]}]`,
		"resources.requests": `{"cpu":"1"}`, "resources.limits": `{"memory":"1Gi"}`,
		"nodeSelector": `{"pool":"a"}`, "tolerations": `[{"operator":"Exists"}]`, "affinity": `{"podAntiAffinity":{}}`, "priorityClassName": `"high"`,
		"podLabels": `{"a":"b"}`, "podAnnotations": `{"a":"b"}`, "aggregateUserRoles": `false`,
		"webhook.port": `10250`, "webhook.certDir": `"/certs"`, "webhook.certificate.validity": `"24h"`,
		"webhook.certificate.existingSecret": `"other"`, "webhook.certificate.caBundle": pem, "webhook.certificate.annotations": `{"inject":"b"}`,
		"webhookConfiguration.failurePolicy.lictor": `"Ignore"`, "webhookConfiguration.timeoutSeconds": `4`,
		"webhookConfiguration.admissionReviewVersions": `["v1"]`, "webhookConfiguration.conversionReviewVersions": `["v1"]`,
		"webhookConfiguration.protection.defaults": `{"timeoutSeconds":2}`,
	}
	for _, resource := range webhooks.ProtectedResources() {
		all["webhookConfiguration.failurePolicy."+resource.Resource] = `"` + string(opposite(resource.DefaultFailurePolicy())) + `"`
	}
	return all
}

func opposite(policy admissionv1.FailurePolicyType) admissionv1.FailurePolicyType {
	if policy == admissionv1.Fail {
		return admissionv1.Ignore
	}
	return admissionv1.Fail
}

func leaves(path string, schema apiextensionsv1.JSONSchemaProps) []string {
	if len(schema.Properties) == 0 {
		return []string{path}
	}
	var all []string
	for key, property := range schema.Properties {
		all = append(all, leaves(strings.TrimPrefix(path+"."+key, "."), property)...)
	}
	return all
}

func TestEveryValueChangesTheOutput(t *testing.T) {
	g, chart := NewWithT(t), writeChart(t, true)
	text, err := os.ReadFile(filepath.Join(chart, "values.schema.json"))
	g.Expect(err).NotTo(HaveOccurred())
	var schema apiextensionsv1.JSONSchemaProps
	g.Expect(json.Unmarshal(text, &schema)).To(Succeed())
	// global is Helm's own. protection.resources is passed on whole, which the next test checks.
	values := slices.DeleteFunc(leaves("", schema), func(path string) bool {
		return path == "global" || strings.HasPrefix(path, "webhookConfiguration.protection.resources.")
	})
	g.Expect(slices.Collect(maps.Keys(changes()))).To(ConsistOf(values))

	plain, own := rendered(g, chart, extras...), rendered(g, chart, ownCertificate...)
	for path, value := range changes() {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			g, before, base := NewWithT(t), plain, slices.Clone(extras)
			if strings.HasPrefix(path, "webhook.certificate.") && !strings.HasSuffix(path, "validity") {
				before, base = own, slices.Clone(ownCertificate)
			}
			after := rendered(g, chart, append(base, path+"="+value)...)
			g.Expect(after).NotTo(Equal(before))
			get[appsv1.Deployment](g, after, deploymentKey)
		})
	}
}

// flag returns an argument's value as the kubelet would pass it.
func flag(args []string, name string) string {
	for _, arg := range args {
		if value, ok := strings.CutPrefix(arg, name+"="); ok {
			return strings.ReplaceAll(value, "$$", "$")
		}
	}
	return ""
}

func TestValuesBecomeTheOperatorsDefaults(t *testing.T) {
	g := NewWithT(t)
	const expression = `oldObject.metadata.name.matches('^a$(b)?$$')`
	values := []string{
		`webhookConfiguration.admissionReviewVersions=["v1beta1"]`,
		`webhookConfiguration.protection.defaults.matchConditions=[{"name":"a","expression":"` + expression + `"}]`,
	}
	for _, resource := range webhooks.ProtectedResources() {
		values = append(values,
			"webhookConfiguration.failurePolicy."+resource.Resource+"="+changes()["webhookConfiguration.failurePolicy."+resource.Resource],
			"webhookConfiguration.protection.resources."+resource.Resource+`={"enabled":true,"timeoutSeconds":7}`)
	}
	args := get[appsv1.Deployment](g, rendered(g, writeChart(t, true), values...), deploymentKey).Spec.Template.Spec.Containers[0].Args
	spec, err := policy.Parse(flag(args, defaultsFlag))
	g.Expect(err).NotTo(HaveOccurred())
	got := policy.InEffect(policy.Render(webhooks.Endpoint{}, "lictor", spec))
	for _, resource := range webhooks.ProtectedResources() {
		g.Expect(got[resource.Resource]).To(And(
			HaveField("FailurePolicy", HaveValue(Equal(opposite(resource.DefaultFailurePolicy())))),
			HaveField("TimeoutSeconds", HaveValue(BeEquivalentTo(7))),
			HaveField("AdmissionReviewVersions", ConsistOf("v1beta1")),
			HaveField("MatchConditions", ConsistOf(HaveField("Expression", expression))),
		), resource.Resource)
	}
}

func TestOneKindsPolicyLeavesTheOthersAlone(t *testing.T) {
	g := NewWithT(t)
	all := rendered(g, writeChart(t, true), `webhookConfiguration.failurePolicy={"lictor":"Ignore","meshes":"Fail","webhookpolicies":"Fail"}`)
	policies := map[admissionv1.FailurePolicyType][]string{}
	validating := get[admissionv1.ValidatingWebhookConfiguration](g, all, validatingKey)
	for _, hook := range validating.Webhooks {
		// The checks of deletions always fail open.
		if slices.Contains(hook.Rules[0].Operations, admissionv1.Create) {
			policies[*hook.FailurePolicy] = append(policies[*hook.FailurePolicy], hook.Rules[0].Resources...)
		} else {
			g.Expect(*hook.FailurePolicy).To(Equal(admissionv1.Ignore))
		}
	}
	g.Expect(policies[admissionv1.Fail]).To(ConsistOf("meshes", "webhookpolicies"))
	g.Expect(policies[admissionv1.Ignore]).To(And(ContainElements("servicedefaults", "fleets"), Not(ContainElement("meshes"))))
	g.Expect(validating.Webhooks).To(ContainElement(HaveField("Name", webhooks.AnchorHook)))

	var strictlyMutated []string
	for _, hook := range get[admissionv1.MutatingWebhookConfiguration](g, all, mutatingKey).Webhooks {
		if *hook.FailurePolicy == admissionv1.Fail {
			strictlyMutated = append(strictlyMutated, hook.Rules[0].Resources...)
		}
	}
	g.Expect(strictlyMutated).To(ConsistOf("meshes"))
}

func TestAUsersCertificateTurnsManagementOff(t *testing.T) {
	g := NewWithT(t)
	all := rendered(g, writeChart(t, true), ownCertificate[0], "webhook.certificate.caBundle="+pem)
	pod := get[appsv1.Deployment](g, all, deploymentKey).Spec.Template.Spec
	g.Expect(pod.Containers[0].Args).To(And(ContainElement("--webhook-cert-secret=mine"), Not(ContainElement("--manage-certificates"))))
	g.Expect(pod.Volumes).To(ConsistOf(HaveField("Secret.SecretName", "mine")))
	g.Expect(all).NotTo(HaveKey(HavePrefix("Secret/")))
	g.Expect(get[rbacv1.Role](g, all, "Role/"+names.Operator).Rules).To(Equal(packaging.NamespaceRules()))
	g.Expect(get[rbacv1.ClusterRole](g, all, "ClusterRole/"+names.Operator).Rules).To(Equal(packaging.ClusterRules()))

	hasCA := HaveField("ClientConfig.CABundle", HavePrefix("-----BEGIN"))
	g.Expect(get[admissionv1.ValidatingWebhookConfiguration](g, all, validatingKey).Webhooks).To(HaveEach(hasCA))
	g.Expect(get[admissionv1.MutatingWebhookConfiguration](g, all, mutatingKey).Webhooks).To(HaveEach(hasCA))
	g.Expect(get[apiextensionsv1.CustomResourceDefinition](g, all, "CustomResourceDefinition/servicesplitters.lictor.dev").Spec.Conversion.Webhook).To(hasCA)
}

func TestOptionalObjectsFitTheOperator(t *testing.T) {
	g := NewWithT(t)
	all := rendered(g, writeChart(t, true), append(slices.Clone(extras), "topologySpreadConstraints="+changes()["topologySpreadConstraints"],
		`consulCluster.spec={"address":"https://a/$(HOME)","allowedNamespaces":{},"tokenSecretRef":{"name":"token"},"tls":{"caSecretRef":{"name":"ca"}}}`)...)
	deployment := get[appsv1.Deployment](g, all, deploymentKey).Spec
	g.Expect(deployment.Template.Spec.TopologySpreadConstraints).To(ConsistOf(And(HaveField("TopologyKey", "zone"), HaveField("LabelSelector", deployment.Selector))))

	network := get[networkingv1.NetworkPolicy](g, all, "NetworkPolicy/"+names.Operator).Spec
	g.Expect(network.PodSelector).To(Equal(*deployment.Selector))
	g.Expect(network.PolicyTypes).To(ConsistOf(networkingv1.PolicyTypeIngress))
	g.Expect(network.Ingress).To(HaveLen(2))
	for _, rule := range network.Ingress {
		g.Expect(deployment.Template.Spec.Containers[0].Ports).To(ContainElement(HaveField("Name", rule.Ports[0].Port.StrVal)))
	}
	g.Expect(all["PrometheusRule/"+names.Operator].MarshalJSON()).To(ContainSubstring("ConsulCluster {{ $labels.cluster }}"))

	const job = "lictor-apply-cluster"
	g.Expect(get[rbacv1.Role](g, all, "Role/"+job).Rules).To(ConsistOf(HaveField("ResourceNames", ConsistOf("token", "ca"))))
	g.Expect(get[batchv1.Job](g, all, "Job/"+job).Spec.Template.Spec.Containers[0].Args).To(HaveExactElements("apply-cluster", ContainSubstring("a/$$(HOME)")))
}

func TestTheClustersJobMayUseEveryCredentialThatAdmissionAsksFor(t *testing.T) {
	g := NewWithT(t)
	all := rendered(g, writeChart(t, true), "consulCluster.enabled=true", `consulCluster.spec={"address":"https://a","allowedNamespaces":{},`+
		`"login":{"authMethod":"m"},"acl":{"namespaces":{},"tokenSecretRef":{"name":"acl"}},"prometheus":{"address":"https://b",`+
		`"tokenSecretRef":{"name":"token"},"tls":{"caSecretRef":{"name":"ca"},"clientCertSecretRef":{"name":"client"}}}}`)
	g.Expect(get[rbacv1.Role](g, all, "Role/lictor-apply-cluster").Rules).To(ConsistOf(
		rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{"acl", "token", "ca", "client"}, Verbs: []string{"get"}},
		rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"serviceaccounts/token"}, ResourceNames: []string{v1beta1.DefaultLoginAccount}, Verbs: []string{"create"}},
	))
}

func TestWrongValuesAreRefusedByName(t *testing.T) {
	chart := writeChart(t, true)
	for value, want := range map[string]string{
		`webhookConfiguration.failurePolicy.pods="ignore"`:     "failurePolicy/pods",
		`webhookConfiguration.failurePolicy.pod="Ignore"`:      "'pod'",
		`webhookConfiguration.failurePolicy="Ignore"`:          "failurePolicy",
		`webhookConfiguration.timeoutSeconds=31`:               "timeoutSeconds",
		`webhookConfiguration.admissionReviewVersions=[]`:      "admissionReviewVersions",
		`webhookConfiguration.conversionReviewVersions=["v2"]`: "conversionReviewVersions",

		`webhookConfiguration.protection.defaults.timeout=1`:                                                     "'timeout'",
		`webhookConfiguration.protection.resources.pods.timeoutSeconds=0`:                                        "pods/timeoutSeconds",
		`webhookConfiguration.protection.resources.pods/eviction.objectSelector={}`:                              "objectSelector",
		`webhookConfiguration.protection.defaults.objectSelector.matchExpressions=[{"key":"a","operator":"Is"}]`: "operator",

		`webhook.port=443`: "port", `webhook.port=8081`: "port", `webhook.port="web"`: "port", `webhook.prot=9444`: "'prot'",
		`webhook.certDir="certs"`: "certDir", `webhook.certDir="/"`: "certDir", `webhook.certDir="/a/.."`: "certDir",
		`webhook.certificate.validity="1y"`: "validity", `logLevel="loud"`: "logLevel", `replica=1`: "'replica'", `image.tag="v0.0.1"`: "image.tag: v0.0.1 is older",
		`consulCluster.enabled=true`: "consulCluster.spec.address must be set", `consulCluster.spec.addr="a"`: "'addr'",
		`networkPolicy.metricsFrom=[{"namespace":"a"}]`: "'namespace'", `extraEnv=[{"value":"a"}]`: "extraEnv",
		ownCertificate[0]: "needs webhook.certificate.caBundle", ownCertificate[1]: "need webhook.certificate.existingSecret",
	} {
		t.Run(value, func(t *testing.T) {
			t.Parallel()
			// Helm 3 and 4 word a schema's refusal differently.
			_, err := template(chart, value)
			NewWithT(t).Expect(err).To(MatchError(MatchRegexp(strings.NewReplacer("/", "[./]", "'", `\b`).Replace(want))))
		})
	}
}

func TestValuesReusedFromAnOlderChartGiveTheNewImage(t *testing.T) {
	g := NewWithT(t)
	older, err := helm.Files(crdDir, packaging.DefaultOptions("0.0.1"))
	g.Expect(err).NotTo(HaveOccurred())
	chart := writeChart(t, true)
	// That is what 'helm upgrade --reuse-values' does.
	g.Expect(packaging.Files{"values.yaml": older["values.yaml"]}.Write(chart)).To(Succeed())
	pod := get[appsv1.Deployment](g, rendered(g, chart), deploymentKey).Spec.Template.Spec
	g.Expect(pod.Containers[0].Image).To(Equal(defaults.Image))
}
