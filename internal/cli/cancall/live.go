package cancall

import (
	"slices"

	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Live answers from what a Consul holds, which is what its proxies go by. Check the mesh's Err afterwards.
type Live struct {
	Mesh *running.Mesh
	// Cluster is the name of the ConsulCluster that leads there, if one is known to.
	Cluster string
	// Index has the objects in Kubernetes, and Sight says how far those were read. Sight is nil if they were not.
	Index *source.Index
	Sight *source.Sight
}

// List answers a question of which one side is traffic.Other, for each service. The mesh must have been read whole.
func (l Live) List(q Question) *List {
	entries := l.Mesh.Entries()
	// Consul's servers are in the catalog, but not in the mesh.
	services := slices.DeleteFunc(l.Mesh.Services(), func(service traffic.Service) bool { return service == traffic.Service{Name: "consul"} })
	list := listAll(l.Mesh.Traffic(entries), q, services, l.Mesh.Calls(entries))
	list.Cluster = l.Cluster
	return list
}

// Ask answers a question about one call.
func (l Live) Ask(q Question) *Answer {
	var said Answer
	answer, call, _ := ask(l.Mesh.Entries(), l.Mesh.Traffic, q, func(e *entry.Entry, part, _ string) (string, string) {
		return l.locate(&said, e, part), ""
	})
	answer.Cluster = l.Cluster
	answer.Notes = append(answer.Notes, said.Notes...)
	for _, way := range call.Ways {
		for _, arrival := range way.Arrivals {
			l.noteProxies(answer, arrival)
			l.noteWaiting(answer, q.Source, arrival.End())
		}
	}
	l.noteShortages(answer, call, "")
	entries := l.Mesh.Entries()
	if call.Direct && traffic.IsSteered(entries, q.Destination) {
		limited, _ := l.Mesh.Limits(q.Source.Service)
		answer.note("%s %s, which ignores the router, splitter and resolver of %s.", q.Source, limited[0], q.Destination)
		l.noteShortages(answer, traffic.New(entries, l.Mesh.Policy).Call(q.Source, q.Destination, q.Request), " of a caller behind Envoy")
	}
	return answer
}

// noteShortages says where a call ends with no instance. whose follows "the requests".
func (l Live) noteShortages(answer *Answer, call traffic.Answer, whose string) {
	entries, home := l.Mesh.Entries(), l.Mesh.Survey.Home()
	l.Mesh.Load(running.Needs(entries, call, home))
	for _, way := range call.Ways {
		for _, arrival := range way.Arrivals {
			shortage := l.Mesh.Shortage(entries, arrival, home)
			if shortage == nil {
				continue
			}
			outcome := "fail"
			if shortage.Spare != "" {
				outcome = "fail over to " + shortage.Spare
			}
			answer.note("%s %s. So %s%s %s.", arrival.Where(), shortage.Why, running.Requests(call, way, arrival), whose, outcome)
		}
	}
}

// locate names the object that has written an entry, or contributed the part with that ID.
func (l Live) locate(said *Answer, e *entry.Entry, part string) string {
	found, _ := l.Index.Find(e, part, "")
	marked := source.DescribeMark(e)
	if found == nil {
		if marked != "" && l.Sight != nil && l.Sight.Covers(e.Owner().Namespace) {
			said.note("%s is marked for %s, which this Kubernetes cluster lacks.", e, marked)
		}
		return marked
	}
	if why := found.NotReady(l.Cluster); why != "" {
		said.note("%s is not Ready, so it may say something else than Consul does. %s", found.Object, why)
	}
	return found.WithApplication()
}

// noteProxies says what is known of the proxies that would have to apply a source's permissions.
func (l Live) noteProxies(answer *Answer, arrival traffic.Arrival) {
	byPermissions := arrival.Passed != nil || !arrival.Beyond() && arrival.Rules[0].Permission >= 0
	if !byPermissions && !arrival.Unenforced {
		return
	}
	limited, instances := l.Mesh.Limits(arrival.End())
	switch {
	case arrival.Unenforced:
		answer.note("%s %s. That reads no HTTP, and so denies every source that has permissions.", arrival.End(), limited[0])
	case len(limited) > 0:
		answer.note("%s %s on %d of its %d instances. Those read no HTTP, and so deny every source that has permissions.",
			arrival.End(), limited[0], len(limited), instances)
		if answer.Verdict == traffic.Allowed {
			answer.Verdict = traffic.Unknown
			answer.RestsOn = traffic.Doubt{Text: "which instance of " + arrival.End().String() + " gets the request"}
		}
	default:
		answer.note("This takes the proxies of %s to be Envoy. Consul's built-in proxy denies every source that has permissions.", arrival.End())
	}
}

// noteWaiting names the contributions that would have a say on the call. An owner knows of those that the user may not read.
func (l Live) noteWaiting(answer *Answer, caller traffic.Caller, end traffic.Service) {
	waiting := l.Index.Waiting(caller.Name, end.Name, l.Cluster)
	if e := l.Mesh.Entries().Get(end.Key(kinds.ServiceIntentions)); len(waiting) == 0 && e != nil {
		waiting = l.Index.Asking(e, caller.Name)
	}
	for _, text := range waiting {
		answer.note("%s", text)
	}
}
