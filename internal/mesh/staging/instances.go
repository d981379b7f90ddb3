package staging

import (
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// This file decides by how the instances stand that a change would move traffic between.

// harmOf names what is failing, and would get traffic from something that works if a revision were in force. It is empty
// if nothing would. Where both ends are down, the entries themselves may be the cause, and going back does no harm.
func (p *pass) harmOf(revision *rollout.Desired) string {
	if p.Checks == nil {
		return ""
	}
	for _, cluster := range p.World.Clusters {
		services := p.routedServices(cluster, revision)
		held, outcome := p.Held(cluster)
		if len(services) == 0 || !outcome.OK() {
			continue
		}
		var checks []v1beta1.HealthCheck
		for _, stage := range p.Desired.Stages {
			if placement.Selects(stage.Target, cluster) {
				checks = append(checks, stage.Policy.HealthChecks...)
			}
		}
		for _, transfer := range traffic.ShiftOf(meshOf(held), p.meshWith(site{cluster, held}, revision), services).Transfers() {
			for _, to := range transfer.To {
				count, known := p.Checks.Count(cluster, to)
				if known && (count.Passing == 0 || failsCheck(to, count, checks)) && p.anyWorks(cluster, transfer.From) {
					return fmt.Sprintf("%s on cluster %s, where %s", to, cluster.Name, count)
				}
			}
		}
	}
	return ""
}

// rescues reports whether the revision moves a service's traffic only off what is failing, and onto something that works.
// Steps would then just prolong an outage.
func (p *pass) rescues(on site, service traffic.Service, waived []v1beta1.HealthCheck) bool {
	if p.Checks == nil {
		return false
	}
	transfers := traffic.ShiftOf(meshOf(on.held), p.meshWith(on, p.Desired), []traffic.Service{service}).Transfers()
	for _, transfer := range transfers {
		for _, from := range transfer.From {
			count, known := p.Checks.Count(on.cluster, from)
			down := count.Total > 0 && count.Passing == 0
			if !known || !down && !failsCheck(from, count, waived) {
				return false
			}
		}
		if len(transfer.From) == 0 || !p.anyWorks(on.cluster, transfer.To) {
			return false
		}
	}
	return len(transfers) > 0
}

// failsNow reports whether a Consul check fails before the revision has changed anything.
func (p *pass) failsNow(on site, check v1beta1.HealthCheck) bool {
	if p.Checks == nil {
		return false
	}
	endpoint := traffic.Endpoint{Service: p.serviceOf(check.Consul, on.cluster), Subset: check.Consul.Subset}
	if resolver := on.held.Get(entry.NewKey(kinds.ServiceResolver, endpoint.Namespace, endpoint.Name)); resolver != nil {
		endpoint.Filter = resolver.Body.(*v1beta1.ServiceResolverEntry).Subsets[endpoint.Subset].Filter
	}
	count, known := p.Checks.Count(on.cluster, endpoint)
	return known && health.Instances(check.Consul, count).State == v1beta1.CheckFailing
}

func (p *pass) anyWorks(cluster *v1beta1.ConsulCluster, endpoints []traffic.Endpoint) bool {
	return slices.ContainsFunc(endpoints, func(endpoint traffic.Endpoint) bool {
		count, _ := p.Checks.Count(cluster, endpoint)
		return count.Passing > 0
	})
}

// failsCheck reports whether one of some checks is on just that endpoint, and fails with that count.
func failsCheck(endpoint traffic.Endpoint, count health.Count, checks []v1beta1.HealthCheck) bool {
	return slices.ContainsFunc(checks, func(check v1beta1.HealthCheck) bool {
		on := check.Consul
		return on != nil && strings.EqualFold(on.Service, endpoint.Name) && on.Subset == endpoint.Subset &&
			health.Instances(on, count).State == v1beta1.CheckFailing
	})
}
