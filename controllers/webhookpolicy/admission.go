package webhookpolicy

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-logr/logr"
	reviewv1 "k8s.io/api/admission/v1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/webhooks"
)

// Handle refuses a WebhookPolicy that could not be registered.
func (c *Controller) Handle(ctx context.Context, request admission.Request) admission.Response {
	var declared, old v1beta1.WebhookPolicy
	if err := json.Unmarshal(request.Object.Raw, &declared); err != nil {
		return admission.Errored(http.StatusBadRequest, fmt.Errorf("request.object: %w", err))
	}
	// An unchanged spec is not checked again, so metadata can always be edited.
	if request.Operation == reviewv1.Update && json.Unmarshal(request.OldObject.Raw, &old) == nil &&
		equality.Semantic.DeepEqual(old.Spec, declared.Spec) && slices.Equal(old.Unknown, declared.Unknown) {
		return admission.Allowed("")
	}
	errs := policy.Validate(&declared)
	if len(errs) == 0 {
		var err error
		if errs, err = c.checkExpressions(ctx, declared.Spec); err != nil {
			return admission.Errored(http.StatusServiceUnavailable, fmt.Errorf("cannot check matchConditions: %w", err))
		}
	}
	if len(errs) > 0 {
		status := apierrors.NewInvalid(v1beta1.GroupVersion.WithKind(kinds.WebhookPolicy.Name).GroupKind(), declared.Name, rules.Brief(errs)).ErrStatus
		return admission.Response{AdmissionResponse: reviewv1.AdmissionResponse{Result: &status}}
	}
	return admission.Allowed("").WithWarnings(policy.Warnings(c.Defaults, declared.Spec)...)
}

var conditionField = regexp.MustCompile(`^webhooks\[(\d+)\]\.matchConditions\[(\d+)\]\.(\w+)$`)

// checkExpressions has the API server compile a spec's CEL, whose libraries differ from one Kubernetes version
// to the next. It does so in a dry run of our configuration, with one webhook for each list of conditions.
func (c *Controller) checkExpressions(ctx context.Context, spec v1beta1.WebhookPolicySpec) (field.ErrorList, error) {
	var sections []policy.Section
	var trial []admissionv1.ValidatingWebhook
	hook := policy.Render(webhooks.Endpoint{}, c.Namespace)[0]
	for _, section := range policy.Sections(spec, field.NewPath("spec")) {
		if len(section.Settings.MatchConditions) > 0 {
			hook.Name, hook.MatchConditions = fmt.Sprintf("trial-%d.lictor.dev", len(trial)), section.Settings.MatchConditions
			sections, trial = append(sections, section), append(trial, hook)
		}
	}
	if len(trial) == 0 {
		return nil, nil
	}
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		r, err := c.survey(ctx, c.Reader)
		if err != nil || len(r.anchors) == 0 {
			return err
		}
		return r.write(log.IntoContext(ctx, logr.Discard()), client.NewDryRunClient(c.Client), trial)
	})
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || refusal.ErrStatus.Reason != metav1.StatusReasonInvalid || refusal.ErrStatus.Details == nil {
		return nil, err
	}
	var errs field.ErrorList
	for _, cause := range refusal.ErrStatus.Details.Causes {
		match := conditionField.FindStringSubmatch(cause.Field)
		if match == nil {
			return nil, err
		}
		hook, _ := strconv.Atoi(match[1])
		condition, _ := strconv.Atoi(match[2])
		if hook >= len(sections) {
			return nil, err
		}
		path := sections[hook].Path.Child("matchConditions").Index(condition).Child(match[3])
		errs = append(errs, field.Invalid(path, field.OmitValueType{}, strings.TrimPrefix(cause.Message, "Invalid value: ")))
	}
	return errs, nil
}
