package traffic_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/graph"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// shopWith returns a mesh in which the service shop has these bodies. Those that are empty are left out.
func shopWith(g *WithT, resolver, splitter, router string) *traffic.Mesh {
	set := graph.NewSet(false)
	for kind, text := range map[*kinds.Kind]string{kinds.ServiceResolver: resolver, kinds.ServiceSplitter: splitter, kinds.ServiceRouter: router} {
		if text != "" {
			body := kind.NewBody()
			g.Expect(yaml.UnmarshalStrict([]byte(text), body)).To(Succeed())
			set.Put(entry.New("shop", entry.Scope{}, body))
		}
	}
	return traffic.New(set, traffic.Unknown)
}

func TestWhatAChangeTakesTrafficAwayFrom(t *testing.T) {
	const (
		subsets    = "{defaultSubset: v1, subsets: {v1: {filter: a}, v2: {filter: b}}}"
		refiltered = "{defaultSubset: v1, subsets: {v1: {filter: a}, v2: {filter: c}}}"
		half       = "splits: [{weight: 50, serviceSubset: v1}, {weight: 50, serviceSubset: v2}]"
		little     = "splits: [{weight: 95, serviceSubset: v1}, {weight: 5, serviceSubset: v2}]"
		preview    = "routes: [{match: {http: {pathPrefix: /preview}}, destination: {serviceSubset: v2}}]"
	)
	for name, c := range map[string]struct {
		before, after [3]string
		drained       []string
	}{
		"a lower weight":                     {[3]string{subsets, half}, [3]string{subsets, little}, []string{"v2"}},
		"a first splitter":                   {[3]string{subsets}, [3]string{subsets, little}, []string{"v1"}},
		"a dropped splitter":                 {[3]string{subsets, little}, [3]string{subsets}, []string{"v2"}},
		"a dropped route":                    {[3]string{subsets, "", preview}, [3]string{subsets}, []string{"v2"}},
		"a new route":                        {[3]string{subsets}, [3]string{subsets, "", preview}, nil},
		"a route that becomes a split":       {[3]string{subsets, "", preview}, [3]string{subsets, half}, nil},
		"a lower weight for other instances": {[3]string{subsets, half}, [3]string{refiltered, little}, nil},
		"another service":                    {[3]string{subsets}, [3]string{subsets, "splits: [{weight: 100, service: next}]"}, []string{"", "v1"}},
	} {
		g := NewWithT(t)
		shop := traffic.Service{Name: "shop"}
		before, after := shopWith(g, c.before[0], c.before[1], c.before[2]), shopWith(g, c.after[0], c.after[1], c.after[2])
		shift := traffic.ShiftOf(before, after, []traffic.Service{shop})
		var drained []string
		for _, subset := range []string{"", "v1", "v2"} {
			if shift.Drains(shop, subset) {
				drained = append(drained, subset)
			}
		}
		g.Expect(drained).To(Equal(c.drained), name)
	}
}
