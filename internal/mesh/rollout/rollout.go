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
}

// Expand validates an Application and returns its stages, whose objects are ready to create.
func Expand(app *v1beta1.Application) ([]Stage, rules.Findings) {
	entries, findings := rules.Application(app)
	stages := make([]Stage, len(app.Spec.SyncPolicies))
	for _, embedded := range entries {
		policy, object := app.Spec.SyncPolicies[embedded.Policy].Name, embedded.Object
		object.SetName(objectName(app.Name, policy, object))
		object.SetLabels(map[string]string{PolicyLabel: policy})
		object.SetOwnerReferences(ownedBy(app))
		stages[embedded.Policy].Entries = append(stages[embedded.Policy].Entries, embedded)
	}
	step := ""
	for i := range stages {
		policy := &app.Spec.SyncPolicies[i]
		stages[i].Policy, stages[i].Target = policy, rules.PolicyTarget(app, policy)
		// Both came from JSON, so marshalling cannot fail.
		target, _ := json.Marshal(stages[i].Target)
		content, _ := json.Marshal(policy.Entries)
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

// objectName stays the same while the entry does, so that an Application made again owns its entries.
func objectName(app, policy string, object v1beta1.ConfigEntry) string {
	const readable = 52
	name := strings.ToLower(entry.NameOf(object))
	prefix := notInNames.ReplaceAllString(app+"-"+policy+"-"+name, "-")
	return strings.Trim(prefix[:min(len(prefix), readable)], "-") + "-" + digest(app, policy, entry.Destination(object).Namespace, name)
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
