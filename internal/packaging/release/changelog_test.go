package release

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestTheChangelogExcusesOnlyWhatItNames(t *testing.T) {
	const step = " `" + preflightStep + "`"
	flag := Break{Name: "flag lictor diff --base is gone"}
	shallow := Break{Name: "meshes.lictor.dev v1beta1: .spec.tls is gone", FailsPreflight: true}
	deep := Break{Name: "meshes.lictor.dev v1beta1: .spec.entry.tls is gone", FailsPreflight: true}
	keyword := Break{Name: "meshes.lictor.dev v1alpha1: .spec.list[*]: default changes", Detail: " from 1 to 2", FailsPreflight: true}

	for name, c := range map[string]struct {
		section string
		change  Break
		refusal string
	}{
		"by its name":            {section: "| `flag lictor diff --base is gone` | |", change: flag},
		"below a subheading":     {section: "### Breaks\n`flag lictor * --base is gone`", change: flag},
		"in every CRD":           {section: "`*.lictor.dev v1beta1: .spec.* is gone`" + step, change: shallow},
		"at any depth":           {section: "`*.lictor.dev *: **: default changes`" + step, change: keyword},
		"not at all":             {change: flag, refusal: "write `flag lictor diff --base is gone` in the section for 2.0.0 of CHANGELOG.md"},
		"without backquotes":     {section: flag.Name, change: flag, refusal: flag.Name},
		"in an older section":    {section: "## 1.0.0\n`" + flag.Name + "`", change: flag, refusal: flag.Name},
		"by stars alone":         {section: "`*` `**`", change: flag, refusal: flag.Name},
		"one step too deep":      {section: "`*.lictor.dev v1beta1: .spec.* is gone`" + step, change: deep, refusal: deep.Name},
		"as another change":      {section: "`*.lictor.dev *: ** is gone`" + step, change: keyword, refusal: "default changes from 1 to 2"},
		"with no step for OLM":   {section: "`" + shallow.Name + "`", change: shallow, refusal: "OLM v1's preflight would refuse 1 of"},
		"though it strands data": {section: "`x: the CRD is gone`", change: fatal("x: the CRD is gone"), refusal: "cannot excuse"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			notes, err := parseChangelog("# Changelog\n## 2.0.0\n"+c.section, "2.0.0").judge([]Break{c.change})
			if c.refusal != "" {
				g.Expect(err).To(MatchError(ContainSubstring(c.refusal)))
				return
			}
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(notes).To(ContainElement(HaveSuffix("`: 1")))
		})
	}
}
