package lifecycle_test

import (
	"fmt"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// An operator that never became Ready would pass the first test, and one that did nothing might pass the second.
// These floors rule that out.

// The least numbers of steps that must end Ready in each form, standalone and in an Application.
const (
	readyInSample = 100
	readyInAll    = 700
)

func expectEnoughReady(results []result) {
	GinkgoHelper()
	for _, inApplication := range []bool{false, true} {
		total := 0
		readySteps := map[*kinds.Kind][]string{}
		for _, r := range results {
			if r.ready && r.inApplication == inApplication {
				total++
				readySteps[r.kind] = append(readySteps[r.kind], r.step)
			}
		}
		for _, r := range results {
			if !lackingKinds[r.kind] {
				Expect(readySteps[r.kind]).To(ContainElements("create", "retarget", "delete"), r.kind.Name)
			}
			if !lackingKinds[r.kind] && os.Getenv("LIFECYCLE") == "all" {
				Expect(readySteps[r.kind]).To(ContainElement(HavePrefix("change entry.")), r.kind.Name)
			}
			// Consul takes only one name for some kinds, and for exported services only the partition's.
			if !lackingKinds[r.kind] && r.kind.FixedName == "" && r.kind != kinds.ExportedServices {
				Expect(readySteps[r.kind]).To(ContainElement("rename"), r.kind.Name)
			}
		}
		switch {
		case os.Getenv("LIFECYCLE_KINDS") != "":
		case os.Getenv("LIFECYCLE") == "all":
			Expect(total).To(BeNumerically(">=", readyInAll))
		default:
			Expect(total).To(BeNumerically(">=", readyInSample))
		}
	}
}

func expectEnoughForetold(results []result) {
	GinkgoHelper()
	if os.Getenv("LIFECYCLE_KINDS") != "" {
		return
	}
	counts := foretoldActions(results)
	for _, way := range []string{baseDiff, kubernetesDiff, marksDiff} {
		for action, floor := range map[string]int{"create": 50, "update": 20, "delete": 30, "rotate": 2, "hold": 4} {
			Expect(counts[way+": "+action]).To(BeNumerically(">=", floor), "%s: %s", way, action)
		}
	}
}

func foretoldActions(results []result) map[string]int {
	counts := map[string]int{}
	for _, r := range results {
		for action, count := range r.actions {
			counts[action] += count
		}
	}
	return counts
}

// tally says how the steps ended, and what diff foretold.
func tally(results []result) string {
	counts := foretoldActions(results)
	for _, r := range results {
		form := "standalone: "
		if r.inApplication {
			form = "in an Application: "
		}
		counts[form+r.outcome]++
	}
	lines := []string{fmt.Sprint(len(results), " steps")}
	for _, key := range sortedKeys(counts) {
		lines = append(lines, fmt.Sprintf("%6d %s", counts[key], key))
	}
	return strings.Join(lines, "\n")
}
