package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// sharedFields are the fields beside spec.entry that the index describes, so that the pages of the kinds need not.
var sharedFields = []string{"name", "target", "adopt", "deletionPolicy", "suspend", "shareWith", "contributeTo"}

// page describes one kind.
type page struct {
	kinds.Resource
	// Entry is nil unless the kind declares an entry.
	Entry      *kinds.Kind
	File       string
	Purpose    string
	ShortNames []string
	Example    string
	Tables     []*table
	// Shared lists those of sharedFields that the kind has.
	Shared []string
	// sharedTables describes them, and the status.
	sharedTables []*table
}

func newPage(resource kinds.Resource) (*page, error) {
	name := strings.ToLower(resource.Name)
	example, err := sources.ReadFile("examples/" + name + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("each kind needs an example in internal/gen/docgen: %w", err)
	}
	crd, err := readCRD(resource)
	if err != nil {
		return nil, err
	}
	stored := crd.Spec.Versions[len(crd.Spec.Versions)-1].Schema.OpenAPIV3Schema
	p := &page{
		Resource:   resource,
		Entry:      kinds.ByName(resource.Name),
		File:       name + ".md",
		Purpose:    markdown(stored.Description),
		ShortNames: crd.Spec.Names.ShortNames,
		Example:    string(example),
	}
	spec := stored.Properties["spec"]
	status := stored.Properties["status"]
	if p.Entry == nil {
		p.Tables = tablesOf(spec, status)
		return p, nil
	}
	shared := schema{Properties: maps.Clone(spec.Properties)}
	maps.DeleteFunc(shared.Properties, func(field string, _ schema) bool { return !slices.Contains(sharedFields, field) })
	maps.DeleteFunc(spec.Properties, func(field string, _ schema) bool { return slices.Contains(sharedFields, field) })
	p.Tables = tablesOf(spec, schema{})
	p.Shared = slices.Sorted(maps.Keys(shared.Properties))
	p.sharedTables = tablesOf(shared, status)
	return p, nil
}

func readCRD(resource kinds.Resource) (*apiextensionsv1.CustomResourceDefinition, error) {
	data, err := os.ReadFile(filepath.Join("config", "crd", v1beta1.GroupVersion.Group+"_"+resource.Plural+".yaml"))
	if err != nil {
		return nil, err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{}
	return crd, yaml.Unmarshal(data, crd)
}

// index lists the kinds by group, and describes what the kinds of entry share.
type index struct {
	Own, Config, Catalog, ACL []*page
	Tables                    []*table
}

func (i *index) add(p *page) {
	switch {
	case p.Entry == nil:
		i.Own = append(i.Own, p)
	case p.Entry.API == kinds.ConfigAPI:
		i.Config = append(i.Config, p)
	case p.Entry.API == kinds.ACLAPI:
		i.ACL = append(i.ACL, p)
	default:
		i.Catalog = append(i.Catalog, p)
	}
	// Intentions have every one of the shared fields.
	if p.Entry == kinds.ServiceIntentions {
		i.Tables = p.sharedTables
	}
}
