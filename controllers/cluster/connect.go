package cluster

import (
	"cmp"
	"context"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
	"lictor.dev/lictor/internal/mesh/rules"
)

// connect gives the engine its settings, which let it write only to a Consul that is this cluster's.
func (r *Reconciler) connect(
	ctx context.Context, world *lookup.World, cluster *v1beta1.ConsulCluster, connection *engine.Cluster,
) (found findings, err error) {
	settings := r.orLastConfig(cluster, r.settings(ctx, world, cluster))
	found.health = connection.Health(settings.Config)
	consulID := cmp.Or(found.health.ConsulID, r.consulIDOf(cluster))
	found.hold, err = holdMove(ctx, world, cluster, consulID)
	if err != nil {
		return found, err
	}
	if holds(found.hold) {
		// Until someone agrees, the cluster has no claim on the other Consul.
		consulID = ""
	}
	found.consulID = consulID
	r.observeConsulID(world, cluster.Name, observedID{placeOf(cluster), consulID})

	older := r.olderDuplicate(world, cluster, consulID)
	switch {
	case settings.Paused.Reason != "":
		metrics.SetClusterUp(cluster.Name, false)
	case holds(found.hold):
		settings.Paused = removal.Explain(cluster.Name, found.hold)
	case older != nil && older.DeletionTimestamp != nil:
		settings.Paused = plan.Because(v1beta1.ReasonClusterUnavailable, "ConsulCluster %q is taking over from %q", cluster.Name, older.Name)
	case older != nil:
		settings.Paused = plan.Because(v1beta1.ReasonConflict,
			"ConsulCluster %q leads to the same config entries as the older %q, as federated datacenters do. To rename that one, delete it",
			cluster.Name, older.Name)
	case cluster.Spec.Suspend:
		settings.Paused = plan.Because(v1beta1.ReasonSuspended, "ConsulCluster %q is suspended", cluster.Name)
	default:
		settings.ConsulID = consulID
	}
	connection.Configure(settings)
	found.paused = settings.Paused
	return found, nil
}

// settings returns the engine's settings for a cluster. It repeats admission's checks, which may be off, so that a
// token is never sent where they would forbid it.
func (r *Reconciler) settings(ctx context.Context, world *lookup.World, cluster *v1beta1.ConsulCluster) engine.Settings {
	if errs := rules.Cluster(cluster).Errors; len(errs) > 0 {
		return engine.Settings{Paused: plan.Because(v1beta1.ReasonRejected, "ConsulCluster %q is invalid: %v", cluster.Name, errs.ToAggregate())}
	}
	if fleet := world.Fleet(cluster.Fleet()); fleet != nil && len(fleet.Unknown) > 0 {
		// The unknown field may be a limit that was mistyped.
		unknown := rules.Unknown(fleet, fleet.Unknown).ToAggregate()
		return engine.Settings{Paused: plan.Because(v1beta1.ReasonRejected, "Fleet %q is invalid: %v", fleet.Name, unknown)}
	}
	config, err := consul.ConfigFor(&cluster.Spec, lookup.Secrets(ctx, r.Client, r.Namespace))
	if err != nil {
		return engine.Settings{Paused: plan.Because(v1beta1.ReasonClusterUnavailable, "ConsulCluster %q: %v", cluster.Name, err)}
	}
	return engine.Settings{Config: config}
}

// lastConfig is the connection that a cluster had at one place, while all its Secrets were there.
type lastConfig struct {
	place  string
	config consul.Config
}

// orLastConfig lets a cluster that is being deleted go on with the credentials that it had. Whatever deletes it often
// deletes its Secrets too, and its tokens could then never be revoked.
func (r *Reconciler) orLastConfig(cluster *v1beta1.ConsulCluster, settings engine.Settings) engine.Settings {
	last := r.configs[cluster.Name]
	switch {
	case settings.Paused.Reason == "" && settings.Config.ACLTrouble == "":
		r.configs[cluster.Name] = lastConfig{placeOf(cluster), settings.Config}
	case cluster.DeletionTimestamp != nil && last.place == placeOf(cluster):
		return engine.Settings{Config: last.config}
	}
	return settings
}
