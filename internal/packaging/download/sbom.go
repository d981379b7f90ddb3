package download

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	cdx "github.com/CycloneDX/cyclonedx-go"

	"lictor.dev/lictor/internal/kube/names"
)

func sbomFile(version string) string { return names.Product + "_" + version + ".cdx.json" }

// sbom lists the programs, and the modules that the Go linker recorded in each, in the CycloneDX format.
// It has no date and no serial number, which would change its checksum on every run.
func sbom(version string, programs []string) ([]byte, error) {
	components := map[string]cdx.Component{}
	var graph []cdx.Dependency
	var refs []string
	for _, path := range programs {
		program, modules, err := describeProgram(path)
		if err != nil {
			return nil, err
		}
		components[program.BOMRef] = program
		var uses []string
		for _, module := range modules {
			components[module.BOMRef] = module
			uses = append(uses, module.BOMRef)
		}
		// Two modules may be replaced by the same one.
		slices.Sort(uses)
		graph = append(graph, cdx.Dependency{Ref: program.BOMRef, Dependencies: new(slices.Compact(uses))})
		refs = append(refs, program.BOMRef)
	}
	graph = append(graph, cdx.Dependency{Ref: names.Product, Dependencies: &refs})
	var sorted []cdx.Component
	for _, ref := range slices.Sorted(maps.Keys(components)) {
		sorted = append(sorted, components[ref])
	}

	bom := cdx.NewBOM()
	bom.Metadata = &cdx.Metadata{Component: &cdx.Component{
		BOMRef: names.Product, Type: cdx.ComponentTypeApplication, Name: names.Product, Version: version,
	}}
	bom.Components = &sorted
	bom.Dependencies = &graph
	var file bytes.Buffer
	err := cdx.NewBOMEncoder(&file, cdx.BOMFileFormatJSON).SetPretty(true).EncodeVersion(bom, cdx.SpecVersion1_6)
	return file.Bytes(), err
}

func describeProgram(path string) (program cdx.Component, modules []cdx.Component, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return program, nil, err
	}
	info, err := buildinfo.Read(bytes.NewReader(data))
	if err != nil {
		return program, nil, fmt.Errorf("%s: %w", path, err)
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	program = cdx.Component{
		BOMRef: settings["GOOS"] + "/" + settings["GOARCH"] + "/" + filepath.Base(path),
		Type:   cdx.ComponentTypeApplication,
		Name:   filepath.Base(path),
		Hashes: &[]cdx.Hash{{Algorithm: cdx.HashAlgoSHA256, Value: checksum(data)}},
	}

	// Vulnerability databases know Go's own library as stdlib.
	standard := &debug.Module{Path: "stdlib", Version: strings.TrimPrefix(info.GoVersion, "go")}
	for _, module := range append(info.Deps, &info.Main, standard) {
		if module.Replace != nil {
			module = module.Replace
		}
		// Lictor's own module has no version. The main module of opm has one.
		if module.Version == "" || module.Version == "(devel)" {
			continue
		}
		purl := "pkg:golang/" + module.Path + "@" + strings.ReplaceAll(module.Version, "+", "%2B")
		modules = append(modules, cdx.Component{
			BOMRef: purl, Type: cdx.ComponentTypeLibrary, Name: module.Path, Version: module.Version, PackageURL: purl,
		})
	}
	return program, modules, nil
}
