package release

import (
	"context"
	"fmt"
	"maps"
	"path"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
)

// HubDir is the folder to copy into OperatorHub's repository, as operators/lictor.
const HubDir = "dist/operatorhub/operators/" + names.Product

// Check refuses a version that may not follow the last release.
func (h History) Check(root string, o bundle.Options) error {
	next, earlier, err := h.Next(root, o)
	if err != nil || len(h) == 0 {
		return err
	}
	last := h[len(h)-1]
	if len(earlier) < len(h) {
		return fmt.Errorf("version %s: must be above the last release, %s", next.Version(), last.Version())
	}
	return Compatible(last.Bundle, next)
}

// Cut checks a version against the last release, publishes it, and records it in the repository.
// A refusal pushes and writes nothing.
func Cut(ctx context.Context, r Request) (*Published, error) {
	history, err := LoadHistory(r.Root)
	if err != nil {
		return nil, err
	}
	if err := history.Check(r.Root, r.Options); err != nil {
		return nil, err
	}
	published, err := publish(ctx, r, history)
	if err != nil {
		return nil, err
	}
	rendered, err := published.Files()
	if err != nil {
		return nil, err
	}

	version := published.Version()
	record, hub := path.Join(historyDir, version), path.Join(HubDir, version)
	files := packaging.Files{
		VersionFile:                  []byte(version + "\n"),
		path.Join(record, imageFile): []byte(published.Image + "\n"),
		path.Join(HubDir, "ci.yaml"): []byte("updateGraph: replaces-mode\n"),
	}
	maps.Copy(files, rendered.Under(record))
	maps.Copy(files, rendered.Under(hub))
	return published, files.Write(r.Root, hub)
}
