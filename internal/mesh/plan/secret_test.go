package plan_test

import (
	"encoding/base64"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

func TestDial(t *testing.T) {
	tokenFor := func(peerID string) entry.Secret {
		return entry.NewSecret(base64.StdEncoding.EncodeToString([]byte(`{"EstablishmentSecret": "once", "PeerID": "` + peerID + `"}`)))
	}
	key := entry.NewKey(kinds.PeeringDialer, "", "east")
	peering := func(state, dialledWith string) *entry.Entry {
		if dialledWith == "this" {
			dialledWith = tokenFor("east").Fingerprint()
		}
		return &entry.Entry{Key: key, Live: &entry.Live{State: state, PeerID: "east", Version: dialledWith}}
	}
	for name, c := range map[string]struct {
		stored *entry.Entry
		peerID string
		failed bool
		step   plan.Chore
		reason v1beta1.Reason
	}{
		"no token yet":                  {reason: v1beta1.ReasonWaitingForDependency},
		"the first token":               {peerID: "east", reason: v1beta1.ReasonSynced},
		"a dial that was cut off":       {stored: peering(plan.PeeringPending, "this"), peerID: "east", step: plan.Redial},
		"a used token":                  {stored: peering(plan.PeeringActive, "this"), peerID: "east", reason: v1beta1.ReasonSynced},
		"a renewed token":               {stored: peering(plan.PeeringActive, "earlier"), peerID: "east", step: plan.Redial},
		"one that was adopted":          {stored: peering(plan.PeeringActive, ""), peerID: "east", reason: v1beta1.ReasonSynced},
		"the Secret has gone":           {stored: peering(plan.PeeringActive, "this"), reason: v1beta1.ReasonSynced},
		"an acceptor that is down":      {stored: peering("FAILING", "this"), peerID: "east", reason: v1beta1.ReasonSynced},
		"a renewal that failed":         {stored: peering("FAILING", "this"), peerID: "east", failed: true, step: plan.Redial},
		"ended by the acceptor":         {stored: peering(plan.PeeringTerminated, "this"), peerID: "east", reason: v1beta1.ReasonWaitingForDependency},
		"an acceptor made anew":         {stored: peering(plan.PeeringTerminated, "earlier"), peerID: "other", step: plan.Recreate},
		"a wrong Secret while it works": {stored: peering(plan.PeeringActive, "earlier"), peerID: "other", reason: v1beta1.ReasonConflict},
	} {
		g := NewWithT(t)
		claim := &plan.Claim{Key: key, Secret: plan.SecretState{Token: tokenFor(c.peerID)}}
		var history plan.History
		if c.failed {
			history.FailedWith = claim.Secret.Token
		}
		upkeep := plan.Upkeep{Outcome: claim.MayCreate()}
		if c.stored != nil {
			upkeep = claim.Upkeep(c.stored, record.Item{}, true, history, time.Now())
		}
		g.Expect(upkeep.Chore).To(Equal(c.step), name)
		g.Expect(upkeep.Outcome.Reason).To(Equal(c.reason), name)
	}
}
