package testbed

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
)

// Namespace is the operator's namespace.
const Namespace = "lictor-system"

// KubernetesOptions shape a control plane. The zero value has Lictor's CRDs, with conversion, and no admission.
type KubernetesOptions struct {
	// NoCRDs leaves Lictor's CRDs out.
	NoCRDs bool
	// Admission registers the webhooks of the table. Lictor's kinds can then be written only while an operator runs.
	Admission bool
	// GarbageCollector runs kube-controller-manager, to follow owner references and to empty deleted namespaces.
	GarbageCollector bool
	// NoWatchCache has the API server read from etcd. Its cache converts every write for each API version, and a list
	// waits up to 100 ms for it, so a suite that is not about conversion is much quicker without.
	NoWatchCache bool
	// Flags are added to kube-apiserver's.
	Flags []string
	// Dir is where its folder is made; the default is the system's temporary folder.
	Dir string
}

// Kubernetes is a running etcd and kube-apiserver, with RBAC and without nodes. Its User is the administrator.
type Kubernetes struct {
	*User
	APIServer *Process
	// Authority signs the certificates of the API server, its users and the webhook server.
	Authority *Authority
	// WebhookPort is where conversion and admission requests go, and WebhookCertDir holds a certificate for it.
	WebhookPort    int
	WebhookCertDir string
	// Dir holds its files.
	Dir string

	url         string
	controllers *Process
	scheme      *runtime.Scheme
	mu          sync.Mutex
	processes   []*Process
}

// StartKubernetes starts a control plane with the namespace lictor-system.
func StartKubernetes(options KubernetesOptions) (_ *Kubernetes, err error) {
	k := &Kubernetes{scheme: runtime.NewScheme()}
	builder := runtime.NewSchemeBuilder(scheme.AddToScheme, apiextensionsv1.AddToScheme, v1alpha1.AddToScheme, v1beta1.AddToScheme)
	if err := builder.AddToScheme(k.scheme); err != nil {
		return nil, err
	}
	if k.Dir, err = workFolder(options.Dir, "kubernetes"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			k.Close()
		}
	}()
	if k.Authority, err = NewAuthority(); err != nil {
		return nil, err
	}
	if err := k.startServers(options); err != nil {
		return nil, err
	}
	return k, k.install(options)
}

func (k *Kubernetes) startServers(options KubernetesOptions) (err error) {
	var etcd, peer, secure int
	if err := freePorts(&etcd, &peer, &secure, &k.WebhookPort); err != nil {
		return err
	}
	k.url = "https://" + hostPort(secure)
	k.WebhookCertDir = filepath.Join(k.Dir, "webhook")
	if err := k.Authority.WriteServing(k.WebhookCertDir, Subject{Name: "lictor-operator"}); err != nil {
		return err
	}
	if err := k.Authority.WriteServing(k.Dir, Subject{Name: "kube-apiserver"}); err != nil {
		return err
	}
	if k.User, err = k.NewUser("admin", "system:masters"); err != nil {
		return err
	}
	admin, err := rest.HTTPClientFor(k.Config)
	if err != nil {
		return err
	}

	etcdURL, peerURL := "http://"+hostPort(etcd), "http://"+hostPort(peer)
	_, err = k.run("etcd", answers(http.DefaultClient, etcdURL+"/health"),
		"--data-dir="+filepath.Join(k.Dir, "etcd"), "--unsafe-no-fsync", "--log-level=warn",
		"--listen-client-urls="+etcdURL, "--advertise-client-urls="+etcdURL,
		"--listen-peer-urls="+peerURL, "--initial-advertise-peer-urls="+peerURL, "--initial-cluster=default="+peerURL)
	if err != nil {
		return err
	}
	key := filepath.Join(k.Dir, "tls.key")
	k.APIServer, err = k.run("kube-apiserver", answers(admin, k.url+"/readyz"), append([]string{
		"--etcd-servers=" + etcdURL,
		"--bind-address=" + loopback, "--advertise-address=" + loopback, "--secure-port=" + strconv.Itoa(secure),
		"--endpoint-reconciler-type=none",
		"--service-cluster-ip-range=127.96.0.0/16", // a webhook that names a Service is dialled on loopback too
		"--tls-cert-file=" + filepath.Join(k.Dir, "tls.crt"), "--tls-private-key-file=" + key,
		"--client-ca-file=" + filepath.Join(k.Dir, "ca.crt"), "--authorization-mode=RBAC",
		"--service-account-issuer=" + k.url, "--service-account-key-file=" + key, "--service-account-signing-key-file=" + key,
		"--disable-admission-plugins=ServiceAccount",                      // nothing here creates a namespace's default account
		"--enable-admission-plugins=OwnerReferencesPermissionEnforcement", // as on OpenShift
		"--shutdown-watch-termination-grace-period=1s",
		"--watch-cache=" + strconv.FormatBool(!options.NoWatchCache),
	}, options.Flags...)...)
	return err
}

func (k *Kubernetes) install(options KubernetesOptions) error {
	ctx := context.Background()
	if err := k.Client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: Namespace}}); err != nil {
		return err
	}
	for _, name := range []string{metav1.NamespaceDefault, metav1.NamespaceSystem} { // made just after it is ready
		if err := poll(func(ctx context.Context) error {
			return k.Client.Get(ctx, client.ObjectKey{Name: name}, &corev1.Namespace{})
		}); err != nil {
			return err
		}
	}
	if !options.NoCRDs {
		if err := k.InstallCRDs(); err != nil {
			return err
		}
	}
	if options.Admission {
		if err := k.RegisterAdmission(); err != nil {
			return err
		}
	}
	if options.GarbageCollector {
		// It serves nothing, and catches up with whatever happened before it was ready.
		var err error
		k.controllers, err = k.run("kube-controller-manager", func(context.Context) error { return nil },
			"--kubeconfig="+k.Kubeconfig, "--secure-port=0", "--leader-elect=false",
			"--controllers=garbage-collector-controller,namespace-controller,clusterrole-aggregation-controller", "--kube-api-qps=200", "--kube-api-burst=400")
		return err
	}
	return nil
}

func (k *Kubernetes) run(tool string, ready func(context.Context) error, args ...string) (*Process, error) {
	program, err := Tool(tool)
	if err != nil {
		return nil, err
	}
	p := &Process{path: program, Args: args, logFile: filepath.Join(k.Dir, tool+".log"), ready: ready}
	k.adopt(p)
	return p, p.Start()
}

// adopt has Close end p.
func (k *Kubernetes) adopt(p *Process) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.processes = append(k.processes, p)
}

// answers checks that url gives 200.
func answers(web *http.Client, url string) func(context.Context) error {
	return func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		if err != nil {
			return err
		}
		response, err := web.Do(request)
		if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s: %s", url, response.Status)
		}
		return nil
	}
}

// RestartAPIServer kills kube-apiserver and starts it again on the same port and data.
func (k *Kubernetes) RestartAPIServer() error {
	// An API server that is starting lists no custom resources yet. The namespace controller would take that to
	// mean that there are none, and remove a namespace from under its objects.
	if k.controllers != nil {
		k.controllers.Kill()
	}
	k.APIServer.Kill()
	if err := k.APIServer.Start(); err != nil || k.controllers == nil {
		return err
	}
	return k.controllers.Start()
}

// Revive starts whichever of its programs and operators have ended.
func (k *Kubernetes) Revive() error { return k.each((*Process).Start) }

// Crashes returns, once, the exits of its programs and operators that nobody asked for.
func (k *Kubernetes) Crashes() error { return k.each((*Process).Crashes) }

func (k *Kubernetes) each(do func(*Process) error) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	var errs []error
	for _, p := range k.processes {
		errs = append(errs, do(p))
	}
	return errors.Join(errs...)
}

// Close ends the control plane and every operator started on it, and removes their files. It may be called on nil.
func (k *Kubernetes) Close() {
	if k == nil {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, p := range k.processes {
		p.Kill()
	}
	_ = os.RemoveAll(k.Dir)
}
