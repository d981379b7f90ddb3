// Package terraform finds the resources that write to Consul, in Terraform's files, state and plans.
// It knows Terraform's language. What a resource means to Consul is for the importer.
package terraform

import (
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/manifest"
)

// The types of resource that are read, beside those whose name begins with ConfigEntry.
const (
	ConfigEntry = "consul_config_entry"
	Intention   = "consul_intention"

	Policy      = "consul_acl_policy"
	Role        = "consul_acl_role"
	AuthMethod  = "consul_acl_auth_method"
	BindingRule = "consul_acl_binding_rule"
	Token       = "consul_acl_token"
	RolePolicy  = "consul_acl_role_policy_attachment"
	TokenPolicy = "consul_acl_token_policy_attachment"
	TokenRole   = "consul_acl_token_role_attachment"

	Node     = "consul_node"
	Service  = "consul_service"
	Acceptor = "consul_peering_token"
	Dialer   = "consul_peering"

	// These two are other providers', and may hold an object of consul-k8s.
	KubernetesManifest = "kubernetes_manifest"
	KubectlManifest    = "kubectl_manifest"
)

// ConfigJSON is the attribute that holds the entry of a ConfigEntry, or the config of an AuthMethod.
const ConfigJSON = "config_json"

// Read reports whether the values of a type of resource are worked out. One of Consul's other types is only named.
func Read(resourceType string) bool {
	return strings.HasPrefix(resourceType, ConfigEntry) || slices.Contains([]string{
		Intention, Policy, Role, AuthMethod, BindingRule, Token, RolePolicy, TokenPolicy, TokenRole, Node, Service, Acceptor, Dialer,
		KubernetesManifest, KubectlManifest,
	}, resourceType)
}

func wanted(resourceType string) bool {
	return strings.HasPrefix(resourceType, "consul_") || Read(resourceType)
}

// Block is a resource block, which count and for_each give several instances.
type Block struct {
	// Within is the folder of its module, or the file of a state or plan. Address is relative to that.
	Within, Address string
}

// Resource is one instance.
type Resource struct {
	Block   Block
	Type    string
	Address string
	File    string
	// ID is what other resources refer to it by. In files, where Consul's is not known, it is a stand-in.
	ID string
	// Source is its block as written, where it is from files.
	Source string
	// Values is an object of the attributes and blocks that are known, with ConfigJSON decoded.
	Values *manifest.Node
	// Problems say why some are not.
	Problems []manifest.Problem
	// Unknown is set if that is because only Terraform can work them out.
	Unknown bool
	// Alias is that of its provider, where files name one.
	Alias string
	// Stored is set if the values are what the provider has read back from Consul.
	Stored bool
	// Data is set for a policy that a state has only looked up.
	Data bool
}

// decodeJSON replaces the text in ConfigJSON by its value. A heredoc's lines are lines of the file.
func (r *Resource) decodeJSON(heredoc bool) {
	text := r.Values.Get(ConfigJSON)
	if text.String() == "" {
		return
	}
	inFile := func(line int) int {
		if heredoc {
			return text.Line + line
		}
		return text.Line
	}
	value, problem := manifest.ParseJSON([]byte(text.Text))
	if problem != nil {
		problem.Line, problem.Field = inFile(problem.Line), ConfigJSON
		r.Problems = append(r.Problems, *problem)
		return
	}
	renumber(value, inFile)
	r.Values = r.Values.With(ConfigJSON, value)
}

func renumber(node *manifest.Node, line func(int) int) {
	node.Line = line(node.Line)
	if node.Doubt != nil {
		node.Doubt.Line = line(node.Doubt.Line)
	}
	for _, item := range node.Items {
		renumber(item, line)
	}
	for n, f := range node.Fields {
		node.Fields[n].Line = line(f.Line)
		renumber(f.Value, line)
	}
}
