// Lictor checks, imports, compares and draws Consul configuration, and looks after an installation of the operator.
package main

import (
	"os"

	"lictor.dev/lictor/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args, os.Stdin, os.Stdout, os.Stderr)) }
