package lifecycle_test

import (
	"fmt"
	"slices"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/index"
	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
)

// The test's own reasons, for an object whose status says nothing about its spec, and for one that does not exist.
const (
	reasonPending v1beta1.Reason = "Pending"
	reasonGone    v1beta1.Reason = "Gone"
)

// observation is how Kubernetes and a lane's servers are at one moment.
type observation struct {
	// Reason is Synced if every object is Ready and those that were deleted are gone. Otherwise it says what is not.
	Reason v1beta1.Reason
	// Held has, by cluster, the reasons of the entry objects that are not Ready there.
	Held     map[string][]v1beta1.Reason
	Messages []string
	// Specs are those of the entry objects of the subject's kind, which in an Application are the operator's work.
	Specs   []tree
	Consul  map[string]holdings
	Secrets map[string]map[string]string
}

func (o observation) ready() bool { return o.Reason == v1beta1.ReasonSynced }

func (o observation) heldFor(reason v1beta1.Reason) bool {
	for _, reasons := range o.Held {
		if slices.Contains(reasons, reason) {
			return true
		}
	}
	return false
}

func reasonOf(object tree) v1beta1.Reason {
	live := asUnstructured(object)
	err := kube.Client.Get(ctx, client.ObjectKeyFromObject(live), live)
	if apierrors.IsNotFound(err) {
		return reasonGone
	}
	Expect(err).NotTo(HaveOccurred())
	var status v1beta1.Observation
	Expect(convert(live.Object["status"], &status)).To(Succeed())
	return currentReason(status, live.GetGeneration())
}

func currentReason(status v1beta1.Observation, generation int64) v1beta1.Reason {
	ready := meta.FindStatusCondition(status.Conditions, v1beta1.ConditionReady)
	if ready == nil || status.ObservedGeneration != generation {
		return reasonPending
	}
	return v1beta1.Reason(ready.Reason)
}

// summary returns an observation's Reason.
func summary(present, deleted []tree) v1beta1.Reason {
	found := v1beta1.ReasonSynced
	for _, object := range deleted {
		if reasonOf(object) != reasonGone {
			return reasonPending
		}
	}
	for _, object := range present {
		reason := reasonOf(object)
		if reason == reasonPending {
			return reason
		}
		if !reason.Ready() {
			found = reason
		}
	}
	return found
}

// observe completes an observation. The reason has to be read first, since it is a promise about the rest.
func (w *walk) observe(reason v1beta1.Reason, s state) observation {
	o := observation{
		Reason:  reason,
		Held:    map[string][]v1beta1.Reason{},
		Consul:  map[string]holdings{},
		Secrets: map[string]map[string]string{},
	}
	for _, kind := range w.kinds() {
		if o.ready() && kind != w.seed.kind() {
			continue
		}
		for _, object := range Must(index.List(ctx, kube.Client, kind, client.InNamespace(w.namespace))) {
			o.note(object, s)
			if kind == w.seed.kind() {
				var whole tree
				Expect(convert(object, &whole)).To(Succeed())
				o.Specs = append(o.Specs, whole["spec"].(tree))
			}
		}
	}
	for _, m := range w.lane.members {
		o.Consul[m.name] = m.read()
	}
	var secrets corev1.SecretList
	Expect(kube.Client.List(ctx, &secrets, client.InNamespace(w.namespace))).To(Succeed())
	for _, secret := range secrets.Items {
		o.Secrets[secret.Name] = map[string]string{}
		for key, value := range secret.Data {
			o.Secrets[secret.Name][key] = string(value)
		}
	}
	return o
}

// note records where an object is not Ready, and why.
func (o *observation) note(object v1beta1.ConfigEntry, s state) {
	status := object.GetStatus()
	reason := currentReason(status.Observation, object.GetGeneration())
	if reason.Ready() {
		return
	}
	ready := meta.FindStatusCondition(status.Conditions, v1beta1.ConditionReady)
	if ready != nil {
		o.Messages = append(o.Messages, fmt.Sprintf("%s %s is %s: %s", object.KindName(), object.GetName(), reason, ready.Message))
	}
	for _, row := range status.Clusters {
		if !row.Ready {
			o.Held[row.Name] = append(o.Held[row.Name], row.Reason)
		}
	}
	if len(status.Clusters) == 0 {
		for _, m := range s.members {
			o.Held[m.name] = append(o.Held[m.name], reason)
		}
	}
}

// kinds returns those of the walk's entries.
func (w *walk) kinds() []*kinds.Kind {
	found := []*kinds.Kind{w.seed.kind()}
	for _, d := range w.others() {
		if !slices.Contains(found, d.kind()) {
			found = append(found, d.kind())
		}
	}
	return found
}
