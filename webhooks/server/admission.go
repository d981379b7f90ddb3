package server

import (
	"context"
	"net/http"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/webhooks"
)

type admissionRoute struct {
	path      string
	installed chan struct{}
	webhook   admission.Webhook
}

func newAdmissionRoute(path string) *admissionRoute {
	refusals.WithLabelValues(path)
	return &admissionRoute{path: path, installed: make(chan struct{})}
}

func (a *admissionRoute) install(handler admission.Handler) {
	a.webhook.Handler = handler
	close(a.installed)
}

func (a *admissionRoute) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	start := time.Now()
	defer func() { admissionDuration.WithLabelValues(a.path).Observe(time.Since(start).Seconds()) }()
	ctx, cancel := context.WithTimeout(r.Context(), budget(r))
	defer cancel()

	var asked review[admissionv1.AdmissionRequest, admissionv1.AdmissionResponse]
	if !asked.read(w, r, admissionReview) {
		return
	}
	request := admission.Request{AdmissionRequest: *asked.Request}
	if request.UID == "" {
		http.Error(w, "request.uid is missing", http.StatusBadRequest)
		return
	}
	select {
	case <-a.installed:
	case <-ctx.Done():
		cannotAnswer(w, "lictor-operator is still starting")
		return
	}

	response := a.webhook.Handle(ctx, request)
	if !response.Allowed {
		if response.Result.Code == http.StatusServiceUnavailable {
			cannotAnswer(w, response.Result.Message)
			return
		}
		// kubectl apply --force and Flux take a 422 to an update for a field that cannot change, and delete the object.
		if request.Operation == admissionv1.Update && response.Result.Code == http.StatusUnprocessableEntity {
			response.Result.Code, response.Result.Reason = http.StatusBadRequest, metav1.StatusReasonBadRequest
		}
		refusals.WithLabelValues(a.path).Inc()
		// The message is left out: it may quote what the user wrote.
		log.Log.WithName("webhooks").Info("Refused a request", "path", a.path, "operation", request.Operation,
			"resource", request.Resource.Resource, "namespace", request.Namespace, "name", request.Name,
			"user", request.UserInfo.Username, "code", response.Result.Code)
	}
	asked.answer(w, r, &response.AdmissionResponse)
}

// cannotAnswer fails the call, which leaves the decision to the hook's failurePolicy.
// It sends 500 because the API server shows the user the text of that status only.
func cannotAnswer(w http.ResponseWriter, why string) {
	http.Error(w, why, http.StatusInternalServerError)
}

// budget is the time a handler may take: a fifth less than the API server will wait,
// so that a slow check ends in our own verdict and not in a timeout that Ignore lets pass.
func budget(r *http.Request) time.Duration {
	timeout, err := time.ParseDuration(r.URL.Query().Get("timeout"))
	if err != nil || timeout <= 0 {
		timeout = webhooks.TimeoutSeconds * time.Second
	}
	return min(timeout, longestCall) * 4 / 5
}
