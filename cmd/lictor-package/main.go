// Command lictor-package generates Lictor's packages, builds its images and cuts its releases.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := newCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "lictor-package:", err)
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	s := &settings{}
	root := &cobra.Command{
		Use:               "lictor-package",
		Short:             "Generate Lictor's packages, build its images and cut its releases",
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRunE: func(*cobra.Command, []string) error { return s.complete() },
	}
	s.bind(root.PersistentFlags())
	root.AddCommand(
		generator(s, "bundle", "Write bundle/ and bundle.Dockerfile", writeBundle),
		generator(s, "catalog", "Write catalog/, and config/olm and config/olm-v1 to install from it", writeCatalog),
		generator(s, "config", "Write the packages that need no OLM, below config/", writeConfig),
		generator(s, "chart", "Write the packaged chart", writeChart),
		distCommand(s), imagesCommand(s), checkCommand(s), releaseCommand(s),
	)
	return root
}

func generator(s *settings, name, short string, write func(s *settings, out string) error) *cobra.Command {
	command := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs}
	out := command.Flags().String("out", "", "folder to write below (default: the repository)")
	command.RunE = func(*cobra.Command, []string) error {
		if *out == "" {
			*out = s.root
		}
		return write(s, *out)
	}
	return command
}
