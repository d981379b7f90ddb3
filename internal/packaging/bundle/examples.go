package bundle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging"
)

// loadExamples returns the first sample of every kind and version, in the registry's order, newest version first.
// The top folder's samples fit together, so they come before those of subfolders.
func loadExamples(dir string) ([]json.RawMessage, error) {
	files, err := packaging.ReadFiles(dir)
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(files))
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	samples := map[schema.GroupVersionKind]json.RawMessage{}
	for _, name := range names {
		if path.Ext(name) != ".yaml" {
			continue
		}
		if err := addSamples(samples, files[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", path.Join(dir, name), err)
		}
	}

	var examples []json.RawMessage
	var missing []error
	for _, resource := range kinds.Resources() {
		for _, version := range slices.Backward(resource.Versions) {
			sample, found := samples[schema.GroupVersionKind{Group: v1beta1.GroupVersion.Group, Version: version, Kind: resource.Name}]
			if !found {
				missing = append(missing, fmt.Errorf("%s has no %s %s", dir, version, resource.Name))
			}
			examples = append(examples, sample)
		}
	}
	return examples, errors.Join(missing...)
}

func addSamples(samples map[schema.GroupVersionKind]json.RawMessage, manifests []byte) error {
	decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(manifests))
	for {
		var sample unstructured.Unstructured
		if err := decoder.Decode(&sample.Object); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if gvk := sample.GroupVersionKind(); samples[gvk] == nil {
			// A console creates the example in the namespace that the user has chosen.
			sample.SetNamespace("")
			data, err := json.Marshal(sample.Object)
			if err != nil {
				return err
			}
			samples[gvk] = data
		}
	}
}
