package main

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/test/testbed"
)

const (
	instancesEach = 5
	// The most that analyze may take for 1,000 services.
	analyzeTimeBudget   = 10 * time.Second
	analyzeMemoryBudget = 200e6
)

// analyze times that command on meshes in which every service has five instances with sidecars, three upstreams, and five entries.
func analyze() error {
	program, err := testbed.Build("lictor")
	if err != nil {
		return err
	}
	for _, services := range sizes(250, 1000, 2000) {
		elapsed, peak, err := analyzeMesh(program, services)
		if err != nil {
			return err
		}
		fmt.Printf("analyze, %d services with %d instances: %.1f s, %.0f MB\n", services, services*instancesEach, elapsed.Seconds(), peak/1e6)
		if services == 1000 && (elapsed > analyzeTimeBudget || peak > analyzeMemoryBudget) {
			return errors.New("that is over the budget")
		}
	}
	return nil
}

func analyzeMesh(program string, services int) (elapsed time.Duration, peakBytes float64, err error) {
	consul, err := testbed.StartConsul(testbed.ConsulOptions{})
	if err != nil {
		return 0, 0, err
	}
	defer consul.Close()
	if err := fillMesh(consul.Client, services); err != nil {
		return 0, 0, err
	}
	var output bytes.Buffer
	command := exec.Command(program, "analyze", "--consul-address", consul.Address)
	command.Env = []string{"KUBECONFIG=/dev/null"}
	command.Stdout, command.Stderr = &output, &output
	began := time.Now()
	peak, _ := runForPeak(command)
	elapsed = time.Since(began)
	// Every tenth service has lost its version 2, and has a mistyped source.
	want := fmt.Sprintf("%d declared calls: %d errors, %[2]d warnings", 3*services, services/10)
	if !bytes.Contains(output.Bytes(), []byte(want)) {
		return 0, 0, fmt.Errorf("analyze did not say %q, but %s", want, output.Bytes()[max(0, output.Len()-500):])
	}
	return elapsed, float64(peak), nil
}

func fillMesh(client *api.Client, services int) error {
	name := func(i int) string { return fmt.Sprint("service-", (i+services)%services) }
	var chains, intentions []api.ConfigEntry
	for i := range services {
		if err := registerInstances(client, name(i), i%10 != 0, []string{name(i + 1), name(i + 2), name(i + 3)}); err != nil {
			return err
		}
		chains = append(chains,
			&api.ServiceConfigEntry{Kind: api.ServiceDefaults, Name: name(i), Protocol: "http"},
			&api.ServiceResolverConfigEntry{Kind: api.ServiceResolver, Name: name(i), Subsets: map[string]api.ServiceResolverSubset{
				"v1": {Filter: "Service.Meta.version == v1"}, "v2": {Filter: "Service.Meta.version == v2"},
			}},
			&api.ServiceSplitterConfigEntry{Kind: api.ServiceSplitter, Name: name(i), Splits: []api.ServiceSplit{
				{Weight: 90, ServiceSubset: "v1"}, {Weight: 10, ServiceSubset: "v2"},
			}},
			&api.ServiceRouterConfigEntry{Kind: api.ServiceRouter, Name: name(i), Routes: []api.ServiceRoute{{
				Match:       &api.ServiceRouteMatch{HTTP: &api.ServiceRouteHTTPMatch{PathPrefix: "/old"}},
				Destination: &api.ServiceRouteDestination{ServiceSubset: "v1"},
			}}})
		sources := []*api.SourceIntention{{Name: "*", Action: "deny"}}
		for _, caller := range []string{name(i - 1), name(i - 2), name(i - 3)} {
			sources = append(sources, &api.SourceIntention{Name: caller, Action: "allow"})
		}
		if i%10 == 0 {
			sources = append(sources, &api.SourceIntention{Name: name(i) + "x", Action: "allow"})
		}
		intentions = append(intentions, &api.ServiceIntentionsConfigEntry{Kind: api.ServiceIntentions, Name: name(i), Sources: sources})
	}
	// Consul checks each write against all intentions, so those come last.
	for _, e := range append(chains, intentions...) {
		if _, _, err := client.ConfigEntries().Set(e, nil); err != nil {
			return err
		}
	}
	return nil
}

func registerInstances(client *api.Client, service string, withV2 bool, upstreams []string) error {
	for n := range instancesEach {
		id := fmt.Sprint(service, "-", n)
		meta := map[string]string{"version": "v1"}
		if n == 0 && withV2 {
			meta["version"] = "v2"
		}
		proxy := &api.AgentServiceConnectProxyConfig{DestinationServiceName: service, DestinationServiceID: id}
		for i, upstream := range upstreams {
			proxy.Upstreams = append(proxy.Upstreams, api.Upstream{DestinationName: upstream, LocalBindPort: 9000 + i})
		}
		for _, instance := range []*api.AgentService{
			{ID: id, Service: service, Port: 80, Meta: meta},
			{ID: id + "-proxy", Service: service + "-sidecar-proxy", Port: 21000, Meta: meta, Kind: api.ServiceKindConnectProxy, Proxy: proxy},
		} {
			_, err := client.Catalog().Register(&api.CatalogRegistration{
				Node: id, Address: "127.0.0.1", Service: instance,
				Check: &api.AgentCheck{CheckID: instance.ID, Name: "alive", ServiceID: instance.ID, Status: api.HealthPassing},
			}, nil)
			if err != nil {
				return err
			}
		}
	}
	return nil
}
