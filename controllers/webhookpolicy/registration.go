package webhookpolicy

import (
	"context"
	"path"
	"slices"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/certs"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/kube/register"
	"lictor.dev/lictor/webhooks"
)

const (
	configurationKind = "ValidatingWebhookConfiguration"

	// caOverlap is how long a CA that the anchors dropped stays trusted, for the pods that still serve under it.
	caOverlap = 10 * time.Minute
	// overlapAnnotation says when that ends, so that another replica can carry on.
	overlapAnnotation = "lictor.dev/retired-ca-until"
)

// A registration is the operator's configuration, nil if there is none yet, and the anchors that it follows.
type registration struct {
	live    *admissionv1.ValidatingWebhookConfiguration
	anchors []webhooks.Anchor
	// specs are the settings that were registered, unless keptEarlier says that the earlier ones stayed.
	specs       []v1beta1.WebhookPolicySpec
	keptEarlier bool
	// enforced holds the names of the admission policies that are in force.
	enforced sets.Set[string]
}

func (c *Controller) survey(ctx context.Context, reader client.Reader) (*registration, error) {
	var all admissionv1.ValidatingWebhookConfigurationList
	if err := reader.List(ctx, &all); err != nil {
		return nil, err
	}
	r := &registration{anchors: webhooks.Anchors(all.Items, c.Namespace), enforced: sets.New[string]()}
	for i := range all.Items {
		if all.Items[i].Name == webhooks.ProtectionConfiguration {
			r.live = &all.Items[i]
		}
	}
	return r, nil
}

// write makes hooks the whole configuration, pointed at the anchors.
func (r *registration) write(ctx context.Context, writer client.Writer, hooks []admissionv1.ValidatingWebhook) error {
	if r.live == nil {
		return r.create(ctx, writer, hooks)
	}
	next := r.live.DeepCopy()
	r.fill(next, hooks)
	if equality.Semantic.DeepEqual(next, r.live) {
		return nil
	}
	// An update, unlike an apply, also removes what others have added.
	if err := writer.Update(ctx, next, register.FieldManager); err != nil {
		return err
	}
	log.FromContext(ctx).Info("Updated the protection webhooks", "webhooks", len(hooks))
	r.live = next
	return nil
}

func (r *registration) create(ctx context.Context, writer client.Writer, hooks []admissionv1.ValidatingWebhook) error {
	next := &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: webhooks.ProtectionConfiguration}}
	r.fill(next, hooks)
	if err := register.Create(ctx, writer, configurationKind, next); err != nil {
		return err
	}
	log.FromContext(ctx).Info("Registered the protection webhooks", "webhooks", len(hooks))
	r.live = next
	return nil
}

// mark labels an object as the operator's, and has it go when the anchors go.
func (r *registration) mark(next *metav1.ObjectMeta) {
	metav1.SetMetaDataLabel(next, "app.kubernetes.io/name", names.Product)
	metav1.SetMetaDataLabel(next, "app.kubernetes.io/managed-by", names.Operator)
	metav1.SetMetaDataLabel(next, names.VersionLabel, names.Version)
	// AKS would otherwise edit the namespace selectors, and we would edit them back, without end.
	metav1.SetMetaDataAnnotation(next, "admissions.enforcer/disabled", "true")
	next.OwnerReferences = nil
	for _, anchor := range r.anchors {
		next.OwnerReferences = append(next.OwnerReferences, metav1.OwnerReference{
			APIVersion: admissionv1.SchemeGroupVersion.String(), Kind: configurationKind, Name: anchor.Name, UID: anchor.UID,
		})
	}
}

func (r *registration) fill(next *admissionv1.ValidatingWebhookConfiguration, hooks []admissionv1.ValidatingWebhook) {
	r.mark(&next.ObjectMeta)
	endpoint := r.anchors[0].Endpoint
	var until time.Time
	endpoint.CABundle, until = r.caBundle(time.Now())
	delete(next.Annotations, overlapAnnotation)
	if !until.IsZero() {
		next.Annotations[overlapAnnotation] = until.UTC().Format(time.RFC3339)
	}
	next.Webhooks = slices.Clone(hooks)
	for i := range next.Webhooks {
		next.Webhooks[i].ClientConfig = endpoint.ClientConfig(route(hooks[i].ClientConfig))
	}
}

// caBundle returns the anchors' CAs and, until the time returned, those that they have dropped.
func (r *registration) caBundle(now time.Time) (bundle []byte, until time.Time) {
	var texts [][]byte
	for _, anchor := range r.anchors {
		texts = append(texts, anchor.Endpoint.CABundle)
	}
	current := certs.ParseBundle(texts...)
	if r.live == nil || len(r.live.Webhooks) == 0 {
		return current.PEM(), time.Time{}
	}
	registered := r.live.Webhooks[0].ClientConfig.CABundle
	if current.Covers(certs.ParseBundle(registered)) {
		return current.PEM(), time.Time{}
	}
	// A CA that is new to us retires the one before it, so the overlap starts again.
	until = r.overlapEnd()
	if until.IsZero() || !certs.ParseBundle(registered).Covers(current) {
		until = now.Add(caOverlap)
	}
	if !now.Before(until) && len(current) > 0 {
		return current.PEM(), time.Time{}
	}
	return certs.ParseBundle(current.PEM(), registered).PEM(), until
}

// overlapEnd is zero unless retired CAs are being kept.
func (r *registration) overlapEnd() time.Time {
	if r.live == nil {
		return time.Time{}
	}
	until, _ := time.Parse(time.RFC3339, r.live.Annotations[overlapAnnotation])
	return until
}

func route(config admissionv1.WebhookClientConfig) string {
	if config.Service != nil {
		return ptr.Deref(config.Service.Path, "/")
	}
	return "/" + path.Base(ptr.Deref(config.URL, ""))
}
