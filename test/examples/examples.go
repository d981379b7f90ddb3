// Package examples holds config entries that between them set every field of every kind, and varies them.
package examples

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

var (
	//go:embed portable.yaml
	portable []byte
	//go:embed newer.yaml
	newer []byte
	//go:embed mistakes.yaml
	mistakes []byte
	//go:embed respelled.yaml
	respelled []byte
)

// Tree is parsed JSON.
type Tree = any

// Example is one config entry, with its body as plain JSON so that tests can bend it.
type Example struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Entry Tree   `json:"entry"`
	// Lacks is the field or kind that the tested Consul does not have, if there is one.
	Lacks string `json:"lacks,omitempty"`
	// NewerThanClient is set where the version of consul/api in use lacks a field.
	NewerThanClient bool `json:"newerThanClient"`
	// At is the field that is wrong in a mistake, and Stored is set if Consul would store it all the same.
	At     string `json:"at,omitempty"`
	Stored bool   `json:"stored,omitempty"`
	// Means is the usual way to write a respelled entry. There, At is the outdated field, if there is one.
	Means Tree `json:"means,omitempty"`
}

// Portable returns a consistent set, dependencies first, that Consul 1.14's community edition takes.
func Portable() []Example { return parse(portable) }

// Newer returns entries that need a newer server or Consul Enterprise.
func Newer() []Example { return parse(newer) }

// Mistakes returns entries with one thing wrong each.
func Mistakes() []Example { return parse(mistakes) }

// Respelled returns entries in a form that only some release of consul-k8s asks for, or leaves in its objects.
func Respelled() []Example { return parse(respelled) }

// Usual returns a respelled example as it is usually written.
func (e Example) Usual() Example { return Example{Kind: e.Kind, Name: e.Name, Entry: e.Means} }

func parse(data []byte) []Example {
	var examples []Example
	if err := yaml.UnmarshalStrict(data, &examples); err != nil {
		panic(err)
	}
	return examples
}

// Of returns an example with the body written in YAML.
func Of(kind *kinds.Kind, name, body string) Example {
	e := Example{Kind: kind.Name, Name: name}
	if err := yaml.UnmarshalStrict([]byte(body), &e.Entry); err != nil {
		panic(err)
	}
	return e
}

func (e Example) String() string { return e.Kind + " " + e.Name + " " + string(e.JSON()) }

// JSON returns the body.
func (e Example) JSON() []byte {
	data, err := json.Marshal(e.Entry)
	if err != nil {
		panic(err)
	}
	return data
}

// Object returns the example as a v1beta1 object. It panics if the body does not fit the kind's types.
func (e Example) Object() v1beta1.ConfigEntry {
	kind := kinds.ByName(e.Kind)
	object, body := kind.New(), kind.NewBody()
	if err := yaml.UnmarshalStrict(e.JSON(), body); err != nil {
		panic(fmt.Errorf("%s: %w", e, err))
	}
	object.SetName(e.Name)
	object.SetBody(body)
	return object
}

// Declared returns the example's canonical form.
func (e Example) Declared() *entry.Entry { return entry.Declared(e.Object(), entry.Scope{}) }

// Node is one value somewhere in an example's body.
type Node struct {
	// Path is as in routes[0].match.
	Path  string
	Value Tree
	steps []Tree
}

// Nodes returns every value in the body, containers before their content.
func (e Example) Nodes() []Node {
	var nodes []Node
	var walk func(Node)
	walk = func(n Node) {
		if len(n.steps) > 0 {
			nodes = append(nodes, n)
		}
		switch value := n.Value.(type) {
		case map[string]Tree:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				walk(Node{strings.TrimPrefix(n.Path+"."+key, "."), value[key], append(slices.Clone(n.steps), key)})
			}
		case []Tree:
			for i, element := range value {
				walk(Node{fmt.Sprintf("%s[%d]", n.Path, i), element, append(slices.Clone(n.steps), i)})
			}
		}
	}
	walk(Node{Value: e.Entry})
	return nodes
}

// With returns a copy of the example with another value at a node. Nil removes the node.
func (e Example) With(n Node, value Tree) Example {
	e.Entry = replace(e.Entry, n.steps, value)
	return e
}

func replace(tree Tree, steps []Tree, value Tree) Tree {
	if len(steps) == 0 {
		return value
	}
	if key, ok := steps[0].(string); ok {
		object := maps.Clone(tree.(map[string]Tree))
		if object[key] = replace(object[key], steps[1:], value); object[key] == nil {
			delete(object, key)
		}
		return object
	}
	list, i := slices.Clone(tree.([]Tree)), steps[0].(int)
	if list[i] = replace(list[i], steps[1:], value); list[i] == nil {
		return slices.Delete(list, i, i+1)
	}
	return list
}

// Alternatives returns other values of the same type for a node that is a string, number or boolean. Not all
// are valid there.
func (n Node) Alternatives() []Tree {
	switch value := n.Value.(type) {
	case bool:
		return []Tree{!value}
	case float64:
		return []Tree{value + 1, value - 1}
	case string:
		var values []Tree
		for _, word := range append([]string{value + "x", value + "1s"}, vocabulary...) {
			if !strings.EqualFold(word, value) {
				values = append(values, word)
			}
		}
		return values
	}
	return nil
}

var vocabulary = strings.Fields(`http http2 grpc tcp direct transparent local remote allow deny PUT reset v1 v2
	maglev ring_hash header cookie TLSv1_1 TLSv1_3 TLS_RSA_WITH_AES_128_CBC_SHA`)
