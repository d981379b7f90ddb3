package release

import (
	"context"
	"fmt"
	"maps"
	"path"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/download"
)

// Check refuses a version that may not follow the last release. It returns notes on the breaks that it lets through.
func (h History) Check(root string, o bundle.Options) (notes []string, err error) {
	_, earlier, err := h.Next(root, o)
	if err != nil {
		return nil, err
	}
	if len(earlier) < len(h) {
		return nil, fmt.Errorf("version %s: must be above the last release, %s", o.Version, h[len(h)-1].Version())
	}
	return h.CheckChanges(root, o)
}

// CheckChanges refuses a checkout that breaks the last release in a way that the changelog does not name, whatever
// its version. It returns notes on the breaks that it lets through.
func (h History) CheckChanges(root string, o bundle.Options) (notes []string, err error) {
	next, earlier, err := h.Next(root, o)
	if err != nil || len(h) == 0 {
		return nil, err
	}
	surface, err := ReadSurface(root)
	if err != nil {
		return nil, err
	}
	last := h[len(h)-1]
	breaks, err := BundleBreaks(last.Bundle, next)
	if err != nil {
		return nil, err
	}
	breaks = append(breaks, last.Surface.breaks(surface)...)

	// Until the version is raised, its section describes a past release, and so excuses nothing.
	section := changelogSection{version: "the next version, once VERSION is raised,"}
	if len(earlier) == len(h) {
		section, err = readChangelog(root, next.Version())
		if err != nil {
			return nil, err
		}
	}
	notes, err = section.judge(breaks)
	if section.missing {
		// A mistyped version would otherwise show only as hundreds of breaks, or not at all.
		hint := fmt.Sprintf("%s has no section for %s. Is that the version that you mean?", changelogFile, next.Version())
		notes = append(notes, hint)
		if err != nil {
			err = fmt.Errorf("%w\n%s", err, hint)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot replace %s:\n%w", next.Version(), last.Version(), err)
	}
	return notes, nil
}

// Cut checks a version against the last release, publishes it, and records it in the repository.
// A refusal pushes and writes nothing. The record is written last, so a run that fails half-way can be repeated.
func Cut(ctx context.Context, r Request) (*Published, error) {
	history, err := LoadHistory(r.Root)
	if err != nil {
		return nil, err
	}
	if _, err := history.Check(r.Root, r.Options); err != nil {
		return nil, err
	}
	surface, err := ReadSurface(r.Root)
	if err != nil {
		return nil, err
	}
	downloads, err := packCLI(r)
	if err != nil {
		return nil, err
	}

	published, err := publish(ctx, r, history)
	if err == nil {
		err = pushChartAndSign(ctx, r, published, downloads)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\n%s is not released. Mend the cause, and run the same command again", err, r.Options.Version)
	}
	if err := download.Write(r.Root, downloads); err != nil {
		return nil, err
	}
	rendered, err := published.Files()
	if err != nil {
		return nil, err
	}
	files, err := history.submissions(published.Bundle, r.Reviewers)
	if err != nil {
		return nil, err
	}

	version := published.Version()
	record := packaging.Files{imageFile: []byte(published.Image + "\n")}
	maps.Copy(record, rendered)
	maps.Copy(record, surface.Files())
	maps.Copy(files, record.Under(path.Join(historyDir, version)))
	files[VersionFile] = []byte(version + "\n")
	return published, files.Write(r.Root, path.Join(HubDir, version), path.Join(OpenShiftDir, version))
}
