package server

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

var (
	refusals = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "lictor_admission_refusals_total",
		Help: "Requests that an admission webhook refused.",
	}, []string{"path"})

	admissionDuration = promauto.With(metrics.Registry).NewHistogramVec(prometheus.HistogramOpts{
		Name:    "lictor_admission_duration_seconds",
		Help:    "Time taken to answer an AdmissionReview.",
		Buckets: prometheus.ExponentialBuckets(0.0005, 2, 15),
	}, []string{"path"})

	reviews = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "lictor_webhook_reviews_total",
		Help: "AdmissionReviews and ConversionReviews answered, by the review version asked.",
	}, []string{"path", "version"})
)
