package lifecycle_test

import (
	"regexp"
	"strings"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// The keys of these tables are a kind and a field's path. The kind may be "*", and a path also covers what is below it.

// suggestions are the values to try first, where the generator would find no valid one or a dull one.
var suggestions = map[string][]any{
	"* adopt":          {"IfEqual"},
	"* deletionPolicy": {"Orphan"},
	"* entry.templatedPolicies[].templateName":      {"builtin/dns"},
	"ACLAuthMethod entry.tokenLocality":             {"global"},
	"* shareWith.namespaceSelector":                 {tree{}},
	"ACLPolicy entry.rules":                         {`service "web" { policy = "read" }`},
	"ACLToken entry.rotation.overlap":               {"1s", "2s"},
	"ACLBindingRule entry.bindType":                 {"node"},
	"PeeringAcceptor entry.serverExternalAddresses": {[]any{"127.0.0.1:8504"}},
	"* entry.peer.secret.backend":                   {"kubernetes"},
	"Registration entry.id":                         {"11111111-2222-3333-4444-555555555555"},
	"Registration entry.datacenter":                 {"dc1"},
	"ProxyDefaults entry.accessLogs.type":           {"stdout"},
	"RateLimit entry.config.excludeEndpoints": {[]any{
		"ACL.ReplicationStatus", "ACL.TokenRead", "ConfigEntry.Get", "ConfigEntry.List", "ConnectCA.Roots", "DiscoveryChain.Get", "KVS.Get",
	}},
	"Registration entry.check.status":     {"warning"},
	"Registration entry.check.node":       {"outside"},
	"Registration entry.check.serviceId":  {"db-1"},
	"TerminatingGateway entry.deployment": {tree{"gatewayName": "elsewhere"}},
}

// notChanged are the fields that get no step of their own, and why.
var notChanged = map[string]string{
	"* name":                             "the step that renames changes it",
	"* target":                           "the step that retargets changes it",
	"* shareWith.grants":                 "it bounds other objects' contributions, and a walk has none",
	"* contributeTo.namespace":           "it needs contributeTo.name, with which the object already waits for an owner",
	"ACLAuthMethod entry.type":           "Consul cannot change it",
	"ACLAuthMethod entry.secretRef":      "diff reads no Secret, so it foretells nothing of one; test/sync follows the secret",
	"Registration entry.check.namespace": "its only valid value is the default",
	"ServiceDefaults entry.upstreamConfig.defaults.name":      "only an override may have it",
	"ServiceDefaults entry.upstreamConfig.defaults.namespace": "only an override may have it",
	"ServiceDefaults entry.upstreamConfig.defaults.partition": "only an override may have it",
	"ServiceDefaults entry.upstreamConfig.defaults.peer":      "only an override may have it",
}

// withoutEffect are the fields whose change ends Ready and leaves Consul and the Secret as they were, and why.
var withoutEffect = map[string]string{
	"* adopt":                                       "it matters only where someone else has the entry",
	"* deletionPolicy":                              "it matters only once the entry is to go",
	"* shareWith":                                   "it matters only once another object contributes",
	"* entry.peer.secret.backend":                   "it has only one value",
	"ACLToken entry.rotation.every":                 "it matters only hours later",
	"ACLToken entry.rotation.overlap":               "it matters only in a rotation",
	"Registration entry.skipNodeUpdate":             "it matters only once the node's fields change",
	"Registration entry.datacenter":                 "it only repeats the cluster's",
	"Registration entry.check.node":                 "it only repeats the registration's",
	"Registration entry.check.serviceId":            "it only repeats the instance's",
	"Registration entry.check.serviceName":          "Consul ignores it",
	"Registration entry.check.output":               "it is written only together with a new status",
	"TerminatingGateway entry.deployment":           "it does not move an entry that is synced",
	"TerminatingGateway entry.services[].secretRef": "it is accepted only so that consul-k8s manifests apply",
}

// notStored are the fields that have an effect, but no place in what Consul stores.
var notStored = map[string]string{
	"ACLToken entry.secret":      "it is compared with the Secret",
	"ACLToken entry.rotation.id": "it is compared with the token's owner mark",
}

// alwaysSampled are the fields in which faults have been found.
var alwaysSampled = map[string]bool{
	"ACLToken entry.rotation.id":          true,
	"ACLToken entry.secret":               true,
	"TerminatingGateway entry.deployment": true,
	"TerminatingGateway aclRole":          true,
}

func lookUp[V any](table map[string]V, f field) V { return lookUpPath(table, f.kind, f.path()) }

func lookUpPath[V any](table map[string]V, kind *kinds.Kind, path string) V {
	for _, key := range sortedKeys(table) {
		if covers(key, kind, path) {
			return table[key]
		}
	}
	var none V
	return none
}

var inChecks = regexp.MustCompile(`^entry\.checks\[\d*\]\.`)

func covers(key string, kind *kinds.Kind, path string) bool {
	kindName, prefix, _ := strings.Cut(key, " ")
	// What holds for the one check holds for each in the list.
	path = inChecks.ReplaceAllString(path, "entry.check.")
	rest, found := strings.CutPrefix(path, prefix)
	return (kindName == "*" || kindName == kind.Name) && found && (rest == "" || strings.ContainsAny(rest[:1], ".[{"))
}
