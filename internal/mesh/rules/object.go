package rules

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Paths say where the user wrote the parts of an entry.
type Paths struct{ Entry, Options *field.Path }

// AnnotationPath is where a v1alpha1 object has the fields that only v1beta1 can say.
var AnnotationPath = field.NewPath("metadata", "annotations").Key(v1beta1.FieldsAnnotation)

// PathsIn returns the paths of an API version, such as "v1beta1".
func PathsIn(version string) Paths {
	spec := field.NewPath("spec")
	if version == v1alpha1.GroupVersion.Version {
		return Paths{Entry: spec, Options: AnnotationPath}
	}
	return Paths{Entry: spec.Child("entry"), Options: spec}
}

// Name returns the field that gives an object its name in Consul.
func (p Paths) Name(object v1beta1.ConfigEntry) *field.Path {
	switch {
	case kinds.Of(object) == kinds.ServiceIntentions:
		return p.Entry.Child("destination", "name")
	case kinds.Of(object) == kinds.Registration:
		return p.Entry.Child("service", "name")
	case object.GetOptions().Name != "":
		return p.Options.Child("name")
	case entry.GatewayName(object) != "":
		return p.Entry.Child("deployment", "gatewayName")
	}
	return field.NewPath("metadata", "name")
}

// Namespace returns the field in which intentions or a registration name their Consul namespace.
func (p Paths) Namespace(kind *kinds.Kind) *field.Path {
	if kind == kinds.Registration {
		return p.Entry.Child("service", "namespace")
	}
	return p.Entry.Child("destination", "namespace")
}

// Entry validates a config entry object, in its v1beta1 form.
func Entry(object v1beta1.ConfigEntry, paths Paths) Findings { return checkEntry(object, paths, nil) }

// checkEntry is Entry within the budget of an Application, or with nil within its own.
func checkEntry(object v1beta1.ConfigEntry, paths Paths, spent *budget) Findings {
	c := &checker{shared: entry.SharesWith(object) != nil, spent: spent}
	if !c.entryFits(paths, object) {
		return c.Findings
	}
	c.name = entry.NameOf(object)
	if _, stray := object.GetAnnotations()[v1beta1.FieldsAnnotation]; stray {
		c.add(field.Forbidden(AnnotationPath, "belongs to v1alpha1 only: set these fields in spec and remove it"))
	}
	c.options(paths.Options, object.GetOptions())
	c.add(UnknownIn(object, paths)...)
	body := object.GetBody()
	if body == nil {
		// The schema does not require it. If it did, the API server would refuse every update of an object that is stored
		// without it and with an unknown field, even the one that removes the finalizer.
		c.add(field.Required(paths.Entry, "Lictor neither writes nor deletes anything for an object without it"))
		return c.Findings
	}
	c.consulName(paths.Name(object), kinds.Of(object))
	if name := object.GetOptions().Name; kinds.Of(object) == kinds.ServiceIntentions && name != "" && name != c.name {
		c.add(field.Invalid(paths.Options.Child("name"), name, "intentions are named by their destination: leave it out"))
	}
	if name := object.GetOptions().Name; kinds.Of(object) == kinds.Registration && name != "" {
		c.add(field.Invalid(paths.Options.Child("name"), name, "a registration is named by its service and node: leave it out"))
	}
	c.gatewayName(paths, object)
	c.aclRole(paths.Options.Child("aclRole"), object)
	c.sharing(paths, object)
	bodyRules[body.KindName()](c, paths.Entry, body)
	return c.Findings
}

func (c *checker) consulName(at *field.Path, kind *kinds.Kind) {
	switch {
	case kind == kinds.Registration:
		// Its parts are checked one by one.
	case c.name == "":
		c.add(field.Required(at, ""))
	case kind.API == kinds.ACLAPI:
		c.aclName(at, kind, c.name)
	case kind.API == kinds.PeeringAPI:
		c.format(at, c.name, validation.IsDNS1123Label)
	case kind.FixedName != "" && c.name != kind.FixedName:
		c.add(field.Invalid(at, c.name, fmt.Sprintf("a %s must be named %q", kind.Name, kind.FixedName)))
	case kind == kinds.ServiceDefaults && c.name == entry.Wildcard:
		c.add(field.Invalid(at, c.name, "must name one service: ProxyDefaults covers them all"))
	case !entry.Addressable(c.name):
		c.add(field.Invalid(at, c.name, `Consul could not read or delete an entry whose name has a control `+
			`character, starts with "/", or has an empty, "." or ".." part between slashes`))
	}
}

// options repeats the schema's enums, because fields that arrive in the annotation never meet the schema.
func (c *checker) options(at *field.Path, options *v1beta1.EntryOptions) {
	c.oneOf(at.Child("adopt"), string(options.Adopt),
		string(v1beta1.AdoptNever), string(v1beta1.AdoptIfEqual), string(v1beta1.AdoptOverwrite))
	c.oneOf(at.Child("deletionPolicy"), string(options.DeletionPolicy),
		string(v1beta1.DeletionDelete), string(v1beta1.DeletionOrphan))
	if target := options.Target; target != nil {
		at := at.Child("target")
		c.atMostOne(at, choice{"cluster", target.Cluster != ""}, choice{"fleet", target.Fleet != ""})
		c.objectName(at.Child("cluster"), target.Cluster)
		c.fleetName(at.Child("fleet"), target.Fleet)
		c.forbid(at.Child("clusterSelector"), target.ClusterSelector != nil && target.Fleet == "", "needs fleet")
		c.selector(at.Child("clusterSelector"), target.ClusterSelector)
	}
}

func (c *checker) selector(at *field.Path, selector *metav1.LabelSelector) {
	c.add(metavalidation.ValidateLabelSelector(selector, metavalidation.LabelSelectorValidationOptions{}, at)...)
}

// format checks a value, unless it is empty, with one of Kubernetes' name checks.
func (c *checker) format(at *field.Path, value string, check func(string) []string) {
	if value == "" {
		return
	}
	if problems := check(value); len(problems) > 0 {
		c.add(field.Invalid(at, value, strings.Join(problems, "; ")))
	}
}

func (c *checker) objectName(at *field.Path, name string) {
	c.format(at, name, validation.IsDNS1123Subdomain)
}

// fleetName checks a name that is both an object's and a label's value.
func (c *checker) fleetName(at *field.Path, name string) {
	c.format(at, name, func(name string) []string {
		if len(name) > validation.DNS1123LabelMaxLength {
			return []string{validation.MaxLenError(validation.DNS1123LabelMaxLength)}
		}
		return validation.IsDNS1123Subdomain(name)
	})
}
