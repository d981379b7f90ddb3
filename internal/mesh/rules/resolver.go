package rules

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

// exactInteger is the largest number that survives Consul's reading of JSON numbers as floats.
const exactInteger = 1 << 53

func init() { register((*checker).resolver) }

func (c *checker) resolver(at *field.Path, body *v1beta1.ServiceResolverEntry) {
	for _, name := range slices.Sorted(maps.Keys(body.Subsets)) {
		at := at.Child("subsets").Key(name)
		c.require(at, name != "", "a subset needs a name")
		c.format(at, name, validation.IsDNS1123Label)
		c.filter(at.Child("filter"), body.Subsets[name].Filter)
	}
	c.ownSubset(at.Child("defaultSubset"), body, body.DefaultSubset)
	c.atMostOne(at, choice{"redirect", body.Redirect != nil}, choice{"failover", len(body.Failover) > 0})
	if body.Redirect != nil {
		c.redirect(at.Child("redirect"), body, *body.Redirect)
	}
	for _, subset := range slices.Sorted(maps.Keys(body.Failover)) {
		at := at.Child("failover").Key(subset)
		c.require(at, subset != "", `the key is a subset or "*"`)
		if subset != entry.Wildcard {
			c.ownSubset(at, body, subset)
		}
		c.failover(at, body, body.Failover[subset])
	}
	c.forwardDuration(at.Child("connectTimeout"), body.ConnectTimeout)
	if c.duration(at.Child("requestTimeout"), body.RequestTimeout) < 0 {
		c.add(field.Invalid(at.Child("requestTimeout"), body.RequestTimeout, "must not be negative: Consul takes that only in a router's destination"))
	}
	c.loadBalancer(at.Child("loadBalancer"), body.LoadBalancer)
	c.locality(at, body.PrioritizeByLocality)
}

func (c *checker) ownSubset(at *field.Path, body *v1beta1.ServiceResolverEntry, subset string) {
	if _, defined := body.Subsets[subset]; subset != "" && !defined {
		c.add(field.Invalid(at, subset, "is not among this resolver's subsets"))
	}
}

// selfReference checks the subset of a reference that stays within this resolver's service.
func (c *checker) selfReference(at *field.Path, body *v1beta1.ServiceResolverEntry, ref v1beta1.ServiceRef) {
	if ref.Service == "" || ref.Service == c.name {
		c.ownSubset(at.Child("serviceSubset"), body, ref.ServiceSubset)
	}
}

func (c *checker) resolverTarget(at *field.Path, body *v1beta1.ServiceResolverEntry, target v1beta1.ResolverTarget) {
	c.selfReference(at, body, target.ServiceRef)
	c.atMostOne(at, choice{"peer", target.Peer != ""}, choice{"serviceSubset", target.ServiceSubset != ""})
	c.atMostOne(at, choice{"peer", target.Peer != ""}, choice{"datacenter", target.Datacenter != ""},
		choice{"partition", target.Partition != ""})
}

func (c *checker) redirect(at *field.Path, body *v1beta1.ServiceResolverEntry, redirect v1beta1.Redirect) {
	c.require(at, redirect != v1beta1.Redirect{}, "says nowhere to redirect to")
	if redirect.Datacenter != "" {
		// It may name its own partition, which only the cluster knows.
		redirect.Partition = ""
	}
	c.resolverTarget(at, body, redirect.ResolverTarget)
	c.require(at.Child("service"), redirect.Service != "" || redirect.ResolverTarget == v1beta1.ResolverTarget{Datacenter: redirect.Datacenter},
		"serviceSubset, namespace, partition and peer need it")
	c.forbid(at.Child("samenessGroup"),
		redirect.SamenessGroup != "" && redirect.ServiceSubset+redirect.Partition+redirect.Datacenter+redirect.Peer != "",
		"cannot be set together with serviceSubset, partition, datacenter or peer")
}

func (c *checker) failover(at *field.Path, body *v1beta1.ServiceResolverEntry, failover v1beta1.Failover) {
	hasTargets := choice{"targets", len(failover.Targets) > 0}
	hasGroup := choice{"samenessGroup", failover.SamenessGroup != ""}
	elsewhere := c.atMostOne(at, hasTargets, choice{"datacenters", len(failover.Datacenters) > 0}, hasGroup)
	c.require(at, elsewhere || failover.ServiceRef != v1beta1.ServiceRef{},
		"needs one of service, serviceSubset, namespace, datacenters, targets, samenessGroup")
	c.atMostOne(at, hasTargets, choice{"service", failover.Service != ""})
	c.atMostOne(at, hasTargets, choice{"serviceSubset", failover.ServiceSubset != ""})
	c.atMostOne(at, hasGroup, choice{"serviceSubset", failover.ServiceSubset != ""})
	c.selfReference(at, body, failover.ServiceRef)
	c.failoverPolicy(at.Child("policy"), failover.Policy)
	for i, datacenter := range failover.Datacenters {
		c.require(at.Child("datacenters").Index(i), datacenter != "", "")
	}
	for i, target := range failover.Targets {
		c.resolverTarget(at.Child("targets").Index(i), body, target)
	}
}

func (c *checker) loadBalancer(at *field.Path, balancer v1beta1.LoadBalancer) {
	policy := balancer.Policy
	c.oneOf(at.Child("policy"), policy, "random", "round_robin", "least_request", "ring_hash", "maglev")
	if ring := balancer.RingHashConfig; ring != nil {
		at := at.Child("ringHashConfig")
		c.forbid(at, policy != "ring_hash", "is only for policy ring_hash")
		c.between(at.Child("minimumRingSize"), ring.MinimumRingSize, 0, exactInteger)
		c.between(at.Child("maximumRingSize"), ring.MaximumRingSize, 0, exactInteger)
	}
	if least := balancer.LeastRequestConfig; least != nil {
		at := at.Child("leastRequestConfig")
		c.forbid(at, policy != "least_request", "is only for policy least_request")
		c.count(at.Child("choiceCount"), least.ChoiceCount)
	}
	c.forbid(at.Child("hashPolicies"), len(balancer.HashPolicies) > 0 && policy != "ring_hash" && policy != "maglev",
		"is only for policies ring_hash and maglev")
	for i, hash := range balancer.HashPolicies {
		c.hashPolicy(at.Child("hashPolicies").Index(i), hash)
	}
}

func (c *checker) hashPolicy(at *field.Path, hash v1beta1.HashPolicy) {
	c.oneOf(at.Child("field"), hash.Field, "header", "cookie", "query_parameter")
	c.atMostOne(at, choice{"field", hash.Field != ""}, choice{"sourceIP", hash.SourceIP})
	c.require(at.Child("fieldValue"), hash.Field == "" || hash.FieldValue != "", "field needs it")
	c.forbid(at.Child("fieldValue"), hash.Field == "" && hash.FieldValue != "", "needs field")
	if cookie := hash.CookieConfig; cookie != nil {
		at := at.Child("cookieConfig")
		c.forbid(at, hash.Field != "cookie", "is only for field cookie")
		c.atMostOne(at, choice{"session", cookie.Session}, choice{"ttl", c.duration(at.Child("ttl"), cookie.TTL) != 0})
	}
}
