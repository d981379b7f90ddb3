package lifecycle_test

import (
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// These only bound the waiting. A step that ends Ready and right is over at once.
const (
	// A status that is not Ready may be a passing one, so it has to last this long.
	stallLasts = 200 * time.Millisecond
	waitLasts  = 1500 * time.Millisecond
	// A fault counts once nothing has moved for this long, or for the longer time while the operator has yet to answer.
	faultLasts   = 6 * time.Second
	silenceLasts = time.Minute
)

// result is how one step went.
type result struct {
	kind          *kinds.Kind
	walk, step    string
	inApplication bool
	ready         bool
	// outcome is the reason, or "Refused" if admission did not let the change in.
	outcome string
	// declared and foretold are the faults that each of the two tests has found.
	declared, foretold faults
	// actions counts what each way of running diff foretold.
	actions map[string]int
}

// take runs diff, applies a step, waits for the operator, and checks both. It reports whether admission took the step.
func (w *walk) take(s step) bool {
	started := time.Now()
	r := result{kind: w.seed.kind(), walk: w.String(), step: s.name, inApplication: w.inApplication}
	w.supplyPeeringTokens(s.to)
	forecasts := w.forecasts(s)
	r.actions = countActions(forecasts)
	refusal := w.submit(s.to)
	if refusal == nil {
		w.settle(s, forecasts, &r)
		w.state = s.to
	} else {
		r.outcome = "Refused"
		r.foretold = checkRefusal(forecasts, refusal)
		if w.readyAlone[s.name] || s.name == "create" && w.seed.portable || s.to.subject == nil {
			r.declared.add("admission refuses a step that has to work: %v", refusal)
		}
	}
	w.results = append(w.results, r)
	GinkgoWriter.Printf("%s: %s: %s after %s\n", r.walk, r.step, r.outcome, time.Since(started).Round(time.Millisecond))
	for _, fault := range slices.Concat(r.declared, r.foretold) {
		GinkgoWriter.Printf("    %s\n", fault)
	}
	return refusal == nil
}

func countActions(forecasts []forecast) map[string]int {
	counts := map[string]int{}
	for _, f := range forecasts {
		for _, c := range f.Changes {
			action := c.Action
			if c.HeldReason != "" {
				action = "hold"
			}
			counts[f.way+": "+action]++
		}
	}
	return counts
}

// deleted returns the objects that a state no longer has, dependents first.
func (w *walk) deleted(to state) []tree {
	kept := w.manifests(to)
	gone := slices.DeleteFunc(w.manifests(w.state), func(old tree) bool {
		return slices.ContainsFunc(kept, func(object tree) bool {
			return object["kind"] == old["kind"] && text(object, "metadata.name") == text(old, "metadata.name")
		})
	})
	slices.Reverse(gone)
	return gone
}

// submit sends the objects that have changed, and returns admission's refusal if there is one.
func (w *walk) submit(to state) error {
	unchanged := asJSON(w.manifests(w.state))
	for _, object := range w.manifests(to) {
		if strings.Contains(unchanged, asJSON(object)) {
			continue
		}
		err := insist(apply, object)
		if err != nil {
			return err
		}
	}
	for _, object := range w.deleted(to) {
		err := insist(remove, object)
		if err != nil {
			return err
		}
	}
	return nil
}

// insist repeats a refused request a few times, since admission goes by a cache that may lag.
func insist(request func(tree) error, object tree) error {
	err := request(object)
	for tries := 0; err != nil && tries < 5; tries++ {
		time.Sleep(200 * time.Millisecond)
		err = request(object)
	}
	if err != nil {
		Expect(err).To(MatchError(ContainSubstring("denied the request")))
	}
	return err
}

// settle looks until the step has ended well, or until nothing moves any more.
func (w *walk) settle(s step, forecasts []forecast, r *result) {
	present := w.manifests(s.to)
	deleted := w.deleted(s.to)
	started := time.Now()
	moved := started
	var now observation
	for pause := 20 * time.Millisecond; ; pause = min(pause*3/2, 500*time.Millisecond) {
		time.Sleep(pause)
		reason := summary(present, deleted)
		// Reading the servers is the costly part, and of no use while the operator is at work.
		if (reason == reasonPending || reason == v1beta1.ReasonProgressing) && time.Since(started) < waitLasts {
			continue
		}
		previous := now
		now = w.observe(reason, s.to)
		if asJSON(now) != asJSON(previous) {
			moved = time.Now()
		}
		r.declared = w.checkDeclared(s, w.seen, now)
		r.foretold = w.checkForecasts(s, forecasts, w.seen, now)
		if time.Since(moved) >= patience(now, r) || time.Since(started) > 2*silenceLasts {
			break
		}
	}
	w.seen = now
	r.ready = now.ready()
	r.outcome = string(now.Reason)
}

// patience returns how long an observation has to last before it counts as the end of a step.
func patience(o observation, r *result) time.Duration {
	switch {
	case o.ready() && len(o.Held) == 0 && len(r.declared) == 0:
		return 0
	case o.Reason == reasonPending:
		return silenceLasts
	case len(r.declared) > 0 || len(r.foretold) > 0:
		return faultLasts
	case o.Reason.Stalls() || o.Reason == v1beta1.ReasonSuspended:
		return stallLasts
	}
	return waitLasts
}
