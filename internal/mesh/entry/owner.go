package entry

import (
	"maps"
	"regexp"
	"strings"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// The Meta keys that mark an entry's owner.
const (
	OwnerMeta  = "lictor.dev/owner"
	SourceMeta = "external-source"
	// ContributedMeta begins the keys that say which parts of a shared entry are contributions.
	ContributedMeta = "lictor.dev/contributed"
	// consulK8sMeta is consul-k8s's mark. While it stays, deleting the consul-k8s object deletes the entry.
	consulK8sMeta = "consul.hashicorp.com/source-datacenter"
)

// Owner is the object that an entry belongs to. It has no UID, so that a restored object owns its entry.
type Owner struct{ Installation, Namespace, Name string }

// InstallationRule describes what ValidInstallation accepts.
const InstallationRule = "must be at most 128 letters, digits, dots, colons, dashes and underscores"

var installationName = regexp.MustCompile(`^[A-Za-z0-9._:-]{1,128}$`)

// ValidInstallation reports whether a name keeps a mark within Consul's 512 bytes, and free of its separator.
func ValidInstallation(name string) bool { return installationName.MatchString(name) }

// String returns the value of the owner mark.
func (o Owner) String() string { return o.Installation + "/" + o.Namespace + "/" + o.Name }

// Owner returns who the entry is marked for, or the zero Owner. A mark that cannot be parsed counts as
// another installation's.
func (e *Entry) Owner() Owner { return ParseOwner(e.Meta[OwnerMeta]) }

// ParseOwner reads the value of an owner mark.
func ParseOwner(mark string) Owner {
	if parts := strings.Split(mark, "/"); len(parts) == 3 {
		return Owner{parts[0], parts[1], parts[2]}
	}
	return Owner{Installation: mark}
}

// MarkedFor reports whether the entry carries as much of owner's mark as it can.
func (e *Entry) MarkedFor(owner Owner) bool {
	return e.FixedMark() || e.Owner() == owner && e.Meta[SourceMeta] == "kubernetes"
}

// FixedMark reports whether Consul lets the mark be set only on a new entry. Its owner's record then has to tell.
func (e *Entry) FixedMark() bool { return e.Key.Kind.API == kinds.PeeringAPI }

// FromConsulK8s reports whether consul-k8s has marked the entry.
func (e *Entry) FromConsulK8s() bool { return e.Meta[consulK8sMeta] != "" }

// Mark returns meta with owner's mark in place of any other. Other keys are kept.
func Mark(meta map[string]string, owner Owner) map[string]string {
	marked := Unmark(meta)
	marked[OwnerMeta] = owner.String()
	marked[SourceMeta] = "kubernetes"
	return marked
}

// OthersMeta returns the entry's Meta without owner marks, or nil if that leaves none.
func (e *Entry) OthersMeta() map[string]string {
	if meta := Unmark(e.Meta); len(meta) > 0 {
		return meta
	}
	return nil
}

// Unmark returns meta without owner marks.
func Unmark(meta map[string]string) map[string]string {
	rest := map[string]string{}
	maps.Copy(rest, meta)
	delete(rest, OwnerMeta)
	delete(rest, SourceMeta)
	delete(rest, consulK8sMeta)
	maps.DeleteFunc(rest, func(key, _ string) bool { return strings.HasPrefix(key, ContributedMeta) })
	return rest
}
