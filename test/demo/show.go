package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"lictor.dev/lictor/test/testbed"
)

// show waits for the clusters, applies the samples if asked, and shows the result with commands that a user can repeat.
func show(ctx context.Context, samples bool) error {
	type step struct {
		command string
		quiet   bool
	}
	steps := []step{
		{"kubectl wait --for=condition=Ready --timeout=2m consulcluster/default", true},
		{"kubectl wait --for=condition=Ready --timeout=20s consulclusters --all || true", true}, // a user's own may be down
		{"kubectl get consulclusters", false},
	}
	if samples {
		steps = append(steps,
			step{"kubectl apply -f config/samples", false},
			// Asking by name gives the stored version, whose condition is Ready whichever version the sample is in.
			step{"kubectl get -f config/samples -o name | xargs kubectl wait --for=condition=Ready --timeout=2m", true},
			step{"consul config list -kind service-defaults", false},
			step{"consul config read -kind service-splitter -name api", false},
			step{"lictor graph", false},
		)
	}
	for _, s := range steps {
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
	fmt.Print("\nThe demo is running. To use it:\n\n  . .demo/env\n  kubectl get lictor\n\nTo end it: make demo-stop\n")
	return nil
}
