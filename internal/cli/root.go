// Package cli is the lictor command: its flags, its output and its exit codes. The work is done elsewhere.
package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/kube/names"
)

// The exit codes, which are those of kubectl diff.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailed   = 2
)

// errFindings ends a command that ran well and has reported something.
var errFindings = errors.New("findings")

// errUndecided ends a command that ran well and has reported that it cannot know the answer.
var errUndecided = errors.New("undecided")

func findingsIf(found bool) error {
	if found {
		return errFindings
	}
	return nil
}

// Command returns the tree of commands.
func Command() *cobra.Command {
	root := &cobra.Command{
		Use:           "lictor",
		Short:         "Check, import, compare and draw Consul configuration, and look after the Lictor operator",
		Version:       names.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(validateCommand(), importCommand(), diffCommand(), analyzeCommand(), graphCommand(), canCallCommand(), inventoryCommand(),
		rolloutCommand(), suspendCommand(), resumeCommand(), approveCommand(), aclCommand(), doctorCommand(), uninstallCommand(), versionCommand())
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())
	})
	return root
}

// Run runs the command line, whose first word is the program's name, and returns the exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := Command()

	// kubectl finds a plugin, and its completions, by these file names.
	program, args := strings.TrimSuffix(filepath.Base(args[0]), ".exe"), args[1:]
	switch program {
	case "kubectl_complete-lictor":
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	case "kubectl-lictor":
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl lictor"}
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	switch err := root.Execute(); {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, errUndecided):
		return exitFailed
	default:
		fmt.Fprintln(stderr, "error:", err)
		return exitFailed
	}
}
