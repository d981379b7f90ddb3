package faults_test

import (
	"encoding/base64"
	"encoding/json"
	"net"
	"net/http"
	"strings"
	"sync/atomic"

	. "github.com/onsi/gomega"
	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/uuid"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// hangingPeer begins the name of each peering whose acceptor never answers.
const hangingPeer = "hanging-"

// hangAPeer has cluster a dial an acceptor that never answers. Everything else has to settle meanwhile.
func (m *model) hangAPeer() {
	silent := Must(net.Listen("tcp", "127.0.0.1:0"))
	defer silent.Close()
	name := m.newName(hangingPeer)
	token := Must(json.Marshal(struct {
		ServerAddresses                         []string
		ServerName, PeerID, EstablishmentSecret string
	}{[]string{silent.Addr().String()}, "silent", string(uuid.NewUUID()), string(uuid.NewUUID())}))
	Expect(m.kube.Client.Create(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: testbed.Namespace, Name: name},
		StringData: map[string]string{"token": base64.StdEncoding.EncodeToString(token)},
	})).To(Succeed())
	dialer := []*unstructured.Unstructured{
		manifest("PeeringDialer", testbed.Namespace, name, "target: {cluster: a}, entry: {peer: {secret: {name: %s}}}", name),
	}
	m.hanging = name
	m.each(dialer, m.post)
	Eventually(m.servers[0].proxy.Writes).Should(ContainElement(HaveField("Body", ContainSubstring(name))))
	m.change(2)
	m.changeAccount()
	m.settle()
	m.hanging = ""
	m.each(dialer, m.remove)
}

// limitTheRate has one Consul refuse requests beyond ten a second, as Consul does from 1.15. The operator has to get
// everything done all the same, and without connecting again.
func (m *model) limitTheRate() {
	m.settle()
	s := pick(m, m.servers...)
	limit := rate.NewLimiter(10, 3)
	var reloads atomic.Int32
	s.network.Play(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/config/mesh") && !r.URL.Query().Has("index") {
			reloads.Add(1)
		}
		if limit.Allow() {
			next.ServeHTTP(w, r)
			return
		}
		m.refused.Add(1)
		w.Header().Set("X-Consul-Default-Acl-Policy", "allow")
		http.Error(w, "rate limit exceeded, try again later", http.StatusTooManyRequests)
	})
	m.grow(2)
	m.change(2)
	m.changeAccount()
	m.settle()
	s.network.Play(nil)
	Expect(reloads.Load()).To(BeZero())
}
