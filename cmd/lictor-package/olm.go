package main

import (
	"maps"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/catalog"
	"lictor.dev/lictor/internal/packaging/release"
)

func writeBundle(s *settings, out string) error {
	history, err := release.LoadHistory(s.root)
	if err != nil {
		return err
	}
	working, _, err := history.Next(s.root, s.options)
	if err != nil {
		return err
	}
	files, err := working.Files()
	if err != nil {
		return err
	}
	files = files.Under("bundle")
	files["bundle.Dockerfile"] = bundle.Dockerfile()
	return files.Write(out, "bundle")
}

// writeCatalog lists the releases that have been cut, and by tag the working bundle if it is to follow them.
func writeCatalog(s *settings, out string) error {
	history, err := release.LoadHistory(s.root)
	if err != nil {
		return err
	}
	working, earlier, err := history.Next(s.root, s.options)
	if err != nil {
		return err
	}
	if len(earlier) == len(history) {
		history = append(history, release.Release{Bundle: working})
	}
	files, err := history.Catalog(s.registry)
	if err != nil {
		return err
	}
	newest := history[len(history)-1].Version()
	install, err := catalog.NewInstall(names.SuggestedNamespace, s.registry.Catalog(newest)).Files()
	if err != nil {
		return err
	}
	files = files.Under("catalog")
	maps.Copy(files, install.Under("config/olm"))
	return files.Write(out, "catalog", "config/olm")
}
