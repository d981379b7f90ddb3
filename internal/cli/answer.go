package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/cancall"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/mesh/traffic"
)

// callAnswers is the answer on every cluster that was asked about.
type callAnswers struct {
	Source      string            `json:"source"`
	Destination string            `json:"destination"`
	Request     string            `json:"request,omitempty"`
	Verdict     traffic.Verdict   `json:"verdict"`
	RestsOn     traffic.Doubt     `json:"restsOn,omitzero"`
	Clusters    []*cancall.Answer `json:"clusters"`
	// Consul is the one that answered, if one did.
	Consul *reach.Consul `json:"consul,omitempty"`
}

func sumUp(q cancall.Question, answers []*cancall.Answer) callAnswers {
	all := callAnswers{q.Source.String(), q.Destination.String(), q.Request.String(), answers[0].Verdict, answers[0].RestsOn, answers, nil}
	if slices.ContainsFunc(answers, func(a *cancall.Answer) bool { return a.Verdict != all.Verdict }) {
		all.Verdict, all.RestsOn = traffic.Unknown, traffic.Doubt{Text: "which cluster is meant", Missing: traffic.ClusterInput}
	}
	return all
}

// flagFor has the flag that supplies each input.
var flagFor = map[traffic.Input]string{
	traffic.DefaultPolicyInput: "--default-policy",
	traffic.ClusterInput:       "--target",
	traffic.MethodInput:        "--method",
	traffic.PathInput:          "--path",
	traffic.HeaderInput:        "--header",
}

func printAnswers(out io.Writer, all callAnswers) {
	printLine(out, "%s: %s → %s%s", all.Verdict, all.Source, all.Destination, strings.TrimSuffix(", "+all.Request, ", "))
	if !all.RestsOn.IsZero() {
		printLine(out, "%s", restsOn(all.RestsOn))
	}
	groups := groupAlike(all.Clusters, func(a *cancall.Answer) string { return a.Cluster }, func(a *cancall.Answer) string {
		var text strings.Builder
		if !a.RestsOn.IsZero() && a.RestsOn != all.RestsOn {
			printLine(&text, "%s", restsOn(a.RestsOn))
		}
		printAnswer(&text, a, all.Destination)
		return text.String()
	})
	for _, group := range groups {
		if needNames(groups) && all.Consul == nil && group.first.Cluster != "" {
			fmt.Fprintln(out)
			printLine(out, "On %s: %s", strings.Join(group.names, "; "), group.first.Verdict)
		}
		fmt.Fprint(out, group.text)
	}
}

func restsOn(doubt traffic.Doubt) string {
	if doubt.Missing == traffic.NoInput {
		return fmt.Sprintf("The answer rests on %s.", doubt)
	}
	return fmt.Sprintf("The answer rests on %s. Give it with %s.", doubt, flagFor[doubt.Missing])
}

func printAnswer(out io.Writer, a *cancall.Answer, destination string) {
	if a.Unlisted != nil {
		printLine(out, "Rule:  %s has no listener for %s", a.Unlisted.Entry, destination)
		printLine(out, "       in %s", a.Unlisted.Declaration())
	}
	// A split between subsets has one decision, not one for each.
	var decisions []string
	for _, route := range a.Routes {
		for _, leg := range route.Legs {
			if text := decisionText(leg, destination); !slices.Contains(decisions, text) {
				decisions = append(decisions, text)
			}
		}
	}
	fmt.Fprint(out, strings.Join(decisions, ""))
	for i, route := range a.Routes {
		label := "Route: "
		if i > 0 {
			label = "Or:    "
		}
		printRoute(out, label, route)
	}
	for _, note := range a.Notes {
		printLine(out, "Note:  %s", note)
	}
}

func decisionText(leg cancall.Leg, destination string) string {
	var out strings.Builder
	label := "Rule:  "
	if leg.Service != destination {
		label += "at " + leg.Service + ", "
	}
	for _, rule := range leg.Rules {
		switch {
		case rule.Entry != "":
			printLine(&out, "%s%s", label, rule.Text)
			printLine(&out, "       in %s", rule.Declaration())
		case leg.Passed != nil:
			printLine(&out, "%s%s%s, for what matches no permission of %s", label, rule.Text, policyWords[rule.Verdict], leg.Passed.Text)
			printLine(&out, "       in %s", leg.Passed.Declaration())
		default:
			printLine(&out, "%s%s%s, since no intention covers the call", label, rule.Text, policyWords[rule.Verdict])
		}
		label = "Or:    "
	}
	return out.String()
}

var policyWords = map[traffic.Verdict]string{traffic.Allowed: ", allow", traffic.Denied: ", deny"}

func printRoute(out io.Writer, label string, route cancall.Route) {
	line := func(format string, args ...any) {
		printLine(out, label+format, args...)
		label = "       "
	}
	if route.Index != nil {
		line("%s, routes[%d]: %s", route.Router.Entry, *route.Index, route.Match)
	} else if route.Router != nil {
		line("%s, past all its routes", route.Router.Entry)
	}
	if route.Router != nil {
		line("in %s", route.Router.Declaration())
	}
	if route.RewrittenPath != "" {
		line("with the path rewritten to %s", route.RewrittenPath)
	}
	var via []cancall.Place
	for _, leg := range route.Legs {
		for _, place := range leg.Via {
			if !slices.Contains(via, place) {
				via = append(via, place)
				line("through %s, in %s", place.Entry, place.Declaration())
			}
		}
	}
	mixed := slices.ContainsFunc(route.Legs, func(leg cancall.Leg) bool { return leg.Verdict != route.Legs[0].Verdict })
	for _, leg := range route.Legs {
		line("%v%% to %s", leg.Percent, legWords(leg, mixed))
		for _, spare := range leg.Failover {
			line("    failing over to %s", legWords(spare, spare.Verdict != leg.Verdict))
		}
	}
}

func legWords(leg cancall.Leg, withVerdict bool) string {
	text := leg.Where
	if leg.Filter != "" {
		text += " (" + leg.Filter + ")"
	}
	if withVerdict && leg.Verdict == traffic.Unknown {
		text += ", where it rests on " + leg.RestsOn.Text
	} else if withVerdict {
		text += ", where it is " + string(leg.Verdict)
	}
	return text
}
