package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lictor.dev/lictor/internal/kube/names"
)

// readEnvironment gives each flag that is not on the command line the value of its variable. A Subscription can
// set the environment, but no arguments. An empty variable counts as unset.
func (o *options) readEnvironment(flags *pflag.FlagSet) error {
	var errs []error
	o.variables = map[string]string{}
	flags.VisitAll(func(flag *pflag.Flag) {
		variable := names.Variable(flag.Name)
		value := os.Getenv(variable)
		if value == "" || flag.Changed || flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil {
			return
		}
		o.variables[flag.Name] = variable
		if err := flag.Value.Set(value); err != nil {
			errs = append(errs, fmt.Errorf("%s: %q is not a valid %s", variable, value, flag.Value.Type()))
		}
	})
	return errors.Join(errs...)
}

// origin names a setting as the user gave it.
func (o *options) origin(flag string) string { return cmp.Or(o.variables[flag], "--"+flag) }

// warnOfUnused logs the variables that look like settings and have no effect.
func (o *options) warnOfUnused(flags *pflag.FlagSet) {
	for _, pair := range os.Environ() {
		variable, value, _ := strings.Cut(pair, "=")
		name, ours := names.FlagOf(variable)
		switch {
		case !ours, value == "", o.variables[name] == variable:
		case flags.Changed(name):
			slog.Warn("Ignoring a variable, since the flag is given", "variable", variable, "flag", "--"+name)
		default:
			slog.Warn("Ignoring a variable that names no flag", "variable", variable)
		}
	}
}
