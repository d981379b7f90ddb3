package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"lictor.dev/lictor/webhooks"
)

// A reviewFormat is one of the two things that the API server posts.
type reviewFormat struct {
	group, kind string
	maxBytes    int64
}

var (
	// Room for an object and its old self, at the API server's limit of 3 MiB each.
	admissionReview = reviewFormat{"admission.k8s.io", "AdmissionReview", 7 << 20}
	// One review may hold a whole list.
	conversionReview = reviewFormat{"apiextensions.k8s.io", "ConversionReview", 64 << 20}
)

// A review has the same JSON in v1 and v1beta1, so an answer only has to repeat the version asked.
type review[Request, Response any] struct {
	metav1.TypeMeta `json:",inline"`
	Request         *Request  `json:"request,omitempty"`
	Response        *Response `json:"response,omitempty"`
}

// read decodes the request's body. If it returns false, it has sent the refusal.
func (v *review[Request, Response]) read(w http.ResponseWriter, r *http.Request, format reviewFormat) bool {
	code, err := v.decode(w, r, format)
	if err != nil {
		http.Error(w, err.Error(), code)
	}
	return err == nil
}

func (v *review[Request, Response]) decode(w http.ResponseWriter, r *http.Request, format reviewFormat) (int, error) {
	contentType := r.Header.Get("Content-Type")
	if mediaType, _, _ := mime.ParseMediaType(contentType); mediaType != "application/json" {
		return http.StatusUnsupportedMediaType, fmt.Errorf("header Content-Type is %q, want application/json", contentType)
	}
	tooLarge := fmt.Errorf("the %s is larger than the limit of %d MiB", format.kind, format.maxBytes>>20)
	if r.ContentLength > format.maxBytes {
		return http.StatusRequestEntityTooLarge, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, format.maxBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return http.StatusRequestEntityTooLarge, tooLarge
	}
	if err == nil {
		err = json.Unmarshal(body, v)
	}
	if err != nil {
		return http.StatusBadRequest, fmt.Errorf("the body is not a JSON %s: %w", format.kind, err)
	}

	var served []string
	for _, version := range webhooks.ReviewVersions() {
		served = append(served, format.group+"/"+version)
	}
	switch {
	case v.Kind != format.kind:
		return http.StatusBadRequest, fmt.Errorf("kind is %.64q, want %s", v.Kind, format.kind)
	case !slices.Contains(served, v.APIVersion):
		return http.StatusBadRequest, fmt.Errorf("apiVersion is %.64q, want %s", v.APIVersion, strings.Join(served, " or "))
	case v.Request == nil:
		return http.StatusBadRequest, fmt.Errorf("the %s has no request", format.kind)
	}
	return http.StatusOK, nil
}

// answer sends the response in the version that was asked.
func (v *review[Request, Response]) answer(w http.ResponseWriter, r *http.Request, response *Response) {
	reviews.WithLabelValues(r.URL.Path, v.GroupVersionKind().Version).Inc()
	v.Request, v.Response = nil, response
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(v); err != nil {
		log.Log.WithName("webhooks").Error(err, "Cannot send the answer", "path", r.URL.Path)
	}
}
