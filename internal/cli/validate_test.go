package cli

import (
	"strings"
	"testing"
)

// Validate simulates each service by itself where it can. These are the ways in which one's objects bear on another's.
func TestValidateSeesWhatConnectsServices(t *testing.T) {
	// Without adminNamespaces, manifests are taken to be applied by an admin, whom no first claim binds.
	firstClaims := object("ConsulCluster", "default",
		"address: 'https://consul.example', allowedNamespaces: {}, adminNamespaces: {matchLabels: {kubernetes.io/metadata.name: platform}}")
	const claimed = `belongs to namespace "shop"`
	defaults := func(name string) string { return object("ServiceDefaults", name, "name: web, entry: {protocol: http}") }
	registration := func(name string) string {
		return object("Registration", name, "entry: {node: db, address: 192.0.2.1, service: {name: web, port: 80}}")
	}
	for name, test := range map[string]struct{ manifests, want string }{
		"a rival, in other letters": {
			defaults("shop/a") + object("ServiceDefaults", "shop/b", "name: Web, entry: {protocol: tcp}"), "is already claimed by",
		},
		"a first claim by another kind":      {firstClaims + defaults("shop/web") + object("ServiceResolver", "bank/web", "entry: {}"), claimed},
		"a first claim by a Registration":    {firstClaims + registration("shop/db") + defaults("bank/web"), claimed},
		"a Registration after a first claim": {firstClaims + defaults("shop/web") + registration("bank/db"), claimed},
		"a contributed source of another's":  {firstClaims + defaults("shop/web") + sharedOwner + contribution("bank/api", "Web"), claimed},
		"an owner of another destination": {
			sharedOwner + intentions("shop/db", "contributeTo: {namespace: platform, name: api},", "db", "{name: web, action: allow}"),
			`is for destination "api", not "db"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, nil)
			if _, stdout, stderr := run(test.manifests, "validate", "-f", "-"); !strings.Contains(stdout, test.want) {
				t.Errorf("validate does not say %q:\n%s%s", test.want, stdout, stderr)
			}
		})
	}
}
