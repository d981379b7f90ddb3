package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

var ctx = context.Background()

const (
	clients = 8
	timeout = 15 * time.Minute
)

// entriesOf returns a service's five entries, each before all that it depends on.
func entriesOf(name string) []examples.Example {
	return []examples.Example{
		examples.Of(kinds.ServiceIntentions, name, "{destination: {name: "+name+"}, sources: [{name: web, permissions: [{action: allow, http: {pathPrefix: /api}}]}]}"),
		examples.Of(kinds.ServiceRouter, name, "routes: [{match: {http: {pathPrefix: /beta}}, destination: {serviceSubset: v2}}]"),
		examples.Of(kinds.ServiceSplitter, name, "splits: [{weight: 90, serviceSubset: v1}, {weight: 10, serviceSubset: v2}]"),
		examples.Of(kinds.ServiceResolver, name, "subsets: {v1: {filter: Service.Meta.version == v1}, v2: {filter: Service.Meta.version == v2}}"),
		examples.Of(kinds.ServiceDefaults, name, "protocol: http"),
	}
}

func workload(prefix string, services int) []examples.Example {
	var all []examples.Example
	for i := range services {
		all = append(all, entriesOf(fmt.Sprint(prefix, i))...)
	}
	if !*byService {
		slices.SortStableFunc(all, func(a, b examples.Example) int { return rank(b) - rank(a) })
	}
	return all
}

func prefixOf(all []examples.Example) string { return strings.TrimSuffix(all[0].Name, "0") }

func rank(e examples.Example) int { return kinds.ByName(e.Kind).Rank }

// kindsOf returns the kinds in a workload, each after those that it depends on.
func kindsOf(all []examples.Example) []*kinds.Kind {
	return slices.DeleteFunc(slices.Clone(kinds.All()), func(kind *kinds.Kind) bool {
		return !slices.ContainsFunc(all, func(e examples.Example) bool { return e.Kind == kind.Name })
	})
}

// each shares work among the clients.
func each(all []examples.Example, do func(examples.Example) error) error {
	var group errgroup.Group
	group.SetLimit(clients)
	for _, e := range all {
		group.Go(func() error { return do(e) })
	}
	return group.Wait()
}

func (s *stage) resource(kind string) dynamic.ResourceInterface {
	return s.client.Resource(s.writes.WithResource(kinds.ByName(kind).Plural)).Namespace("default")
}

// spec wraps an entry as the contender's API version has it.
func (s *stage) spec(entry examples.Tree) examples.Tree {
	if s.writes == v1beta1.GroupVersion {
		return map[string]examples.Tree{"entry": entry}
	}
	return entry
}

func (s *stage) object(e examples.Example) *unstructured.Unstructured {
	object := &unstructured.Unstructured{Object: map[string]examples.Tree{"spec": s.spec(e.Entry)}}
	object.SetGroupVersionKind(s.writes.WithKind(e.Kind))
	object.SetName(e.Name)
	return object
}

func (s *stage) create(e examples.Example) error {
	_, err := s.resource(e.Kind).Create(ctx, s.object(e), metav1.CreateOptions{})
	return err
}

// converge times the workload, once a first service has shown that everything is up.
func (s *stage) converge(services int) (time.Duration, error) {
	if _, err := s.apply(workload("warm-up-", 1)); err != nil {
		return 0, err
	}
	all, before := workload("service-", services), s.sample()
	// A profile needs its span beforehand. This is about what Lictor takes, and idling adds nothing.
	profiled := s.profile(fmt.Sprint(len(all)), "profile", time.Duration(len(all))*15*time.Millisecond)
	elapsed, err := s.apply(all)
	if err != nil {
		return 0, err
	}
	s.say("%d entries in %.1f s; %s", len(all), elapsed.Seconds(), s.sample().since(before, len(all)))
	return elapsed, errors.Join(s.checkStored(s.consulClient(), all), profiled(), s.profile(fmt.Sprint(len(all)), "heap", 0)())
}

// apply creates objects, and returns the time until all are in Consul and Ready.
func (s *stage) apply(all []examples.Example) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	for _, kind := range kindsOf(all) {
		resource := s.client.Resource(s.stored.WithResource(kind.Plural))
		list, err := resource.List(ctx, metav1.ListOptions{Limit: 1})
		if err != nil {
			return 0, err
		}
		watcher, err := watchtools.NewRetryWatcherWithContext(ctx, list.GetResourceVersion(), &cache.ListWatch{WatchFuncWithContext: resource.Watch})
		if err != nil {
			return 0, err
		}
		group.Go(func() error { return awaitReady(watcher, prefixOf(all), len(all)/len(kindsOf(all))) })
	}
	began := time.Now()
	group.Go(func() error {
		err := each(all, s.create)
		if err != nil || !s.byHand {
			return err
		}
		return s.syncByHand(all, s.consul)
	})
	if err := group.Wait(); err != nil {
		return 0, err
	}
	return time.Since(began), nil
}

func awaitReady(watcher watch.Interface, prefix string, count int) error {
	defer watcher.Stop()
	ready := map[string]bool{}
	for event := range watcher.ResultChan() {
		object, ok := event.Object.(*unstructured.Unstructured)
		if !ok || !strings.HasPrefix(object.GetName(), prefix) {
			continue
		}
		conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
		if len(conditions) > 0 && conditions[0].(map[string]examples.Tree)["status"] == "True" {
			ready[object.GetName()] = true
		}
		if len(ready) == count {
			return nil
		}
	}
	return errors.New("gave up waiting for the objects to be Ready")
}

func (s *stage) consulClient() *consul.Client { return consul.Wrap(s.consul.Client, consul.Config{}) }

// checkStored keeps a contender from winning by a status alone.
func (s *stage) checkStored(client *consul.Client, all []examples.Example) error {
	stored, err := countStored(client, all)
	if err == nil && stored != len(all) {
		err = fmt.Errorf("all %d objects are Ready, but Consul holds %d entries", len(all), stored)
	}
	return err
}

func countStored(client *consul.Client, all []examples.Example) (stored int, err error) {
	for _, kind := range kindsOf(all) {
		listing, listErr := client.List(ctx, kind)
		err = cmp.Or(err, listErr)
		for _, item := range listing.Items {
			if strings.HasPrefix(item.Key.Name, prefixOf(all)) {
				stored++
			}
		}
	}
	return stored, err
}

// syncByHand is the rest of the floor: one write to each Consul and one status for each object, in the right order.
func (s *stage) syncByHand(all []examples.Example, servers ...*testbed.Consul) error {
	status := fmt.Appendf(nil, `{"status":{"conditions":[{"type":"Ready","status":"True","reason":"Synced","message":"","lastTransitionTime":%q}]}}`,
		time.Now().UTC().Format(time.RFC3339))
	for _, kind := range kindsOf(all) {
		err := each(slices.DeleteFunc(slices.Clone(all), func(e examples.Example) bool { return e.Kind != kind.Name }), func(e examples.Example) error {
			declared := e.Declared()
			for _, server := range servers {
				if err := writeByHand(server.Client, declared); err != nil {
					return err
				}
			}
			_, err := s.resource(e.Kind).Patch(ctx, e.Name, types.MergePatchType, status, metav1.PatchOptions{}, "status")
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
