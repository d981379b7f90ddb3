// Package harness drives a real cluster for the end-to-end tests: images, OLM, installations and a Consul.
// scripts/e2e.sh prepares its environment. Methods that return no error fail the running spec instead.
package harness

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	operatorsv1 "github.com/operator-framework/api/pkg/operators/v1"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	operatorsv2 "github.com/operator-framework/api/pkg/operators/v2"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apiruntime "k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/image"
)

// Timeout limits every wait. OLM takes minutes on a busy machine.
const Timeout = 6 * time.Minute

// ownLabel marks the namespaces that Reset deletes.
const ownLabel = "lictor.dev/e2e"

// ctx is never cancelled: a wait ends by Timeout, and the suite by Ginkgo's timeout.
var ctx = context.Background()

// Cluster is the cluster under test.
type Cluster struct {
	Config *rest.Config
	// Client is uncached, and knows the built-in kinds, OLM's and Lictor's.
	Client    client.WithWatch
	Clientset *kubernetes.Clientset
	// Root is the repository.
	Root     string
	Registry packaging.Registry
	// Sealed is true for the local cluster, which can reach no outside registry.
	Sealed bool

	builder *image.Builder
	// pushed holds the digest reference of every image that has been pushed, by tag.
	pushed map[string]string
}

// Configured reports whether scripts/e2e.sh started this process.
func Configured() bool { return os.Getenv("E2E_PROGRAMS") != "" }

// Connect returns the cluster, with OLM running and no Lictor installed.
func Connect() *Cluster {
	GinkgoHelper()
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	Expect(err).NotTo(HaveOccurred())
	config.QPS = -1
	config.WarningHandler = rest.NoWarnings{}
	types := apiruntime.NewScheme()
	adders := apiruntime.NewSchemeBuilder(scheme.AddToScheme, apiextensionsv1.AddToScheme,
		olm.AddToScheme, operatorsv1.AddToScheme, operatorsv2.AddToScheme, v1alpha1.AddToScheme, v1beta1.AddToScheme)
	Expect(adders.AddToScheme(types)).To(Succeed())

	chart := os.Getenv("E2E_OLM_CHART")
	c := &Cluster{
		Config:    config,
		Clientset: kubernetes.NewForConfigOrDie(config),
		Root:      os.Getenv("E2E_ROOT"),
		Registry:  packaging.Registry(os.Getenv("REGISTRY")),
		Sealed:    chart != "",
		pushed:    map[string]string{},
	}
	c.Client, err = client.NewWithWatch(config, client.Options{Scheme: types})
	Expect(err).NotTo(HaveOccurred())
	c.builder, err = image.NewBuilder(os.Getenv("E2E_PROGRAMS"), []string{runtime.GOARCH})
	Expect(err).NotTo(HaveOccurred())

	if c.Sealed {
		c.installOLM(chart)
		c.Reset()
	}
	Expect(c.CRDs()).To(BeEmpty(), "the tests delete Lictor's CRDs, so they refuse a cluster that already has them")
	return c
}

// Run runs a program with the given standard input, and returns all that it printed.
func (c *Cluster) Run(input, program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Dir, command.Stdin = c.Root, strings.NewReader(input)
	output, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, output)
	}
	return string(output), err
}

// Must runs a program that has to succeed.
func (c *Cluster) Must(program string, args ...string) string {
	GinkgoHelper()
	output, err := c.Run("", program, args...)
	Expect(err).NotTo(HaveOccurred())
	return output
}

// Apply runs 'kubectl apply' on manifests.
func (c *Cluster) Apply(namespace, manifests string, args ...string) (string, error) {
	return c.Run(manifests, "kubectl", append([]string{"apply", "--namespace", namespace, "--filename=-"}, args...)...)
}

// Namespace creates a namespace that Reset deletes, and returns its name.
func (c *Cluster) Namespace(name string) string {
	GinkgoHelper()
	c.createNamespace(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
	return name
}

func (c *Cluster) createNamespace(namespace *corev1.Namespace) {
	GinkgoHelper()
	metav1.SetMetaDataLabel(&namespace.ObjectMeta, ownLabel, "true")
	Expect(c.Client.Create(ctx, namespace)).To(Succeed())
	// No pod is admitted before this exists.
	Eventually(func() error {
		return c.Client.Get(ctx, client.ObjectKey{Namespace: namespace.Name, Name: "default"}, &corev1.ServiceAccount{})
	}).Should(Succeed())
}

// CRDs returns those of Lictor's CRDs that are installed.
func (c *Cluster) CRDs() []apiextensionsv1.CustomResourceDefinition {
	GinkgoHelper()
	var all apiextensionsv1.CustomResourceDefinitionList
	Expect(c.Client.List(ctx, &all)).To(Succeed())
	var ours []apiextensionsv1.CustomResourceDefinition
	for _, crd := range all.Items {
		if crd.Spec.Group == v1beta1.GroupVersion.Group {
			ours = append(ours, crd)
		}
	}
	return ours
}
