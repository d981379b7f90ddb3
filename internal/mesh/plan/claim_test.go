package plan_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/test/examples"
)

const ours, neighbours, theirs = "here/team/web", "here/team/other", "elsewhere/team/web"

func storedAs(protocol, mark string) *entry.Entry {
	e := examples.Of(kinds.ServiceDefaults, "web", "protocol: "+protocol).Declared()
	if mark != "" {
		e.Meta = entry.Mark(nil, entry.ParseOwner(mark))
	}
	return e
}

func builtIn(mark string) *entry.Entry {
	e := storedAs("tcp", mark)
	e.Live = &entry.Live{Protected: "is built into Consul"}
	return e
}

func TestClaimMayWrite(t *testing.T) {
	ifEqual, overwrite := plan.Claim{Adopt: plan.Adoption{Policy: v1beta1.AdoptIfEqual}}, plan.Claim{Adopt: plan.Adoption{Policy: v1beta1.AdoptOverwrite}}
	rival := func(senior bool) plan.Claim {
		return plan.Claim{Adopt: plan.Adoption{Policy: v1beta1.AdoptOverwrite}, Rivals: []plan.Rival{{Owner: entry.ParseOwner(neighbours), Senior: senior}}}
	}
	for name, c := range map[string]struct {
		claim  plan.Claim
		stored *entry.Entry
		held   bool
		want   v1beta1.Reason
	}{
		"nothing is there":                  {want: v1beta1.ReasonSynced},
		"its own":                           {stored: storedAs("tcp", ours), want: v1beta1.ReasonSynced},
		"its own, with the mark taken off":  {stored: storedAs("tcp", ""), held: true, want: v1beta1.ReasonSynced},
		"an equal one, unasked":             {stored: storedAs("http", ""), want: v1beta1.ReasonNotOwned},
		"an equal one, with IfEqual":        {claim: ifEqual, stored: storedAs("http", ""), want: v1beta1.ReasonSynced},
		"another, with IfEqual":             {claim: ifEqual, stored: storedAs("tcp", ""), want: v1beta1.ReasonNotOwned},
		"another, with Overwrite":           {claim: overwrite, stored: storedAs("tcp", ""), want: v1beta1.ReasonSynced},
		"without the right to adopt":        {claim: plan.Claim{Adopt: plan.Adoption{Policy: v1beta1.AdoptOverwrite, Forbidden: "no"}}, stored: storedAs("tcp", ""), want: v1beta1.ReasonNotOwned},
		"another installation's":            {claim: overwrite, stored: storedAs("http", theirs), held: true, want: v1beta1.ReasonNotOwned},
		"a rival has it":                    {claim: rival(false), stored: storedAs("tcp", neighbours), held: true, want: v1beta1.ReasonConflict},
		"an older rival has yet to write":   {claim: rival(true), want: v1beta1.ReasonConflict},
		"an older rival, but it is its own": {claim: rival(true), stored: storedAs("tcp", ours), want: v1beta1.ReasonSynced},
		"handed over":                       {claim: plan.Claim{Predecessors: []entry.Owner{entry.ParseOwner(neighbours)}}, stored: storedAs("tcp", neighbours), want: v1beta1.ReasonSynced},
		"a built-in one":                    {claim: overwrite, stored: builtIn(""), want: v1beta1.ReasonRejected},
	} {
		declared := storedAs("http", "")
		c.claim.Owner, c.claim.Key = entry.ParseOwner(ours), declared.Key
		NewWithT(t).Expect(c.claim.MayWrite(c.stored, declared, c.held).Reason).To(Equal(c.want), name)
	}
}

func TestClaimMayRemove(t *testing.T) {
	claim, written := plan.Claim{Owner: entry.ParseOwner(ours)}, record.Item{ConsulID: "this"}
	predecessor := entry.ParseOwner(neighbours)
	for name, c := range map[string]struct {
		stored   *entry.Entry
		leftover record.Item
		want     bool
	}{
		"its own":                          {storedAs("tcp", ours), record.Item{}, true},
		"unmarked, where it wrote one":     {storedAs("tcp", ""), written, true},
		"unmarked, in another Consul":      {storedAs("tcp", ""), record.Item{ConsulID: "that"}, false},
		"unmarked, and it never wrote one": {storedAs("tcp", ""), record.Item{}, false},
		"another object's":                 {storedAs("tcp", neighbours), written, false},
		"its predecessor's":                {storedAs("tcp", neighbours), record.Item{From: []string{predecessor.Namespace + "/" + predecessor.Name}}, true},
		"another installation's":           {storedAs("tcp", theirs), written, false},
		"a built-in one":                   {builtIn(ours), written, false},
	} {
		NewWithT(t).Expect(claim.MayRemove(c.stored, c.leftover, "this")).To(Equal(c.want), name)
	}
}
