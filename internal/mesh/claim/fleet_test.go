package claim_test

import (
	"fmt"
	"testing"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/claim"
	"lictor.dev/lictor/internal/mesh/placement"
)

// BenchmarkFleet times what one reconcile decides for an object that is in order on every cluster of a fleet.
func BenchmarkFleet(b *testing.B) {
	for _, size := range []int{2, 20, 200} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var clusters []v1beta1.ConsulCluster
			for i := range size {
				text := fmt.Sprintf("{metadata: {name: member-%d}, spec: {allowedNamespaces: {}}}", i)
				clusters = append(clusters, *parse(text, &v1beta1.ConsulCluster{}))
			}
			world := placement.New(clusters, nil)
			s := &scene{subject: defaults("name: web", "target: {fleet: default}, entry: {}", "")}
			checked := claim.Check(s.subject)
			for b.Loop() {
				status := s.subject.GetStatus()
				decision, err := claim.Decide(claim.Input{
					Facts: *s.facts(s.subject, world), Checked: checked, Reported: status, Paths: placement.StoredPaths, Env: s,
				})
				if err != nil {
					b.Fatal(err)
				}
				for _, on := range decision.Clusters {
					decision.Absorb(on, wrote("web"))
				}
				*status = *decision.Status(false, time.Time{})
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size), "µs/cluster")
		})
	}
}
