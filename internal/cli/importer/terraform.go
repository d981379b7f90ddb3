package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/source"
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
		i.skip(document)
	}
}

func (i *Import) addState(document manifest.Document) error {
	resources := terraform.FromState(document)
	if len(resources) == 0 {
		i.skip(document)
	}
	return i.addResources(resources)
}

// addModules imports the resources of all of Terraform's files.
func (i *Import) addModules() error {
	resources := i.modules.Resources()
	for _, variable := range i.modules.Defaults() {
		i.advise(report.Finding{File: variable.File, Line: variable.Line, Object: variable.Name},
			"its default is used. If Terraform is given another value, import the state instead")
	}
	i.ModuleCalls = i.modules.Calls
	return i.addResources(resources)
}

func (i *Import) addResources(resources []terraform.Resource) error {
	related := relate(resources)
	for _, r := range related.resources {
		place := report.Finding{File: r.File, Line: r.Values.Line, Object: r.Address}
		if r.Alias != "" {
			i.advise(place, "has the provider consul.%s; if that is another Consul, give its object a spec.target", r.Alias)
		}
		var err error
		switch problems := slices.Concat(r.Problems, r.Values.Doubts()); {
		case r.Data:
		case !terraform.Read(r.Type):
			i.stays(place, "Lictor has no kind for it, so it stays with Terraform")
		case r.Type == terraform.KubernetesManifest || r.Type == terraform.KubectlManifest:
			err = i.addManifestResource(r, place)
		case r.Type == terraform.Intention:
			i.NeedsState = i.NeedsState || r.Unknown
			to := i.addLegacyIntention(r.Values, providerBlocks, place, problems)
			to.handovers = append(to.handovers, i.handoverOf(r.Block))
		case strings.HasPrefix(r.Type, terraform.ConfigEntry):
			i.NeedsState = i.NeedsState || r.Unknown
			err = i.forHandover(func() error { return i.addConfigResource(r, place, problems) }, i.handoverOf(r.Block))
		default:
			err = i.addTypedResource(r, related, place)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addManifestResource imports a consul-k8s object that Terraform applies. It gets no removed block: such an object has to
// be deleted, and only after its entry has been adopted.
func (i *Import) addManifestResource(r *terraform.Resource, place report.Finding) error {
	root := r.Values.Get("manifest")
	if root.Get("type") != nil && root.Get("value") != nil {
		// A state file keeps a value of any type beside that type.
		root = root.Get("value")
	}
	if body := r.Values.Get("yaml_body").String(); body != "" {
		documents, err := manifest.Parse(r.File+".yaml", strings.NewReader(body))
		if err != nil {
			return err
		}
		for document := range documents {
			root = document.Root
		}
	}
	group, _, _ := strings.Cut(root.Get("apiVersion").String(), "/")
	switch {
	case i.options.Checking:
		i.Skipped++
	case group == source.ConsulK8sGroup:
		i.advise(place, "is an object of consul-k8s. Have Terraform delete it only after Lictor has adopted its entry")
		return i.Add(manifest.Document{File: r.File, Root: root, Problems: root.Doubts()})
	case root == nil && strings.Contains(r.Source, source.ConsulK8sGroup+"/v1"):
		i.NeedsState = true
		i.leaveOut(place, slices.Concat(r.Problems, []manifest.Problem{{Message: "its object of consul-k8s cannot be read"}})[0])
	case root == nil && !strings.Contains(r.Source, "apiVersion"):
		i.NeedsState = true
		i.stays(place, "the files do not tell whether it is an object of consul-k8s")
	default:
		i.skip(manifest.Document{File: r.File})
	}
	return nil
}

func (i *Import) addConfigResource(r *terraform.Resource, place report.Finding, problems []manifest.Problem) error {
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
