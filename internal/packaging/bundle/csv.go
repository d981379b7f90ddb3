package bundle

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/operator-framework/api/pkg/lib/version"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/webhooks"
)

// CertSecretName is what OLM names the Secret with the Service's certificate.
const CertSecretName = packaging.ServiceName + "-cert"

func newCSV(o Options, crds []*apiextensionsv1.CustomResourceDefinition, examples []json.RawMessage) (*olm.ClusterServiceVersion, error) {
	parsed, err := packaging.ParseVersion(o.Version)
	if err != nil {
		return nil, err
	}
	almExamples, err := json.MarshalIndent(examples, "", "  ")
	if err != nil {
		return nil, err
	}
	contract, err := json.Marshal(currentContract())
	if err != nil {
		return nil, err
	}
	csv := &olm.ClusterServiceVersion{
		TypeMeta: metav1.TypeMeta{APIVersion: olm.SchemeGroupVersion.String(), Kind: olm.ClusterServiceVersionKind},
		ObjectMeta: metav1.ObjectMeta{
			Name:   CSVName(o.Version),
			Labels: map[string]string{"operatorframework.io/os.linux": "supported"},
			Annotations: map[string]string{
				"alm-examples":     string(almExamples),
				"containerImage":   o.Image,
				ContractAnnotation: string(contract),
				"operatorframework.io/suggested-namespace": names.SuggestedNamespace,
			},
		},
		Spec: olm.ClusterServiceVersionSpec{
			Version:        version.OperatorVersion{Version: parsed},
			MinKubeVersion: packaging.MinKubeVersion,
			// OLM allows conversion webhooks only where AllNamespaces is the sole mode.
			InstallModes: []olm.InstallMode{
				{Type: olm.InstallModeTypeOwnNamespace},
				{Type: olm.InstallModeTypeSingleNamespace},
				{Type: olm.InstallModeTypeMultiNamespace},
				{Type: olm.InstallModeTypeAllNamespaces, Supported: true},
			},
			InstallStrategy:           installStrategy(o.Options),
			CustomResourceDefinitions: olm.CustomResourceDefinitions{Owned: ownedCRDs(crds)},
			WebhookDefinitions:        webhookDefinitions(o.Options, crds),
			RelatedImages:             []olm.RelatedImage{{Name: "operator", Image: o.Image}},
		},
	}
	for _, arch := range o.Architectures {
		csv.Labels["operatorframework.io/arch."+arch] = "supported"
	}
	if !o.CreatedAt.IsZero() {
		csv.Annotations["createdAt"] = o.CreatedAt.UTC().Format(time.RFC3339)
	}
	if o.Replaces != "" {
		if replaced, err := packaging.ParseVersion(o.Replaces); err != nil || replaced.GE(parsed) {
			return nil, fmt.Errorf("replaces %q: must be a version below %s", o.Replaces, o.Version)
		}
		csv.Spec.Replaces = CSVName(o.Replaces)
	}
	o.Listing.describe(csv)
	describeForOpenShift(csv, o.Image)
	return csv, nil
}

func installStrategy(o packaging.Options) olm.NamedInstallStrategy {
	deployment := packaging.Deployment(o, "--webhook-cert-secret="+CertSecretName)
	// OLM mounts its certificate at the default folder only.
	if o.CertDir != webhooks.CertDir {
		const volume = "serving-cert"
		pod := &deployment.Spec.Template.Spec
		pod.Volumes = append(pod.Volumes, corev1.Volume{
			Name:         volume,
			VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: CertSecretName}},
		})
		pod.Containers[0].VolumeMounts = append(pod.Containers[0].VolumeMounts,
			corev1.VolumeMount{Name: volume, MountPath: o.CertDir, ReadOnly: true})
	}
	return olm.NamedInstallStrategy{
		StrategyName: olm.InstallStrategyNameDeployment,
		StrategySpec: olm.StrategyDetailsDeployment{
			DeploymentSpecs: []olm.StrategyDeploymentSpec{{Name: deployment.Name, Label: deployment.Labels, Spec: deployment.Spec}},
			ClusterPermissions: []olm.StrategyDeploymentPermissions{
				{ServiceAccountName: names.Operator, Rules: packaging.ClusterRules()},
			},
		},
	}
}

// namespaceRules adds what the operator needs to keep OLM's certificate across an upgrade.
// Where owner references are policed, as on OpenShift, changing an object's takes the right to delete it.
func namespaceRules() []rbacv1.PolicyRule {
	return append(packaging.NamespaceRules(),
		packaging.Named(packaging.Rule("", []string{"secrets"}, "patch", "delete"), CertSecretName),
		packaging.Named(packaging.Rule("", []string{"services"}, "get", "list", "watch"), packaging.ServiceName),
	)
}
