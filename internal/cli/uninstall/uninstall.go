// Package uninstall removes Lictor from a cluster and leaves its objects, its CRDs and the mesh as they are.
// It needs no running operator, never calls Consul, and can be run again after an interruption.
package uninstall

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Cluster is the way to the API server.
type Cluster struct {
	client.Client
	Config *rest.Config
}

// Step is one change to the cluster.
type Step struct {
	Action string `json:"action"`
	Object string `json:"object"`
	// do is nil where there is only something to wait for.
	do func(context.Context) error
}

// The actions of a Step.
const (
	Delete            = "delete"
	AwaitExit         = "wait for"
	DisableConversion = "turn off conversion of"
	Release           = "release"
)

// phase lists the steps that remain of one part of the removal.
type phase struct {
	remaining func(context.Context, Cluster) ([]Step, error)
	workers   int
}

// Finalizers go last: a live operator would put them back, and a dead webhook would refuse the change.
var phases = []phase{{operatorSteps, 1}, {conversionSteps, 1}, {finalizerSteps, 16}}

// Plan calls list with each step that Run would take now.
func Plan(ctx context.Context, c Cluster, list func(Step)) error {
	for _, p := range phases {
		steps, err := p.remaining(ctx, c)
		for _, step := range steps {
			list(step)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Run removes Lictor, and calls done once for each step. It gives up when ctx ends, saying what is left.
func Run(ctx context.Context, c Cluster, done func(Step)) error {
	reported := map[[2]string]bool{}
	once := func(step Step) {
		if key := [2]string{step.Action, step.Object}; !reported[key] {
			reported[key] = true
			done(step)
		}
	}
	for _, p := range phases {
		if err := p.finish(ctx, c, once); err != nil {
			return err
		}
	}
	return nil
}

// finish repeats the phase until nothing of it remains. OLM and the departing operator may each put something back,
// and the API server goes on calling a deleted webhook for a moment.
func (p phase) finish(ctx context.Context, c Cluster, done func(Step)) error {
	var obstacle error
	for {
		steps, err := p.remaining(ctx, c)
		if err == nil && len(steps) == 0 {
			return nil
		}
		if err == nil {
			err = p.apply(ctx, steps, done)
		}
		if lasting(err) {
			return err
		}
		if ctx.Err() == nil || obstacle == nil {
			obstacle = errors.Join(err, left(steps))
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("not finished, and safe to run again: %w", obstacle)
		case <-time.After(500 * time.Millisecond):
		}
	}
}

func (p phase) apply(ctx context.Context, steps []Step, done func(Step)) error {
	finished := make(chan Step)
	var group errgroup.Group
	var err error
	group.SetLimit(p.workers)
	go func() {
		defer close(finished)
		for _, step := range steps {
			group.Go(func() error {
				if step.do != nil {
					if err := client.IgnoreNotFound(step.do(ctx)); err != nil {
						return fmt.Errorf("could not %s %s: %w", step.Action, step.Object, err)
					}
				}
				finished <- step
				return nil
			})
		}
		err = group.Wait()
	}()
	for step := range finished {
		done(step)
	}
	return err
}

func left(steps []Step) error {
	if len(steps) == 0 {
		return nil
	}
	var names []string
	for _, step := range steps[:min(len(steps), 5)] {
		names = append(names, step.Action+" "+step.Object)
	}
	return fmt.Errorf("%d steps are left, among them: %s", len(steps), strings.Join(names, "; "))
}
