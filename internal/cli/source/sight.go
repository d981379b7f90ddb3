package source

import (
	"slices"
	"strings"
)

// Sight says how much of a Kubernetes cluster was read. The zero value is all of it.
type Sight struct {
	// Limited is set if only Namespaces were read. Refused are those that were tried in vain.
	Limited             bool
	Namespaces, Refused []string
	// Kinds are those that the user may not list even there.
	Kinds []string
	// NoClusters is set if the user may not list ConsulClusters. The set then has stand-ins. NoFleets is the same for Fleets.
	NoClusters, NoFleets bool
}

// Covers reports whether a namespace's objects were read.
func (s Sight) Covers(namespace string) bool {
	return !s.Limited || slices.Contains(s.Namespaces, namespace)
}

// Gaps says in sentences what the user could not see.
func (s Sight) Gaps() (gaps []string) {
	if len(s.Refused) > 0 {
		gaps = append(gaps, "You may not list Lictor's objects in namespace "+strings.Join(s.Refused, " or ")+". Name your own with -n.")
	}
	if len(s.Namespaces) > 0 {
		gaps = append(gaps, "Only the objects in namespace "+strings.Join(s.Namespaces, " and ")+" were read.")
	}
	if len(s.Kinds) > 0 {
		gaps = append(gaps, "You may not list "+strings.Join(s.Kinds, ", ")+".")
	}
	switch {
	case s.NoClusters:
		gaps = append(gaps, "You may not read ConsulClusters, so their labels and settings, such as who may write, are not known.")
	case s.NoFleets:
		gaps = append(gaps, "You may not read Fleets, so their limits are not known.")
	}
	return gaps
}
