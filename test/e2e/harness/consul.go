package harness

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const (
	consulNamespace = "lictor-e2e-consul"
	consulName      = "consul"
	consulPort      = 8500
)

// Consul is a real Consul in a pod. The tests reach it through the API server, so any cluster will do.
type Consul struct {
	cluster *Cluster
	// name is its ConsulCluster's.
	name, namespace string
}

// StartConsul starts an empty Consul, which lasts until Reset. It does not wait for it.
func (c *Cluster) StartConsul() *Consul {
	GinkgoHelper()
	return c.StartConsulFor(v1beta1.DefaultName)
}

// StartConsulFor is StartConsul for a ConsulCluster of any name.
func (c *Cluster) StartConsulFor(name string) *Consul {
	GinkgoHelper()
	return c.startConsul(name)
}

// ManagementToken may do anything on a Consul from StartConsulWithACLs.
const ManagementToken = "00000000-0000-0000-0000-0000000000e2"

// StartConsulWithACLs is StartConsulFor with ACLs on. Only reading and writing ACLs takes a token.
func (c *Cluster) StartConsulWithACLs(name string) *Consul {
	GinkgoHelper()
	return c.startConsul(name, `-hcl=acl { enabled = true, default_policy = "allow", tokens { initial_management = "`+ManagementToken+`" } }`)
}

func (c *Cluster) startConsul(name string, flags ...string) *Consul {
	GinkgoHelper()
	image := c.pushLayers(consulName, "1", v1.Config{}, func() v1.Layer { return programLayer(nil, "consul") })
	meta := metav1.ObjectMeta{Namespace: c.Namespace(consulNamespace + "-" + name), Name: consulName, Labels: map[string]string{"app": consulName}}
	Expect(c.Client.Create(ctx, &corev1.Service{
		ObjectMeta: meta,
		Spec:       corev1.ServiceSpec{Selector: meta.Labels, Ports: []corev1.ServicePort{{Port: consulPort}}},
	})).To(Succeed())
	Expect(c.Client.Create(ctx, &corev1.Pod{
		ObjectMeta: meta,
		Spec: corev1.PodSpec{
			TerminationGracePeriodSeconds: new(int64(1)),
			Containers: []corev1.Container{{
				Name: consulName, Image: image,
				Command: append([]string{
					"/bin/consul", "agent", "-dev", "-client=0.0.0.0", "-log-level=info",
					`-hcl=disable_update_check = true`, `-hcl=telemetry { prometheus_retention_time = "24h" }`,
				}, flags...),
			}},
		},
	})).To(Succeed())
	return &Consul{c, name, meta.Namespace}
}

// Address is where a pod reaches it.
func (c *Consul) Address() string {
	return fmt.Sprintf("http://%s.%s.svc:%d", consulName, c.namespace, consulPort)
}

// Register makes it a ConsulCluster that is open to all namespaces. Lictor must be installed.
func (c *Consul) Register() {
	GinkgoHelper()
	Eventually(func() ([]byte, error) { return c.get("v1/config/service-defaults", nil) }).ShouldNot(BeEmpty())
	// A ready pod is not at once behind its Service.
	Eventually(func() error {
		return c.cluster.Client.Create(ctx, &v1beta1.ConsulCluster{
			ObjectMeta: metav1.ObjectMeta{Name: c.name},
			Spec: v1beta1.ConsulClusterSpec{
				Address:           c.Address(),
				AllowedNamespaces: &metav1.LabelSelector{},
			},
		})
	}).Should(Succeed())
}

// Read returns Consul's answer for a path, such as "v1/acl/roles". It needs a Consul from StartConsulWithACLs.
func (c *Consul) Read(path string) (string, error) {
	data, err := c.get(path, map[string]string{"token": ManagementToken})
	return string(data), err
}

// AddInstance registers an instance of a service, so that it counts as running.
func (c *Consul) AddInstance(service string) {
	GinkgoHelper()
	body := fmt.Appendf(nil, `{"Node": "pods", "Address": "192.0.2.1", "Service": {"Service": %q}}`, service)
	request := c.cluster.Clientset.CoreV1().RESTClient().Put().Namespace(c.namespace).Resource("pods").SubResource("proxy")
	Expect(request.Name(fmt.Sprint(consulName, ":", consulPort)).Suffix("v1/catalog/register").Body(body).Do(ctx).Error()).To(Succeed())
}

// StoredEntry is the part of a config entry that the tests look at.
type StoredEntry struct {
	Name, Protocol, ConnectTimeout string
	MaxInboundConnections          int
	ModifyIndex                    uint64
}

// Entries returns the entries of one kind, by name.
func (c *Consul) Entries(kind *kinds.Kind) (map[string]StoredEntry, error) {
	data, err := c.get("v1/config/"+kind.ConsulKind, nil)
	if err != nil {
		return nil, err
	}
	var list []StoredEntry
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, err
	}
	entries := map[string]StoredEntry{}
	for _, entry := range list {
		entries[entry.Name] = entry
	}
	return entries, nil
}

// Dump returns every entry as Consul sends it, indexes and owner marks included, by kind/name.
func (c *Consul) Dump() map[string]string {
	GinkgoHelper()
	all := map[string]string{}
	for _, kind := range kinds.ConfigEntries() {
		data, err := c.get("v1/config/"+kind.ConsulKind, nil)
		if err != nil && strings.Contains(string(data), "invalid config entry kind") {
			continue
		}
		Expect(err).NotTo(HaveOccurred())
		for _, entry := range gjson.ParseBytes(data).Array() {
			all[kind.ConsulKind+"/"+entry.Get("Name").Str] = entry.Raw
		}
	}
	return all
}

var writeCounter = regexp.MustCompile(`(?m)^consul_api_http_count\{method="(?:PUT|DELETE)",path="v1_config[^"]*"\} (\d+)$`)

// Writes returns how many requests to write or delete an entry Consul has had. Unlike an entry's
// ModifyIndex, this also counts those that changed nothing.
func (c *Consul) Writes() int {
	GinkgoHelper()
	page, err := c.get("v1/agent/metrics", map[string]string{"format": "prometheus"})
	Expect(err).NotTo(HaveOccurred())
	total := 0
	for _, match := range writeCounter.FindAllSubmatch(page, -1) {
		count, err := strconv.Atoi(string(match[1]))
		Expect(err).NotTo(HaveOccurred())
		total += count
	}
	return total
}

func (c *Consul) get(path string, query map[string]string) ([]byte, error) {
	pods := c.cluster.Clientset.CoreV1().Pods(c.namespace)
	return pods.ProxyGet("http", consulName, strconv.Itoa(consulPort), path, query).DoRaw(ctx)
}
