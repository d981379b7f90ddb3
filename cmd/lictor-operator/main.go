// Command lictor-operator runs Lictor's controllers and webhooks.
package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"

	"lictor.dev/lictor/controllers/webhookcerts"
	"lictor.dev/lictor/internal/kube/names"
)

// errLogged ends a run whose failure is in the JSON log. Mistakes in the command line are printed plainly.
var errLogged = errors.New("see the log")

// gcPercent is below Go's 100, since nearly all of a large heap is caches that last.
const gcPercent = 50

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	if err := command().ExecuteContext(ctrl.SetupSignalHandler()); err != nil {
		if !errors.Is(err, errLogged) {
			fmt.Fprintln(os.Stderr, "lictor-operator:", err)
		}
		os.Exit(1)
	}
}

func command() *cobra.Command {
	var o options
	root := &cobra.Command{
		Use:   "lictor-operator",
		Short: "Keep Consul's config entries equal to what Kubernetes declares",
		Long: "Keep Consul's config entries equal to what Kubernetes declares.\n\n" +
			"Every flag can also be set in the environment, such as --owner-id as " + names.Variable("owner-id") + ". The flag wins.",
		Version:           names.Version,
		Args:              cobra.NoArgs,
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if err := o.readEnvironment(cmd.Flags()); err != nil {
				return err
			}
			return setUpLogs(&o)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			o.warnOfUnused(cmd.Flags())
			return run(cmd.Context(), &o)
		},
	}
	o.bindGlobal(root.PersistentFlags())
	o.bind(root.Flags())
	root.AddCommand(applyClusterCommand(&o), &cobra.Command{
		Use:   "release-crds",
		Short: "Turn conversion off on Lictor's CRDs, after the operator has been uninstalled",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := o.connect()
			if err != nil {
				return err
			}
			return webhookcerts.ReleaseCRDs(cmd.Context(), config)
		},
	})
	return root
}

// setUpLogs sends every library's log to standard error, as JSON.
func setUpLogs(o *options) error {
	level, err := o.level()
	if err != nil {
		return err
	}
	handler := slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level})
	slog.SetDefault(slog.New(handler))
	logger := logr.FromSlogHandler(handler)
	ctrl.SetLogger(logger)
	klog.SetLogger(logger)
	return nil
}
