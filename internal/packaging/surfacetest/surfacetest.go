// Package surfacetest keeps the list of a program's commands, flags and metrics current. The release check reads it.
package surfacetest

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// namesFile lies beside a program's main.go.
const namesFile = "names.txt"

var update = flag.Bool("update", false, "write "+namesFile+" instead of comparing with it")

// Commands lists a command, its flags and all below it, except what is hidden or deprecated.
func Commands(command *cobra.Command) []string {
	// Cobra adds these two only when the command runs.
	command.InitDefaultHelpFlag()
	command.InitDefaultVersionFlag()

	path := command.CommandPath()
	names := []string{"command " + path}
	add := func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		names = append(names, "flag "+path+" --"+f.Name)
		if f.Shorthand != "" {
			names = append(names, "flag "+path+" -"+f.Shorthand)
		}
	}
	command.LocalFlags().VisitAll(add)
	command.InheritedFlags().VisitAll(add)
	for _, below := range command.Commands() {
		if below.IsAvailableCommand() {
			names = append(names, Commands(below)...)
		}
	}
	return names
}

// A prometheus.Desc shows its name and labels only through its String method.
var descFields = regexp.MustCompile(`^Desc\{fqName: "([^"]+)", .*variableLabels: \{([^}]*)\}\}$`)

// Metrics lists Lictor's metrics and their labels. It asks for descriptions, since gathering leaves out a metric without a value.
func Metrics(t *testing.T, collector prometheus.Collector) []string {
	t.Helper()
	descriptions := make(chan *prometheus.Desc)
	go func() {
		collector.Describe(descriptions)
		close(descriptions)
	}()
	var names []string
	for description := range descriptions {
		fields := descFields.FindStringSubmatch(description.String())
		if fields == nil {
			t.Errorf("cannot read %s", description)
			continue
		}
		metric, labels := fields[1], fields[2]
		if !strings.HasPrefix(metric, "lictor_") {
			continue
		}
		names = append(names, "metric "+metric)
		for label := range strings.SplitSeq(labels, ",") {
			if label != "" {
				names = append(names, "metric "+metric+"'s label "+label)
			}
		}
	}
	return names
}

// Check fails the test unless the program's file lists exactly these names. With -update it writes the file.
func Check(t *testing.T, names []string) {
	t.Helper()
	want := strings.Join(slices.Sorted(slices.Values(names)), "\n") + "\n"
	if *update {
		err := os.WriteFile(namesFile, []byte(want), 0o644)
		if err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(namesFile)
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Errorf("%s is stale; run 'make names' and commit the result", namesFile)
	}
}
