package rules

import (
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// gate checks a sync policy's health checks and their settings.
func (c *checker) gate(at *field.Path, policy *v1beta1.SyncPolicy) {
	c.between(at.Child("minReadySeconds"), int64(ptr.Deref(policy.MinReadySeconds, 0)), 0, math.MaxInt32)
	c.between(at.Child("toleranceSeconds"), int64(ptr.Deref(policy.ToleranceSeconds, 0)), 0, math.MaxInt32)
	c.between(at.Child("noDataDeadlineSeconds"), int64(ptr.Deref(policy.NoDataDeadlineSeconds, 0)), 0, math.MaxInt32)
	if !c.within(at.Child("healthChecks"), len(policy.HealthChecks), MaxHealthChecks) {
		return
	}
	if len(policy.HealthChecks) > 0 && health.MinReady(policy) == 0 {
		c.warn(at.Child("minReadySeconds"), "is 0, so the stage passes on its first good reading, perhaps before the change has had any effect")
	}
	for i, check := range policy.HealthChecks {
		at := at.Child("healthChecks").Index(i)
		c.exactlyOne(at, choice{"consul", check.Consul != nil}, choice{"prometheus", check.Prometheus != nil})
		if check.Consul != nil {
			c.consulCheck(at.Child("consul"), check.Consul)
		}
		if check.Prometheus != nil {
			c.prometheusCheck(at.Child("prometheus"), check.Prometheus)
		}
	}
}

// trafficSteps checks a sync policy's steps, given its entries.
func (c *checker) trafficSteps(policyAt *field.Path, policy *v1beta1.SyncPolicy, entries []Embedded) {
	at := policyAt.Child("trafficSteps")
	if len(policy.TrafficSteps) == 0 || !c.within(at, len(policy.TrafficSteps), 100) {
		return
	}
	for i, percent := range policy.TrafficSteps {
		c.between(at.Index(i), int64(percent), 1, 100)
		if i > 0 && percent <= policy.TrafficSteps[i-1] {
			c.add(field.Invalid(at.Index(i), percent, "must be greater than the step before it"))
		}
	}
	if !slices.ContainsFunc(entries, func(e Embedded) bool { return kinds.Of(e.Object) == kinds.ServiceSplitter }) {
		c.warn(at, "does nothing, since the stage has no ServiceSplitter")
	} else if len(policy.HealthChecks) == 0 && health.MinReady(policy) == 0 {
		c.warn(at, "follow each other at once, since the stage has neither healthChecks nor minReadySeconds")
	}
}

func (c *checker) consulCheck(at *field.Path, check *v1beta1.ConsulCheck) {
	switch {
	case check.Service == "":
		c.add(field.Required(at.Child("service"), ""))
	case len(check.Service) > validation.DNS1123SubdomainMaxLength:
		c.add(field.TooLong(at.Child("service"), "", validation.DNS1123SubdomainMaxLength))
	case check.Service == entry.Wildcard || !entry.Addressable(check.Service):
		c.add(field.Invalid(at.Child("service"), check.Service, "must be the name of one service"))
	}
	c.format(at.Child("subset"), check.Subset, validation.IsDNS1123Label)
	// With none required, a service that has no instance would pass.
	c.between(at.Child("minPassing"), int64(ptr.Deref(check.MinPassing, 1)), 1, math.MaxInt32)
	c.between(at.Child("minPassingPercent"), int64(check.MinPassingPercent), 0, 100)
}

func (c *checker) prometheusCheck(at *field.Path, check *v1beta1.PrometheusCheck) {
	c.require(at.Child("query"), strings.TrimSpace(check.Query) != "", "")
	c.require(at, check.Min != "" || check.Max != "", "set min, max or both")
	bound := func(name, text string, open float64) float64 {
		value, ok := health.Bound(text, open)
		if !ok {
			c.add(field.Invalid(at.Child(name), text, `must be a finite number, such as "0.01"`))
			return open
		}
		return value
	}
	if bound("min", check.Min, math.Inf(-1)) > bound("max", check.Max, math.Inf(1)) {
		c.add(field.Invalid(at.Child("min"), check.Min, "is above max, so no value could pass"))
	}
}

// checkedSubsets warns of a check on a subset that the policy's own resolver lacks.
func (c *checker) checkedSubsets(at *field.Path, policy *v1beta1.SyncPolicy, entries []Embedded) {
	for i, check := range policy.HealthChecks[:min(len(policy.HealthChecks), MaxHealthChecks)] {
		if check.Consul == nil || check.Consul.Subset == "" {
			continue
		}
		for _, embedded := range entries {
			resolver, ok := embedded.Object.GetBody().(*v1beta1.ServiceResolverEntry)
			if !ok || !strings.EqualFold(entry.NameOf(embedded.Object), check.Consul.Service) {
				continue
			}
			if _, found := resolver.Subsets[check.Consul.Subset]; !found {
				c.warn(at.Child("healthChecks").Index(i).Child("consul", "subset"), "%q is not among the subsets of this stage's resolver, so the check will have no data", check.Consul.Subset)
			}
		}
	}
}
