package cli_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/cli"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// judge asks a real Consul whether it holds a set of entries.
type judge struct {
	consul   *testbed.Consul
	revision int
}

func (j *judge) write(e generated) error {
	j.revision++ // Consul checks nothing when a write changes nothing
	_, err := j.consul.Client.Raw().Write("/v1/config", e.forConsul(j.revision), nil, nil)
	return err
}

// settle repeats an action on the entries for which it fails, while any of them succeeds.
func settle(set []generated, action func(generated) error) (last error) {
	for left := slices.Clone(set); ; {
		before := len(left)
		last = nil
		left = slices.DeleteFunc(left, func(e generated) bool {
			err := action(e)
			if err != nil {
				last = err
			}
			return err == nil
		})
		if len(left) == 0 || len(left) == before {
			return last
		}
	}
}

// verdict is nil if Consul takes every entry in some order, and then takes each again with all the others in place.
// The second round matters: Consul checks a write only against its nearest neighbours.
func (j *judge) verdict(set []generated) error {
	defer j.clear(set)
	if err := settle(set, j.write); err != nil {
		return err
	}
	for _, e := range set {
		if err := j.write(e); err != nil {
			return err
		}
	}
	return nil
}

func (j *judge) clear(set []generated) {
	reversed := slices.Clone(set)
	slices.Reverse(reversed)
	if err := settle(reversed, func(e generated) error {
		_, err := j.consul.Client.ConfigEntries().Delete(e.kind.ConsulKind, e.name, nil)
		return err
	}); err != nil {
		j.consul.Kill()
		Expect(j.consul.Start()).To(Succeed())
	}
}

// seedsToTry is DIFFERENTIAL_SEEDS, or else the first DIFFERENTIAL_SETS.
func seedsToTry() (seeds []uint64) {
	if list := os.Getenv("DIFFERENTIAL_SEEDS"); list != "" {
		for seed := range strings.SplitSeq(list, ",") {
			seeds = append(seeds, Must(strconv.ParseUint(seed, 10, 64)))
		}
		return seeds
	}
	for seed := range uint64(Setting("DIFFERENTIAL_SETS", 400)) {
		seeds = append(seeds, seed)
	}
	return seeds
}

var _ = It("validate gives real Consul's verdict on generated sets", Label("differential"), func() {
	seeds := seedsToTry()
	sets := len(seeds)
	j := &judge{consul: startConsul(testbed.ConsulOptions{})}
	var disagreements []string
	accepted := 0
	for _, seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 0))
		set := generator{random}.set()
		var manifests, output bytes.Buffer
		for _, e := range set {
			manifests.WriteString(e.manifest())
		}
		text := manifests.String()
		code := cli.Run([]string{"lictor", "validate", "-f", "-"}, &manifests, &output, &output)
		Expect(code).To(BeElementOf(0, 1), output.String())

		refusal := j.verdict(set)
		for attempt := 0; code == 0 && refusal != nil && attempt < 30; attempt++ { // an early write can bar a later one
			random.Shuffle(len(set), func(a, b int) { set[a], set[b] = set[b], set[a] })
			refusal = j.verdict(set)
		}
		if refusal == nil {
			accepted++
		}
		if (code == 0) != (refusal == nil) {
			disagreements = append(disagreements, fmt.Sprintf("seed %d\n%sConsul: %v\n%s", seed, text, refusal, &output))
		}
	}
	AddReportEntry("verdicts", fmt.Sprintf("%d sets, of which Consul accepts %d; %d disagreements", sets, accepted, len(disagreements)))
	if len(disagreements) > 0 {
		Fail(strings.Join(disagreements[:min(len(disagreements), 12)], "\n"))
	}
	if sets >= 100 {
		Expect(accepted).To(BeNumerically("~", sets/2, sets/4), "the generator should make plenty of each verdict")
	}
})
