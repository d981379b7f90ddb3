package engine_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/consul/consultest"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
)

func (r *rig) gateway() *object {
	return r.declare(kinds.TerminatingGateway, "egress", "services: [{name: db}]", func(c *plan.Claim) {
		c.Rights = plan.GatewayRights{Role: "egress", Recorded: true}
	})
}

func (o *object) policy() *entry.Entry { return o.consul.Entry(entry.GatewayPolicyKey(o.key)) }

func (r *rig) refuseACLs() {
	r.fail(&consul.Error{Class: consul.Denied}, func(call consultest.Call) bool { return call.Key.Kind != nil && call.Key.Kind.API == kinds.ACLAPI })
}

func TestAGatewayAndItsRoleArriveInAnyOrder(t *testing.T) {
	withEngine(t, func(r *rig) {
		gateway := r.gateway().is(v1beta1.ReasonWaitingForDependency)
		role := r.declare(kinds.ACLRole, "egress", "{}").synced()
		gateway.synced()
		r.Expect(role.stored().Live.GatewayPolicies).To(ConsistOf(gateway.policy().Name))

		r.consul.Set(gateway.policy().Key, nil)
		pass(time.Second)
		r.Expect(role.stored().Live.GatewayPolicies).To(ConsistOf(gateway.policy().Name))

		gateway.delete().synced()
		r.Expect(gateway.result().Cleared).To(ConsistOf(gateway.key))
		r.Expect(gateway.policy()).To(BeNil())
	})
}

func TestAnEditByHandToAGatewayGrantsNothing(t *testing.T) {
	withEngine(t, func(r *rig) {
		role := r.declare(kinds.ACLRole, "egress", "{}").synced()
		gateway := r.gateway().synced()
		policy := gateway.policy()
		r.fail(errDown, func(call consultest.Call) bool { return isPut(call) && call.Key == gateway.key })
		r.consul.Set(gateway.key, entryOf(kinds.TerminatingGateway, "egress", "services: [{name: payments}]"))
		role.edit("description: Edited")
		pass(time.Minute)
		gateway.is(v1beta1.ReasonClusterUnavailable)
		r.Expect(gateway.policy()).To(BeIdenticalTo(policy))
	})
}

func TestAPolicyThatCannotBeRevokedIsNotForgotten(t *testing.T) {
	withEngine(t, func(r *rig) {
		r.declare(kinds.ACLRole, "egress", "{}")
		gateway := r.gateway().synced()
		r.refuseACLs()
		gateway.change(func(c *plan.Claim) { c.Rights.Role = "" }).is(v1beta1.ReasonRejected)
		r.Expect(gateway.result().RightsRevoked).To(BeFalse())
		gateway.change(func(c *plan.Claim) { c.Rights.Role = "egress" }).delete()
		pass(time.Minute)
		gateway.is(v1beta1.ReasonRejected)
		r.Expect(gateway.result().Cleared).To(BeEmpty())

		r.consul.Intercept(nil)
		pass(2 * time.Minute)
		r.Expect(gateway.synced().result().Cleared).To(ConsistOf(gateway.key))
		r.Expect(gateway.policy()).To(BeNil())
	})
}

func TestAGatewayWithoutARoleNeedsNoACLs(t *testing.T) {
	withEngine(t, func(r *rig) {
		r.refuseACLs()
		gateway := r.declare(kinds.TerminatingGateway, "egress", "services: [{name: db}]").synced().delete().synced()
		r.Expect(gateway.result().Cleared).To(ConsistOf(gateway.key))
	})
}

func TestAPeeringOutlastsTheEntriesThatNameIt(t *testing.T) {
	withEngine(t, func(r *rig) {
		exports := r.declare(kinds.ExportedServices, "default", "services: [{name: api, consumers: [{peer: west}]}]").synced()
		r.Expect(exports.result().Message).To(ContainSubstring("west is missing"))
		dialer := r.declare(kinds.PeeringDialer, "west", "{}", withPeeringToken).synced()
		r.Expect(exports.result().Message).To(BeEmpty())
		dialer.delete().is(v1beta1.ReasonBlockedByDependent)
		exports.delete().synced()
		dialer.synced()
	})
}

func TestATokenRotatesOnTime(t *testing.T) {
	withEngine(t, func(r *rig) {
		token := r.declare(kinds.ACLToken, "web", "rotation: {every: 24h, overlap: 1h}").synced()
		first := token.result().Credential
		pass(24 * time.Hour)
		second := token.result().Credential
		r.Expect(second).NotTo(Equal(first))
		pass(2 * time.Hour)
		r.Expect(token.stored().Live.Retired).To(ConsistOf(first.ID), "the Secret lacks the new one")

		token.change(func(c *plan.Claim) { c.Secret = plan.SecretState{Delivered: second.ID, Since: time.Now()} })
		pass(time.Hour - time.Second)
		r.Expect(token.stored().Live.Retired).To(ConsistOf(first.ID))
		pass(time.Second)
		r.Expect(token.synced().stored().Live.Retired).To(BeEmpty())
	})
}
