// Lictor checks, imports, compares and draws Consul configuration, and looks after an installation of the operator.
package main

import (
	"os"
	"runtime/debug"

	"lictor.dev/lictor/internal/cli"
)

func main() {
	// Most of what a command reads stays in memory, so by default its peak would be twice that.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	os.Exit(cli.Run(os.Args, os.Stdin, os.Stdout, os.Stderr))
}
