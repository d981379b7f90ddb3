package release

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/helm"
)

// The files in which a release's folder keeps its Surface.
const (
	namesFile = "names.txt"
	goAPIFile = "go-api.gz"
)

// Surface is what users write against, beside the bundle.
type Surface struct {
	// Names has a line for each command, flag, Helm value, metric and metric's label.
	Names []string
	// GoAPI is the export data of the packages that another module can use, compressed.
	GoAPI []byte
}

// ReadSurface takes it from the checkout at root. It uses nothing but that checkout, and so works on any commit.
func ReadSurface(root string) (*Surface, error) {
	s := &Surface{}
	for _, read := range []func(string) ([]string, error){commandNames, valueNames, metricNames} {
		found, err := read(root)
		if err != nil {
			return nil, err
		}
		s.Names = append(s.Names, found...)
	}
	slices.Sort(s.Names)
	var err error
	s.GoAPI, err = exportGoAPI(root)
	return s, err
}

func parseSurface(files packaging.Files) (*Surface, error) {
	if len(files[namesFile]) == 0 || len(files[goAPIFile]) == 0 {
		return nil, fmt.Errorf("the files %s and %s must be there", namesFile, goAPIFile)
	}
	return &Surface{Names: strings.Split(strings.TrimSpace(string(files[namesFile])), "\n"), GoAPI: files[goAPIFile]}, nil
}

// Files renders it for a release's folder.
func (s *Surface) Files() packaging.Files {
	return packaging.Files{namesFile: []byte(strings.Join(s.Names, "\n") + "\n"), goAPIFile: s.GoAPI}
}

// KeptBy returns all that next has dropped or broken.
func (s *Surface) KeptBy(next *Surface) error {
	var problems []error
	for _, name := range s.Names {
		if !slices.Contains(next.Names, name) {
			problems = append(problems, fmt.Errorf("%s is gone", name))
		}
	}
	return errors.Join(append(problems, goAPIProblems(s.GoAPI, next.GoAPI))...)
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
