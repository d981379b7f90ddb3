package schema

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// sinceRelease049 matches the tags of releases, without the candidates.
var sinceRelease049 = regexp.MustCompile(`^v(0\.49|[1-9]\d*\.\d+)\.\d+$`)

// Run this when consul-k8s has a new release.
func TestV1alpha1HasEveryFieldOfEveryConsulK8sRelease(t *testing.T) {
	clone := os.Getenv("CONSUL_K8S")
	if clone == "" {
		t.Skip("set CONSUL_K8S to a Git clone of consul-k8s, with its tags")
	}
	g := NewWithT(t)
	git := func(args ...string) []byte {
		output, err := exec.Command("git", append([]string{"-C", clone}, args...)...).Output()
		g.Expect(err).NotTo(HaveOccurred(), "git %v", args)
		return output
	}
	seen, compared := map[string]bool{}, map[string]bool{}
	for tag := range strings.FieldsSeq(string(git("tag"))) {
		if !sinceRelease049.MatchString(tag) {
			continue
		}
		for blob := range strings.FieldsSeq(string(git("ls-tree", "--object-only", tag, "control-plane/config/crd/bases/"))) {
			if seen[blob] {
				continue
			}
			seen[blob] = true
			var theirs foreignCRD
			g.Expect(yaml.Unmarshal(git("cat-file", "blob", blob), &theirs)).To(Succeed())
			kind := kinds.ByName(theirs.Spec.Names.Kind)
			if kind == nil || theirs.Spec.Group != "consul.hashicorp.com" {
				continue
			}
			compared[kind.Name] = true
			for _, gap := range theirs.gaps(g, kind) {
				t.Errorf("%s: %s", tag, gap)
			}
		}
	}
	g.Expect(compared).To(HaveLen(len(kinds.WithV1alpha1())))
}

type foreignCRD struct {
	Spec struct {
		Group string
		Names struct {
			Kind, Plural string
			ShortNames   []string
		}
		Versions []struct {
			Name   string
			Schema struct {
				OpenAPIV3Schema struct{ Properties map[string]*Schema }
			}
		}
	}
}

func (c *foreignCRD) gaps(g *WithT, kind *kinds.Kind) (found []string) {
	var own foreignCRD
	text, err := readCRD(kinds.Resource{Plural: kind.Plural})
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(yaml.Unmarshal(text, &own)).To(Succeed())
	for _, name := range append(c.Spec.Names.ShortNames, c.Spec.Names.Plural) {
		if name != own.Spec.Names.Plural && !slices.Contains(own.Spec.Names.ShortNames, name) {
			found = append(found, kind.Name+" lacks the name "+name)
		}
	}
	for _, version := range c.Spec.Versions {
		ours := own.Spec.Versions[0]
		g.Expect(version.Name).To(Equal(ours.Name))
		parts := []string{"spec", "status"}
		if kind.API == kinds.PeeringAPI {
			// Their status is their controller's notes, which a dump has to drop.
			parts = parts[:1]
		}
		for _, part := range parts {
			found = append(found, lacking(kind.Name+"."+part, version.Schema.OpenAPIV3Schema.Properties[part], ours.Schema.OpenAPIV3Schema.Properties[part])...)
		}
	}
	return found
}

// lacking lists what their schema takes and ours does not.
func lacking(path string, theirs, ours *Schema) (found []string) {
	switch {
	case theirs == nil:
		return nil
	case ours == nil:
		return []string{path + " is missing"}
	case strings.HasPrefix(path, kinds.JWTProvider.Name) && theirs.Type == "integer" && durations()[path[strings.LastIndex(path, ".")+1:]]:
		return nil // import converts these
	case theirs.Type != ours.Type:
		return []string{path + " is " + theirs.Type + " there, and " + ours.Type + " here"}
	case ours.KeepsUnknown && ours.Properties == nil:
		return nil
	}
	for _, name := range ours.Required {
		if !slices.Contains(theirs.Required, name) {
			found = append(found, path+"."+name+" is required only here")
		}
	}
	for name, property := range theirs.Properties {
		found = append(found, lacking(path+"."+name, property, ours.Properties[name])...)
	}
	return slices.Concat(found, lacking(path+"[]", theirs.Items, ours.Items), lacking(path+"[]", theirs.AdditionalProperties, ours.AdditionalProperties))
}
