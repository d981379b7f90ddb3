package release

import (
	"encoding/json"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/internal/packaging/bundle"
)

type (
	edit   = func(*bundle.Bundle)
	schema = apiextensionsv1.JSONSchemaProps
)

const alpha, beta = 0, 1

func routers(b *bundle.Bundle) *apiextensionsv1.CustomResourceDefinitionSpec {
	for _, crd := range b.CRDs {
		if crd.Spec.Names.Kind == "ServiceRouter" {
			return &crd.Spec
		}
	}
	return nil
}

// field edits the schema of a ServiceRouter's field. The step * enters a list.
func field(version int, change func(*schema), path ...string) edit {
	var descend func(*schema, []string)
	descend = func(s *schema, path []string) {
		switch {
		case len(path) == 0:
			change(s)
		case path[0] == "*":
			descend(s.Items.Schema, path[1:])
		default:
			child := s.Properties[path[0]]
			descend(&child, path[1:])
			s.Properties[path[0]] = child
		}
	}
	return func(b *bundle.Bundle) { descend(routers(b).Versions[version].Schema.OpenAPIV3Schema, path) }
}

func longest(name int64) edit {
	return field(beta, func(s *schema) { s.MaxLength = &name }, "spec", "name")
}

func contract(change func(*bundle.Contract)) edit {
	return func(b *bundle.Bundle) {
		c, _ := b.Contract()
		change(&c)
		data, _ := json.Marshal(c)
		b.CSV.Annotations[bundle.ContractAnnotation] = string(data)
	}
}

func dropPath(path string) edit {
	return contract(func(c *bundle.Contract) {
		c.Paths = slices.DeleteFunc(c.Paths, func(p string) bool { return p == path })
	})
}

func dropVersion(version int) edit {
	return func(b *bundle.Bundle) { routers(b).Versions = slices.Delete(routers(b).Versions, version, version+1) }
}

func TestCompatible(t *testing.T) {
	current, err := bundle.New("../../..", bundle.DefaultOptions("1.0.0"))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	edited := func(change edit) *bundle.Bundle {
		b := &bundle.Bundle{CSV: current.CSV.DeepCopy()}
		for _, crd := range current.CRDs {
			b.CRDs = append(b.CRDs, crd.DeepCopy())
		}
		if change != nil {
			change(b)
		}
		return b
	}
	dropV1beta1Reviews := contract(func(c *bundle.Contract) { c.ReviewVersions = []string{"v1"} })

	for name, c := range map[string]struct {
		previous, next edit
		refusal        string
		// excusable is set if the changelog can let the change through.
		excusable bool
	}{
		"no change":         {},
		"a new field":       {next: field(beta, func(s *schema) { s.Properties["new"] = schema{Type: "string"} }, "spec")},
		"a new path":        {next: contract(func(c *bundle.Contract) { c.Paths = append(c.Paths, "/new") })},
		"a new description": {next: field(beta, func(s *schema) { s.Description = "other" }, "spec")},
		"a wider bound":     {previous: longest(9), next: longest(10)},
		"no more bound":     {previous: longest(9)},
		"a new stored version": {previous: func(b *bundle.Bundle) {
			routers(b).Versions[alpha].Storage, routers(b).Versions[beta].Storage = true, false
		}},
		"a deprecated version is dropped": {
			previous: func(b *bundle.Bundle) { routers(b).Versions[alpha].Deprecated = true }, next: dropVersion(alpha),
		},
		"a path that was answered but not registered is dropped": {
			previous: func(b *bundle.Bundle) {
				b.CSV.Spec.WebhookDefinitions = slices.DeleteFunc(b.CSV.Spec.WebhookDefinitions,
					func(d olm.WebhookDescription) bool { return *d.WebhookPath == "/validate-fleet" })
			},
			next: dropPath("/validate-fleet"),
		},

		"the stored version is dropped": {next: dropVersion(beta), refusal: "servicerouters.lictor.dev v1beta1: the version is gone, but objects are stored in it"},
		"a served version is dropped":   {next: dropVersion(alpha), refusal: "v1alpha1: the version is no longer served", excusable: true},
		"a version stops being served": {
			next: func(b *bundle.Bundle) { routers(b).Versions[alpha].Served = false }, refusal: "v1alpha1: the version is no longer served", excusable: true,
		},
		"a CRD is dropped": {next: func(b *bundle.Bundle) { b.CRDs = b.CRDs[1:] }, refusal: "consulclusters.lictor.dev: the CRD is gone"},
		"a field in a list is dropped": {
			next:    field(alpha, func(s *schema) { delete(s.Properties, "reason") }, "status", "conditions", "*"),
			refusal: "v1alpha1: .status.conditions[*].reason is gone",
		},
		"a field is dropped from an object that keeps unknown ones": {
			previous: field(beta, func(s *schema) { s.XPreserveUnknownFields = new(true) }, "spec"),
			next: field(beta, func(s *schema) {
				s.XPreserveUnknownFields = new(true)
				delete(s.Properties, "suspend")
			}, "spec"),
			refusal: "v1beta1: .spec.suspend is gone", excusable: true,
		},
		"unknown fields are no longer kept": {
			previous: field(beta, func(s *schema) { s.XPreserveUnknownFields = new(true) }, "status"),
			refusal:  ".status: x-kubernetes-preserve-unknown-fields changes from true to none",
		},
		"a field changes type": {
			next: field(beta, func(s *schema) { s.Type = "string" }, "spec", "suspend"), refusal: `.spec.suspend changes from "boolean" to "string"`,
		},
		"a field becomes required": {
			next: field(beta, func(s *schema) { s.Required = append(s.Required, "name") }, "spec"), refusal: ".spec.name becomes required", excusable: true,
		},
		"a value is dropped": {
			next: field(beta, func(s *schema) { s.Enum = s.Enum[1:] }, "spec", "adopt"), refusal: `.spec.adopt no longer allows "Never"`, excusable: true,
		},
		"a field with a default becomes required": {
			next: field(beta, func(s *schema) { s.Required = append(s.Required, "adopt") }, "spec"), refusal: ".spec.adopt becomes required", excusable: true,
		},
		"a default is added": {
			next:    field(beta, func(s *schema) { s.Default = &apiextensionsv1.JSON{Raw: []byte(`"a"`)} }, "spec", "name"),
			refusal: `.spec.name: default changes from none to "a"`, excusable: true,
		},
		"a default changes": {
			next: field(beta, func(s *schema) { s.Default = &apiextensionsv1.JSON{Raw: []byte("true")} }, "spec", "suspend"), refusal: "default changes from false to true", excusable: true,
		},
		"a pattern is added":   {next: field(beta, func(s *schema) { s.Pattern = "^a" }, "spec", "name"), refusal: ".spec.name: pattern changes", excusable: true},
		"a bound is added":     {next: longest(9), refusal: ".spec.name: maxLength changes from none to 9", excusable: true},
		"a bound is tightened": {previous: longest(10), next: longest(9), refusal: "maxLength changes from 10 to 9", excusable: true},
		"a CEL rule is added": {
			next:    field(beta, func(s *schema) { s.XValidations = apiextensionsv1.ValidationRules{{Rule: "true"}} }, "spec"),
			refusal: ".spec: x-kubernetes-validations changes", excusable: true,
		},
		"a list type changes": {
			next:    field(beta, func(s *schema) { s.XListType = new("set") }, "status", "clusters"),
			refusal: `x-kubernetes-list-type changes from "atomic" to "set"`, excusable: true,
		},
		"the scope changes":            {next: func(b *bundle.Bundle) { routers(b).Scope = apiextensionsv1.ClusterScoped }, refusal: "the scope changes"},
		"a registered path is dropped": {next: dropPath("/convert"), refusal: "the webhook path /convert is no longer answered"},
		"a run-time path is dropped":   {next: dropPath("/protect-delete"), refusal: "the webhook path /protect-delete is no longer answered"},
		"a review version is dropped":  {next: dropV1beta1Reviews, refusal: "the review version v1beta1 is no longer answered"},
		"the Deployment is renamed": {
			next:    func(b *bundle.Bundle) { b.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Name = "lictor" },
			refusal: "the Deployment lictor-operator is gone or renamed",
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			breaks, err := BundleBreaks(edited(c.previous), edited(c.next))
			g.Expect(err).NotTo(HaveOccurred())
			if c.refusal == "" {
				g.Expect(breaks).To(BeEmpty())
				return
			}
			g.Expect(breaks).To(ContainElement(And(HaveField("String()", ContainSubstring(c.refusal)), HaveField("Fatal", !c.excusable))))
		})
	}
}
