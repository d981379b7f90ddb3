package release

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/helm"
)

// namesFile is where a release's folder keeps its Surface, and a program's folder its own part of that.
const namesFile = "names.txt"

// Surface is what users write against, beside the bundle: a line for each command, flag, Helm value, metric and
// metric's label.
type Surface []string

// ReadSurface takes it from the checkout at root.
func ReadSurface(root string) (Surface, error) {
	var s Surface
	for _, read := range []func(string) ([]string, error){programNames, valueNames} {
		found, err := read(root)
		if err != nil {
			return nil, err
		}
		s = append(s, found...)
	}
	slices.Sort(s)
	return s, nil
}

func parseSurface(files packaging.Files) (Surface, error) {
	if len(files[namesFile]) == 0 {
		return nil, fmt.Errorf("the file %s must be there", namesFile)
	}
	return strings.Split(strings.TrimSpace(string(files[namesFile])), "\n"), nil
}

// Files renders it for a release's folder.
func (s Surface) Files() packaging.Files {
	return packaging.Files{namesFile: []byte(strings.Join(s, "\n") + "\n")}
}

// breaks returns a Break for each name that next has dropped.
func (s Surface) breaks(next Surface) []Break {
	var found []Break
	for _, name := range s {
		if !slices.Contains(next, name) {
			found = append(found, Break{Name: name + " is gone"})
		}
	}
	return found
}

// programNames reads the commands, flags and metrics that 'make names' has listed for each program that users run.
func programNames(root string) ([]string, error) {
	files, err := fs.Glob(os.DirFS(root), "cmd/*/"+namesFile)
	if err != nil {
		return nil, err
	}
	var found []string
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(root, file))
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			found = append(found, strings.TrimSpace(line))
		}
	}
	return found, nil
}

// valueNames goes by the chart's schema, which refuses any key that it lacks.
func valueNames(root string) ([]string, error) {
	text, err := os.ReadFile(filepath.Join(root, helm.Dir, "values.schema.json"))
	if err != nil {
		return nil, err
	}
	var schema apiextensionsv1.JSONSchemaProps
	if err := json.Unmarshal(text, &schema); err != nil {
		return nil, fmt.Errorf("the chart's schema: %w", err)
	}
	var found []string
	var walk func(prefix string, s apiextensionsv1.JSONSchemaProps)
	walk = func(prefix string, s apiextensionsv1.JSONSchemaProps) {
		for key, property := range s.Properties {
			found = append(found, "Helm value "+prefix+key)
			walk(prefix+key+".", property)
		}
	}
	walk("", schema)
	for name, definition := range schema.Definitions {
		walk("<"+name+">.", definition)
	}
	return found, nil
}
