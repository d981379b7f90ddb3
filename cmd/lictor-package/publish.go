package main

import (
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/packaging/bundle"
	"lictor.dev/lictor/internal/packaging/download"
	"lictor.dev/lictor/internal/packaging/release"
	"lictor.dev/lictor/internal/packaging/sign"
)

func imagesCommand(s *settings) *cobra.Command {
	command := &cobra.Command{Use: "images", Short: "Push the operator, bundle and catalog images", Args: cobra.NoArgs}
	request := requestFlags(s, command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		published, err := release.Publish(command.Context(), request())
		if err != nil {
			return err
		}
		return report(command.OutOrStdout(), s, published)
	}
	return command
}

func checkCommand(s *settings) *cobra.Command {
	command := &cobra.Command{Use: "check", Short: "Check that this version may follow the last release", Args: cobra.NoArgs}
	anyVersion := command.Flags().Bool("any-version", false, "check the changes even if the version has yet to be raised")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if *anyVersion {
			return check(command.OutOrStdout(), s, release.History.CheckChanges)
		}
		return check(command.OutOrStdout(), s, release.History.Check)
	}
	return command
}

// check runs one of the history's checks, and prints its notes.
func check(out io.Writer, s *settings, run func(release.History, string, bundle.Options) ([]string, error)) error {
	history, err := release.LoadHistory(s.root)
	if err != nil {
		return err
	}
	notes, err := run(history, s.root, s.options)
	for _, note := range notes {
		fmt.Fprintln(out, note)
	}
	return err
}

func releaseCommand(s *settings) *cobra.Command {
	command := &cobra.Command{
		Use:   "release",
		Short: "Check, push, sign and record a version",
		Long:  "Check, push and record a version. To sign it, set " + sign.KeyVariable + " and " + sign.PasswordVariable + ".",
		Args:  cobra.NoArgs,
	}
	request := requestFlags(s, command)
	epoch := command.Flags().Int64("created-at", 0, "the release's date, in seconds since 1970; never the clock, to be reproducible")
	cobra.CheckErr(command.MarkFlagRequired("created-at"))
	dryRun := command.Flags().Bool("dry-run", false, "only check the version, the changes and the key, which needs no programs")
	command.RunE = func(command *cobra.Command, _ []string) error {
		signer, err := sign.FromEnvironment(command.Context())
		if err != nil {
			return err
		}
		out := command.OutOrStdout()
		if signer == nil {
			fmt.Fprintf(out, "%s is not set, so this release is not signed.\n", sign.KeyVariable)
		}
		if *dryRun {
			return check(out, s, release.History.Check)
		}

		r := request()
		r.Options.CreatedAt = time.Unix(*epoch, 0)
		r.Signer = signer
		published, err := release.Cut(command.Context(), r)
		if err != nil {
			return err
		}
		for _, write := range []func(*settings, string) error{writeBundle, writeCatalog, writeConfig} {
			if err := write(s, s.root); err != nil {
				return err
			}
		}
		if err := report(out, s, published); err != nil {
			return err
		}
		checksums := filepath.Join(s.root, download.Dir, download.ChecksumsFile)
		if signer != nil {
			fmt.Fprintln(out, "Signed the images, the chart and", checksums)
		}
		fmt.Fprintln(out, "Files to upload:", checksums+"* and those that it lists")
		fmt.Fprintln(out, "OperatorHub folder:", filepath.Join(s.root, release.HubDir))
		fmt.Fprintln(out, "OpenShift folder:", filepath.Join(s.root, release.OpenShiftDir))
		return nil
	}
	return command
}

func requestFlags(s *settings, command *cobra.Command) func() release.Request {
	programs := command.Flags().String("programs", "dist/programs", "folder that scripts/programs.sh and scripts/cli.sh filled")
	return func() release.Request {
		return release.Request{
			Root: s.root, Programs: *programs, Registry: s.registry, Options: s.options, Reviewers: s.reviewers, Downloads: s.downloads,
		}
	}
}

// report prints what was pushed, and writes the objects that install exactly that.
func report(out io.Writer, s *settings, published *release.Published) error {
	dir := filepath.Join(s.root, download.Dir)
	if err := writeInstall(dir, published.CatalogImage); err != nil {
		return err
	}
	for _, pushed := range []string{published.OperatorImage, published.Image, published.CatalogImage, published.Chart} {
		if pushed != "" {
			fmt.Fprintln(out, "Pushed", pushed)
		}
	}
	fmt.Fprintln(out, "Install with: kubectl apply -f", filepath.Join(dir, "olm"))
	return nil
}
