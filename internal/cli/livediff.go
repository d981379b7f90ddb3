package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/livediff"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// overlay is some manifests to compare with a live Consul.
type overlay struct {
	*liveFlags
	files           *source.Set
	target, ownerID string
	// forAnalysis is set by analyze, for which only config entries count.
	forAnalysis bool
}

// read reads what the operator goes by, and returns what of that was not seen.
func (o *overlay) read(cmd *cobra.Command) (gaps []string, _ error) {
	homes := sets.New[string]()
	for _, d := range o.files.Entries {
		homes.Insert(d.Entry.GetNamespace())
	}
	return o.tryKubernetes(cmd, source.Query{Kinds: kinds.All(), Whole: true, Homes: sets.List(homes)})
}

// expected returns what Kubernetes has to agree that the Consul is. Manifests that give that cluster another address overrule it.
func (o *overlay) expected() string {
	if o.stored == nil || o.cluster != "" {
		return o.target
	}
	declared, err := reach.Find(o.files, o.target)
	if stored, _ := reach.Find(o.stored, o.target); err == nil && stored != nil && stored.Spec.Address != declared.Spec.Address {
		return ""
	}
	return o.target
}

func (o *overlay) compare(cmd *cobra.Command, c *reach.Consul, progress *terminal.Progress) (*livediff.Comparison, error) {
	comparison, err := livediff.Compare(cmd.Context(), c, livediff.Request{
		Files:      o.files,
		Stored:     o.stored,
		Kubernetes: o.kubernetes,
		Target:     o.target,
		OwnerID:    o.ownerID,
		OnlyConfig: o.forAnalysis,
		Begin:      func(kind string) { progress.Set("Reading %s", kind) },
	})
	if err != nil || len(comparison.Entries)+len(comparison.Changes) > 0 || o.fleet != "" {
		return comparison, err
	}
	// A clean result would seem to be about the manifests. Only to a user who has named the cluster is "no differences" true.
	if o.cluster+o.target == "" || o.forAnalysis {
		return nil, fmt.Errorf("this Consul is ConsulCluster %s, for which the manifests have nothing; they are for %s. "+
			"Ask that with --cluster, or correct their spec.target", comparison.Cluster.Name, source.LayoutNames(o.files.Layouts()))
	}
	comparison.Notes = append(comparison.Notes, "The manifests have nothing for ConsulCluster "+comparison.Cluster.Name+".")
	return comparison, nil
}

// liveDiffJSON has the changes where a review has them.
type liveDiffJSON struct {
	Changes []changeJSON    `json:"changes"`
	Breaks  []breakJSON     `json:"breaks"`
	Consuls []*reach.Consul `json:"consuls"`
	Notes   []string        `json:"notes,omitempty"`
}

type breakJSON struct {
	Cluster string `json:"cluster,omitempty"`
	simulate.Break
}

// liveDiff is diff without --base.
func liveDiff(cmd *cobra.Command, o *overlay, policy traffic.Verdict, output *choice) (err error) {
	review := &simulate.Review{Fleet: o.fleet != ""}
	all := liveDiffJSON{Changes: []changeJSON{}, Breaks: []breakJSON{}, Consuls: []*reach.Consul{}}
	ask := func(c *reach.Consul) error {
		target, notes, err := diffOne(cmd, o, c, policy)
		if err != nil {
			return err
		}
		for _, note := range notes {
			if o.fleet != "" {
				note = "On " + c.Name + ": " + note
			}
			review.Assumptions = append(review.Assumptions, note)
		}
		review.Targets = append(review.Targets, target)
		all.Consuls = append(all.Consuls, c)
		all.Changes = append(all.Changes, changesAsJSON(target.Changes, c.Name)...)
		for _, broken := range target.Breaks {
			all.Breaks = append(all.Breaks, breakJSON{c.Name, broken})
		}
		return nil
	}

	var failure error
	if len(o.files.Entries) == 0 {
		printLine(cmd.ErrOrStderr(), "Found no entries to compare.%s", skipped(o.files))
	} else {
		if review.Assumptions, err = o.read(cmd); err != nil {
			return err
		}
		if failure = o.each(cmd, o.expected(), ask); failure != nil && len(review.Targets) == 0 {
			return failure
		}
	}
	if failure != nil {
		review.Assumptions = append(review.Assumptions, "Some members of the fleet could not be compared, and are left out.")
	}
	all.Notes = review.Assumptions
	switch out := cmd.OutOrStdout(); output.value {
	case "json":
		err = printJSON(out, all)
	case "markdown":
		err = printMarkdown(out, review)
	default:
		printReview(out, cmd.ErrOrStderr(), review)
	}
	return cmp.Or(failure, err, findingsIf(review.Differs()))
}

// diffOne returns what would happen on one Consul, and what is to be said about that.
func diffOne(cmd *cobra.Command, o *overlay, c *reach.Consul, policy traffic.Verdict) (_ *simulate.Target, notes []string, _ error) {
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	comparison, err := o.compare(cmd, c, progress)
	if err != nil {
		return nil, nil, err
	}
	// The name of a single cluster goes without saying.
	target := &simulate.Target{Name: v1beta1.DefaultName, Changes: comparison.Changes}
	if o.fleet != "" {
		target.Name = c.Name
	}
	if !comparison.MayBreak() {
		return target, comparison.Notes, nil
	}
	mesh, err := readMesh(cmd, c, policy, progress)
	if err == nil {
		target.Breaks = comparison.Breaks(mesh)
		err = mesh.Err()
	}
	if err != nil {
		target.Breaks = nil
		return target, append(comparison.Notes, fmt.Sprintf("The running calls could not be checked: %v.", err)), nil
	}
	return target, slices.Concat(comparison.Notes, mesh.Silent(mesh.Entries()), mesh.Unread()), nil
}

// readMesh reads all of a Consul's entries and instances.
func readMesh(cmd *cobra.Command, c *reach.Consul, policy traffic.Verdict, progress *terminal.Progress) (*running.Mesh, error) {
	mesh, err := running.Open(cmd.Context(), c, policy)
	if err == nil {
		err = mesh.ReadAll(func(status string) { progress.Set("%s", status) })
	}
	if err != nil {
		return nil, c.Explain(err)
	}
	return mesh, nil
}
