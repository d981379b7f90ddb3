// Package names holds the names by which an installation is found.
package names

import "strings"

const (
	// Product is the name in labels and in OLM's catalog.
	Product = "lictor"
	// Operator names the Deployment, its ServiceAccount, its roles and its field manager. OLM derives the
	// webhook Service from it, so it can never change.
	Operator = "lictor-operator"
	// Removals names the ConfigMap that lists what the operator has lately removed from Consul.
	Removals = "lictor-removals"
	// Settings names the ConfigMap that the operator's pods take their environment from, if a user has made it.
	Settings = "lictor-settings"
	// SuggestedNamespace is where the samples and the docs install Lictor. Nothing depends on it.
	SuggestedNamespace = "lictor-system"
	// VersionLabel has Lictor's version: on the Deployment as packaged, and on what the leading operator registers.
	VersionLabel = "app.kubernetes.io/version"
)

// Labels returns the labels that select the operator's pods. A selector is immutable, so they can never change.
func Labels() map[string]string {
	return map[string]string{"app.kubernetes.io/name": Product, "app.kubernetes.io/component": "operator"}
}

const variablePrefix = "LICTOR_"

// Variable returns the environment variable that stands for one of the operator's flags.
func Variable(flag string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// FlagOf returns the flag that a variable would stand for, and whether the variable is Lictor's.
func FlagOf(variable string) (string, bool) {
	rest, ours := strings.CutPrefix(variable, variablePrefix)
	return strings.ToLower(strings.ReplaceAll(rest, "_", "-")), ours
}
