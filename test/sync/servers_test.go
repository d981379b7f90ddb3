package sync_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/rig"
	"lictor.dev/lictor/test/testbed"
)

// server is a real Consul. The operator reaches it through the proxy, and specs directly.
type server struct {
	*testbed.Consul
	proxy *rig.Proxy
}

func startServer(options testbed.ConsulOptions) *server {
	GinkgoHelper()
	// Consul counts an abandoned watch until it ends, and each spec abandons some.
	options.HCL += "\nlimits { http_max_conns_per_client = 900 }"
	consul, err := testbed.StartConsul(options)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(consul.Close)
	s := &server{consul, rig.NewProxy(rig.Forward(consul.Address))}
	DeferCleanup(s.proxy.Close)
	return s
}

// consulCluster returns a ConsulCluster that is open to every namespace. The options are lines of its spec.
func consulCluster(name, address string, options ...string) object {
	o := manifest("ConsulCluster", name, strings.Join(options, "\n"))
	if o.spec()["address"] = address; o.spec()["allowedNamespaces"] == nil {
		o.spec()["allowedNamespaces"] = map[string]examples.Tree{}
	}
	return o
}

func defaultCluster() object { return consulCluster("default", mesh.proxy.URL) }

func join(name string, s *server, labels map[string]string, options ...string) object {
	GinkgoHelper()
	cluster := consulCluster(name, s.proxy.URL, options...)
	cluster.SetLabels(labels)
	return cluster.create().reaches(v1beta1.ReasonConnected)
}

// get returns the entry at kind/name as Consul's own JSON has it, or nil.
func (s *server) get(path string) map[string]examples.Tree {
	GinkgoHelper()
	var stored map[string]examples.Tree
	_, err := s.Client.Raw().Query("/v1/config/"+path, &stored, nil)
	if failure, ok := errors.AsType[api.StatusError](err); ok && failure.Code == http.StatusNotFound {
		return nil
	}
	Expect(err).NotTo(HaveOccurred())
	return stored
}

// entry is get, for Eventually.
func (s *server) entry(path string) func() map[string]examples.Tree {
	return func() map[string]examples.Tree { return s.get(path) }
}

func (s *server) tryPut(document map[string]examples.Tree) error {
	_, err := s.Client.Raw().Write("/v1/config", document, nil, nil)
	return err
}

// put writes an entry, given in YAML, behind the operator's back.
func (s *server) put(document string) {
	GinkgoHelper()
	Expect(s.tryPut(fromYAML(document))).To(Succeed())
}

func (s *server) tryRemove(path string) error {
	kind, name, _ := strings.Cut(path, "/")
	_, err := s.Client.ConfigEntries().Delete(kind, name, nil)
	return err
}

func (s *server) remove(path string) {
	GinkgoHelper()
	Expect(s.tryRemove(path)).To(Succeed())
}

// all returns kind/name of every entry, dependents first.
func (s *server) all() []string {
	GinkgoHelper()
	var paths []string
	for _, kind := range slices.Backward(kinds.ConfigEntries()) {
		entries, _, err := s.Client.ConfigEntries().List(kind.ConsulKind, nil)
		if err != nil {
			Expect(err).To(MatchError(ContainSubstring("invalid config entry kind")))
		}
		for _, e := range entries {
			paths = append(paths, kind.ConsulKind+"/"+e.GetName())
		}
	}
	return paths
}

func (s *server) wipe() {
	GinkgoHelper()
	s.Thaw()
	Expect(s.Start()).To(Succeed())
	s.proxy.Intercept(nil, nil)
	Expect(s.ClearInstances()).To(Succeed())
	for left := s.all(); len(left) > 0; {
		before := len(left)
		if left = slices.DeleteFunc(left, func(path string) bool { return s.tryRemove(path) == nil }); len(left) == before {
			// Consul lets some sets of entries tie each other up. It keeps nothing across a restart.
			s.Kill()
			Expect(s.Start()).To(Succeed())
			break
		}
	}
	s.proxy.Reset()
}

// sources returns "name action" for each source of a destination's intentions.
func (s *server) sources(destination string) func() []string {
	return func() []string {
		var stored struct {
			Sources []struct{ Name, Action string }
		}
		data, err := json.Marshal(s.get("service-intentions/" + destination))
		Expect(err).NotTo(HaveOccurred())
		Expect(json.Unmarshal(data, &stored)).To(Succeed())
		var sources []string
		for _, source := range stored.Sources {
			sources = append(sources, strings.TrimSpace(source.Name+" "+source.Action))
		}
		return sources
	}
}

func (s *server) owner(path string) string {
	meta, _ := s.get(path)["Meta"].(map[string]examples.Tree)
	return fmt.Sprint(meta["lictor.dev/owner"])
}

// stillness checks that nothing more is written.
func (s *server) stillness() {
	GinkgoHelper()
	before := len(s.proxy.Writes())
	Consistently(s.proxy.Writes).Should(HaveLen(before))
}
