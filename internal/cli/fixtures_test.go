package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// object writes a v1beta1 manifest on one line. Its name may be namespace/name, and more metadata may follow a comma.
func object(kind, name, spec string) string {
	if namespace, rest, found := strings.Cut(name, "/"); found && !strings.Contains(namespace, ",") {
		name = rest + ", namespace: " + namespace
	}
	return fmt.Sprintf("--- {apiVersion: lictor.dev/v1beta1, kind: %s, metadata: {name: %s}, spec: {%s}}\n", kind, name, spec)
}

func speaksHTTP(names ...string) (text string) {
	for _, name := range names {
		text += object("ServiceDefaults", name, "entry: {protocol: http}")
	}
	return text
}

// intentions takes options that end in a comma, or none.
func intentions(name, options, destination, sources string) string {
	return object("ServiceIntentions", name, fmt.Sprintf("%s entry: {destination: {name: %q}, sources: [%s]}", options, destination, sources))
}

func member(name, ring string) string {
	return object("ConsulCluster", name+", labels: {lictor.dev/fleet: prod, ring: "+ring+"}", "address: 'https://"+name+".example', allowedNamespaces: {}")
}

// staged is an Application for the rings canary and main.
func staged(canary, mainOptions, main string) string {
	const policy = "{name: %[1]s, destination: {clusterSelector: {matchLabels: {ring: %[1]s}}}, %s entries: [%s]}"
	return object("Application", "shop", "destination: {fleet: prod}, syncPolicies: ["+
		fmt.Sprintf(policy, "canary", "", canary)+", "+fmt.Sprintf(policy, "main", mainOptions, main)+"]")
}

func embeddedIntention(action string) string {
	return "{kind: ServiceIntentions, entry: {destination: {name: shop}, sources: [{name: web, action: " + action + "}]}}"
}

var (
	fleet        = object("Fleet", "prod", "") + member("east", "canary") + member("north", "main") + member("west", "main")
	sharedOwner  = intentions("platform/api", "shareWith: {namespaceSelector: {}},", "api", `{name: "*", action: deny}`)
	contribution = func(name, source string) string {
		return intentions(name, "contributeTo: {namespace: platform, name: api},", "api", "{name: "+source+", action: allow}")
	}
)

// inFolder moves the test to a folder with these files, where no cluster is configured.
func inFolder(t testing.TB, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("KUBECONFIG", os.DevNull)
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
