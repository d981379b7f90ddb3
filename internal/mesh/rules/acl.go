package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

func init() {
	register(aclPolicy)
	register(aclRole)
	register(aclBindingRule)
	register(aclToken)
}

// nameRule is a form of name, and the words for it.
type nameRule struct {
	pattern *regexp.Regexp
	longest int
	words   string
}

var (
	policyName   = nameRule{regexp.MustCompile(`^[\w-]+/?[\w-]*$`), 128, "letters, digits, dashes and underscores, with at most one slash"}
	roleName     = nameRule{regexp.MustCompile(`^[\w-]+$`), 256, "letters, digits, dashes and underscores"}
	methodName   = nameRule{roleName.pattern, 128, roleName.words}
	identityName = nameRule{regexp.MustCompile(`^[a-z0-9]([a-z0-9_-]*[a-z0-9])?$`), 256, "lower-case letters and digits, with dashes and underscores only inside"}
	// markWord is what an owner mark can hold.
	markWord = nameRule{regexp.MustCompile(`^[\w.:-]+$`), 253, "letters, digits, dots, colons, dashes and underscores"}
)

func (c *checker) named(at *field.Path, name string, rule nameRule) {
	if name == "" {
		c.add(field.Required(at, ""))
	} else if len(name) > rule.longest || !rule.pattern.MatchString(name) {
		c.add(field.Invalid(at, name, fmt.Sprintf("must be at most %d %s", rule.longest, rule.words)))
	}
}

func (c *checker) authMethod(at *field.Path, name string) { c.named(at, name, methodName) }

func (c *checker) aclName(at *field.Path, kind *kinds.Kind, name string) {
	switch kind {
	case kinds.ACLPolicy:
		c.policyLink(at, name)
		c.forbid(at, entry.BuiltInPolicy(name), "is built into Consul, and Lictor never changes it")
	case kinds.ACLAuthMethod:
		c.authMethod(at, name)
	case kinds.ACLRole:
		c.named(at, name, roleName)
	default:
		c.named(at, name, markWord)
		c.forbid(at, name == entry.AnonymousAccessor, "is Consul's built-in token, which goes by the name "+entry.AnonymousName)
	}
}

func (c *checker) policyLink(at *field.Path, name string) {
	c.named(at, name, policyName)
	c.forbid(at, entry.IsGatewayPolicy(name), "names that begin with "+entry.GatewayPolicyPrefix+" are kept for a TerminatingGateway's aclRole")
}

func (c *checker) aclRole(at *field.Path, object v1beta1.ConfigEntry) {
	if role := entry.ACLRoleOf(object); role != "" {
		c.named(at, role, roleName)
		c.forbid(at, entry.ContributesTo(object) != nil, "is for the gateway's owner to set, and covers its contributions")
	}
}

func (c *checker) description(at *field.Path, text string) {
	c.forbid(at.Child("description"), strings.Contains(text, entry.ACLMarkStart), "holds an owner mark, which only Lictor writes")
}

func aclPolicy(c *checker, at *field.Path, policy *v1beta1.ACLPolicyEntry) {
	c.description(at, policy.Description)
	c.aclRules(at.Child("rules"), policy.Rules)
	c.datacenters(at.Child("datacenters"), policy.Datacenters)
}

func (c *checker) datacenters(at *field.Path, names []string) {
	for i, name := range names {
		c.require(at.Index(i), name != "", "")
	}
}

func aclRole(c *checker, at *field.Path, role *v1beta1.ACLRoleEntry) {
	c.description(at, role.Description)
	c.rights(at, role.ACLRights)
}

func (c *checker) rights(at *field.Path, rights v1beta1.ACLRights) {
	for i, link := range rights.Policies {
		c.policyLink(at.Child("policies").Index(i).Child("name"), link.Name)
	}
	// Consul would merge two for one service, and so narrow one that has no datacenters.
	services := seen{}
	for i, identity := range rights.ServiceIdentities {
		at := at.Child("serviceIdentities").Index(i)
		c.named(at.Child("serviceName"), identity.ServiceName, identityName)
		services.once(c, at.Child("serviceName"), identity.ServiceName)
		c.datacenters(at.Child("datacenters"), identity.Datacenters)
	}
	for i, identity := range rights.NodeIdentities {
		at := at.Child("nodeIdentities").Index(i)
		c.named(at.Child("nodeName"), identity.NodeName, identityName)
		c.require(at.Child("datacenter"), identity.Datacenter != "", "")
	}
	templates := seen{}
	for i, policy := range rights.TemplatedPolicies {
		at := at.Child("templatedPolicies").Index(i)
		name := policy.TemplateVariables.Name
		c.template(at.Child("templateName"), policy.TemplateName, at.Child("templateVariables", "name"), name)
		if name != "" {
			c.named(at.Child("templateVariables", "name"), name, identityName)
		}
		templates.once(c, at.Child("templateName"), strings.TrimSpace(policy.TemplateName+" "+name))
		c.datacenters(at.Child("datacenters"), policy.Datacenters)
	}
}

// templatesWithName are those of Consul's templates that need the variable name. A newer Consul may have more templates.
var templatesWithName = []string{"builtin/service", "builtin/node", "builtin/api-gateway"}

func (c *checker) template(at *field.Path, template string, nameAt *field.Path, name string) {
	c.named(at, template, policyName)
	c.forbid(at, template != "" && !strings.HasPrefix(template, "builtin/"), "the names of Consul's templates begin with builtin/")
	c.require(nameAt, name != "" || !slices.Contains(templatesWithName, template), template+" needs it")
}

var bindVariable = regexp.MustCompile(`\$\{[\w.-]+\}`)

func aclBindingRule(c *checker, at *field.Path, rule *v1beta1.ACLBindingRuleEntry) {
	c.description(at, rule.Description)
	c.authMethod(at.Child("authMethod"), rule.AuthMethod)
	c.require(at.Child("bindType"), rule.BindType != "", "")
	c.oneOf(at.Child("bindType"), rule.BindType, "service", "node", "role", "policy", "templated-policy")
	form, known := map[string]nameRule{"service": identityName, "node": identityName, "role": roleName, "policy": policyName}[rule.BindType]
	switch {
	case rule.BindType == "templated-policy":
		c.template(at.Child("bindName"), rule.BindName, at.Child("bindVars", "name"), rule.BindVars.Name)
		c.interpolated(at.Child("bindVars", "name"), rule.BindVars.Name, identityName)
	case rule.BindName == "":
		c.add(field.Required(at.Child("bindName"), ""))
	case known:
		c.interpolated(at.Child("bindName"), rule.BindName, form)
		c.forbid(at.Child("bindVars"), rule.BindVars.Name != "", "is only for the bindType templated-policy")
	}
	if rule.Selector == "" {
		c.warn(at.Child("selector"), "is not set, so the rule is for everyone whom the auth method accepts")
	}
	c.expression(at.Child("selector"), rule.Selector)
}

// interpolated checks a name that may hold variables, unless it is empty. Consul puts only their values in lower case.
func (c *checker) interpolated(at *field.Path, name string, form nameRule) {
	if name != "" && !form.pattern.MatchString(bindVariable.ReplaceAllString(name, "x")) {
		c.add(field.Invalid(at, name, "must be "+form.words+", or variables such as ${serviceaccount.name}"))
	}
}

// shortestRotation keeps a slip in the unit from flooding Consul with tokens. It is also Consul's least TTL.
const shortestRotation = time.Minute

func aclToken(c *checker, at *field.Path, token *v1beta1.ACLTokenEntry) {
	c.description(at, token.Description)
	c.rights(at, token.ACLRights)
	for i, link := range token.Roles {
		c.named(at.Child("roles").Index(i).Child("name"), link.Name, roleName)
	}
	for i, identity := range token.ServiceIdentities {
		c.forbid(at.Child("serviceIdentities").Index(i).Child("datacenters"), token.Local && len(identity.Datacenters) > 0, "a local token has one datacenter")
	}
	for i, policy := range token.TemplatedPolicies {
		c.forbid(at.Child("templatedPolicies").Index(i).Child("datacenters"), token.Local && len(policy.Datacenters) > 0, "a local token has one datacenter")
	}
	if strings.EqualFold(c.name, entry.AnonymousName) {
		c.anonymousToken(at, token)
		return
	}
	if token.Secret.Name == "" && len(validation.IsDNS1123Subdomain(c.name)) > 0 {
		c.add(field.Required(at.Child("secret", "name"), fmt.Sprintf("a Secret cannot be named %q", c.name)))
	}
	c.secretKey(at.Child("secret"), token.Secret)
	if token.Rotation.ID != "" {
		c.named(at.Child("rotation", "id"), token.Rotation.ID, markWord)
	}
	c.forwardDuration(at.Child("rotation", "overlap"), token.Rotation.Overlap)
	c.rotationAge(at.Child("expirationTTL"), token.ExpirationTTL)
	every := c.rotationAge(at.Child("rotation", "every"), token.Rotation.Every)
	if overlap := entry.OverlapOf(token); every > 0 && overlap >= every {
		c.add(field.Invalid(at.Child("rotation", "every"), token.Rotation.Every, fmt.Sprintf("must be longer than the overlap, %s", overlap)))
	}
}

func (c *checker) anonymousToken(at *field.Path, token *v1beta1.ACLTokenEntry) {
	const why = "the name " + entry.AnonymousName + " stands for Consul's built-in token, of which only the rights can be declared"
	c.forbid(at.Child("local"), token.Local, why)
	c.forbid(at.Child("expirationTTL"), token.ExpirationTTL != "", why)
	c.forbid(at.Child("secret"), token.Secret != v1beta1.LocalSecretKey{}, why)
	c.forbid(at.Child("rotation"), token.Rotation != v1beta1.TokenRotation{}, why)
	if len(token.ServiceIdentities)+len(token.NodeIdentities) > 0 {
		c.warn(at, "lets anyone without a token act as the services and nodes of these identities")
	}
	for i, link := range token.Policies {
		c.forbid(at.Child("policies").Index(i).Child("name"), strings.EqualFold(link.Name, "global-management"),
			"would give every right in Consul to anyone without a token")
	}
}

func (c *checker) rotationAge(at *field.Path, text v1beta1.Duration) time.Duration {
	age := c.forwardDuration(at, text)
	if age > 0 && age < shortestRotation {
		c.add(field.Invalid(at, text, "must be at least 1m"))
	}
	return age
}

func (c *checker) secretKey(at *field.Path, secret v1beta1.LocalSecretKey) {
	c.objectName(at.Child("name"), secret.Name)
	c.format(at.Child("key"), secret.Key, validation.IsConfigMapKey)
}
