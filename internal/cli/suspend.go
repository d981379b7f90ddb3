package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/suspend"
	"lictor.dev/lictor/internal/mesh/suspension"
)

// onEntry has a command run on the objects behind the entry that its argument names.
func onEntry(cmd *cobra.Command, run func(client.Client, []client.Object) error) *cobra.Command {
	cmd.Long += `

KIND/NAME is the entry as Consul names it, such as service-splitter/shop, or application/NAME for a whole Application.
It takes the rights to list and edit the entry's object, and changes only an annotation, which GitOps tools leave alone.`
	cmd.Args = cobra.ExactArgs(1)
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	kube := bindKube(cmd, "the object's namespace (default: any, or the context's for a user who may not list all)")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c, _, err := kube.connect()
		if err != nil {
			return err
		}
		objects, err := suspend.Search{Target: args[0], Namespace: kube.givenNamespace(), Home: kube.namespace()}.Find(cmd.Context(), c)
		if err != nil {
			return err
		}
		return run(c, objects)
	}
	return cmd
}

func suspendCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "suspend KIND/NAME",
		Short:   "Stop writing one entry, so that it can be edited in Consul",
		Long:    "Suspend stops every write, repair and delete of an entry, on all its clusters, until `lictor resume` or the end of --for.",
		Example: `  lictor suspend service-splitter/shop --for 2h --reason "v2 is down, weights set by hand"`,
	}
	length := cmd.Flags().Duration("for", 0, "end the suspension after this long (default: never)")
	reason := cmd.Flags().String("reason", "", "why, for the status")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if cmd.Flags().Changed("for") && *length < time.Second {
			return errors.New("--for must be at least 1s")
		}
		if len(*reason) > suspension.MaxReasonBytes {
			return fmt.Errorf("--reason may have at most %d bytes", suspension.MaxReasonBytes)
		}
		return nil
	}
	return onEntry(cmd, func(c client.Client, objects []client.Object) error {
		asked := suspension.Note{Since: metav1.Now(), Reason: *reason}
		if *length > 0 {
			// Only whole seconds are kept, and it must not end early.
			asked.Until = metav1.NewTime(asked.Since.Add(*length + time.Second - 1))
		}
		for _, object := range objects {
			if err := suspend.Set(cmd.Context(), c, object, asked.Encode()); err != nil {
				return fmt.Errorf("suspending %s: %w", suspend.Describe(object), err)
			}
			stored, _ := suspension.NoteOn(object)
			printLine(cmd.OutOrStdout(), "%s is %s", suspend.Describe(object), stored)
		}
		if !suspend.Confirmed(cmd.Context(), c, objects) {
			printLine(cmd.ErrOrStderr(), "warning: the status does not show that yet. It will hold once the operator has seen it.")
		}
		printLine(cmd.OutOrStdout(), "When that ends, Lictor writes what is declared over any edit in Consul.")
		return nil
	})
}

func resumeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resume KIND/NAME",
		Short: "End what `lictor suspend` began",
		Long: `Resume ends a suspension by ` + "`lictor suspend`" + `. Lictor then writes what is declared over any edit in Consul.

Exit code: 0 resumed, 1 still suspended by a spec or by its Application, 2 could not run.`,
		Example: "  lictor resume service-splitter/shop",
	}
	return onEntry(cmd, func(c client.Client, objects []client.Object) error {
		stillSuspended := false
		for _, object := range objects {
			result := "was not suspended"
			if _, noted := suspension.NoteOn(object); noted {
				if err := suspend.Set(cmd.Context(), c, object, ""); err != nil {
					return fmt.Errorf("resuming %s: %w", suspend.Describe(object), err)
				}
				result = "is resumed"
			}
			if why := suspend.Remaining(cmd.Context(), c, object); why != "" {
				stillSuspended = true
				result = "is still suspended: " + why
			}
			printLine(cmd.OutOrStdout(), "%s %s", suspend.Describe(object), result)
		}
		return findingsIf(stillSuspended)
	})
}
