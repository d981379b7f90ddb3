// Package terraform finds the resources that write Consul's config entries, in Terraform's files, state and plans.
// It knows Terraform's language. What a resource means to Consul is for the importer.
package terraform

import (
	"strings"

	"lictor.dev/lictor/internal/cli/manifest"
)

// The types of resource that are read, beside those whose name begins with ConfigEntry.
const (
	ConfigEntry = "consul_config_entry"
	Intention   = "consul_intention"
)

// ConfigJSON is the attribute of a ConfigEntry that holds the entry.
const ConfigJSON = "config_json"

func wanted(resourceType string) bool {
	return resourceType == Intention || strings.HasPrefix(resourceType, ConfigEntry)
}

// Block is a resource block, which count and for_each give several instances.
type Block struct {
	// Within is the folder of its module, or the file of a state or plan. Address is relative to that.
	Within, Address string
}

// Resource is one instance.
type Resource struct {
	Block   Block
	Type    string
	Address string
	File    string
	// Values is an object of the attributes and blocks that are known, with ConfigJSON decoded.
	Values *manifest.Node
	// Problems say why some are not.
	Problems []manifest.Problem
	// Unknown is set if that is because only Terraform can work them out.
	Unknown bool
	// Alias is that of its provider, where files name one.
	Alias string
	// Stored is set if the values are what the provider has read back from Consul.
	Stored bool
}

// decodeJSON replaces the text in ConfigJSON by its value. A heredoc's lines are lines of the file.
func (r *Resource) decodeJSON(heredoc bool) {
	text := r.Values.Get(ConfigJSON)
	if text.String() == "" {
		return
	}
	inFile := func(line int) int {
		if heredoc {
			return text.Line + line
		}
		return text.Line
	}
	value, problem := manifest.ParseJSON([]byte(text.Text))
	if problem != nil {
		problem.Line, problem.Field = inFile(problem.Line), ConfigJSON
		r.Problems = append(r.Problems, *problem)
		return
	}
	renumber(value, inFile)
	r.Values = r.Values.With(ConfigJSON, value)
}

func renumber(node *manifest.Node, line func(int) int) {
	node.Line = line(node.Line)
	if node.Doubt != nil {
		node.Doubt.Line = line(node.Doubt.Line)
	}
	for _, item := range node.Items {
		renumber(item, line)
	}
	for n, f := range node.Fields {
		node.Fields[n].Line = line(f.Line)
		renumber(f.Value, line)
	}
}
