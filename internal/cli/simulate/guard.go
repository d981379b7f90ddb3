package simulate

import (
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/removal"
)

// guard is a cluster's removal guard.
type guard struct {
	removal.Judgement
	// counted holds the removals that it has looked at in this round.
	counted map[removal.ID]removal.Pending
	// mayHold is set if it would have held something, had the services run or the new entries been slower.
	mayHold bool
	// atFirst counts what Lictor had there before the change, and unseen the entries of objects that the simulation lacks.
	atFirst, unseen int
	// catalog is nil unless a real Consul can be asked.
	catalog func([]census.Service) census.Census
}

func (c *Cluster) guardVerdict(pending removal.Pending) removal.Verdict {
	if !c.guard.counted[pending.ID].JudgedLike(pending) {
		c.countRemovals()
	}
	return c.guard.VerdictOn(pending.ID)
}

func (c *Cluster) countRemovals() {
	// The guard goes by the hold that it has made, as the operator's does by the status.
	cluster := *c.ConsulCluster
	if c.guard.Hold != nil {
		cluster.Status.HeldRemoval = c.guard.Hold
	}
	count := removal.Count{Cluster: &cluster, Tally: removal.Tally{Total: c.guard.unseen}, Now: c.sim.now}
	for _, o := range c.sim.live() {
		count.Add(o.facts(), c.ConsulCluster)
	}
	runs := census.Take(c.Entries, count.Services(), c.census)
	c.guard.Judgement = count.Judge(runs)
	c.guard.counted = map[removal.ID]removal.Pending{}
	for _, pending := range count.Pending {
		c.guard.counted[pending.ID] = pending
	}

	count.Total = c.guard.atFirst
	if c.guard.catalog == nil {
		runs = nil
	}
	c.guard.mayHold = c.guard.mayHold || count.Judge(runs).Hold != nil
}

// census says which services have instances. Without a real Consul, only those of the registrations are known.
func (c *Cluster) census(services []census.Service) census.Census {
	runs := census.Uniform(services, census.Absent)
	if c.guard.catalog != nil && len(services) > 0 {
		runs = c.guard.catalog(services)
	}
	for instance := range c.Entries.Each(kinds.Registration) {
		service, _ := census.ServiceOf(instance.Key)
		runs[service] = census.Running
	}
	return runs
}

// inDoubt reports whether the guard's verdict turns on what manifests cannot tell.
func (c *Cluster) inDoubt() bool { return c.guard.Hold == nil && c.guard.mayHold }
