package plan

import (
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// foreign explains an entry of another installation. One that was written for an object of the same namespace and
// name points to a Kubernetes cluster that was rebuilt.
func (c *Claim) foreign(stored *entry.Entry) Outcome {
	why := Because(v1beta1.ReasonNotOwned, "%s belongs to another Lictor installation (%s), and is never adopted from there",
		stored, stored.Meta[entry.OwnerMeta])
	owner := stored.Owner()
	if owner.Namespace == c.Owner.Namespace && owner.Name == c.Owner.Name && entry.ValidInstallation(owner.Installation) {
		why.FormerInstallation = owner.Installation
		why.Message += ". If this installation replaces that one, give the operator LICTOR_OWNER_ID=" + owner.Installation
	}
	return why
}
