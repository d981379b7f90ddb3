package plan_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

func TestRotate(t *testing.T) {
	now := time.Unix(1e9, 0)
	current, replacing := entry.Live{ID: "new", Created: now.Add(-time.Hour)}, entry.Live{ID: "new", Retired: []string{"old"}}
	asked := v1beta1.ACLTokenEntry{Rotation: v1beta1.TokenRotation{ID: "2"}}
	for name, c := range map[string]struct {
		live     entry.Live
		declared v1beta1.ACLTokenEntry
		secret   plan.SecretState
		want     plan.Rotation
	}{
		"nothing is due":              {live: current},
		"a new id":                    {live: current, declared: asked, want: plan.Rotation{Issue: true}},
		"not yet old enough":          {live: current, declared: v1beta1.ACLTokenEntry{Rotation: v1beta1.TokenRotation{Every: "3h"}}, want: plan.Rotation{Next: 2 * time.Hour}},
		"two thirds of its life":      {live: current, declared: v1beta1.ACLTokenEntry{ExpirationTTL: "90m"}, want: plan.Rotation{Issue: true}},
		"the Secret lacks the newest": {live: replacing, declared: asked, secret: plan.SecretState{Delivered: "old"}},
		"within the overlap":          {live: replacing, secret: plan.SecretState{Delivered: "new", Since: now.Add(-time.Minute)}, want: plan.Rotation{Next: 9 * time.Minute}},
		"past the overlap":            {live: replacing, secret: plan.SecretState{Delivered: "new", Since: now.Add(-10 * time.Minute)}, want: plan.Rotation{Revoke: true}},
	} {
		NewWithT(t).Expect(plan.Rotate(&entry.Entry{Live: &c.live}, &entry.Entry{Body: &c.declared}, c.secret, now)).To(Equal(c.want), name)
	}
}

func TestDial(t *testing.T) {
	peering := func(state, dialledWith string) *entry.Entry {
		return &entry.Entry{Live: &entry.Live{State: state, PeerID: "east", Version: dialledWith}}
	}
	for name, c := range map[string]struct {
		stored *entry.Entry
		peerID string
		failed bool
		step   plan.DialStep
		reason v1beta1.Reason
	}{
		"no token yet":                  {reason: v1beta1.ReasonWaitingForDependency},
		"the first token":               {peerID: "east", step: plan.UseToken},
		"a dial that was cut off":       {stored: peering(plan.PeeringPending, "this"), peerID: "east", step: plan.UseToken},
		"a used token":                  {stored: peering(plan.PeeringActive, "this"), peerID: "east", reason: v1beta1.ReasonSynced},
		"a renewed token":               {stored: peering(plan.PeeringActive, "earlier"), peerID: "east", step: plan.UseToken},
		"one that was adopted":          {stored: peering(plan.PeeringActive, ""), peerID: "east", reason: v1beta1.ReasonSynced},
		"the Secret has gone":           {stored: peering(plan.PeeringActive, "this"), reason: v1beta1.ReasonSynced},
		"an acceptor that is down":      {stored: peering("FAILING", "this"), peerID: "east", reason: v1beta1.ReasonSynced},
		"a renewal that failed":         {stored: peering("FAILING", "this"), peerID: "east", failed: true, step: plan.UseToken},
		"ended by the acceptor":         {stored: peering(plan.PeeringTerminated, "this"), peerID: "east", reason: v1beta1.ReasonWaitingForDependency},
		"an acceptor made anew":         {stored: peering(plan.PeeringTerminated, "earlier"), peerID: "other", step: plan.Replace},
		"a wrong Secret while it works": {stored: peering(plan.PeeringActive, "earlier"), peerID: "other", reason: v1beta1.ReasonConflict},
	} {
		g := NewWithT(t)
		step, why := plan.Dial(c.stored, c.peerID, "this", c.failed)
		g.Expect(step).To(Equal(c.step), name)
		g.Expect(why.Reason).To(Equal(c.reason), name)
	}
}
