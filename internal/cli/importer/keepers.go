package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// Other programs keep things in Consul too. Lictor would bring back what they remove, such as a revoked token, and its
// mark would hide an object from one that finds it by its description. They leave no common mark, so this file has the
// signs of each.

const chart = "the consul-k8s chart"

var (
	// vaultLease is the role, the requester and the time in nanoseconds.
	vaultLease = regexp.MustCompile(`^Vault \S+ .*\d{10,}$`)
	chartToken = regexp.MustCompile(`^(\S+-token Token|Server Token for \S+)$`)
	// chartPolicies have a description of their own. That of the chart's others is their name and "Token Policy".
	chartPolicies = []string{
		"Anonymous token Policy", "Agent Token Policy", "API Gateway token Policy",
		"Policy to allow permissions to cross Consul namespaces for k8s services",
	}
	// sources holds the programs that name themselves in the metadata key external-source.
	sources = map[string]string{
		"nomad": "Nomad", "vault": "Vault", "aws": "consul-aws", "lambda": "Consul's Lambda registrator",
		"consul-api-gateway": "Consul's API gateway", "consul-api-gateway-custom": "Consul's API gateway",
	}
)

// Keepers names the program that keeps each of those entries of one Consul which are not the user's to declare.
func Keepers(entries []*entry.Entry) map[entry.Key]string {
	// The chart's terminating gateways have a policy for each service, which only their role tells.
	ofChartRoles := sets.New[string]()
	for _, e := range entries {
		if role, isRole := e.Body.(*v1beta1.ACLRoleEntry); isRole && isChartRole(e.Name, role) {
			for _, link := range role.Policies {
				ofChartRoles.Insert(link.Name)
			}
		}
	}
	keepers := map[entry.Key]string{}
	for _, e := range entries {
		if keeper := keeperOf(e, ofChartRoles); keeper != "" && e.Owner() == (entry.Owner{}) {
			keepers[e.Key] = keeper
		}
	}
	return keepers
}

func keeperOf(e *entry.Entry, ofChartRoles sets.Set[string]) string {
	var byChart bool
	switch body := e.Body.(type) {
	case *v1beta1.ACLPolicyEntry:
		byChart = body.Description == e.Name+" Token Policy" || slices.Contains(chartPolicies, body.Description) ||
			body.Description == "" && strings.HasSuffix(e.Name, "-write-policy") && ofChartRoles.Has(e.Key.Name)
	case *v1beta1.ACLRoleEntry:
		byChart = isChartRole(e.Name, body)
	case *v1beta1.ACLAuthMethodEntry:
		byChart = body.Description == "Kubernetes Auth Method" && strings.Contains(e.Name, "auth-method")
	case *v1beta1.ACLBindingRuleEntry:
		byChart = body.Description == "Kubernetes binding rule" ||
			strings.HasPrefix(body.Description, "Binding Rule for ") && strings.Contains(body.BindName, "-acl-role")
	case *v1beta1.ACLTokenEntry:
		return keeperOfToken(e, body)
	case *v1beta1.RegistrationEntry:
		return keeperOfInstance(body)
	default:
		// What consul-k8s has written for a custom resource is the user's, and may move.
		return sources[e.Meta[entry.SourceMeta]]
	}
	if byChart {
		return chart
	}
	return ""
}

func isChartRole(name string, role *v1beta1.ACLRoleEntry) bool {
	return strings.HasPrefix(role.Description, "ACL Role for ") && strings.Contains(name, "-acl-role")
}

func keeperOfToken(e *entry.Entry, token *v1beta1.ACLTokenEntry) string {
	switch {
	case vaultLease.MatchString(token.Description):
		return "Vault"
	case strings.HasPrefix(token.Description, "_nomad_si "):
		return "Nomad"
	case chartToken.MatchString(token.Description),
		e.Key.Anonymous() && slices.Contains(token.Policies, v1beta1.ACLLink{Name: "anonymous-token-policy"}):
		return chart
	}
	return ""
}

// isTerraforms reports whether Terraform has made an entry, which it marks only on an instance. It may have forgotten it since.
func isTerraforms(e *entry.Entry) bool {
	r, isInstance := e.Body.(*v1beta1.RegistrationEntry)
	return isInstance && r.Service.Meta[entry.SourceMeta] == "terraform" && e.Owner() == entry.Owner{}
}

func keeperOfInstance(r *v1beta1.RegistrationEntry) string {
	meta := r.Service.Meta
	switch source := cmp.Or(meta[entry.SourceMeta], r.NodeMeta[entry.SourceMeta]); {
	case source == "kubernetes", meta["external-k8s-ns"] != "":
		return "consul-k8s's catalog sync"
	case strings.HasPrefix(meta["managed-by"], "consul-k8s"):
		return "consul-k8s"
	case strings.HasPrefix(r.Service.ID, "_nomad-"):
		return "Nomad"
	default:
		return sources[source]
	}
}
