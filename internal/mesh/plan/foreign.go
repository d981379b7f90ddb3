package plan

import (
	"regexp"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// foreign explains an entry of another installation. One that was written for an object of the same namespace and
// name points to a Kubernetes cluster that was rebuilt.
func (c *Claim) foreign(stored *entry.Entry) Outcome {
	why := Because(v1beta1.ReasonNotOwned, "%s belongs to another Lictor installation (%s), and is never adopted from there",
		stored, stored.Meta[entry.OwnerMeta])
	if owner := stored.Owner(); owner.Namespace == c.Owner.Namespace && owner.Name == c.Owner.Name && entry.ValidInstallation(owner.Installation) {
		why.Message += ". If this installation replaces that one, give the operator LICTOR_OWNER_ID=" + owner.Installation
	}
	return why
}

var formerInstallation = regexp.MustCompile(`give the operator LICTOR_OWNER_ID=(\S+)$`)

// FormerInstallation returns the installation that a status message says this one may replace, or nothing.
func FormerInstallation(message string) string {
	if match := formerInstallation.FindStringSubmatch(message); match != nil && entry.ValidInstallation(match[1]) {
		return match[1]
	}
	return ""
}
