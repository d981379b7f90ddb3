package livediff

import (
	"fmt"
	"slices"

	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// MayBreak reports whether any change that would be made is to an entry that bears on calls.
func (c *Comparison) MayBreak() bool {
	return slices.ContainsFunc(c.Changes, func(change *simulate.Change) bool {
		return change.Held.Reason == "" && len(change.Fields) > 0 && slices.Contains(running.Kinds, change.Key.Kind)
	})
}

// After returns some entries as the changes would leave them. With held it also has the writes that would be held back,
// but for contributions, which are for their owner to accept.
func (c *Comparison) After(entries graph.View, held bool) graph.View {
	draft := graph.NewDraft(entries)
	for _, change := range c.Changes {
		if slices.Contains(running.Kinds, change.Key.Kind) && (change.Held.Reason == "" || held && change.WritesWhole()) {
			draft.Set(change.Key, change.Next)
		}
	}
	return draft
}

// state is the entries before or after the changes.
type state struct {
	entries graph.View
	traffic *traffic.Mesh
}

// Breaks returns the declared calls that fail after the changes, in whole or in part, and more often than before.
func (c *Comparison) Breaks(mesh *running.Mesh) (breaks []simulate.Break) {
	next := c.After(mesh.Entries(), false)
	before, after := state{mesh.Entries(), mesh.Traffic(mesh.Entries())}, state{next, mesh.Traffic(next)}
	calls := mesh.Calls(before.entries)
	var needs []census.Selection
	for _, call := range calls {
		for _, s := range []state{before, after} {
			needs = append(needs, running.Needs(s.entries, call.Answer(s.traffic), call.Datacenter)...)
		}
	}
	mesh.Load(needs)

	for _, call := range calls {
		for _, why := range newFaults(mesh, call, before, after) {
			breaks = append(breaks, simulate.Break{Source: call.Source.String(), Destination: call.Destination.String(), Why: why})
		}
	}
	// The callers of several datacenters give the same line.
	return slices.Compact(breaks)
}

// fault is something that fails a share of a call's requests.
type fault struct {
	// id is the same for the same requests and cause, whatever their share.
	id, text string
	share    float64
}

func newFaults(mesh *running.Mesh, call running.Call, before, after state) (texts []string) {
	was, is := call.Answer(before.traffic), call.Answer(after.traffic)
	if was.Verdict == traffic.Denied {
		return nil
	}
	if is.Unlisted {
		return []string{"the gateway would have no listener for it"}
	}
	shares := map[string]float64{}
	for _, old := range faultsOf(mesh, before.entries, call, was) {
		shares[old.id] = old.share
	}
	for _, f := range faultsOf(mesh, after.entries, call, is) {
		if f.share > shares[f.id] && !slices.Contains(texts, f.text) {
			texts = append(texts, f.text)
		}
	}
	for _, way := range is.Ways {
		for _, arrival := range way.Arrivals {
			if arrival.Verdict != traffic.Unknown || arrival.Beyond() {
				continue
			}
			text := "it is allowed now, and would rest on " + arrival.RestsOn.Text + " at " + arrival.End().String()
			lost := traffic.LostRequests(before.traffic, after.traffic, traffic.Caller{Service: call.Source}, arrival.End())
			if len(lost) > 0 {
				text = arrival.End().String() + " would no longer allow " + entry.Summarize(lost)
			}
			if (len(lost) > 0 || was.Verdict == traffic.Allowed) && !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

func faultsOf(mesh *running.Mesh, entries graph.View, call running.Call, answer traffic.Answer) (faults []fault) {
	for _, way := range answer.Ways {
		route := traffic.MatchWords(way.Match.HTTP)
		for _, arrival := range way.Arrivals {
			requests := running.Requests(answer, way, arrival)
			shortage := mesh.Shortage(entries, arrival, call.Datacenter)
			f := fault{share: arrival.Share}
			switch {
			case answer.Verdict == traffic.Denied:
				f.id, f.text = "denied", "it would be denied by "+running.Denier(arrival)
			case arrival.Verdict == traffic.Denied:
				f.id = route + " denied at " + arrival.Where()
				f.text = fmt.Sprintf("%s would go to %s, and be denied by %s", requests, arrival.Where(), running.Denier(arrival))
			case shortage != nil && shortage.Spare == "":
				f.id = route + " unserved at " + arrival.Where()
				f.text = fmt.Sprintf("%s would go to %s, which %s", requests, arrival.Where(), shortage.Why)
			default:
				continue
			}
			faults = append(faults, f)
		}
	}
	return faults
}
