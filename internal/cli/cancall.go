package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/cancall"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/mesh/traffic"
)

func canCallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "can-call SOURCE DESTINATION",
		Short: "Say whether one service may call another, by which rule, and by what route",
		Long: `Can-call follows a request from one service to another through routers, splitters and resolvers, and applies the
intentions where it arrives. It asks a live Consul, or with -f only manifests. A service is NAME or NAMESPACE/NAME.
Without --method, --path or --header, the question is about every request.

` + consulEnvironment + `

Exit code: 0 allowed, 1 denied, 2 cannot know or could not run.`,
		Example:           "  lictor can-call web api --method GET --path /v1/x\n  lictor can-call web db -R -f mesh/ --default-policy deny",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	files, live, output := bindFiles(cmd, manifestExtensions...), bindConsul(cmd), bindOutput(cmd, "text", "json")
	kube, target := bindKube(cmd, "with -f, the namespace of objects that name none (default: the context's)"), bindTarget(cmd)
	// Kubernetes only adds names to the answer, and may be down too.
	kube.overrides.Timeout, cmd.Flag("request-timeout").DefValue = "5s", "5s"
	policy := bindDefaultPolicy(cmd, "")
	method := cmd.Flags().String("method", "", "the request's method")
	path := cmd.Flags().String("path", "", "the request's path, with any query")
	headers := cmd.Flags().StringArrayP("header", "H", nil, `a header of the request, as "name: value" or name=value; may be repeated`)
	cmd.MarkFlagsMutuallyExclusive("filename", "consul-address")
	cmd.MarkFlagsMutuallyExclusive("filename", "consul-datacenter")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, sourceErr := parseService("SOURCE", args[0])
		destination, destinationErr := parseService("DESTINATION", args[1])
		request, requestErr := parseRequest(*method, *path, *headers)
		err := errors.Join(sourceErr, destinationErr, requestErr)
		if err != nil {
			return err
		}
		q := cancall.Question{Source: source, Destination: destination, Request: request, DefaultPolicy: traffic.VerdictOf(policy.value)}
		var answers []*cancall.Answer
		switch {
		case len(files.paths) > 0:
			answers, err = askFiles(cmd, files, kube.namespace(), *target, q)
		case *target != "":
			err = errors.New("--target needs -f; say which Consul to ask with --consul-address")
		default:
			answers, err = askLive(cmd, live, kube, q)
		}
		if err != nil {
			return err
		}
		all := sumUp(q, answers)
		if output.json() {
			err = printJSON(cmd.OutOrStdout(), all)
		} else {
			printAnswers(cmd.OutOrStdout(), all)
		}
		return cmp.Or(err, map[traffic.Verdict]error{traffic.Denied: errFindings, traffic.Unknown: errUndecided}[all.Verdict])
	}
	return cmd
}

func askFiles(cmd *cobra.Command, files *fileFlags, namespace, target string, q cancall.Question) (answers []*cancall.Answer, err error) {
	set, err := files.loadValid(cmd, namespace)
	if err != nil {
		return nil, err
	}
	if len(set.Entries) == 0 || set.Importable > 0 {
		printLine(cmd.ErrOrStderr(), "Found %s.%s", count(len(set.Entries), "entry"), skipped(set))
	}
	clusters, err := simulate.Settled(set)
	if err != nil {
		return nil, err
	}
	if clusters, err = onTarget(clusters, func(c *simulate.Cluster) string { return c.Name }, target); err != nil {
		return nil, err
	}
	for _, cluster := range clusters {
		answers = append(answers, cancall.FromFiles(cluster, q))
	}
	return answers, nil
}

func askLive(cmd *cobra.Command, flags *consulFlags, kube *kubeFlags, q cancall.Question) ([]*cancall.Answer, error) {
	connection, err := flags.api()
	if err != nil {
		return nil, err
	}
	defer flags.config.HttpClient.CloseIdleConnections()
	live := cancall.Live{Connection: connection, Namespaced: hasNamespaces(cmd.Context(), connection)}
	if !live.Namespaced && q.Source.Namespace+q.Destination.Namespace != "" {
		return nil, flags.explain(errors.New("only Consul Enterprise has namespaces; write a name that has a slash as default/NAME"))
	}
	if cluster, _, err := kube.connect(); err == nil {
		live.Kubernetes = cluster
	} else if !errors.Is(err, errNoCluster) {
		printLine(cmd.ErrOrStderr(), "Not asking Kubernetes: %v", err)
	}
	answer, err := live.Ask(cmd.Context(), q)
	if err != nil {
		return nil, flags.explain(err)
	}
	return []*cancall.Answer{answer}, nil
}

func parseService(argument, text string) (traffic.Service, error) {
	namespace, name, qualified := strings.Cut(text, "/")
	if !qualified {
		namespace, name = "", text
	}
	if name == "" || qualified && namespace == "" || name == entry.Wildcard || namespace == entry.Wildcard {
		return traffic.Service{}, fmt.Errorf("%s %q: must name one service, as NAME or NAMESPACE/NAME", argument, text)
	}
	// A name that no entry can have cannot be looked up either.
	probe := kinds.ServiceDefaults.New()
	probe.SetBody(&v1beta1.ServiceDefaultsEntry{})
	probe.GetOptions().Name = name
	if errs := rules.Entry(probe, placement.StoredPaths).Errors; len(errs) > 0 {
		return traffic.Service{}, fmt.Errorf("%s %q: %s", argument, text, errs[0].Detail)
	}
	return traffic.Service{Namespace: entry.NewKey(kinds.ServiceDefaults, namespace, name).Namespace, Name: name}, nil
}

var (
	methodSyntax = regexp.MustCompile(`^[A-Za-z-]*$`)
	pathSyntax   = regexp.MustCompile(`^(/[^\s#]*)?$`)
	headerSyntax = regexp.MustCompile("^([\\w!#$%&'*+.^`|~-]+)[:=][ \t]*(.*?)[ \t]*$")
)

// parseRequest takes a request of which anything is said to have just the headers given.
func parseRequest(method, path string, headers []string) (traffic.Request, error) {
	request := traffic.Request{Method: strings.ToUpper(method), Path: path}
	switch {
	case !methodSyntax.MatchString(method):
		return request, fmt.Errorf("--method %q: must be one method, such as GET", method)
	case !pathSyntax.MatchString(path):
		return request, fmt.Errorf("--path %q: must begin with / and have no space or #", path)
	case method != "" || path != "" || len(headers) > 0:
		request.Header = map[string]string{}
	}
	for _, header := range headers {
		match := headerSyntax.FindStringSubmatch(header)
		if match == nil {
			return request, fmt.Errorf(`--header %q: must be like "name: value" or name=value`, header)
		}
		name, value := strings.ToLower(match[1]), match[2]
		// Envoy matches a repeated header as one, joined with commas.
		if earlier, repeated := request.Header[name]; repeated {
			value = earlier + "," + value
		}
		request.Header[name] = value
	}
	return request, nil
}

// callAnswers is the answer on every cluster that was asked about.
type callAnswers struct {
	Source      string            `json:"source"`
	Destination string            `json:"destination"`
	Request     string            `json:"request,omitempty"`
	Verdict     traffic.Verdict   `json:"verdict"`
	RestsOn     traffic.Doubt     `json:"restsOn,omitzero"`
	Clusters    []*cancall.Answer `json:"clusters"`
}

func sumUp(q cancall.Question, answers []*cancall.Answer) callAnswers {
	all := callAnswers{q.Source.String(), q.Destination.String(), q.Request.String(), answers[0].Verdict, answers[0].RestsOn, answers}
	if slices.ContainsFunc(answers, func(a *cancall.Answer) bool { return a.Verdict != all.Verdict }) {
		all.Verdict, all.RestsOn = traffic.Unknown, traffic.Doubt{Text: "which cluster is meant", Missing: traffic.ClusterInput}
	}
	return all
}
