package staging

import (
	"cmp"
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/rollout"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// surveyRetry is how often a stage that cannot begin looks at Consul again, which sends the Application no event.
const surveyRetry = 2 * time.Second

// site is a cluster with the config entries that it holds.
type site struct {
	cluster *v1beta1.ConsulCluster
	held    graph.View
}

// survey looks at where traffic goes as a stage's turn comes. It notes in the stage's row which checks are waived and where
// the steps start from, or returns why it cannot tell.
func (p *pass) survey(t *turn) plan.Outcome {
	hasSteps := len(t.Policy.TrafficSteps) > 0
	asksConsul := func(check v1beta1.HealthCheck) bool { return check.Consul != nil }
	countsInstances := p.Checks != nil && slices.ContainsFunc(t.Policy.HealthChecks, asksConsul)
	if p.Held == nil || p.Desired.Unchecked || len(t.clusters) == 0 || !hasSteps && !countsInstances {
		return plan.Synced
	}
	if len(p.routingOn(t.clusters[0], p.Desired)) == 0 {
		return plan.Synced
	}
	sites, wait := p.sites(t.clusters)
	if !wait.OK() {
		return wait
	}
	waived := p.waivedChecks(t, sites[0])
	if hasSteps {
		t.row.Traffic, wait = p.planMove(t, waived)
	}
	if !wait.OK() {
		return wait
	}
	for _, check := range waived {
		t.row.WaivedChecks = append(t.row.WaivedChecks, health.Name(check))
	}
	return plan.Synced
}

// sites returns those of some clusters whose entries are known. It waits if none is, or if one is still connecting.
func (p *pass) sites(clusters []*v1beta1.ConsulCluster) (sites []site, wait plan.Outcome) {
	for _, cluster := range clusters {
		held, outcome := p.Held(cluster)
		switch {
		case outcome.OK():
			sites = append(sites, site{cluster, held})
		case outcome.Reason == "":
			return nil, plan.Because(v1beta1.ReasonProgressing, "waits for the connection to cluster %s", cluster.Name)
		default:
			wait = cmp.Or(wait, plan.Because(outcome.Reason, "cannot see where the traffic goes on cluster %s: %s", cluster.Name, outcome.Message))
		}
	}
	if len(sites) == 0 {
		return nil, wait
	}
	return sites, plan.Synced
}

// waivedChecks returns a stage's checks on what the revision takes traffic away from. A failure of one would lead to a
// rollback that gives it back. But a check counts while its subset has more traffic than in the last revision that
// completed, since that much has never passed it.
func (p *pass) waivedChecks(t *turn, on site) (waived []v1beta1.HealthCheck) {
	completed, _, err := rollout.RollbackTarget(p.App, p.history())
	declared := p.meshWith(on, p.Desired)
	services := p.routedServices(on.cluster, p.Desired)
	fromNow := traffic.ShiftOf(meshOf(on.held), declared, services)
	fromCompleted := fromNow
	if err == nil {
		fromCompleted = traffic.ShiftOf(p.meshWith(on, completed), declared, services)
	}
	for _, check := range t.Policy.HealthChecks {
		if check.Consul == nil {
			continue
		}
		service, subset := p.serviceOf(check.Consul, on.cluster), check.Consul.Subset
		drained := fromCompleted.Drains(service, subset) || fromNow.Drains(service, subset) && !fromCompleted.Feeds(service, subset)
		// Traffic that goes to all instances leaves a subset only while that is down.
		spills := fromCompleted.Spills(service) || fromNow.Spills(service)
		if drained && (!spills || p.failsNow(on, check)) {
			waived = append(waived, check)
		}
	}
	return waived
}

func (p *pass) serviceOf(check *v1beta1.ConsulCheck, cluster *v1beta1.ConsulCluster) traffic.Service {
	key := entry.NewKey(kinds.ServiceDefaults, placement.MappedNamespace(p.App, cluster), check.Service)
	return traffic.Service{Namespace: key.Namespace, Name: check.Service}
}

func routes(object v1beta1.ConfigEntry) bool {
	kind := kinds.Of(object)
	return object.GetBody() != nil && (kind == kinds.ServiceRouter || kind == kinds.ServiceSplitter || kind == kinds.ServiceResolver)
}

// routingOn returns the routers, splitters and resolvers that the Application has on a cluster, and then those that a
// revision calls for there.
func (p *pass) routingOn(cluster *v1beta1.ConsulCluster, revision *rollout.Desired) []v1beta1.ConfigEntry {
	objects := slices.Clone(p.Children)
	for _, stage := range revision.Stages {
		for _, embedded := range stage.Entries {
			objects = append(objects, embedded.Object)
		}
	}
	return slices.DeleteFunc(objects, func(object v1beta1.ConfigEntry) bool {
		return !routes(object) || !placement.Selects(object.GetOptions().Target, cluster)
	})
}

// routedServices returns the services that those entries are for.
func (p *pass) routedServices(cluster *v1beta1.ConsulCluster, revision *rollout.Desired) (services []traffic.Service) {
	for _, object := range p.routingOn(cluster, revision) {
		services = append(services, routedService(object, cluster))
	}
	slices.SortFunc(services, func(a, b traffic.Service) int { return cmp.Compare(a.String(), b.String()) })
	return slices.Compact(services)
}

func routedService(object v1beta1.ConfigEntry, cluster *v1beta1.ConsulCluster) traffic.Service {
	return traffic.Service{Namespace: placement.KeyOf(object, cluster).Namespace, Name: entry.NameOf(object)}
}

// meshWith returns how a cluster would route requests once a revision had replaced what the Application has there.
func (p *pass) meshWith(on site, revision *rollout.Desired) *traffic.Mesh {
	draft := graph.NewDraft(on.held)
	for _, object := range p.routingOn(on.cluster, revision) {
		var declared *entry.Entry
		if revision.Object(object) == object {
			declared = entry.Declared(object, placement.ScopeOf(object, on.cluster))
		}
		draft.Set(placement.KeyOf(object, on.cluster), declared)
	}
	return meshOf(draft)
}

func meshOf(view graph.View) *traffic.Mesh { return traffic.New(view, traffic.Unknown) }
