// Package names holds the names by which an installation is found.
package names

const (
	// Product is the name in labels and in OLM's catalog.
	Product = "lictor"
	// Operator names the Deployment, its ServiceAccount, its roles and its field manager. OLM derives the
	// webhook Service from it, so it can never change.
	Operator = "lictor-operator"
	// SuggestedNamespace is where the samples and the docs install Lictor. Nothing depends on it.
	SuggestedNamespace = "lictor-system"
)

// Labels returns the labels that select the operator's pods. A selector is immutable, so they can never change.
func Labels() map[string]string {
	return map[string]string{"app.kubernetes.io/name": Product, "app.kubernetes.io/component": "operator"}
}
