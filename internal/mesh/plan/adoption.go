package plan

import (
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// Adoption says what a claimant may do when someone else's entry is already at its key.
type Adoption struct {
	Policy v1beta1.AdoptPolicy
	// Forbidden, unless empty, says why the claimant may take over no entry, nor learn anything of one.
	Forbidden string
	// HideValues is set where the claimant's status and Events have readers who could not adopt the entry.
	HideValues bool
}

// Possible reports whether any entry may be adopted.
func (a Adoption) Possible() bool { return a.Policy != v1beta1.AdoptNever && a.Forbidden == "" }

// judge says whether the claimant may replace stored, which it does not own, with declared.
func (a Adoption) judge(stored, declared *entry.Entry) Outcome {
	switch {
	case a.Forbidden != "":
		return Because(v1beta1.ReasonNotOwned, "%s %s, and %s", stored, origin(stored), a.Forbidden)
	case a.Policy == v1beta1.AdoptOverwrite, a.Policy == v1beta1.AdoptIfEqual && stored.StandsFor(declared):
		return Synced
	case stored.StandsFor(declared):
		return Because(v1beta1.ReasonNotOwned, "%s %s and equals this one: set spec.adopt to IfEqual to take it over",
			stored, origin(stored))
	case a.HideValues:
		return Because(v1beta1.ReasonNotOwned, "%s %s and differs in %s, as `lictor diff` shows. Set spec.adopt to Overwrite to replace it",
			stored, origin(stored), FieldsThatDiffer(stored, declared))
	}
	return Because(v1beta1.ReasonNotOwned, "%s %s and differs: %s. Set spec.adopt to Overwrite to replace it",
		stored, origin(stored), entry.Summarize(entry.Diff(stored, declared)))
}

// FieldsThatDiffer names fields without their values. It ends a path at a list or map, whose keys are values too.
func FieldsThatDiffer(stored, declared *entry.Entry) string {
	var fields []string
	for _, difference := range entry.Diff(stored, declared) {
		name, _, _ := strings.Cut(difference.Path, "[")
		fields = append(fields, name)
	}
	return entry.Summarize(slices.Compact(fields))
}

// origin says who wrote an entry, in words that follow the entry's name in a message.
func origin(stored *entry.Entry) string {
	owner := stored.Owner()
	switch {
	case owner != entry.Owner{}:
		return fmt.Sprintf("was left in Consul by %s/%s", owner.Namespace, owner.Name)
	case stored.FromConsulK8s():
		return "was written to Consul by consul-k8s"
	}
	return "was written to Consul by someone else"
}
