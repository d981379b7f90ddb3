package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/download"
)

func distCommand(s *settings) *cobra.Command {
	command := &cobra.Command{Use: "dist", Short: "Write the files that users download to dist/", Args: cobra.NoArgs}
	programs := command.Flags().String("programs", "dist/programs", "folder that scripts/cli.sh filled")
	dryRun := command.Flags().Bool("dry-run", false, "only check the settings, which needs no programs")
	command.RunE = func(command *cobra.Command, _ []string) error {
		dir := filepath.Join(s.root, download.Dir)
		chartFile := download.ChartFile(s.options.Version)
		// A version is released only once, so its signature could not be made again.
		if exists(filepath.Join(dir, download.SignatureFile)) && exists(filepath.Join(dir, chartFile)) {
			return fmt.Errorf("%s holds the signed files of release %s: upload them, and then delete the folder", dir, s.options.Version)
		}
		if *dryRun {
			return nil
		}

		files, err := download.CLI(s.root, *programs, s.downloads)
		if err != nil {
			return err
		}
		chart, err := download.PackChart(s.root, s.options.Options)
		if err != nil {
			return err
		}
		files[chartFile] = chart.Archive
		files[download.ChecksumsFile] = download.Checksums(files)
		if err := download.Write(s.root, files); err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			fmt.Fprintln(command.OutOrStdout(), "Wrote", filepath.Join(dir, name))
		}
		return nil
	}
	return command
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// writeChart writes only the packaged chart, which needs no programs.
func writeChart(s *settings, out string) error {
	chart, err := download.PackChart(s.root, s.options.Options)
	if err != nil {
		return err
	}
	return packaging.Files{download.ChartFile(s.options.Version): chart.Archive}.Write(out)
}
