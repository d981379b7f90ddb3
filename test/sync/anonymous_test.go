package sync_test

import (
	"fmt"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	. "lictor.dev/lictor/test/suite"
)

func (s *server) anonymousToken() *api.ACLToken {
	token, _, err := s.Client.ACL().TokenRead(entry.AnonymousAccessor, nil)
	return Must(token, err)
}

var _ = Describe("The anonymous token", Label("secure"), func() {
	var s *server
	BeforeEach(func() { s = joinSecure("default", nil) })
	const rights = "policies: [{name: web}]"

	It("has an ACLToken's rights for as long as that lasts, with no Secret", func() {
		token := declare("ACLToken", "dns", rights, "name: anonymous").create().reaches(v1beta1.ReasonWaitingForDependency)
		policy := writerOf("web", "web").create()
		token.synced()
		Expect(s.mayWrite("", "web")()).To(BeTrue())
		Expect(declare("ACLToken", "anonymous", "serviceIdentities: [{serviceName: api}]").try()).To(MatchError(ContainSubstring("already claimed")))

		s.send("acl/token/"+entry.AnonymousAccessor, fromYAML("ServiceIdentities: [{ServiceName: api}]"))
		Eventually(s.mayWrite("", "web")).Should(BeTrue())
		Expect(s.mayWrite("", "api")()).To(BeFalse())
		restartOperator()
		token.patch("spec: {entry: {serviceIdentities: [{serviceName: db}]}}").synced()
		Expect(s.mayWrite("", "db")()).To(BeTrue())
		Expect(s.succeeds(Must(kube.Kubectl("get", "acltokens,aclpolicies", "-n", ns, "-o", "yaml")), "diff", "-f", "-")).To(BeEmpty())

		By("keeping its rights through a typo")
		grantSecrets(ns)
		token.patch("spec: {name: anonymus}").reaches(v1beta1.ReasonRejected, "name it anonymous again")
		Expect(s.mayWrite("", "db")()).To(BeTrue())
		token.patch("spec: {name: anonymous}").synced()

		policy.delete().reaches(v1beta1.ReasonBlockedByDependent, "acl-token/anonymous")
		token.delete().gone()
		policy.gone()
		Expect(s.anonymousToken()).To(And(HaveField("Description", "Anonymous Token"), HaveField("ServiceIdentities", BeEmpty())))
		Expect(Must(kube.Kubectl("get", "secrets", "-n", ns, "-o", "name"))).To(BeEmpty())
	})

	It("keeps the rights that someone else gave it, until they are adopted", func() {
		s.send("acl/token/"+entry.AnonymousAccessor, fromYAML("ServiceIdentities: [{ServiceName: api}]"))
		declare("ACLToken", "anonymous", "serviceIdentities: [{serviceName: db}]").create().reaches(v1beta1.ReasonNotOwned).delete().gone()
		Expect(s.mayWrite("", "api")()).To(BeTrue())
		const stage = "{name: all, entries: [{kind: ACLToken, name: anonymous, adopt: IfEqual, entry: {serviceIdentities: [{serviceName: api}]}}]}"
		grantSecrets(ns)
		app := manifest("Application", "dns", policies(stage)).create().synced()
		app.revise(strings.Replace(stage, "anonymous", "anonymus", 1)).reaches(v1beta1.ReasonRejected, "name it anonymous again")
		Expect(s.mayWrite("", "api")()).To(BeTrue())
		app.revise(stage).synced().delete().gone()
		Eventually(s.mayWrite("", "api")).Should(BeFalse())
	})

	It("never gets the rights of a token that an earlier release issued under its name", func() {
		const accessor = "11111111-2222-4333-8444-555555555555"
		defaults("probe", "{}").create().synced()
		owner := entry.ParseOwner(s.owner("service-defaults/probe"))
		owner.Name = "anonymous"
		mark := entry.ACLMark{Owner: owner.String(), Name: "anonymous", Accessor: accessor}
		s.send("acl/token", tree{"AccessorID": accessor, "Description": mark.After(""), "ServiceIdentities": []tree{{"ServiceName": "api"}}})
		declare("ACLToken", "anonymous", "serviceIdentities: [{serviceName: api}]").create().reaches(v1beta1.ReasonRejected, "an earlier release")
		Expect(s.mayWrite("", "api")()).To(BeFalse())

		By("nor once that token has gone, where the status tells of it")
		store := statusOf[v1beta1.ConsulClusterStatus](defaultCluster().live("v1beta1")).Store
		operator.Stop()
		Must(s.Client.ACL().TokenDelete(accessor, nil))
		token := manifest("ACLToken", "anonymous", "")
		status := fmt.Sprintf("status: {record: null, clusters: [{name: default, ready: true, reason: Synced, owns: {name: anonymous, store: %q}}]}", store)
		Expect(kube.Client.Status().Patch(ctx, token.DeepCopy(), merge(status))).To(Succeed())
		Expect(operator.Start()).To(Succeed())
		token.patch("spec: {entry: {description: edited}}").reaches(v1beta1.ReasonRejected, "an earlier release")
		Expect(s.mayWrite("", "api")()).To(BeFalse())
	})
})
