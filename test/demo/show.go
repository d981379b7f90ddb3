package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"lictor.dev/lictor/test/testbed"
)

type step struct {
	command string
	quiet   bool
}

var shopSteps = []step{
	{"kubectl apply -f config/samples", false},
	// Asking by name gives the stored version, whose condition is Ready whichever version the sample is in.
	{"kubectl get -f config/samples -o name | xargs kubectl wait --for=condition=Ready --timeout=2m", true},
	{"consul config list -kind service-defaults", false},
	{"consul config read -kind service-splitter -name lictor-sample-api", false},
	{"lictor graph", false},
}

var serviceSteps = []step{
	{"lictor can-call storefront '*'", false},
}

var rolloutSteps = []step{
	{"consul services register config/samples/rollout/instances.hcl", false},
	// A demo that has run before has version 3 down, and would not try it again.
	{"consul maint -disable -service store-v3 && kubectl delete --ignore-not-found applications.lictor.dev/store", true},
	{"kubectl apply -f config/samples/rollout/v1.yaml", false},
	{"lictor rollout status store --watch --timeout 2m", true},
	{"kubectl apply -f config/samples/rollout/v2.yaml", false},
	{"lictor rollout status store --watch --timeout 2m", false},
	{"kubectl apply -f config/samples/rollout/v3.yaml", false},
	{"kubectl wait applications.lictor.dev/store --timeout=2m --for='jsonpath={.status.syncPolicies[0].traffic.percent}=25'", false},
	{"consul maint -enable -service store-v3", false},
	{"lictor rollout status store --watch --timeout 2m; test $? = 1", false},
	{"consul config read -kind service-splitter -name store", false},
	{"lictor rollout history store", false},
}

// show waits for the clusters, applies the samples, and shows the result with commands that a user can repeat.
func show(ctx context.Context, chosen sample) error {
	steps := []step{
		{"kubectl wait --for=condition=Ready --timeout=2m consulcluster/default", true},
		{"kubectl wait --for=condition=Ready --timeout=20s consulclusters --all || true", true}, // a user's own may be down
		{"kubectl get consulclusters", false},
	}
	if chosen.secure {
		// That sample has its own ConsulClusters.
		steps = nil
	}
	for _, s := range append(steps, chosen.steps...) {
		// The user's own CONSUL_* settings are for another Consul.
		cmd := exec.CommandContext(ctx, "sh", "-c", ". .demo/env && "+s.command)
		cmd.Dir, cmd.Stderr = testbed.Root(), os.Stderr
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "KUBECACHEDIR=" + inDemo("cache")}
		if !s.quiet {
			fmt.Printf("\n$ %s\n", s.command)
			cmd.Stdout = os.Stdout
		}
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w (the demo is still running; its logs are under .demo)", s.command, err)
		}
	}
	fmt.Print("\nThe demo is running. To use it:\n\n  . .demo/env\n  kubectl get lictor -A\n\nTo end it: make demo-stop\n")
	return nil
}
