package sync_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	k8stypes "k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/test/examples"
)

// object is a manifest. It is untyped so that it reaches the API server exactly as written.
type object struct{ *unstructured.Unstructured }

func fromYAML(text string) map[string]examples.Tree {
	GinkgoHelper()
	tree := map[string]examples.Tree{}
	Expect(yaml.UnmarshalStrict([]byte(text), &tree)).To(Succeed())
	return tree
}

func manifest(kind, name, spec string) object {
	GinkgoHelper()
	o := object{&unstructured.Unstructured{Object: map[string]examples.Tree{"spec": fromYAML(spec)}}}
	o.SetGroupVersionKind(v1beta1.GroupVersion.WithKind(kind))
	o.SetName(name)
	if kind != "ConsulCluster" && kind != "Fleet" {
		o.SetNamespace(ns)
	}
	return o
}

// declare returns a v1beta1 config entry. The options are further lines of its spec.
func declare(kind, name, body string, options ...string) object {
	GinkgoHelper()
	o := manifest(kind, name, strings.Join(options, "\n"))
	o.spec()["entry"] = fromYAML(body)
	return o
}

func fromExample(e examples.Example) object { return declare(e.Kind, e.Name, string(e.JSON())) }

func defaults(name, body string, options ...string) object {
	return declare("ServiceDefaults", name, body, options...)
}

func router(name, to string, options ...string) object {
	return declare("ServiceRouter", name, "routes: [{match: {http: {pathPrefix: /a}}, destination: {"+to+"}}]", options...)
}

// intentions allows each source to call destination.
func intentions(name, destination string, sources []string, options ...string) object {
	return declare("ServiceIntentions", name, fmt.Sprintf("{destination: {name: %q}, sources: %s}", destination, allow(sources...)), options...)
}

func allow(sources ...string) string {
	var list []string
	for _, source := range sources {
		list = append(list, fmt.Sprintf("{name: %q, action: allow}", source))
	}
	return "[" + strings.Join(list, ", ") + "]"
}

func (o object) spec() map[string]examples.Tree { return o.Object["spec"].(map[string]examples.Tree) }

func (o object) in(namespace string) object {
	o.SetNamespace(namespace)
	return o
}

func (o object) annotated(key, value string) object {
	o.SetAnnotations(map[string]string{key: value})
	return o
}

// alpha returns the manifest in v1alpha1.
func (o object) alpha() object {
	o = object{o.DeepCopy()}
	o.SetAPIVersion("lictor.dev/v1alpha1")
	o.Object["spec"] = o.spec()["entry"]
	return o
}

func (o object) try() error {
	return kube.Client.Create(ctx, o.DeepCopy(), client.FieldValidation("Strict"))
}

func (o object) create() object {
	GinkgoHelper()
	Expect(o.try()).To(Succeed())
	return o
}

// apply runs kubectl apply, and returns what it printed.
func (o object) apply(args ...string) (string, error) {
	data, err := o.MarshalJSON()
	Expect(err).NotTo(HaveOccurred())
	return kube.Apply(string(data), args...)
}

func merge(patch string) client.Patch {
	GinkgoHelper()
	data, err := yaml.YAMLToJSON([]byte(patch))
	Expect(err).NotTo(HaveOccurred())
	return client.RawPatch(k8stypes.MergePatchType, data)
}

func (o object) tryPatch(patch string) error {
	return kube.Client.Patch(ctx, o.DeepCopy(), merge(patch))
}

func (o object) patch(patch string) object {
	GinkgoHelper()
	Expect(o.tryPatch(patch)).To(Succeed())
	return o
}

func (o object) delete() object {
	GinkgoHelper()
	Expect(kube.Client.Delete(ctx, o.DeepCopy())).To(Succeed())
	return o
}

// drop deletes the object, and takes its finalizer off.
func (o object) drop() {
	GinkgoHelper()
	Expect(client.IgnoreNotFound(o.delete().tryPatch("metadata: {finalizers: null}"))).To(Succeed())
}

func (o object) fetch(version string) (object, error) {
	live := object{&unstructured.Unstructured{}}
	live.SetAPIVersion("lictor.dev/" + version)
	live.SetKind(o.GetKind())
	return live, kube.Client.Get(ctx, client.ObjectKeyFromObject(o), live.Unstructured)
}

func (o object) live(version string) object {
	GinkgoHelper()
	live, err := o.fetch(version)
	Expect(err).NotTo(HaveOccurred())
	return live
}

func statusOf[S any](o object) S {
	GinkgoHelper()
	var holder struct {
		Status S `json:"status"`
	}
	Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &holder)).To(Succeed())
	return holder.Status
}

// state is "Reason: message" for the object's present generation, or "gone".
func (o object) state() (string, error) {
	live, err := o.fetch("v1beta1")
	if apierrors.IsNotFound(err) {
		return "gone", nil
	} else if err != nil {
		return "", err
	}
	observed := statusOf[v1beta1.Observation](live)
	if observed.ObservedGeneration != live.GetGeneration() {
		return "not observed", nil
	}
	ready := conditions.Ready(observed)
	return ready.Reason + ": " + ready.Message, nil
}

func containing(fragments ...string) types.GomegaMatcher {
	var all []types.GomegaMatcher
	for _, fragment := range fragments {
		all = append(all, ContainSubstring(fragment))
	}
	return And(all...)
}

// reaches waits for a reason, with a message that holds each fragment.
func (o object) reaches(reason v1beta1.Reason, fragments ...string) object {
	GinkgoHelper()
	Eventually(o.state).Should(And(HavePrefix(string(reason)+":"), containing(fragments...)), "%s %s", o.GetKind(), o.GetName())
	return o
}

func (o object) synced() object {
	GinkgoHelper()
	return o.reaches(v1beta1.ReasonSynced)
}

func (o object) gone() {
	GinkgoHelper()
	Eventually(o.state).Should(Equal("gone"), "%s %s", o.GetKind(), o.GetName())
}

// rows returns the reason on each cluster.
func (o object) rows() map[string]v1beta1.Reason {
	rows := map[string]v1beta1.Reason{}
	for _, row := range statusOf[v1beta1.EntryStatus](o.live("v1beta1")).Clusters {
		rows[row.Name] = row.Reason
	}
	return rows
}

// events returns "Reason: message" for each Event of the object.
func (o object) events() ([]string, error) {
	var list corev1.EventList
	err := kube.Client.List(ctx, &list, client.InNamespace(o.GetNamespace()),
		client.MatchingFields{"involvedObject.name": o.GetName(), "involvedObject.kind": o.GetKind()})
	var events []string
	for _, event := range list.Items {
		events = append(events, event.Reason+": "+event.Message)
	}
	return events, err
}

// faults returns the fields that a refusal names.
func faults(err error) []string {
	GinkgoHelper()
	Expect(apierrors.IsInvalid(err) || apierrors.IsBadRequest(err)).To(BeTrue(), "expected a refusal, got %v", err)
	var fields []string
	for _, cause := range err.(*apierrors.StatusError).ErrStatus.Details.Causes { //nolint:errorlint // The client does not wrap it.
		fields = append(fields, cause.Field)
	}
	return fields
}

func (o object) dryRun() error { return kube.Client.Create(ctx, o.DeepCopy(), client.DryRunAll) }
