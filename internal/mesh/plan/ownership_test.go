package plan_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/record"
)

func TestWhatWasWrittenUnderTheDefaultIDStaysOwned(t *testing.T) {
	claim := plan.Claim{Owner: entry.ParseOwner(ours), DefaultID: "uid"}
	for name, c := range map[string]struct {
		mark          string
		written, want bool
	}{
		"written before the id was set": {"uid/team/web", true, true},
		"not known to be written":       {"uid/team/web", false, false},
		"taken by another installation": {theirs, true, false},
	} {
		g := NewWithT(t)
		stored := storedAs("http", c.mark)
		claim.Key = stored.Key
		item := record.Item{Key: stored.Key}
		if c.written {
			item.ConsulID = "consul"
		}
		g.Expect(claim.MayWrite(stored, stored, c.written).OK()).To(Equal(c.want), name)
		g.Expect(claim.MayRemove(stored, item, "consul")).To(Equal(c.want), name)
		g.Expect(claim.Marked(stored)).To(BeFalse(), name)
	}
}
