// Demo runs Lictor, Kubernetes and Consul on loopback, and keeps their files in .demo.
//
//	demo up      start it in the background; CONSULS=n runs n Consul clusters
//	             SAMPLES=none applies no samples and runs no services, SAMPLES=services only runs a few services,
//	             SAMPLES=rollout applies a good and a bad release by steps, and SAMPLES=secure peers two Consuls with ACLs
//	demo down    end it and remove its data
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
)

const maxConsuls = 9

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) != 1 || args[0] != "up" && args[0] != "down" && args[0] != "serve" {
		return errors.New("usage: demo up|down")
	}
	if args[0] == "down" {
		return exclusively(down)
	}
	chosen, err := readSettings()
	if err != nil {
		return err
	}
	if args[0] == "serve" {
		return serve(ctx, chosen)
	}
	return exclusively(func() error { return up(ctx, chosen) })
}

type settings struct {
	sample
	consuls int // 0 if not given
}

// sample is what the demo shows, and whether it runs services.
type sample struct {
	steps    []step
	services bool
	// secure is set for the sample that has Consuls of its own, with ACLs.
	secure bool
}

var knownSamples = map[string]sample{
	"":         {steps: slices.Concat(shopSteps, serviceSteps), services: true},
	"none":     {},
	"services": {steps: serviceSteps, services: true},
	"rollout":  {steps: rolloutSteps},
	"secure":   {steps: secureSteps, secure: true},
}

func readSettings() (settings, error) {
	samples, consuls := os.Getenv("SAMPLES"), os.Getenv("CONSULS")
	chosen, known := knownSamples[samples]
	if !known {
		return settings{}, fmt.Errorf("SAMPLES=%s: must be none, services, rollout or secure", samples)
	}
	count, err := strconv.Atoi(consuls)
	if consuls != "" && (err != nil || count < 1 || count > maxConsuls) {
		return settings{}, fmt.Errorf("CONSULS=%s: must be a number from 1 to %d", consuls, maxConsuls)
	}
	if chosen.secure && consuls != "" && count != len(secureDatacenters) {
		return settings{}, fmt.Errorf("CONSULS=%s: SAMPLES=secure has %d", consuls, len(secureDatacenters))
	}
	return settings{sample: chosen, consuls: count}, nil
}
