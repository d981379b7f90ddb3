package packaging

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/policy"
)

const (
	// OperatorPath is where the operator's image holds the program.
	OperatorPath = "/" + names.Operator
	// InjectedCADir is a folder whose certificates the image trusts, beside the public roots.
	InjectedCADir = "/etc/pki/ca-trust/extracted/pem"
)

// Deployment returns the operator's Deployment with no namespace and no certificate volume,
// which differ by packaging. The arguments follow the common ones.
func Deployment(o Options, args ...string) *appsv1.Deployment {
	selector, labels := &metav1.LabelSelector{MatchLabels: names.Labels()}, names.Labels()
	labels[names.VersionLabel] = o.Version
	return &appsv1.Deployment{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"},
		ObjectMeta: metav1.ObjectMeta{Name: names.Operator, Labels: labels},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(2)),
			Selector: selector,
			// With one pod allowed to be missing, losing one leaves the Deployment Available, and OLM does not reinstall.
			Strategy: appsv1.DeploymentStrategy{
				Type: appsv1.RollingUpdateDeploymentStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDeployment{
					MaxUnavailable: new(intstr.FromInt32(1)),
					MaxSurge:       new(intstr.FromInt32(1)),
				},
			},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: names.Labels()},
				Spec: corev1.PodSpec{
					ServiceAccountName:            names.Operator,
					TerminationGracePeriodSeconds: new(int64(40)),
					// A Service named lictor-webhook would otherwise set LICTOR_WEBHOOK_PORT.
					EnableServiceLinks: new(false),
					NodeSelector:       map[string]string{corev1.LabelOSStable: "linux"},
					// No user ID here: the image has one, and OpenShift assigns its own.
					SecurityContext: &corev1.PodSecurityContext{
						RunAsNonRoot:   new(true),
						SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
					},
					TopologySpreadConstraints: []corev1.TopologySpreadConstraint{{
						MaxSkew:           1,
						TopologyKey:       corev1.LabelHostname,
						WhenUnsatisfiable: corev1.ScheduleAnyway,
						LabelSelector:     selector,
					}},
					Containers: []corev1.Container{container(o, args)},
				},
			},
		},
	}
}

func container(o Options, args []string) corev1.Container {
	get := func(path string) corev1.ProbeHandler {
		return corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: path, Port: intstr.FromString("health")}}
	}
	return corev1.Container{
		Name:    "operator",
		Image:   o.Image,
		Command: []string{OperatorPath},
		Args: slices.Concat([]string{
			"--leader-elect",
			fmt.Sprintf("--webhook-port=%d", o.WebhookPort),
			"--webhook-cert-dir=" + o.CertDir,
			fmt.Sprintf("--metrics-bind-address=:%d", MetricsPort),
			fmt.Sprintf("--health-probe-bind-address=:%d", HealthPort),
		}, policy.Args(o.FailurePolicy), args),
		// OLM v1 can set neither arguments nor variables, so settings need a way in that is no part of the Deployment.
		EnvFrom: []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{
			LocalObjectReference: corev1.LocalObjectReference{Name: names.Settings},
			Optional:             new(true),
		}}},
		Ports: []corev1.ContainerPort{
			{Name: "webhook", ContainerPort: o.WebhookPort, Protocol: corev1.ProtocolTCP},
			{Name: "metrics", ContainerPort: MetricsPort, Protocol: corev1.ProtocolTCP},
			{Name: "health", ContainerPort: HealthPort, Protocol: corev1.ProtocolTCP},
		},
		ReadinessProbe: &corev1.Probe{ProbeHandler: get("/readyz"), PeriodSeconds: 2, TimeoutSeconds: 3},
		LivenessProbe:  &corev1.Probe{ProbeHandler: get("/healthz"), PeriodSeconds: 10, TimeoutSeconds: 5, FailureThreshold: 6},
		// The requests suit about 2,000 entries, as docs/project/testing.md measures.
		// No limits: memory grows with the number of entries, and a killed operator takes admission with it.
		Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{
			corev1.ResourceCPU:    resource.MustParse("100m"),
			corev1.ResourceMemory: resource.MustParse("128Mi"),
		}},
		SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false),
			ReadOnlyRootFilesystem:   new(true),
			Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		},
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
	}
}

// DisruptionBudget keeps one webhook server up while nodes are drained. An unready pod never holds a drain.
func DisruptionBudget() *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{
		TypeMeta:   metav1.TypeMeta{APIVersion: "policy/v1", Kind: "PodDisruptionBudget"},
		ObjectMeta: metav1.ObjectMeta{Name: names.Operator, Labels: names.Labels()},
		Spec: policyv1.PodDisruptionBudgetSpec{
			MaxUnavailable:             new(intstr.FromInt32(1)),
			Selector:                   &metav1.LabelSelector{MatchLabels: names.Labels()},
			UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow),
		},
	}
}
