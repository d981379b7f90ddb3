package main

import (
	"maps"
	"path/filepath"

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
	if err := files.Under("catalog").Write(out, "catalog"); err != nil {
		return err
	}
	newest := history[len(history)-1].Version()
	return writeInstall(filepath.Join(out, "config"), s.registry.Catalog(newest))
}

// writeInstall writes the objects that install from a catalog: those for OLM v0 to dir/olm, and for v1 to dir/olm-v1.
func writeInstall(dir, catalogImage string) error {
	install := catalog.NewInstall(names.SuggestedNamespace, catalogImage)
	subscription, err := install.Files()
	if err != nil {
		return err
	}
	extension, err := install.ExtensionFiles()
	if err != nil {
		return err
	}
	files := subscription.Under("olm")
	maps.Copy(files, extension.Under("olm-v1"))
	return files.Write(dir, "olm", "olm-v1")
}
