package testbed

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// kubectlTimeout is there because `kubectl delete` waits for a week.
const kubectlTimeout = 3 * time.Minute

// User is someone's access to the API server.
type User struct {
	// Config has no client-side rate limit.
	Config *rest.Config
	// Client is uncached, and knows the built-in kinds, CRDs and both versions of Lictor's kinds.
	Client client.WithWatch
	// Kubeconfig is the path of a kubeconfig file.
	Kubeconfig string
}

// NewUser makes a user, who may do only what RBAC grants to that name or those groups.
func (k *Kubernetes) NewUser(name string, groups ...string) (*User, error) {
	pair, err := k.Authority.Issue(Subject{Name: name, Groups: groups})
	if err != nil {
		return nil, err
	}
	config := clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"lictor": {Server: k.url, CertificateAuthorityData: k.Authority.PEM}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {ClientCertificateData: pair.Cert, ClientKeyData: pair.Key}},
		Contexts:       map[string]*clientcmdapi.Context{"lictor": {Cluster: "lictor", AuthInfo: name}},
		CurrentContext: "lictor",
	}
	folder, err := os.MkdirTemp(k.Dir, "user-")
	if err != nil {
		return nil, err
	}
	u := &User{Kubeconfig: filepath.Join(folder, "kubeconfig")}
	if err := clientcmd.WriteToFile(config, u.Kubeconfig); err != nil {
		return nil, err
	}
	if u.Config, err = clientcmd.NewDefaultClientConfig(config, nil).ClientConfig(); err != nil {
		return nil, err
	}
	u.Config.QPS = -1
	u.Config.WarningHandler = rest.NoWarnings{}
	u.Client, err = client.NewWithWatch(u.Config, client.Options{Scheme: k.scheme, Log: klog.Background()})
	return u, err
}

// Kubectl runs kubectl. It returns what kubectl printed, warnings included, or an error that quotes it.
func (u *User) Kubectl(args ...string) (string, error) { return u.KubectlWithInput("", args...) }

const manyObjects = 10

// Apply runs `kubectl apply` on manifests, with further arguments.
func (u *User) Apply(manifests string, args ...string) (string, error) {
	apply := []string{"apply", "-f", "-"}
	// kubectl's own validation takes it 70 ms for each object. Admission refuses an unknown field without it.
	if strings.Count(manifests, "apiVersion") > manyObjects {
		apply = append(apply, "--validate=false")
	}
	return u.KubectlWithInput(manifests, append(apply, args...)...)
}

// KubectlWithInput is Kubectl with text on its standard input.
func (u *User) KubectlWithInput(input string, args ...string) (string, error) {
	program, err := Tool("kubectl")
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), kubectlTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(environment(), "KUBECONFIG="+u.Kubeconfig, "KUBECACHEDIR="+filepath.Dir(u.Kubeconfig))
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("kubectl %s: %w: %s", strings.Join(args, " "), cmp.Or(ctx.Err(), err), bytes.TrimSpace(output))
	}
	return string(output), nil
}
