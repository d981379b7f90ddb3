package main

import (
	"slices"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"lictor.dev/lictor/internal/packaging/surfacetest"
)

func TestNames(t *testing.T) {
	commands := surfacetest.Commands(command())
	registered := surfacetest.Metrics(t, metrics.Registry.(prometheus.Collector))
	surfacetest.Check(t, slices.Concat(commands, registered))
}
