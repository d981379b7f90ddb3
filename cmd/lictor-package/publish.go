package main

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging/catalog"
	"lictor.dev/lictor/internal/packaging/release"
)

func imagesCommand(s *settings) *cobra.Command {
	command := &cobra.Command{Use: "images", Short: "Push the operator, bundle and catalog images", Args: cobra.NoArgs}
	request := requestFlags(s, command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		published, err := release.Publish(command.Context(), request())
		if err != nil {
			return err
		}
		return report(command, s, published)
	}
	return command
}

func checkCommand(s *settings) *cobra.Command {
	command := &cobra.Command{Use: "check", Short: "Check that this version may follow the last release", Args: cobra.NoArgs}
	anyVersion := command.Flags().Bool("any-version", false, "check the changes even if the version has yet to be raised")
	command.RunE = func(command *cobra.Command, _ []string) error {
		history, err := release.LoadHistory(s.root)
		if err != nil {
			return err
		}
		check := history.Check
		if *anyVersion {
			check = history.CheckChanges
		}
		notes, err := check(s.root, s.options)
		for _, note := range notes {
			fmt.Fprintln(command.OutOrStdout(), note)
		}
		return err
	}
	return command
}

func releaseCommand(s *settings) *cobra.Command {
	command := &cobra.Command{Use: "release", Short: "Check, push and record a version", Args: cobra.NoArgs}
	request := requestFlags(s, command)
	epoch := command.Flags().Int64("created-at", 0, "the release's date, in seconds since 1970; never the clock, to be reproducible")
	cobra.CheckErr(command.MarkFlagRequired("created-at"))
	command.RunE = func(command *cobra.Command, _ []string) error {
		r := request()
		r.Options.CreatedAt = time.Unix(*epoch, 0)
		published, err := release.Cut(command.Context(), r)
		if err != nil {
			return err
		}
		for _, write := range []func(*settings, string) error{writeBundle, writeCatalog, writeConfig} {
			if err := write(s, s.root); err != nil {
				return err
			}
		}
		fmt.Fprintln(command.OutOrStdout(), "OperatorHub folder:", filepath.Join(s.root, release.HubDir))
		fmt.Fprintln(command.OutOrStdout(), "OpenShift folder:", filepath.Join(s.root, release.OpenShiftDir))
		return report(command, s, published)
	}
	return command
}

func requestFlags(s *settings, command *cobra.Command) func() release.Request {
	programs := command.Flags().String("programs", "dist/programs", "folder that scripts/programs.sh filled")
	return func() release.Request {
		return release.Request{Root: s.root, Programs: *programs, Registry: s.registry, Options: s.options, Reviewers: s.reviewers}
	}
}

// report prints what was pushed, and writes the objects that install exactly that.
func report(command *cobra.Command, s *settings, published *release.Published) error {
	const dir = "dist/olm"
	files, err := catalog.NewInstall(names.SuggestedNamespace, published.CatalogImage).Files()
	if err != nil {
		return err
	}
	if err := files.Under(dir).Write(s.root, dir); err != nil {
		return err
	}
	fmt.Fprintf(command.OutOrStdout(), "Pushed %s\nPushed %s\nPushed %s\nInstall with: kubectl apply -f %s\n",
		published.OperatorImage, published.Image, published.CatalogImage, filepath.Join(s.root, dir))
	return nil
}
