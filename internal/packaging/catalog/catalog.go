// Package catalog builds Lictor's file-based catalog, and the objects that subscribe to it.
package catalog

import (
	"bytes"
	"errors"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
)

// Entry is one version in the catalog.
type Entry struct {
	CSV *olm.ClusterServiceVersion
	// Image is the bundle's image.
	Image string
}

// document is a catalog's olm.package, olm.channel or olm.bundle.
type document struct {
	Schema         string             `json:"schema"`
	Name           string             `json:"name"`
	Package        string             `json:"package,omitempty"`
	DefaultChannel string             `json:"defaultChannel,omitempty"`
	Description    string             `json:"description,omitempty"`
	Icon           *olm.Icon          `json:"icon,omitempty"`
	Entries        []edge             `json:"entries,omitempty"`
	Image          string             `json:"image,omitempty"`
	Properties     []property         `json:"properties,omitempty"`
	RelatedImages  []olm.RelatedImage `json:"relatedImages,omitempty"`
}

// edge has no skips: every upgrade passes through each release, so that none misses a storage migration.
type edge struct {
	Name     string `json:"name"`
	Replaces string `json:"replaces,omitempty"`
}

// Files renders a catalog of the entries, which are given oldest first.
func Files(entries []Entry) (packaging.Files, error) {
	if len(entries) == 0 {
		return nil, errors.New("a catalog needs at least one bundle")
	}
	newest := entries[len(entries)-1].CSV
	channel := document{Schema: "olm.channel", Name: bundle.Channel, Package: names.Product}
	var bundles []document
	for _, entry := range entries {
		channel.Entries = append(channel.Entries, edge{Name: entry.CSV.Name, Replaces: entry.CSV.Spec.Replaces})
		bundles = append(bundles, document{
			Schema: "olm.bundle", Name: entry.CSV.Name, Package: names.Product, Image: entry.Image,
			Properties:    properties(entry.CSV),
			RelatedImages: append([]olm.RelatedImage{{Image: entry.Image}}, entry.CSV.Spec.RelatedImages...),
		})
	}

	var file bytes.Buffer
	for _, doc := range append([]document{packageOf(newest), channel}, bundles...) {
		data, err := yaml.Marshal(doc)
		if err != nil {
			return nil, err
		}
		file.WriteString("---\n")
		file.Write(data)
	}
	return packaging.Files{names.Product + "/catalog.yaml": file.Bytes()}, nil
}

func packageOf(csv *olm.ClusterServiceVersion) document {
	return document{
		Schema: "olm.package", Name: names.Product, DefaultChannel: bundle.Channel,
		Description: csv.Annotations["description"], Icon: &csv.Spec.Icon[0],
	}
}

// TemplateSchema is that of Template.
const TemplateSchema = "olm.template.basic"

// Template renders a catalog template that has the package, and as yet no bundle.
func Template(csv *olm.ClusterServiceVersion) ([]byte, error) {
	return yaml.Marshal(struct {
		Schema  string     `json:"schema"`
		Entries []document `json:"entries"`
	}{TemplateSchema, []document{packageOf(csv)}})
}

type property struct {
	Type  string        `json:"type"`
	Value propertyValue `json:"value"`
}

// propertyValue is the union of the values of olm.package, olm.gvk and olm.csv.metadata.
type propertyValue struct {
	PackageName string `json:"packageName,omitempty"`
	Group       string `json:"group,omitempty"`
	Kind        string `json:"kind,omitempty"`
	Version     string `json:"version,omitempty"`

	Annotations     map[string]string              `json:"annotations,omitempty"`
	Labels          map[string]string              `json:"labels,omitempty"`
	CRDDescriptions *olm.CustomResourceDefinitions `json:"crdDescriptions,omitempty"`
	Description     string                         `json:"description,omitempty"`
	DisplayName     string                         `json:"displayName,omitempty"`
	InstallModes    []olm.InstallMode              `json:"installModes,omitempty"`
	Keywords        []string                       `json:"keywords,omitempty"`
	Links           []olm.AppLink                  `json:"links,omitempty"`
	Maintainers     []olm.Maintainer               `json:"maintainers,omitempty"`
	Maturity        string                         `json:"maturity,omitempty"`
	MinKubeVersion  string                         `json:"minKubeVersion,omitempty"`
	Provider        *olm.AppLink                   `json:"provider,omitempty"`
}

func properties(csv *olm.ClusterServiceVersion) []property {
	spec := &csv.Spec
	all := []property{{"olm.package", propertyValue{PackageName: names.Product, Version: spec.Version.String()}}}
	// A listing needs the kinds, but not their descriptors, which are most of a CSV.
	listed := &olm.CustomResourceDefinitions{}
	for _, owned := range spec.CustomResourceDefinitions.Owned {
		all = append(all, property{"olm.gvk", propertyValue{Group: v1beta1.GroupVersion.Group, Kind: owned.Kind, Version: owned.Version}})
		owned.SpecDescriptors, owned.StatusDescriptors = nil, nil
		listed.Owned = append(listed.Owned, owned)
	}
	return append(all, property{"olm.csv.metadata", propertyValue{
		Annotations: csv.Annotations, Labels: csv.Labels, CRDDescriptions: listed,
		Description: spec.Description, DisplayName: spec.DisplayName, InstallModes: spec.InstallModes,
		Keywords: spec.Keywords, Links: spec.Links, Maintainers: spec.Maintainers,
		Maturity: spec.Maturity, MinKubeVersion: spec.MinKubeVersion, Provider: &spec.Provider,
	}})
}
