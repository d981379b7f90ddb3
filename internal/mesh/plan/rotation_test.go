package plan_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

func TestRotate(t *testing.T) {
	now := time.Unix(1e9, 0)
	ago := func(minutes int) time.Time { return now.Add(-time.Duration(minutes) * time.Minute) }
	// The tokens a, b and c were created three hours, two hours and one hour ago.
	created := func(id string) time.Time { return ago(60 * int('d'-id[0])) }
	token := func(id string) v1beta1.IssuedToken {
		return v1beta1.IssuedToken{Accessor: id, Created: plan.Stamp(created(id)), Secret: "web/token"}
	}
	replaced := func(id string, minutes int) v1beta1.IssuedToken {
		old := token(id)
		old.Replaced = plan.Stamp(ago(minutes))
		return old
	}
	type tokens = []v1beta1.IssuedToken
	asked := v1beta1.ACLTokenEntry{Rotation: v1beta1.TokenRotation{ID: "2"}}
	for name, c := range map[string]struct {
		// inConsul is newest first.
		inConsul []string
		recorded tokens
		declared v1beta1.ACLTokenEntry
		secret   plan.SecretState
		history  plan.History
		want     plan.Rotation
	}{
		"nothing is due": {inConsul: []string{"c"}, want: plan.Rotation{Deliver: true}},
		"a new id":       {inConsul: []string{"c"}, declared: asked, want: plan.Rotation{Deliver: true, Issue: true}},
		"not yet old enough": {
			inConsul: []string{"c"}, declared: v1beta1.ACLTokenEntry{Rotation: v1beta1.TokenRotation{Every: "3h"}},
			want: plan.Rotation{Deliver: true, Next: 2 * time.Hour},
		},
		"two thirds of its life": {inConsul: []string{"c"}, declared: v1beta1.ACLTokenEntry{ExpirationTTL: "90m"}, want: plan.Rotation{Deliver: true, Issue: true}},
		"a new Secret":           {inConsul: []string{"c"}, recorded: tokens{token("c")}, secret: plan.SecretState{Place: "other/token"}, want: plan.Rotation{Issue: true}},
		"the Secret lacks the newest": {
			inConsul: []string{"c", "b"}, recorded: tokens{token("b")}, declared: asked, secret: plan.SecretState{Delivered: "b"},
			want: plan.Rotation{Deliver: true},
		},
		"within the overlap, with no record": {
			inConsul: []string{"c", "b"}, secret: plan.SecretState{Delivered: "c", Since: ago(1)},
			want: plan.Rotation{Deliver: true, Next: 9 * time.Minute},
		},
		"each has its own overlap": {
			inConsul: []string{"c", "b", "a"}, recorded: tokens{replaced("a", 10), token("b"), token("c")}, secret: plan.SecretState{Delivered: "c", Since: ago(1)},
			want: plan.Rotation{Deliver: true, Revoke: []string{"a"}, Next: 9 * time.Minute},
		},
		"the current one was deleted in an overlap": {
			inConsul: []string{"b"}, recorded: tokens{replaced("b", 1), token("c")},
			want: plan.Rotation{Issue: true, Next: 9 * time.Minute},
		},
		"a restore brings an older one back": {inConsul: []string{"a"}, recorded: tokens{token("c")}, want: plan.Rotation{Issue: true, Revoke: []string{"a"}}},
		"or one that was seen to end":        {inConsul: []string{"a"}, history: plan.History{WasRevoked: true}, want: plan.Rotation{Revoke: []string{"a"}}},
		"a server's clock is behind":         {inConsul: []string{"a"}, recorded: tokens{token("c")}, history: plan.History{Created: "a"}, want: plan.Rotation{Deliver: true}},
	} {
		claim := &plan.Claim{Entry: &entry.Entry{Body: &c.declared}, Secret: c.secret}
		if claim.Secret.Place == "" {
			claim.Secret.Place = "web/token"
		}
		stored := &entry.Entry{Live: &entry.Live{ID: c.inConsul[0], Created: created(c.inConsul[0]), Retired: c.inConsul[1:]}}
		got := claim.Rotate(stored, c.recorded, c.history, now)
		got.Tokens = nil
		NewWithT(t).Expect(got).To(Equal(c.want), name)
	}
}

func TestARecordedTokenIsKnownWhateverItsMark(t *testing.T) {
	g := NewWithT(t)
	item := record.Item{Tokens: []v1beta1.IssuedToken{{Accessor: "a"}}}
	claim := &plan.Claim{Owner: entry.Owner{Installation: "here", Namespace: "team", Name: "new"}, Recorded: item}
	token := func(id, mark string) *entry.Entry {
		return &entry.Entry{Key: entry.NewKey(kinds.ACLToken, "", "web"), Live: &entry.Live{ID: id}, Meta: map[string]string{entry.OwnerMeta: mark}}
	}
	g.Expect(claim.Owns(token("a", ""), false)).To(BeTrue())
	g.Expect(claim.Owns(token("older", "here/team/old"), false)).To(BeTrue())
	g.Expect(claim.Owns(token("a", "elsewhere/team/old"), false)).To(BeFalse())
	g.Expect(claim.MayRemove(token("a", "here/team/old"), item, "store")).To(BeTrue())
	g.Expect(claim.MayRemove(token("a", "here/team/old"), record.Item{}, "store")).To(BeFalse())
}
