package e2e

import (
	"context"
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/installation"
)

type span struct{ from, to time.Time }

// covered returns the time during which at least one span lasts.
func covered(spans []span) time.Duration {
	slices.SortFunc(spans, func(a, b span) int { return a.from.Compare(b.from) })
	var total time.Duration
	var reached time.Time
	for _, s := range spans {
		if s.from.After(reached) {
			reached = s.from
		}
		if s.to.After(reached) {
			total += s.to.Sub(reached)
			reached = s.to
		}
	}
	return total.Round(time.Millisecond)
}

func conversionCA(crd *apiextensionsv1.CustomResourceDefinition) []byte {
	if conversion := installation.Conversion(crd); conversion != nil {
		return conversion.CABundle
	}
	return nil
}

// watchConversion times how long CRDs are without a conversion CA, until running ends. A client that
// polls can miss such a gap, and uses only some kinds. The function returned describes the result, and fails if a
// gap never closed.
func watchConversion(running context.Context) func() string {
	GinkgoHelper()
	watch, err := cluster.Client.Watch(running, &apiextensionsv1.CustomResourceDefinitionList{})
	Expect(err).NotTo(HaveOccurred())
	result, opened := make(chan string, 1), map[string]time.Time{}
	go func() {
		var gaps []span
		var longest time.Duration
		authorities := map[string]bool{}
		for event := range watch.ResultChan() {
			crd, ok := event.Object.(*apiextensionsv1.CustomResourceDefinition)
			if !ok || crd.Spec.Group != v1beta1.GroupVersion.Group || len(crd.Spec.Versions) == 1 {
				continue
			}
			ca := conversionCA(crd)
			since, open := opened[crd.Name]
			if len(ca) == 0 {
				if !open {
					opened[crd.Name] = time.Now()
				}
				continue
			}
			authorities[string(ca)] = true
			if open {
				gaps, longest = append(gaps, span{since, time.Now()}), max(longest, time.Since(since))
				delete(opened, crd.Name)
			}
		}
		result <- fmt.Sprintf("CRDs lost their conversion settings %d times, for %s in all and %s at most; %d CAs seen",
			len(gaps), covered(gaps), longest.Round(time.Millisecond), len(authorities))
	}()
	return func() string {
		GinkgoHelper()
		summary := <-result
		// OLM may be replacing the CRDs a second time, so the watch can end in the middle of a gap.
		for name, since := range opened {
			Eventually(func() ([]byte, error) {
				var crd apiextensionsv1.CustomResourceDefinition
				err := cluster.Client.Get(ctx, client.ObjectKey{Name: name}, &crd)
				return conversionCA(&crd), err
			}, 15*time.Second).ShouldNot(BeEmpty(), "%s has had no conversion since %s", name, since)
		}
		return summary
	}
}
