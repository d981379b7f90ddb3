package main

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/hashicorp/consul/api"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

// secure returns the contender on Consuls that have ACLs and peering.
func (c contender) secure() contender {
	c.consulOptions = testbed.ConsulOptions{ACL: true, Peering: true}
	return c
}

// allowSecrets lets the operator keep tokens in the workload's namespace.
func (s *stage) allowSecrets() error {
	_, err := s.kube.Kubectl("create", "role", "secrets", "--resource=secrets", "--verb=get,create,update,delete")
	if err != nil {
		return err
	}
	_, err = s.kube.Kubectl("create", "rolebinding", "secrets", "--role=secrets", "--serviceaccount="+testbed.Namespace+":lictor-operator")
	return err
}

func (s *stage) setSecret(namespace, name, token string) error {
	return s.kube.Client.Create(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		StringData: map[string]string{"token": token},
	})
}

func numbered(count int, example func(name string) examples.Example, prefix string) []examples.Example {
	all := make([]examples.Example, count)
	for i := range all {
		all[i] = example(fmt.Sprint(prefix, i))
	}
	return all
}

func policy(name string) examples.Example {
	return examples.Of(kinds.ACLPolicy, name, `rules: 'service "`+name+`" { policy = "write" }'`)
}

// registration is of a service and a node of its own.
func registration(name string) examples.Example {
	return examples.Of(kinds.Registration, name, "{node: "+name+", address: 10.0.0.1, service: {name: "+name+", port: 5432}}")
}

// writeByHand is a plain client's one request for an entry.
func writeByHand(client *api.Client, declared *entry.Entry) (err error) {
	switch body := declared.Body.(type) {
	case *v1beta1.ACLPolicyEntry:
		_, _, err = client.ACL().PolicyCreate(&api.ACLPolicy{Name: declared.Name, Rules: body.Rules}, nil)
		return err
	case *v1beta1.RegistrationEntry:
		service := &api.AgentService{Service: body.Service.Name, Port: int(body.Service.Port)}
		_, err = client.Catalog().Register(&api.CatalogRegistration{Node: body.Node, Address: body.Address, Service: service}, nil)
		return err
	}
	document, err := declared.Encode(nil)
	if err != nil {
		return err
	}
	_, err = client.Raw().Write("/v1/config", json.RawMessage(document), nil, nil)
	return err
}

// settling is how long processor time is still counted once all objects are Ready, for the lists that follow.
const settling = 3 * time.Second

// backends measures the processor time for ACL policies and for Registrations, as their number grows tenfold.
func backends() error {
	for _, c := range wanted(floor.secure(), lictor("v1beta1").secure()) {
		for _, count := range []int{100, 1000} {
			err := c.onStage(func(s *stage) error {
				for _, example := range []func(string) examples.Example{policy, registration} {
					if err := s.processorTime(count, example); err != nil {
						return err
					}
				}
				return nil
			})
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
	}
	return nil
}

func (s *stage) processorTime(count int, example func(string) examples.Example) error {
	if _, err := s.apply(numbered(1, example, "warm-up-")); err != nil {
		return err
	}
	time.Sleep(settling)
	all := numbered(count, example, "outside-")
	before := s.sample()
	elapsed, err := s.apply(all)
	if err != nil {
		return err
	}
	time.Sleep(settling)
	s.say("%d of %s in %.1f s; %s", count, all[0].Kind, elapsed.Seconds(), s.sample().since(before, count))
	return s.checkStored(s.consulClient(), all)
}
