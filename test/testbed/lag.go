package testbed

import (
	"net/http/httptest"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"lictor.dev/lictor/test/rig"
)

// lagging returns the path of a kubeconfig that acts as user, through a proxy that applies rig.Lag.
// The proxy lasts as long as this process.
func (k *Kubernetes) lagging(user *User) (_ string, err error) {
	proxy := rig.Forward(k.url)
	if proxy.Transport, err = rest.TransportFor(user.Config); err != nil {
		return "", err
	}
	path := user.Kubeconfig + "-lagging"
	return path, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"lictor": {Server: httptest.NewServer(proxy).URL}},
		Contexts:       map[string]*clientcmdapi.Context{"lictor": {Cluster: "lictor"}},
		CurrentContext: "lictor",
	}, path)
}
