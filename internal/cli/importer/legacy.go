package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// A legacy intention is one source for one destination, as `consul intention create -file`, /v1/connect/intentions
// and Terraform's consul_intention have it. Those of a destination make one entry.

// The keys of a legacy intention, folded, and where they go in an entry and in its source. Others are the server's.
var (
	toEntry  = map[string]string{"destinationname": "Name", "destinationns": "Namespace", "destinationnamespace": "Namespace", "destinationpartition": "Partition"}
	toSource = map[string]string{
		"sourcename": "Name", "sourcens": "Namespace", "sourcenamespace": "Namespace", "sourcepartition": "Partition", "sourcepeer": "Peer",
		"sourcesamenessgroup": "SamenessGroup", "id": "LegacyID", "meta": "LegacyMeta",
	}
	notCarried = []string{"sourcetype", "createdat", "updatedat", "hash", "createindex", "modifyindex", "defaultaddr", "defaultport", "datacenter"}
)

// destination is the legacy intentions for one service.
type destination struct {
	parts []provenance
	// incomplete is set if one was left out. The others then are too, since an allow may rest on a deny.
	incomplete bool
	handovers  []*removedBlock
}

func isLegacyIntention(root *manifest.Node) bool {
	return root.Get("apiVersion") == nil && folded(root, "sourcename") != nil && folded(root, "destinationname") != nil
}

// addLegacyIntention files an intention under its destination.
func (i *Import) addLegacyIntention(root *manifest.Node, d dialect, place report.Finding, problems []manifest.Problem) *destination {
	whole, one := manifest.NewObject(root.Line), manifest.NewObject(root.Line)
	for _, f := range root.Fields {
		if key := entry.Fold(f.Key); toEntry[key] != "" {
			whole.Add(manifest.Field{Key: toEntry[key], Line: f.Line, Value: f.Value})
		} else if !slices.Contains(notCarried, key) {
			one.Add(manifest.Field{Key: cmp.Or(toSource[key], f.Key), Line: f.Line, Value: f.Value})
		}
	}
	written := whole.Node.With("Kind", manifest.NewString(kinds.ServiceIntentions.ConsulKind, root.Line)).With("Sources", one.Node)
	place.Object = cmp.Or(place.Object, fmt.Sprintf("intention %s => %s", one.Node.Get("Name").String(), written.Get("Name").String()))

	id := claim{
		key:       entry.NewKey(kinds.ServiceIntentions, written.Get("Namespace").String(), written.Get("Name").String()),
		partition: cmp.Or(written.Get("Partition").String(), "default"),
	}
	to := i.destinations[id]
	if to == nil {
		to = &destination{}
		i.destinations[id], i.inOrder = to, append(i.inOrder, to)
	}
	var part provenance
	if problems = slices.Concat(problems, written.Doubts()); len(problems) == 0 {
		part, problems = i.shape(written, kinds.ServiceIntentions, d, place)
	}
	if len(problems) > 0 {
		i.leaveOut(place, problems...)
		to.incomplete = true
	} else {
		to.parts = append(to.parts, part)
	}
	return to
}

// addDestination imports the entry that some legacy intentions make together.
func (i *Import) addDestination(to *destination) error {
	if to.incomplete {
		for _, h := range to.handovers {
			h.failed = true
		}
		for _, part := range to.parts {
			i.leaveOut(part.place, manifest.Problem{Message: "another intention for its destination cannot be imported"})
		}
		return nil
	}
	first, sources := to.parts[0], &manifest.Node{Type: manifest.List}
	for _, part := range to.parts {
		sources.Items = append(sources.Items, part.written.Get("Sources").List()...)
	}
	return i.addShaped(provenance{place: first.place, written: first.written.With("Sources", sources), at: func(path string) report.Finding {
		var n int
		if _, err := fmt.Sscanf(path, "sources[%d]", &n); err != nil || n >= len(to.parts) {
			return first.at(path)
		}
		_, within, _ := strings.Cut(path, "]")
		return to.parts[n].at("sources[0]" + within)
	}})
}

// adviseOfLegacy says what is lost with the first write of an entry that Consul's older API made.
func (i *Import) adviseOfLegacy(e *entry.Entry, from provenance) {
	if len(e.Legacy) == 0 {
		return
	}
	message := "holds legacy intentions: adoption ends their IDs, and `consul intention create` for this destination"
	var meta []string
	for _, value := range e.Legacy {
		if !strings.HasSuffix(value.Path, ".legacyID") {
			meta = append(meta, value.Path+" = "+value.Text)
		}
	}
	if len(meta) > 0 {
		message += "; Consul then drops " + strings.Join(meta, ", ")
	}
	i.advise(from.place, "%s", message)
}
