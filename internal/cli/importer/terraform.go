package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/terraform"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

func (i *Import) addConfiguration(document manifest.Document) {
	switch found, problem := i.modules.Add(document); {
	case problem != nil:
		document.Problems = []manifest.Problem{*problem}
		i.addUnparsed(document)
	case !found:
		i.Skipped++
	}
}

func (i *Import) addState(document manifest.Document) error {
	resources := terraform.FromState(document)
	if len(resources) == 0 {
		i.Skipped++
	}
	return i.addResources(resources)
}

func (i *Import) addResources(resources []terraform.Resource) error {
	for _, r := range resources {
		place := report.Finding{File: r.File, Line: r.Values.Line, Object: r.Address}
		if r.Alias != "" {
			i.advise(place, "has the provider consul.%s; if that is another Consul, give its object a spec.target", r.Alias)
		}
		i.NeedsState = i.NeedsState || r.Unknown
		problems := slices.Concat(r.Problems, r.Values.Doubts())
		h := i.handoverOf(r.Block)
		if r.Type == terraform.Intention {
			to := i.addLegacyIntention(r.Values, providerBlocks, place, problems)
			to.handovers = append(to.handovers, h)
		} else if err := i.forHandover(func() error { return i.addResource(r, place, problems) }, h); err != nil {
			return err
		}
	}
	return nil
}

func (i *Import) addResource(r terraform.Resource, place report.Finding, problems []manifest.Problem) error {
	if r.Type != terraform.ConfigEntry {
		kind := strings.ReplaceAll(strings.TrimPrefix(r.Type, terraform.ConfigEntry+"_"), "_", "-")
		root := fromBlocks(r.Values.Without("id", "kind")).With("Kind", manifest.NewString(kind, place.Line))
		i.adviseOfProvider(kind, r.Values, "", place)
		if len(problems) == 0 {
			problems = root.Doubts() // two subsets of one name
		}
		return i.addWritten(root, providerBlocks, place, problems)
	}
	root, clashes := fromConfigJSON(r.Values)
	d := providerJSON
	if r.Stored {
		d = dump
	}
	if len(problems) == 0 {
		problems = clashes
	}
	return i.addWritten(root, d, place, problems)
}

// fromConfigJSON joins the attributes of a consul_config_entry and its JSON.
func fromConfigJSON(values *manifest.Node) (root *manifest.Node, problems []manifest.Problem) {
	header := []string{"kind", "name", "namespace", "partition"}
	root = &manifest.Node{Type: manifest.Object, Line: values.Line}
	for _, f := range values.Fields {
		switch {
		case isZero(f.Value) || f.Key == "id" || f.Key == terraform.ConfigJSON:
		case !slices.Contains(header, f.Key):
			problems = append(problems, manifest.Problem{Line: f.Line, Field: f.Key, Message: "the resource has no such argument; an entry's fields go in config_json"})
		case f.Key == "kind" || !omits(values.Get("kind").String(), f.Key):
			root.Fields = append(root.Fields, f)
		}
	}
	config := cmp.Or(values.Get(terraform.ConfigJSON), &manifest.Node{})
	if config.Type != manifest.Object && !isZero(config) {
		problems = append(problems, manifest.Problem{Line: config.Line, Field: terraform.ConfigJSON, Message: "must hold an object, not " + config.Type.String()})
	}
	for _, f := range config.Fields {
		key := entry.Fold(f.Key)
		if !slices.Contains(header, key) {
			root.Fields = append(root.Fields, f)
		} else if own := values.Get(key).String(); !isZero(f.Value) && f.Value.Text != cmp.Or(own, defaultNamespace) {
			problems = append(problems, manifest.Problem{Line: f.Line, Field: f.Key, Message: fmt.Sprintf(
				"is %s here but %q in the resource's own %s, and the provider takes only one; set it there", f.Value.JSON(), own, key)})
		}
	}
	return root, problems
}

// omits reports whether a kind lacks a field which every resource has.
func omits(consulKind, key string) bool {
	kind := kinds.ByConsulKind(consulKind)
	return kind != nil && (key == "name" && kind.Nameless || key == "namespace" && kind.Global)
}

// keyedBy holds the provider's blocks that are the values of a map in Consul, with the attribute that is the key.
var keyedBy = map[string]string{"subsets": "name", "failover": "subset_name"}

// fromBlocks respells a typed resource, where the provider's schema is not Consul's in snake_case.
func fromBlocks(node *manifest.Node) *manifest.Node {
	respelled := *node
	respelled.Items, respelled.Fields = nil, nil
	for _, item := range node.Items {
		respelled.Items = append(respelled.Items, fromBlocks(item))
	}
	for _, f := range node.Fields {
		if f.Value.Type >= manifest.List && !slices.Contains([]string{"meta", "add", "set", "arguments"}, f.Key) { // those hold users' keys
			f.Value = fromBlocks(f.Value)
		}
		switch key := keyedBy[f.Key]; {
		case f.Key == "headers":
			f.Key = "header"
		case key != "" && !isZero(f.Value):
			f.Value = byKey(f.Value, key)
		}
		respelled.Fields = append(respelled.Fields, f)
	}
	return &respelled
}

func byKey(blocks *manifest.Node, key string) *manifest.Node {
	items := blocks.Items
	if items == nil {
		items = []*manifest.Node{blocks}
	}
	object := manifest.NewObject(blocks.Line)
	for _, item := range items {
		object.Add(manifest.Field{Key: cmp.Or(item.Get(key), &manifest.Node{}).Text, Line: item.Line, Value: item.Without(key)})
	}
	return object.Node
}

// providerSlips are the arguments that the provider's source, as of April 2026, sends as something else, by kind and path.
var providerSlips = []struct {
	path *regexp.Regexp
	sent string
}{
	{regexp.MustCompile(`^service-intentions/.*\.http\.path_regex$`), "send this as the path prefix"},
	{regexp.MustCompile(`^service-intentions/.*\.http\.path_prefix$`), "replace this by path_regex, even an empty one"},
	{regexp.MustCompile(`^service-intentions/.*\.http\.headers$`), "do not send this"},
	{regexp.MustCompile(`^service-defaults/.*\.envoy_listener_json$`), "do not send this"},
	{regexp.MustCompile(`^service-router/.*_headers\.set$`), "send this as add"},
}

// adviseOfProvider warns where Consul may not hold what a typed resource says, so that adoption would wait.
func (i *Import) adviseOfProvider(kind string, node *manifest.Node, path string, place report.Finding) {
	for _, item := range node.Items {
		i.adviseOfProvider(kind, item, path, place)
	}
	for _, f := range node.Fields {
		place.Line, place.Field = f.Line, child(path, f.Key)
		for _, slip := range providerSlips {
			if !isZero(f.Value) && slip.path.MatchString(kind+"/"+place.Field) {
				i.advise(place, "is imported as written, but some releases of the provider %s; `lictor diff` shows what Consul holds", slip.sent)
			}
		}
		i.adviseOfProvider(kind, f.Value, place.Field, place)
	}
}
