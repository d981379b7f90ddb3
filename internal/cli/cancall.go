package cli

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/cancall"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/cli/running"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/mesh/traffic"
)

func canCallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "can-call SOURCE DESTINATION",
		Short: "Say whether one service may call another, by which rule, and by what route",
		Long: `Can-call follows a request from one service to another through routers, splitters and resolvers, and applies the
intentions where it arrives. It asks a live Consul, or with -f only manifests. A service is NAME or NAMESPACE/NAME.
Without --method, --path or --header, the question is about every request. With '*' for one side, it lists who may
call a service, or what it may call.

` + consulEnvironment + `

Exit code: 0 allowed or listed, 1 denied, 2 cannot know or could not run.`,
		Example: "  lictor can-call web api --method GET --path /v1/x\n  lictor can-call '*' db --cluster prod\n" +
			"  lictor can-call web db -R -f mesh/ --default-policy deny",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	files, output, target, policy := bindFiles(cmd, manifestExtensions...), bindOutput(cmd, "text", "json"), bindTarget(cmd), bindDefaultPolicy(cmd)
	method := cmd.Flags().String("method", "", "the request's method")
	path := cmd.Flags().String("path", "", "the request's path, with any query")
	headers := cmd.Flags().StringArrayP("header", "H", nil, `a header of the request, as "name: value" or name=value; may be repeated`)
	live := bindLive(cmd, "your namespace, and with -f that of objects that name none (default: the context's)")
	// Kubernetes only adds names to the answer, and may be down too.
	live.kube.overrides.Timeout, cmd.Flag("request-timeout").DefValue = "5s", "5s"
	for _, flag := range consulFlagNames {
		cmd.MarkFlagsMutuallyExclusive("filename", flag)
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, sourceErr := parseService("SOURCE", args[0])
		destination, destinationErr := parseService("DESTINATION", args[1])
		request, requestErr := parseRequest(*method, *path, *headers)
		if err := errors.Join(sourceErr, destinationErr, requestErr); err != nil {
			return err
		}
		if source == traffic.Other && destination == traffic.Other {
			return errors.New("only one of SOURCE and DESTINATION can be *; `lictor graph` draws all intentions")
		}
		q := cancall.Question{Source: traffic.Caller{Service: source}, Destination: destination, Request: request}
		ask := asking{cmd, q, traffic.VerdictOf(policy.value), output}
		if len(files.paths) > 0 {
			return ask.files(files, live.kube.namespace(), *target)
		}
		return ask.live(live, *target)
	}
	return cmd
}

// asking is one run of can-call.
type asking struct {
	cmd *cobra.Command
	cancall.Question
	policy traffic.Verdict
	output *choice
}

func (a asking) lists() bool {
	return a.Source.Service == traffic.Other || a.Destination == traffic.Other
}

func (a asking) files(files *fileFlags, namespace, target string) error {
	set, err := files.loadValid(a.cmd, namespace)
	if err != nil {
		return err
	}
	if len(set.Entries) == 0 || set.Importable > 0 {
		printLine(a.cmd.ErrOrStderr(), "Found %s.%s", count(len(set.Entries), "entry"), skipped(set))
	}
	clusters, err := simulate.Settled(set)
	if err != nil {
		return err
	}
	if clusters, err = onTarget(clusters, func(c *simulate.Cluster) string { return c.Name }, target); err != nil {
		return err
	}
	var answers []*cancall.Answer
	var lists []*cancall.List
	for _, cluster := range clusters {
		if asked := (cancall.Files{Cluster: cluster, DefaultPolicy: a.policy}); a.lists() {
			lists = append(lists, asked.List(a.Question))
		} else {
			answers = append(answers, asked.Ask(a.Question))
		}
	}
	if a.lists() {
		return a.printLists(callLists{Clusters: lists})
	}
	return a.print(sumUp(a.Question, answers))
}

func (a asking) live(live *liveFlags, target string) error {
	gaps, err := live.tryKubernetes(a.cmd, source.Query{Kinds: running.Kinds})
	if err != nil {
		return err
	}
	c, err := live.open(a.cmd, target)
	if err != nil {
		return err
	}
	defer c.Close()
	if !c.Namespaced() && a.Source.Namespace+a.Destination.Namespace != "" {
		return c.Explain(errors.New("only Consul Enterprise has namespaces; write a name that has a slash as default/NAME"))
	}
	asked := cancall.Live{Cluster: c.Name, Index: source.NewIndex(live.storedEntries(), nil, nil)}
	if live.stored != nil {
		asked.Sight = &live.stored.Sight
	}
	if a.lists() {
		return a.liveList(c, asked, gaps)
	}

	if asked.Mesh, err = running.Open(a.cmd.Context(), c, a.policy); err != nil {
		return c.Explain(err)
	}
	answer := asked.Ask(a.Question)
	if err := asked.Mesh.Err(); err != nil {
		return c.Explain(err)
	}
	answer.Notes = slices.Concat(answer.Notes, asked.Mesh.Unread(), gaps)
	all := sumUp(a.Question, []*cancall.Answer{answer})
	all.Consul = c
	return a.print(all)
}

func (a asking) liveList(c *reach.Consul, asked cancall.Live, gaps []string) (err error) {
	progress := terminal.StartProgress(a.cmd.ErrOrStderr())
	defer progress.Stop()
	if asked.Mesh, err = readMesh(a.cmd, c, a.policy, progress); err != nil {
		return err
	}
	list := asked.List(a.Question)
	progress.Stop()
	if err := asked.Mesh.Err(); err != nil {
		return c.Explain(err)
	}
	return a.printLists(callLists{Consul: c, Clusters: []*cancall.List{list}, Notes: append(asked.Mesh.Unread(), gaps...)})
}

func (a asking) print(all callAnswers) (err error) {
	if a.output.json() {
		err = printJSON(a.cmd.OutOrStdout(), all)
	} else {
		printAnswers(a.cmd.OutOrStdout(), all)
	}
	return cmp.Or(err, map[traffic.Verdict]error{traffic.Denied: errFindings, traffic.Unknown: errUndecided}[all.Verdict])
}

func (a asking) printLists(all callLists) error {
	if a.output.json() {
		return printJSON(a.cmd.OutOrStdout(), all)
	}
	printCallLists(a.cmd.OutOrStdout(), all)
	return nil
}
