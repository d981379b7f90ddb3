package entry

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// ACLMark is the owner mark of an ACL object, which has no Meta. It ends the description.
type ACLMark struct {
	Owner string
	// Name stands in for the one that binding rules and tokens lack.
	Name string
	// Accessor tells a token from its clones, and Rotation is the id that it was made for.
	Accessor, Rotation string
}

// ACLMarkStart begins an ACLMark.
const ACLMarkStart = "[" + OwnerMeta + "="

var aclMark = regexp.MustCompile(` ?` + regexp.QuoteMeta(ACLMarkStart) + `([^ \]]+)(?: name=([^ \]]+))?(?: accessor=([^ \]]+))?(?: rotation=([^ \]]+))?\]`)

// CutACLMark returns a description without its mark, and the mark. Text that someone added after that still counts.
func CutACLMark(description string) (string, ACLMark) {
	found := aclMark.FindStringSubmatch(description)
	if found == nil {
		return description, ACLMark{}
	}
	return strings.Replace(description, found[0], "", 1), ACLMark{found[1], found[2], found[3], found[4]}
}

// After returns a description with the mark, unless that has no owner.
func (m ACLMark) After(description string) string {
	if m.Owner == "" {
		return description
	}
	if description != "" {
		description += " "
	}
	description += ACLMarkStart + m.Owner
	for _, part := range [][2]string{{"name", m.Name}, {"accessor", m.Accessor}, {"rotation", m.Rotation}} {
		if part[1] != "" {
			description += " " + part[0] + "=" + part[1]
		}
	}
	return description + "]"
}

// BuiltInPolicy reports whether every Consul has a policy of that name.
func BuiltInPolicy(name string) bool {
	name = strings.ToLower(name)
	return name == "global-management" || strings.HasPrefix(name, "builtin/")
}

// Consul's built-in token, whose rights every request without a token has, goes by AnonymousName.
const (
	AnonymousName     = "anonymous"
	AnonymousAccessor = "00000000-0000-0000-0000-000000000002"
	// AnonymousDescription is the one that Consul gives it, and so means the same as none.
	AnonymousDescription = "Anonymous Token"
)

// Anonymous reports whether the key is that of Consul's built-in token.
func (k Key) Anonymous() bool { return k.Kind == kinds.ACLToken && k.Name == AnonymousName }

func asSet(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }

// normalizeLinks leaves out order, case and repetition, as Consul does.
func normalizeLinks(links []v1beta1.ACLLink) []v1beta1.ACLLink {
	for i := range links {
		links[i].Name = strings.ToLower(links[i].Name)
	}
	slices.SortFunc(links, func(a, b v1beta1.ACLLink) int { return cmp.Compare(a.Name, b.Name) })
	return slices.Compact(links)
}

func normalizeRights(rights *v1beta1.ACLRights) {
	rights.Policies = normalizeLinks(rights.Policies)
	datacenters := map[string][]string{}
	for _, identity := range rights.ServiceIdentities {
		datacenters[identity.ServiceName] = append(datacenters[identity.ServiceName], identity.Datacenters...)
	}
	rights.ServiceIdentities = nil
	for _, name := range slices.Sorted(maps.Keys(datacenters)) {
		rights.ServiceIdentities = append(rights.ServiceIdentities, v1beta1.ACLServiceIdentity{ServiceName: name, Datacenters: asSet(datacenters[name])})
	}
	slices.SortFunc(rights.NodeIdentities, func(a, b v1beta1.ACLNodeIdentity) int {
		return cmp.Or(cmp.Compare(a.NodeName, b.NodeName), cmp.Compare(a.Datacenter, b.Datacenter))
	})
	rights.NodeIdentities = slices.Compact(rights.NodeIdentities)
	for i, policy := range rights.TemplatedPolicies {
		rights.TemplatedPolicies[i].Datacenters = asSet(policy.Datacenters)
	}
	slices.SortStableFunc(rights.TemplatedPolicies, func(a, b v1beta1.ACLTemplatedPolicy) int {
		return cmp.Or(cmp.Compare(a.TemplateName, b.TemplateName), cmp.Compare(a.TemplateVariables.Name, b.TemplateVariables.Name))
	})
}

// ACLRoleOf returns the aclRole of a terminating gateway, and nothing for other kinds.
func ACLRoleOf(object v1beta1.ConfigEntry) string {
	if gateway, ok := object.(*v1beta1.TerminatingGateway); ok {
		return gateway.Spec.ACLRole
	}
	return ""
}

// TouchesACLs reports whether an object has Lictor change Consul's ACLs.
func TouchesACLs(object v1beta1.ConfigEntry) bool {
	return kinds.Of(object).API == kinds.ACLAPI || ACLRoleOf(object) != ""
}

// GatewayPolicyPrefix begins the name of each policy that Lictor keeps for a terminating gateway, and of no other.
const GatewayPolicyPrefix = "lictor-gateway-"

// IsGatewayPolicy reports whether a policy has such a name.
func IsGatewayPolicy(name string) bool {
	return strings.HasPrefix(strings.ToLower(name), GatewayPolicyPrefix)
}

// ForGateway reports whether the entry is such a policy. Its mark then names a gateway's object.
func (e *Entry) ForGateway() bool { return e.Key.Kind == kinds.ACLPolicy && IsGatewayPolicy(e.Name) }

var notInPolicyNames = regexp.MustCompile(`[^a-z0-9-]`)

// GatewayPolicyKey returns where the policy of a terminating gateway is.
func GatewayPolicyKey(gateway Key) Key {
	const readable = 90
	name := gateway.QualifiedName()
	if plain := notInPolicyNames.ReplaceAllString(name, "-"); plain != name || len(name) > readable {
		sum := sha256.Sum256([]byte(name))
		name = fmt.Sprintf("%.*s_%x", readable, plain, sum[:8])
	}
	return NewKey(kinds.ACLPolicy, "", GatewayPolicyPrefix+name)
}

// GatewayPolicy returns the policy with which a terminating gateway can stand for its services. Without wildcards it
// leaves out "*", and reports whether it had to.
func GatewayPolicy(gateway *Entry, wildcards bool) (policy *Entry, withheld bool) {
	var rules []string
	for _, service := range gateway.Body.(*v1beta1.TerminatingGatewayEntry).Services {
		rule := "service " + hclString(service.Name)
		if service.Name == Wildcard {
			if rule, withheld = `service_prefix ""`, !wildcards; withheld {
				continue
			}
		}
		rule += ` { policy = "write" }`
		if namespace := tenancy(cmp.Or(service.Namespace, gateway.Key.Namespace)); namespace != "" {
			rule = "namespace " + hclString(namespace) + " { " + rule + " }"
		}
		rules = append(rules, rule+"\n")
	}
	body := &v1beta1.ACLPolicyEntry{Description: "Lets " + gateway.String() + " stand for its services.", Rules: strings.Join(asSet(rules), "")}
	return New(GatewayPolicyKey(gateway.Key).Name, Scope{Partition: gateway.Scope.Partition}, body), withheld
}

// hclString quotes any text. After "${", HCL would take quotes and escapes for part of the text.
func hclString(text string) string { return strings.ReplaceAll(strconv.Quote(text), "$", `\u0024`) }
