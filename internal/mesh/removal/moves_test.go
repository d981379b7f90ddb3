package removal_test

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/record"
	"lictor.dev/lictor/internal/mesh/removal"
)

func TestAnEntryMovesToAnotherNamespaceOnlyAsItCouldBeAdopted(t *testing.T) {
	for name, c := range map[string]struct {
		story  []string
		action string
		right  placement.AdminRight
		want   removal.Action
	}{
		"an admin's equal object":      {[]string{"deleted"}, "deny", placement.AdminGranted, removal.Transfer},
		"one that differs":             {[]string{"deleted"}, "allow", placement.AdminGranted, removal.Delete},
		"a tenant's":                   {[]string{"deleted"}, "deny", placement.AdminDenied, removal.Delete},
		"an orphan needs adopt":        {[]string{"deleted", "orphan"}, "deny", placement.AdminGranted, removal.Release},
		"contributions cannot follow":  {[]string{"deleted", "contributed to"}, "deny", placement.AdminGranted, removal.Delete},
		"the old object is still here": {[]string{"relabelled"}, "deny", placement.AdminGranted, removal.Delete},
	} {
		s := sceneAfter(c.story...)
		s.peer("new-home", c.action)
		// A tenant may claim a single service, so only the right to adopt is in question.
		for _, f := range append(s.peers, &s.Facts) {
			f.Object.(*v1beta1.ServiceIntentions).Spec.Entry.Destination.Name = "web"
			for i := range f.Record {
				f.Record[i].Key.Name = "web"
			}
		}
		s.item.Key.Name = "web"
		s.World = placement.New(s.clusters, s.fleets)
		s.World.AdminRight = func(metav1.Object) placement.AdminRight { return c.right }
		NewWithT(t).Expect(removal.Decide(&s.Facts, s.item).Action).To(Equal(c.want), name)
	}
}

func TestATypoIsARenameBeforeAnyRevisionHasCompleted(t *testing.T) {
	dropped := record.Item{Cluster: "a", Key: entry.NewKey(kinds.ServiceIntentions, "", "pay-eu-west")}
	for name, renamed := range map[string]bool{"pay-eu-wset": true, "payeu-west": true, "billing": false} {
		s := sceneAfter("child")
		s.revise(func(p *v1beta1.SyncPolicy) { p.Entries[0].Name = name })
		if got := s.NewNames(&s.clusters[0], removal.Pruned, dropped); (len(got) > 0) != renamed {
			t.Errorf("%s in place of %s: the new names are %v", name, dropped.Key.Name, got)
		}
	}
}
