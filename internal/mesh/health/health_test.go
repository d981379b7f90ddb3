package health_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/health"
)

func TestInstances(t *testing.T) {
	check := &v1beta1.ConsulCheck{MinPassingPercent: 80}
	for count, want := range map[[2]int]v1beta1.CheckState{
		{0, 0}: v1beta1.CheckFailing, {1, 1}: v1beta1.CheckPassing, {4, 5}: v1beta1.CheckPassing, {799, 1000}: v1beta1.CheckFailing,
	} {
		if got := health.Instances(check, health.Count{Passing: count[0], Total: count[1]}); got.State != want {
			t.Errorf("%v: got %+v, want %s", count, got, want)
		}
	}
}

func TestSamples(t *testing.T) {
	check := &v1beta1.PrometheusCheck{Min: "0", Max: "1e-2"}
	for _, c := range []struct {
		values []float64
		want   v1beta1.CheckState
	}{
		{nil, v1beta1.CheckNoData},
		{[]float64{0, 0.01}, v1beta1.CheckPassing},
		{[]float64{0, math.NaN()}, v1beta1.CheckNoData},
		{[]float64{math.NaN(), 0}, v1beta1.CheckNoData},
		{[]float64{math.NaN(), 0.011}, v1beta1.CheckFailing},
		{[]float64{0, -1}, v1beta1.CheckFailing},
		{[]float64{math.Inf(1)}, v1beta1.CheckFailing},
	} {
		var samples []health.Sample
		for _, value := range c.values {
			samples = append(samples, health.Sample{Value: value})
		}
		if got := health.Samples(check, samples); got.State != c.want {
			t.Errorf("%v: got %+v, want %s", c.values, got, c.want)
		}
	}
}

// Each letter of a story is a reading, a second after the last: passing, failing or no data. A capital follows a gap.
func TestVerdicts(t *testing.T) {
	states := map[string]v1beta1.CheckState{"p": v1beta1.CheckPassing, "f": v1beta1.CheckFailing, "n": v1beta1.CheckNoData}
	limits, start := health.Limits{Tolerance: 2 * time.Second, NoData: 4 * time.Second}, time.Unix(1000, 0)
	for story, want := range map[string]string{
		"": "waits", "ppp": "waits", "pppp": "passes", "pppP": "waits", "pppPppp": "passes",
		"ff": "waits", "fff": "fails", "ffF": "waits", "fffpppp": "fails",
		"pppfppp": "waits", "pppfpppp": "passes", "ffpppp": "passes", "fpfpf": "fails",
		"nnnn": "waits", "nnnnn": "fails", "pppnppp": "waits", "nnpnnpn": "fails", "fnfn": "waits",
	} {
		var track health.Track
		for i, letter := range strings.Split(story, "") {
			lower := strings.ToLower(letter)
			track = track.Note(health.Reading{State: states[lower]}, start.Add(time.Duration(i)*time.Second), letter != lower, limits)
		}
		got := "waits"
		if _, passed := health.Window([]health.Track{track}, start, 3*time.Second); track.Failed {
			got = "fails"
		} else if passed {
			got = "passes"
		}
		if got != want {
			t.Errorf("%q %s, want that it %s", story, got, want)
		}
	}
	if _, passed := health.Window(nil, start, 0); passed {
		t.Error("no readings at all passed")
	}
}
