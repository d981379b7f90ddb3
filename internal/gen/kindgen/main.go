// Command kindgen writes the object and list types of both API versions around each config entry body.
// A body is a struct in apis/v1beta1 named <Kind>Entry and marked +lictor:plural=<plural>, which
// +lictor:shortName=<name> or, for a kind that has no v1alpha1, +lictor:storedOnly may follow.
// Run it from the repository's root.
package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

//go:embed kinds.tmpl
var templates string

const (
	pluralMarker     = "+lictor:plural="
	shortNameMarker  = "+lictor:shortName="
	storedOnlyMarker = "+lictor:storedOnly"
)

type kind struct {
	Name, Plural, ShortName string
	// Doc is the body's comment, which becomes the kind's text in kubectl explain.
	Doc string
	// OwnSpec is set where the kind declares <Kind>Spec itself, to add fields.
	OwnSpec    bool
	StoredOnly bool
}

type version struct {
	Condition string
	Kinds     []kind
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	kinds, err := findKinds("apis/v1beta1/*_types.go")
	if err != nil {
		return err
	}
	parsed, err := template.New("").Parse(templates)
	if err != nil {
		return err
	}
	for name, condition := range map[string]string{"v1beta1": "Ready", "v1alpha1": "Synced"} {
		var source bytes.Buffer
		if err := parsed.ExecuteTemplate(&source, name, version{condition, kinds}); err != nil {
			return err
		}
		formatted, err := format.Source(source.Bytes())
		if err != nil {
			return fmt.Errorf("formatting %s: %w", name, err)
		}
		if err := os.WriteFile(filepath.Join("apis", name, "zz_generated.kinds.go"), formatted, 0o644); err != nil { //nolint:gosec // Source code is public.
			return err
		}
	}
	return nil
}

func findKinds(pattern string) ([]kind, error) {
	structs, err := readStructs(pattern)
	if err != nil {
		return nil, err
	}
	var kinds []kind
	for _, body := range structs {
		text, markers, marked := strings.Cut(body.doc, "\n"+pluralMarker)
		if !marked {
			continue
		}
		markers, _, storedOnly := strings.Cut(markers, storedOnlyMarker)
		plural, shortName, _ := strings.Cut(markers, shortNameMarker)
		name := strings.TrimSuffix(body.name, "Entry")
		kinds = append(kinds, kind{
			Name:       name,
			Plural:     strings.TrimSpace(plural),
			ShortName:  strings.TrimSpace(shortName),
			Doc:        strings.ReplaceAll(name+strings.TrimPrefix(text, body.name), "\n", "\n// "),
			OwnSpec:    structs.find(name+"Spec") != nil,
			StoredOnly: storedOnly,
		})
	}
	return kinds, nil
}
