package release

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	changelogFile = "CHANGELOG.md"
	// preflightStep is the setting of a ClusterExtension under which OLM v1 installs a CRD that its preflight refuses.
	preflightStep = "spec.install.preflight.crdUpgradeSafety.enforcement: None"
)

// changelogSection is what the changelog says of one version.
type changelogSection struct {
	version string
	// missing is set if the changelog has no heading for the version.
	missing bool
	// quoted has each text that the section puts in backquotes.
	quoted []string
}

// readChangelog returns the section under the heading "## VERSION". It is empty if there is none.
func readChangelog(root, version string) (changelogSection, error) {
	text, err := os.ReadFile(filepath.Join(root, changelogFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return changelogSection{}, err
	}
	return parseChangelog(string(text), version), nil
}

var backquoted = regexp.MustCompile("`([^`]+)`")

func parseChangelog(text, version string) changelogSection {
	section := changelogSection{version: version, missing: true}
	inside := false
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if len(words) > 1 && words[0] == "##" {
			inside = words[1] == version
		}
		if !inside {
			continue
		}
		section.missing = false
		for _, match := range backquoted.FindAllStringSubmatch(line, -1) {
			section.quoted = append(section.quoted, match[1])
		}
	}
	return section
}

// wildcards turns the stars of a quoted text into a regular expression. Neither matches a space, so a text always
// has to spell out what sort of change it names.
var wildcards = strings.NewReplacer(`\*\*`, `[^ ]*`, `\*`, `[^ .]*`)

// judge refuses the breaks that are fatal or that the section does not name. Its notes say what it let through.
func (s changelogSection) judge(breaks []Break) (notes []string, err error) {
	var patterns []*regexp.Regexp
	for _, text := range s.quoted {
		patterns = append(patterns, regexp.MustCompile("^"+wildcards.Replace(regexp.QuoteMeta(text))+"$"))
	}
	where := fmt.Sprintf("the section for %s of %s", s.version, changelogFile)
	var refusals []error
	excused := make([]int, len(patterns))
	failPreflight := 0
	for _, b := range breaks {
		if b.Fatal {
			refusals = append(refusals, fmt.Errorf("%s (the changelog cannot excuse this: it strands stored data or an upgrade)", b))
			continue
		}
		if b.FailsPreflight {
			failPreflight++
		}
		i := slices.IndexFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(b.Name) })
		if i < 0 {
			refusals = append(refusals, fmt.Errorf("%s (if that is meant, write `%s` in %s)", b, b.Name, where))
			continue
		}
		excused[i]++
	}
	for i, count := range excused {
		if count > 0 {
			notes = append(notes, fmt.Sprintf("Breaks that the changelog names as `%s`: %d", s.quoted[i], count))
		}
	}
	if failPreflight > 0 {
		note := fmt.Sprintf("OLM v1's preflight would refuse %d of the changes to the CRDs", failPreflight)
		notes = append(notes, note)
		if !slices.Contains(s.quoted, preflightStep) {
			refusals = append(refusals, fmt.Errorf("%s (give its users the step: write `%s` in %s)", note, preflightStep, where))
		}
	}
	return notes, errors.Join(refusals...)
}
