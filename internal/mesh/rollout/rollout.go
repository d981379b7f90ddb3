// Package rollout turns an Application into the config entry objects that deliver it. It does no I/O.
//
// Each entry of each policy is an object of its own. A policy that has not had its turn therefore keeps its
// last revision in force, with drift repaired and joining clusters served.
package rollout

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
)

// PolicyLabel on an Application's object names its sync policy.
const PolicyLabel = "lictor.dev/sync-policy"

// Stage is one sync policy, expanded.
type Stage struct {
	Policy *v1beta1.SyncPolicy
	// Target is nil for the default cluster.
	Target  *v1beta1.Target
	Entries []rules.Embedded
	// Revision changes with the entries and the target.
	Revision string
	// Step also changes with the policy's name, and with every stage before it.
	Step string
	// Suspended is set if the rollout stops before the stage.
	Suspended bool
	// Traffic is set while the stage goes through its steps. Its objects are then those of the present step.
	Traffic *v1beta1.TrafficMove
	// wildcards are its intentions for destination "*", and destinations its other intentions.
	wildcards, destinations []v1beta1.ConfigEntry
}

// PairsIntentions reports whether the stage has intentions for "*" and others, whose order matters.
func (s *Stage) PairsIntentions() bool { return len(s.wildcards) > 0 && len(s.destinations) > 0 }

// PairedIntentions returns the stage's objects that decide calls together with some of its intentions.
func (s *Stage) PairedIntentions(intentions v1beta1.ConfigEntry) []v1beta1.ConfigEntry {
	if entry.NameOf(intentions) == entry.Wildcard {
		return s.destinations
	}
	return s.wildcards
}

func (s *Stage) add(embedded rules.Embedded) {
	s.Entries = append(s.Entries, embedded)
	object := embedded.Object
	switch {
	case kinds.Of(object) != kinds.ServiceIntentions:
	case entry.NameOf(object) == entry.Wildcard:
		s.wildcards = append(s.wildcards, object)
	default:
		s.destinations = append(s.destinations, object)
	}
}

// written returns the stage's entries as the Application has them. Moving one to spec.entries makes no new revision.
func (s *Stage) written() []v1beta1.EmbeddedEntry {
	if len(s.Entries) == 0 {
		return s.Policy.Entries
	}
	written := make([]v1beta1.EmbeddedEntry, len(s.Entries))
	for i, embedded := range s.Entries {
		written[i] = embedded.Written
	}
	return written
}

// Expand validates an Application and returns its stages, whose objects are ready to create.
func Expand(app *v1beta1.Application) ([]Stage, rules.Findings) {
	entries, findings := rules.Application(app)
	stages := make([]Stage, len(app.Spec.SyncPolicies))
	for _, embedded := range entries {
		policy := app.Spec.SyncPolicies[embedded.Policy].Name
		object := embedded.Object
		object.SetName(objectName(app.Name, policy, entry.Destination(object).Namespace, entry.NameOf(object)))
		object.SetLabels(map[string]string{PolicyLabel: policy})
		object.SetOwnerReferences(ownedBy(app))
		stages[embedded.Policy].add(embedded)
	}
	step := ""
	for i := range stages {
		policy := &app.Spec.SyncPolicies[i]
		stages[i].Policy = policy
		stages[i].Target = rules.PolicyTarget(app, policy)
		// Both came from JSON, so marshalling cannot fail.
		target, _ := json.Marshal(stages[i].Target)
		content, _ := json.Marshal(stages[i].written())
		stages[i].Revision = digest(string(target), string(content))
		step = digest(step, policy.Name, stages[i].Revision)
		stages[i].Step = step
	}
	return stages, findings
}

func ownedBy(app *v1beta1.Application) []metav1.OwnerReference {
	return []metav1.OwnerReference{*metav1.NewControllerRef(app, v1beta1.GroupVersion.WithKind(kinds.Application.Name))}
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// readableName is how much of an object's name is taken from the names of its Application, policy and entry.
const readableName = 52

// objectName returns the name of an Application's object. It depends only on names, so that an Application which is
// created again still owns its entries.
func objectName(app, policy, namespace, name string) string {
	name = strings.ToLower(name)
	prefix := notInNames.ReplaceAllString(app+"-"+policy+"-"+name, "-")
	return strings.Trim(prefix[:min(len(prefix), readableName)], "-") + "-" + digest(app, policy, namespace, name)
}

// PolicyOf returns the policy that an entry was written for, if its mark names an object of this Application. A policy
// that the Application no longer has is found only if its whole name fits in the object's name.
func PolicyOf(app *v1beta1.Application, marked *entry.Entry) (string, bool) {
	object := marked.Owner().Name
	var candidates []string
	for _, policy := range app.Spec.SyncPolicies {
		candidates = append(candidates, policy.Name)
	}
	rest := strings.TrimPrefix(object, notInNames.ReplaceAllString(app.Name+"-", "-"))
	for i, letter := range rest {
		if letter == '-' {
			candidates = append(candidates, rest[:i])
		}
	}
	for _, policy := range candidates {
		for _, namespace := range []string{"", marked.Key.Namespace} {
			if objectName(app.Name, policy, namespace, marked.Name) == object {
				return policy, true
			}
		}
	}
	return "", false
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:5])
}

// ParentOf returns the name of the Application that controls an object, if one does.
func ParentOf(object metav1.Object) string {
	owner := metav1.GetControllerOfNoCopy(object)
	if owner != nil && owner.Kind == kinds.Application.Name && strings.HasPrefix(owner.APIVersion, v1beta1.GroupVersion.Group+"/") {
		return owner.Name
	}
	return ""
}

// Siblings reports whether two objects belong to one Application.
func Siblings(a, b metav1.Object) bool {
	parent := ParentOf(a)
	return parent != "" && parent == ParentOf(b) && a.GetNamespace() == b.GetNamespace()
}
