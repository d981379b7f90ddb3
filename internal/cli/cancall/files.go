package cancall

import (
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// Files is a cluster as manifests would leave it. Its default policy may be Unknown.
type Files struct {
	Cluster       *simulate.Cluster
	DefaultPolicy traffic.Verdict
}

func (f Files) meshOf(view graph.View) *traffic.Mesh { return traffic.New(view, f.DefaultPolicy) }

// List answers a question of which one side is traffic.Other, for each service.
func (f Files) List(q Question) *List {
	list := listAll(f.meshOf(f.Cluster.Entries), q, nil, nil)
	list.Cluster = f.Cluster.Name
	list.Notes = f.Cluster.Doubts()
	return list
}

// Ask answers a question about one call.
func (f Files) Ask(q Question) *Answer {
	cluster := f.Cluster
	answer, _, read := ask(cluster.Entries, f.meshOf, q, func(e *entry.Entry, part, field string) (string, string) {
		return cluster.Locate(e.Key, part, field)
	})
	answer.Cluster = cluster.Name
	doubted := false
	for _, key := range read {
		subject := q.Destination.Name
		if key.Kind == kinds.ServiceIntentions {
			subject = q.Source.Name
		}
		for _, note := range cluster.Notes(key) {
			if len(note.Parts) > 0 && !slices.ContainsFunc(note.Parts, func(part string) bool { return strings.EqualFold(part, subject) }) {
				continue
			}
			// Defaults are read for rare settings only. Where their protocol counts, another entry waits for it.
			if note.Doubt && !doubted && key.Kind != kinds.ServiceDefaults && key.Kind != kinds.ProxyDefaults {
				doubted = true
				answer.Verdict = traffic.Unknown
				answer.RestsOn = traffic.Doubt{Text: "what Consul holds as " + key.String()}
			}
			answer.note("%s.", note.Text)
		}
	}
	return answer
}
