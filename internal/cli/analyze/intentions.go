package analyze

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// checkUpstreams finds the declared calls that are denied, wherever their requests arrive.
func (a *analysis) checkUpstreams() {
	open := sets.New[string]()
	for _, call := range a.calls {
		answer := call.Answer(a.traffic)
		if answer.RestsOn.Missing == traffic.DefaultPolicyInput {
			open.Insert(call.Source.String() + " → " + call.Destination.String())
		}
		// A split between subsets has one decision, not one for each.
		reported := sets.New[traffic.Service]()
		deny := func(arrival traffic.Arrival, severity report.Severity, what string) {
			if arrival.Verdict == traffic.Denied && !reported.Has(arrival.End()) {
				reported.Insert(arrival.End())
				a.addDenied(call, arrival, severity, what)
			}
		}
		for _, way := range answer.Ways {
			for _, arrival := range way.Arrivals {
				what := fmt.Sprintf("%s go to %s, where they are", running.Requests(answer, way, arrival), arrival.Where())
				switch {
				case answer.Verdict == traffic.Denied && arrival.End() == call.Destination:
					deny(arrival, report.Error, "the call is")
				case answer.Verdict == traffic.Denied || way.Index < 0:
					deny(arrival, report.Error, what)
				default:
					// A route may well be meant for other callers.
					deny(arrival, report.Warning, what)
				}
				for _, spare := range arrival.Spares {
					deny(spare, report.Warning, "in a failover the requests go to "+spare.Where()+", where they are")
				}
			}
		}
	}
	a.note("The default policy decides these calls, and the token may not read it, which takes agent:read; give it with --default-policy", open)
}

func (a *analysis) addDenied(call running.Call, arrival traffic.Arrival, severity report.Severity, what string) {
	declares, drop := "declares the upstream", "the upstream"
	if call.Gateway {
		declares, drop = "has a listener for", "the service from the listener"
	}
	end, rule := arrival.End(), arrival.Rules[0]
	finding := report.Finding{
		Severity: severity,
		Code:     report.UpstreamDenied,
		Message:  fmt.Sprintf("%s %s %s, but %s denied by %s", call.Source, declares, call.Destination, what, running.Denier(arrival)),
		Fix:      fmt.Sprintf("allow the source %s in the intentions of %s, as `lictor import --from-upstreams` does, or drop %s", call.Source, end, drop),
	}
	waiting := a.Index.Waiting(call.Source.Name, end.Name, a.Cluster)
	switch {
	case arrival.Unenforced:
		finding.Fix = enforcementFix
	case len(waiting) > 0:
		finding.Fix = waiting[0]
	case !rule.MeshWide():
		finding.Fix = fmt.Sprintf("allow the source %s in the intentions of %s, or drop %s", call.Source, end, drop)
	}
	at := place{entry: a.Entries.Get(end.Key(kinds.ServiceIntentions))}
	if rule.Entry != nil {
		at = place{entry: rule.Entry, part: entry.SourceID(rule.Source)}
	}
	a.add(at, finding, call.Source, end)
}

const enforcementFix = "give the source an action in place of permissions, or put the service behind Envoy with an HTTP protocol"

// checkEnforcement finds the permissions that some instance is known not to apply.
func (a *analysis) checkEnforcement(e *entry.Entry) {
	body, isIntentions := e.Body.(*v1beta1.ServiceIntentionsEntry)
	if !isIntentions {
		return
	}
	sources := slices.DeleteFunc(slices.Clone(body.Sources), func(s v1beta1.IntentionSource) bool { return len(s.Permissions) == 0 })
	if len(sources) == 0 {
		return
	}
	service := traffic.ServiceOf(e)
	limited, instances := a.Mesh.Limits(service)
	if len(limited) == 0 {
		return
	}
	for _, source := range sources {
		a.add(place{e, entry.SourceID(&source), "permissions"}, report.Finding{
			Severity: report.Error,
			Code:     report.PermissionsNotEnforced,
			Message: fmt.Sprintf("%s %s, on %d of its %d instances. That reads no HTTP, and so denies every connection from the source %s",
				service, limited[0], len(limited), instances, entry.SourceID(&source)),
			Fix: enforcementFix,
		}, service)
	}
}
