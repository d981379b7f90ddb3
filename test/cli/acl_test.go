package cli_test

import (
	"fmt"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

var _ = Describe("acl init", Ordered, func() {
	var k *testbed.Kubernetes
	var consul *testbed.Consul
	var admin shell
	key := client.ObjectKey{Namespace: testbed.Namespace, Name: "consul-token"}

	BeforeAll(func() {
		k, consul = startKubernetes(testbed.KubernetesOptions{}), startConsul(testbed.ConsulOptions{ACL: true, MutualTLS: true})
		admin = shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig)}
	})
	secret := func() *corev1.Secret {
		found := &corev1.Secret{}
		Expect(k.Client.Get(ctx, key, found)).To(Succeed())
		return found
	}
	tokens := func() []*api.ACLTokenListEntry {
		list, _, err := consul.Client.ACL().TokenList(nil)
		return Must(list, err)
	}

	It("makes nothing on a dry run, without rights, or when the Secret could not be stored", func() {
		before := tokens()
		Expect(admin.lictor("acl", "init", "--dry-run").exits(0)).To(ContainSubstring("policy lictor created (dry run)"))
		Expect(admin.lictor("acl", "init", "-n", "absent")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring(`"absent" not found`))))
		reader := shell{env: append(consulEnv(consul), "KUBECONFIG="+k.Kubeconfig, "CONSUL_HTTP_TOKEN="+Must(consul.NewToken(`node_prefix "" { policy = "read" }`)))}
		Expect(reader.lictor("acl", "init")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring(`acl = "write"`))))
		Expect(tokens()).To(HaveLen(len(before) + 1))
		Expect(k.Client.Get(ctx, key, &corev1.Secret{})).NotTo(Succeed())
	})

	It("changes nothing the second time, and never prints the token", func() {
		first := admin.lictor("acl", "init")
		Expect(first.exits(0)).To(ContainSubstring("Secret lictor-system/consul-token created"))
		made, before := secret(), tokens()
		second := admin.lictor("acl", "init", "-o", "json")
		Expect(second.exits(0)).To(ContainSubstring(`"policy": "unchanged",
  "token": "unchanged",
  "secret": "unchanged"`))
		Expect(secret()).To(Equal(made))
		Expect(tokens()).To(Equal(before))
		Expect(made.Data["token"]).To(HaveLen(36))
		Expect(fmt.Sprint(first, second)).NotTo(Or(ContainSubstring(string(made.Data["token"])), ContainSubstring(consul.Token)))
	})

	It("restores a lost Secret or policy with the same token", func() {
		made := secret()
		Expect(k.Client.Delete(ctx, made)).To(Succeed())
		policy, _, err := consul.Client.ACL().PolicyReadByName("lictor", nil)
		Must(consul.Client.ACL().PolicyDelete(Must(policy, err).ID, nil))
		Expect(admin.lictor("acl", "init").exits(0)).To(MatchRegexp(`policy lictor created\ntoken .* updated\nSecret .* created`))
		Expect(secret().Data).To(Equal(made.Data))
	})

	It("overwrites someone else's token or policy only when told to", func() {
		Must(k.Kubectl("-n", key.Namespace, "create", "secret", "generic", "other", "--from-literal=token=theirs", "--from-literal=note=kept"))
		Expect(admin.lictor("acl", "init", "--secret", "other")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("--replace"))))
		Expect(admin.lictor("acl", "init", "--policy", "global-management")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("other rules"))))
		admin.lictor("acl", "init", "--secret", "other", "--replace").exits(0)
		Expect(k.Kubectl("-n", key.Namespace, "get", "secret", "other", "-o", "go-template={{.data.note | base64decode}} {{len (.data.token | base64decode)}}")).To(Equal("kept 36"))
	})

	It("adds to its own policy the rules that it lacks", func() {
		admin.lictor("acl", "init").exits(0)
		policy, _, err := consul.Client.ACL().PolicyReadByName("lictor", nil)
		Expect(err).NotTo(HaveOccurred())
		policy.Rules, _, _ = strings.Cut(policy.Rules, "node_prefix")
		Expect(consul.Client.ACL().PolicyUpdate(policy, nil)).Error().NotTo(HaveOccurred())
		token := secret().Data
		admin.lictor("acl", "init").exits(0)
		policy, _, err = consul.Client.ACL().PolicyRead(policy.ID, nil)
		Expect(Must(policy, err).Rules).To(ContainSubstring("node_prefix"))
		Expect(secret().Data).To(Equal(token))
	})

	It("gives the operator enough to sync the samples on a default-deny Consul", func() {
		Must(testbed.StartOperator(k, testbed.OperatorOptions{}))
		Must(k.Kubectl("-n", key.Namespace, "create", "secret", "tls", "client", "--cert", consul.Dir+"/client.crt", "--key", consul.Dir+"/client.key"))
		Must(k.Kubectl("-n", key.Namespace, "create", "secret", "generic", "ca", "--from-file", consul.Dir+"/ca.crt"))
		applySoon(k, object("ConsulCluster", "default", fmt.Sprintf(`address: %q, allowedNamespaces: {}, tokenSecretRef: {name: consul-token},
  tls: {caSecretRef: {name: ca}, clientCertSecretRef: {name: client}}`, consul.Address)))
		Must(k.Kubectl("apply", "-f", samples()))
		Eventually(reasons).WithArguments(k.Client).Should(HaveEach("Synced"))
	})

	It("is needed by import too, which says when ACLs hide entries", func() {
		anonymous := shell{env: append(consulEnv(consul), "CONSUL_HTTP_TOKEN=")}
		Expect(anonymous.lictor("import", "--from-consul")).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("CONSUL_HTTP_TOKEN"))))
		narrow := shell{env: append(consulEnv(consul), "CONSUL_HTTP_TOKEN="+Must(consul.NewToken(`service "web" { policy = "read" }`)))}
		Expect(narrow.lictor("import", "--from-consul")).To(And(HaveField("Code", 1), HaveField("Stderr", ContainSubstring("service-defaults: some entries are missing"))))
		Expect(narrow.lictor("diff", "-f", samples())).To(And(HaveField("Code", 2), HaveField("Stderr", ContainSubstring("403"))))
		admin.lictor("import", "--from-consul").exits(0)
	})
})
