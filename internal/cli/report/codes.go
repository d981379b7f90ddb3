package report

import (
	"strings"

	"lictor.dev/lictor/internal/mesh/traffic"
)

// Code tells one sort of finding from another. Scripts go by it, so it never changes.
type Code string

// The codes.
const (
	UpstreamDenied         Code = "UpstreamDenied"
	NoPassingInstance      Code = "NoPassingInstance"
	UnknownService         Code = "UnknownService"
	NeverMatches           Code = "NeverMatches"
	PermissionsNotEnforced Code = "PermissionsNotEnforced"
)

// Meaning says in a few words what the findings of a code are about.
func (c Code) Meaning() string {
	return map[Code]string{
		UpstreamDenied:         "Intentions deny a call that a registered proxy declares",
		NoPassingInstance:      "Traffic goes to a service or subset with no passing instance",
		UnknownService:         "An entry has a name that no service has",
		NeverMatches:           "Earlier routes or permissions take every request that this one matches",
		PermissionsNotEnforced: "A service's proxy cannot apply its permissions",
	}[c]
}

// OfShadow returns the finding about a route or a permission that can never match, without its place.
func OfShadow(shadow traffic.Shadow) Finding {
	by := strings.Join(shadow.By, " and ")
	return Finding{
		Severity: Warning,
		Code:     NeverMatches,
		Message:  "can never match, since every such request is taken before by " + by,
		Fix:      "the first match applies, so move it up, narrow what comes before it, or delete it",
	}
}
