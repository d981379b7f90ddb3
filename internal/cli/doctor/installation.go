package doctor

import (
	"context"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/webhooks"
)

const reinstall = "install Lictor again (helm upgrade, kubectl apply -k, or under OLM delete its Subscription and " +
	"ClusterServiceVersion and subscribe again); objects and the mesh are kept"

func (e *exam) definitions(context.Context) error {
	if len(e.crds) == 0 {
		e.report(report.Error, "Lictor's CRDs are not in this cluster", "install Lictor, or choose another cluster with --context")
		return nil
	}
	if len(e.missingCRDs) > 0 {
		e.report(report.Error, "CRDs are missing: "+several(e.missingCRDs), reinstall)
	}
	var unconverted, deleting []string
	for _, crd := range e.crds {
		if len(crd.Spec.Versions) > 1 && installation.Conversion(crd) == nil {
			unconverted = append(unconverted, crd.Name)
		}
		if crd.DeletionTimestamp != nil {
			deleting = append(deleting, crd.Name)
		}
	}
	if len(unconverted) > 0 {
		e.report(report.Error, "conversion is off for "+several(unconverted)+", so they cannot be used as v1alpha1",
			reinstall+". Until then, write only v1beta1")
	}
	if len(deleting) > 0 {
		e.report(report.Error, "CRDs are being deleted: "+several(deleting),
			"if they hang, `lictor uninstall` releases their objects without touching the mesh")
	}
	return nil
}

func (e *exam) storedVersions(context.Context) error {
	var stale []string
	for _, crd := range e.crds {
		for _, version := range crd.Status.StoredVersions {
			if version != installation.StorageVersion(crd) {
				stale = append(stale, crd.Name+" ("+version+")")
			}
		}
	}
	if len(stale) > 0 {
		e.report(report.Warning, "objects may still be stored in an old version, which blocks an upgrade that drops it: "+several(stale),
			"the leading operator rewrites them and trims status.storedVersions once conversion works; if this lasts, read its log. Do not trim the list by hand")
	}
	return nil
}

func (e *exam) operator(ctx context.Context) error {
	switch {
	case len(e.deployments) == 0 && slices.ContainsFunc(e.servers, func(s *server) bool { return s.URL != "" }):
		e.skip("the operator runs outside the cluster")
	case len(e.deployments) == 0:
		e.report(report.Error, "there is no Deployment "+names.Operator+" in any namespace",
			reinstall+". If it was removed on purpose, `lictor uninstall` clears what is left")
	case len(e.deployments) > 1:
		e.report(report.Error, fmt.Sprintf("Lictor is installed in both %s and %s, and a CRD has only one conversion webhook", e.deployments[0].Namespace, e.deployments[1].Namespace),
			"run `lictor uninstall`, then install it once")
	}
	for _, d := range e.deployments {
		wanted := *d.Spec.Replicas
		switch {
		case wanted == 0:
			e.report(report.Error, fmt.Sprintf("Deployment %s/%s is scaled to zero", d.Namespace, d.Name),
				fmt.Sprintf("kubectl -n %s scale deployment %s --replicas=2", d.Namespace, d.Name))
		case d.Status.ReadyReplicas < wanted:
			severity := report.Warning
			if d.Status.ReadyReplicas == 0 {
				severity = report.Error
			}
			e.report(severity, fmt.Sprintf("Deployment %s/%s has %d of %d pods ready%s", d.Namespace, d.Name, d.Status.ReadyReplicas, wanted, e.podTrouble(ctx, d.Namespace)),
				fmt.Sprintf("kubectl -n %[1]s describe deployment %[2]s; kubectl -n %[1]s logs deployment/%[2]s", d.Namespace, d.Name))
		}
	}
	return e.sharedNamespace(ctx)
}

// podTrouble quotes why one of the operator's pods does not run, if that can be found.
func (e *exam) podTrouble(ctx context.Context, namespace string) string {
	var pods corev1.PodList
	_ = e.client.List(ctx, &pods, client.InNamespace(namespace), client.MatchingLabels(names.Labels())) // only a detail
	for _, pod := range pods.Items {
		for _, container := range pod.Status.ContainerStatuses {
			if waiting := container.State.Waiting; waiting != nil {
				return fmt.Sprintf("; pod %s is in %s: %s", pod.Name, waiting.Reason, waiting.Message)
			}
		}
		for _, condition := range pod.Status.Conditions {
			if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
				return fmt.Sprintf("; pod %s has no node: %s", pod.Name, condition.Message)
			}
		}
	}
	return ""
}

func (e *exam) registration(context.Context) error {
	var missing []string
	for _, hook := range webhooks.Hooks() {
		registered := slices.ContainsFunc(e.configurations, func(c installation.Configuration) bool {
			return slices.ContainsFunc(c.Webhooks, func(w admissionv1.ValidatingWebhook) bool { return w.Name == hook.Name })
		})
		if !registered {
			missing = append(missing, hook.Name)
		}
	}
	if len(missing) > 0 {
		e.report(report.Warning, "admission webhooks are not registered, so mistakes show only in status: "+several(missing), reinstall)
	}
	return nil
}
