package bundle

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const (
	consoleWidget = "urn:alm:descriptor:com.tectonic.ui:"
	secretPicker  = "urn:alm:descriptor:io.kubernetes:Secret"
	// firstItem stands for every item of a list in a descriptor's path.
	firstItem = "[0]"
)

// A formField is one field of a kind's spec.
type formField struct {
	kind   string
	schema apiextensionsv1.JSONSchemaProps
	// path is the field's place in its own API version, and betaPath its place in v1beta1.
	path, betaPath string
}

// specDescriptors lays out the form for one version of a kind.
func specDescriptors(kind, version string, spec apiextensionsv1.JSONSchemaProps) []olm.SpecDescriptor {
	root := formField{kind: kind, schema: spec}
	if version == v1alpha1.GroupVersion.Version {
		root.betaPath = "entry"
	}
	return root.describeFields()
}

// describeFields describes the fields within f, the everyday ones first.
func (f formField) describeFields() []olm.SpecDescriptor {
	var found []olm.SpecDescriptor
	for _, field := range f.fields() {
		widgets := field.widgets()
		// OLM copies the CSV to every namespace, so what is under "advanced" gets a descriptor only for a widget.
		// Consoles draw the rest from the schema.
		inSight := f.path == "" || f.isEveryday()
		if inSight && !field.isEveryday() && !field.isHidden() {
			widgets = append(widgets, consoleWidget+"advanced")
		}
		if inSight || len(widgets) > 0 {
			found = append(found, olm.SpecDescriptor{
				Path:         field.path,
				DisplayName:  title(field.name()),
				Description:  oneLine(field.schema.Description),
				XDescriptors: widgets,
			})
		}
		if !field.isHidden() {
			found = append(found, field.describeFields()...)
		}
	}
	return found
}

func (f formField) fields() []formField {
	// A label selector is one thing to its user.
	if _, isSelector := f.schema.Properties["matchLabels"]; isSelector {
		return nil
	}
	properties, step := f.schema.Properties, "."
	if f.schema.Items != nil {
		properties, step = f.schema.Items.Schema.Properties, firstItem+"."
	}
	var fields []formField
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		fields = append(fields, formField{
			kind:     f.kind,
			schema:   properties[name],
			path:     strings.TrimPrefix(f.path+step+name, "."),
			betaPath: strings.TrimPrefix(f.betaPath+step+name, "."),
		})
	}
	slices.SortStableFunc(fields, func(a, b formField) int { return cmp.Compare(a.rank(), b.rank()) })
	return fields
}

func (f formField) name() string { return f.path[strings.LastIndex(f.path, ".")+1:] }

// key is how the lists of everyday and hidden fields name f.
func (f formField) key() string { return strings.ReplaceAll(f.betaPath, firstItem, "") }

// rank is the place of the first everyday field that is f, is within f or contains f. Other fields come after those.
func (f formField) rank() int {
	for i, listed := range everyday[f.kind] {
		if strings.HasPrefix(listed+".", f.key()+".") || strings.HasPrefix(f.key(), listed+".") {
			return i
		}
	}
	return len(everyday[f.kind])
}

func (f formField) isEveryday() bool { return f.rank() < len(everyday[f.kind]) }

func (f formField) isHidden() bool { return slices.Contains(hidden[f.kind], f.key()) }

func (f formField) widgets() []string {
	switch {
	case f.isHidden():
		return []string{consoleWidget + "hidden"}
	case f.namesSecret():
		return []string{secretPicker}
	}
	var widgets []string
	for _, choice := range f.choices() {
		widgets = append(widgets, consoleWidget+"select:"+choice)
	}
	return widgets
}

var secretName = regexp.MustCompile(`[sS]ecret(Ref)?\.name$`)

// namesSecret reports whether f names a Secret that must exist. One that Lictor creates cannot be picked from a list.
func (f formField) namesSecret() bool {
	kind := kinds.ByName(f.kind)
	reads := f.kind == kinds.ConsulCluster.Name || kind != nil && kind.ReadsSecret
	return reads && secretName.MatchString(f.path)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var (
	wordStart  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	acronymEnd = regexp.MustCompile(`([A-Z]{2,})([A-Z][a-z]{2})`)
	// acronym matches those that a JSON name begins with, and so spells in lower case.
	acronym = regexp.MustCompile(`^(acl|ca|dns|http|id|json|jwt|kv|sds|sni|tls|uri)\b|^.`)
)

// title turns a name such as tokenSecretRef or JWTProvider into words.
func title(name string) string {
	name = acronymEnd.ReplaceAllString(wordStart.ReplaceAllString(name, "$1 $2"), "$1 $2")
	return acronym.ReplaceAllStringFunc(name, strings.ToUpper)
}
