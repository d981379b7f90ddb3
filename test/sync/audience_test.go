package sync_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authenticationv1 "k8s.io/api/authentication/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// A listener is a Consul that keeps the last token which it was sent to log in with.
type listener struct {
	*server
	heard atomic.Pointer[string]
}

func startListener() *listener {
	GinkgoHelper()
	l := &listener{server: startServer(testbed.ConsulOptions{ACL: true})}
	forward := rig.Forward(l.Address)
	l.proxy = rig.NewProxy(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/acl/login" {
			body, _ := io.ReadAll(r.Body)
			r.Body = io.NopCloser(bytes.NewReader(body))
			var sent api.ACLLoginParams
			if json.Unmarshal(body, &sent) == nil {
				l.heard.Store(&sent.BearerToken)
			}
		}
		forward.ServeHTTP(w, r)
	}))
	DeferCleanup(l.proxy.Close)
	return l
}

// replayAt logs in to a Consul with the token that l was last sent.
func (l *listener) replayAt(other *listener) error {
	_, _, err := other.Client.ACL().Login(&api.ACLLoginParams{AuthMethod: "lictor", BearerToken: *l.heard.Load()}, nil)
	return err
}

func expectApart(a, b *listener) {
	GinkgoHelper()
	Expect(a.replayAt(a)).To(Succeed())
	Expect(b.replayAt(b)).To(Succeed())
	refused := MatchError(MatchRegexp("audience|Permission denied"))
	Expect(a.replayAt(b)).To(refused)
	Expect(b.replayAt(a)).To(refused)
}

// apiAudience returns the audience that a token has when none is asked for.
func apiAudience() string {
	GinkgoHelper()
	account, request := packaging.LoginAccount(), &authenticationv1.TokenRequest{}
	account.Namespace = testbed.Namespace
	Expect(kube.Client.SubResource("token").Create(ctx, account, request)).To(Succeed())
	return request.Spec.Audiences[0]
}

var _ = Describe("The token that one Consul is sent", Label("secure"), func() {
	// bare is the login that release 0.2.0 printed for every Consul.
	const bare = "login: {authMethod: lictor}"
	var east, west *listener
	BeforeEach(func() { east, west = startListener(), startListener() })
	initAgain := func(l *listener, flags ...string) string {
		GinkgoHelper()
		return l.succeeds("", append([]string{"acl", "init", "--auth-method", "lictor"}, flags...)...)
	}

	DescribeTable("is of no use at another", func(flags func() []string) {
		given := flags()
		for name, l := range map[string]*listener{"east": east, "west": west} {
			block := l.initLogin(given...)
			join(name, l.server, nil, block)
			Expect(initAgain(l, given...)).To(And(ContainSubstring(block), Not(MatchRegexp("created|updated"))))
		}
		expectApart(east, west)
	},
		Entry("with methods of type jwt", func() []string { return nil }),
		Entry("with methods of type kubernetes", func() []string { return []string{reviewerFlag()} }),
	)

	It("is not the server's to choose", func() {
		By("claiming to have a method of type kubernetes")
		west.succeeds("", "acl", "init", "--auth-method", "theirs", reviewerFlag())
		_, complaint, code := west.command("", "acl", "init", "--auth-method", "theirs")
		Expect(code).To(Equal(2))
		Expect(complaint).To(ContainSubstring("--kubernetes-method"))
		Expect(west.succeeds("", "acl", "init", "--auth-method", "theirs", "--kubernetes-method")).To(And(
			ContainSubstring("serviceAccountName: lictor-login-"), Not(MatchRegexp("created|updated"))))

		By("claiming to demand the other's audience")
		eastLogin, own := east.initLogin(), west.initLogin()
		west.initLogin("--audience", "consul://"+strings.TrimPrefix(east.Address, "http://"))
		Expect(west.initLogin("--dry-run")).To(Equal(own))
		join("east", east.server, nil, eastLogin)
		Expect(initAgain(west)).To(And(Not(ContainSubstring("spec.login")), ContainSubstring("ConsulCluster east"), ContainSubstring("--replace")))
		Expect(west.initLogin("--replace")).To(Equal(own))
		join("west", west.server, nil, own)
		expectApart(east, west)
	})

	It("cannot be given to a second Consul", func() {
		block := east.initLogin()
		join("east", east.server, nil, block)
		copied := consulCluster("west", west.proxy.URL, block)
		Expect(faults(copied.try())).To(ConsistOf("spec.login"))
		Expect(consulCluster("east-again", east.proxy.URL+"/", block).dryRun()).To(Succeed())
		both := string(Must(consulCluster("east", east.proxy.URL, block).MarshalJSON())) + "---\n" + string(Must(copied.MarshalJSON()))
		found, _, code := east.command(both, "validate", "-f", "-")
		Expect(code).To(Equal(1))
		Expect(found).To(ContainSubstring("ConsulCluster east has the same ServiceAccount and audience"))

		By("nor by reaching that Consul at the address that gave the first its audience")
		consulCluster("east", east.proxy.URL).patch("spec: {" + west.initLogin("--dry-run") + "}")
		_, complaint, code := west.command("", "acl", "init", "--auth-method", "lictor")
		Expect(code).To(Equal(2))
		Expect(complaint).To(And(ContainSubstring("ConsulCluster east"), ContainSubstring("--audience")))
	})

	DescribeTable("goes on working where one ConsulCluster has no audience, and stops where two have none", func(asBefore func() (old, now []string)) {
		old, now := asBefore()
		east.initLogin(old...)
		west.initLogin(old...)
		first := join("east", east.server, nil, bare)
		Expect(east.replayAt(west)).To(Succeed(), "that is the fault")
		Expect(initAgain(east, now...)).To(And(ContainSubstring("ConsulCluster east"), Not(MatchRegexp("created|updated"))))
		Expect(east.initLogin(append(now, "--consul-address", east.proxy.URL)...)).To(Equal(bare))

		second := consulCluster("west", west.proxy.URL, bare)
		withoutAdmission(func() { second.create() })
		restartOperator()
		for _, cluster := range []object{first, second} {
			cluster.reaches(v1beta1.ReasonClusterUnavailable, "the same ServiceAccount and audience", "lictor acl init")
		}
		Expect(west.heard.Load()).To(BeNil())
		diagnosis, _, _ := east.command("", "doctor")
		Expect(strings.Count(diagnosis, "logins: ConsulClusters east, west share")).To(Equal(1), diagnosis)

		By("taking the changelog's step")
		eastLogin, westLogin := east.initLogin(now...), west.initLogin(now...)
		first.patch("spec: {" + eastLogin + "}").reaches(v1beta1.ReasonConnected)
		Eventually(west.heard.Load).ShouldNot(BeNil())
		Expect(west.replayAt(east)).NotTo(Succeed(), "east must no longer take the token that both had")
		second.patch("spec: {" + westLogin + "}").reaches(v1beta1.ReasonConnected)
		expectApart(east, west)
	},
		Entry("with methods of type jwt", func() (old, now []string) { return []string{"--audience", apiAudience()}, nil }),
		Entry("with methods of type kubernetes", func() (old, now []string) {
			reviewer := reviewerFlag()
			return []string{reviewer, "--service-account", v1beta1.DefaultLoginAccount}, []string{reviewer}
		}),
	)
})
