// Package standalone describes an installation without OLM, in which the operator manages its own certificate.
// The kustomize base is these objects; the Helm chart's templates start from them.
package standalone

import (
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/webhooks"
)

// CertSecretName holds the certificate that the operator issues.
const CertSecretName = names.Operator + "-cert"

// SyncWave is the annotation by which Argo CD orders an app's resources. With FirstWave it installs the operator before any
// entry of the same app, and deletes it after them: their deletion needs its webhook and its finalizer.
const (
	SyncWave  = "argocd.argoproj.io/sync-wave"
	FirstWave = "-1"
)

// Endpoint is the webhook server in the suggested namespace. The operator adds the CA.
func Endpoint() webhooks.Endpoint {
	return webhooks.Endpoint{Namespace: names.SuggestedNamespace, Service: packaging.ServiceName}
}

// CRDs reads the CRDs from a folder, and points their conversion at Endpoint.
func CRDs(dir string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	crds, err := packaging.LoadCRDs(dir)
	for _, crd := range crds {
		if len(crd.Spec.Versions) > 1 {
			crd.Spec.Conversion = Endpoint().Conversion()
		}
	}
	return crds, err
}

// Configurations registers the table's hooks at Endpoint.
func Configurations(policy admissionv1.FailurePolicyType) (*admissionv1.ValidatingWebhookConfiguration, *admissionv1.MutatingWebhookConfiguration) {
	validating, mutating := webhooks.Configurations(Endpoint(), policy)
	validating.Labels, mutating.Labels = names.Labels(), names.Labels()
	return validating, mutating
}

// Deployment returns the operator with its certificate Secret mounted.
// The mount lets a new pod answer before it has heard from the API server.
func Deployment(o packaging.Options) *appsv1.Deployment {
	const volume = "webhook-cert"
	deployment := packaging.Deployment(o, "--webhook-cert-secret="+CertSecretName, "--manage-certificates")
	pod := &deployment.Spec.Template.Spec
	pod.Volumes = append(pod.Volumes, corev1.Volume{Name: volume, VolumeSource: corev1.VolumeSource{
		// Optional, or pods could not start in order to replace a deleted Secret.
		Secret: &corev1.SecretVolumeSource{SecretName: CertSecretName, Optional: new(true)},
	}})
	operator := &pod.Containers[0]
	operator.VolumeMounts = append(operator.VolumeMounts, corev1.VolumeMount{Name: volume, MountPath: o.CertDir, ReadOnly: true})
	return deployment
}

// Service names its target port, so each pod is reached on its own port while a new one rolls out.
func Service() *corev1.Service {
	return &corev1.Service{
		TypeMeta: coreType("Service"), ObjectMeta: named(packaging.ServiceName),
		Spec: corev1.ServiceSpec{
			Selector: names.Labels(),
			Ports: []corev1.ServicePort{
				{Name: "webhook", Port: webhooks.ServicePort, TargetPort: intstr.FromString("webhook"), Protocol: corev1.ProtocolTCP},
			},
		},
	}
}

// CertSecret is shipped empty for the operator to fill, so that an uninstall removes the key.
func CertSecret() *corev1.Secret {
	return &corev1.Secret{TypeMeta: coreType("Secret"), ObjectMeta: named(CertSecretName)}
}

func coreType(kind string) metav1.TypeMeta { return metav1.TypeMeta{APIVersion: "v1", Kind: kind} }

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Labels: names.Labels()}
}
