package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/webhooks"
)

// MaxTimeoutSeconds is the longest timeout that the API server accepts.
const MaxTimeoutSeconds = 30

// Parse reads and validates a spec given as JSON or YAML.
func Parse(text string) (v1beta1.WebhookPolicySpec, error) {
	var spec v1beta1.WebhookPolicySpec
	if err := yaml.UnmarshalStrict([]byte(text), &spec); err != nil {
		return spec, err
	}
	return spec, validateSpec(spec, nil).ToAggregate()
}

// Validate checks all of a policy but its CEL expressions, which only an API server can judge.
func Validate(policy *v1beta1.WebhookPolicy) field.ErrorList {
	if errs := rules.Sizes(field.NewPath("spec"), &policy.Spec); len(errs) > 0 {
		return errs
	}
	errs := append(rules.Unknown(policy, policy.Unknown), validateSpec(policy.Spec, field.NewPath("spec"))...)
	if policy.Name != v1beta1.DefaultName {
		errs = append(errs, field.NotSupported(field.NewPath("metadata", "name"), policy.Name, []string{v1beta1.DefaultName}))
	}
	return errs
}

// Warnings names the valid settings under which the operator's absence reaches unlabelled objects.
// Each spec overrides the ones before it.
func Warnings(specs ...v1beta1.WebhookPolicySpec) []string {
	eviction := InEffect(Render(webhooks.Endpoint{}, "", specs...))[webhooks.Eviction]
	if *eviction.Enabled && *eviction.FailurePolicy == admissionv1.Fail {
		return []string{"pods/eviction has failurePolicy Fail: while the operator is down, no pod in the selected namespaces can be evicted, so node drains wait"}
	}
	return nil
}

// A Section is one set of settings in a spec.
type Section struct {
	Path     *field.Path
	Settings v1beta1.WebhookSettings
}

// Sections returns a spec's defaults, then its resources in order.
func Sections(spec v1beta1.WebhookPolicySpec, path *field.Path) []Section {
	sections := []Section{{path.Child("defaults"), spec.Defaults}}
	for _, key := range slices.Sorted(maps.Keys(spec.Resources)) {
		sections = append(sections, Section{path.Child("resources").Key(key), spec.Resources[key]})
	}
	return sections
}

func validateSpec(spec v1beta1.WebhookPolicySpec, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	var known []string
	for _, resource := range webhooks.ProtectedResources() {
		known = append(known, resource.Resource)
	}
	for _, key := range slices.Sorted(maps.Keys(spec.Resources)) {
		if !slices.Contains(known, key) {
			errs = append(errs, field.NotSupported(path.Child("resources").Key(key), key, known))
		}
	}
	if spec.Resources[webhooks.Eviction].ObjectSelector != nil {
		errs = append(errs, field.Forbidden(path.Child("resources").Key(webhooks.Eviction).Child("objectSelector"),
			"a selector cannot see the labels of an evicted pod; use namespaceSelector"))
	}
	if spec.Resources[webhooks.Eviction].Enforcement == v1beta1.EnforceByAdmissionPolicy {
		errs = append(errs, field.Forbidden(path.Child("resources").Key(webhooks.Eviction).Child("enforcement"),
			"an admission policy cannot see the labels of an evicted pod"))
	}
	for _, section := range Sections(spec, path) {
		errs = append(errs, validateSettings(section.Settings, section.Path)...)
	}
	return errs
}

func validateSettings(settings v1beta1.WebhookSettings, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	policies := []admissionv1.FailurePolicyType{admissionv1.Ignore, admissionv1.Fail}
	if policy := settings.FailurePolicy; policy != nil && !slices.Contains(policies, *policy) {
		errs = append(errs, field.NotSupported(path.Child("failurePolicy"), *policy, policies))
	}
	enforcements := []v1beta1.Enforcement{v1beta1.EnforceByWebhook, v1beta1.EnforceByAdmissionPolicy}
	if settings.Enforcement != "" && !slices.Contains(enforcements, settings.Enforcement) {
		errs = append(errs, field.NotSupported(path.Child("enforcement"), settings.Enforcement, enforcements))
	}
	if timeout := settings.TimeoutSeconds; timeout != nil && (*timeout < 1 || *timeout > MaxTimeoutSeconds) {
		errs = append(errs, field.Invalid(path.Child("timeoutSeconds"), *timeout, fmt.Sprintf("must be between 1 and %d", MaxTimeoutSeconds)))
	}
	errs = append(errs, validateVersions(settings.AdmissionReviewVersions, path.Child("admissionReviewVersions"))...)
	var strict metavalidation.LabelSelectorValidationOptions
	errs = append(errs, metavalidation.ValidateLabelSelector(settings.NamespaceSelector, strict, path.Child("namespaceSelector"))...)
	errs = append(errs, metavalidation.ValidateLabelSelector(settings.ObjectSelector, strict, path.Child("objectSelector"))...)
	return append(errs, validateConditions(settings.MatchConditions, path.Child("matchConditions"))...)
}

func validateVersions(versions []string, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	if versions != nil && len(versions) == 0 {
		errs = append(errs, field.Required(path, "name at least one version"))
	}
	for i, version := range versions {
		if !slices.Contains(webhooks.ReviewVersions(), version) {
			errs = append(errs, field.NotSupported(path.Index(i), version, webhooks.ReviewVersions()))
		} else if slices.Contains(versions[:i], version) {
			errs = append(errs, field.Duplicate(path.Index(i), version))
		}
	}
	return errs
}

func validateConditions(conditions []admissionv1.MatchCondition, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	seen := map[string]bool{}
	for i, condition := range conditions {
		name := path.Index(i).Child("name")
		if problems := validation.IsQualifiedName(condition.Name); len(problems) > 0 {
			errs = append(errs, field.Invalid(name, condition.Name, strings.Join(problems, "; ")))
		} else if seen[condition.Name] {
			errs = append(errs, field.Duplicate(name, condition.Name))
		}
		seen[condition.Name] = true
		if strings.TrimSpace(condition.Expression) == "" {
			errs = append(errs, field.Required(path.Index(i).Child("expression"), ""))
		}
	}
	return errs
}
