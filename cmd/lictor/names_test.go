package main

import (
	"testing"

	"lictor.dev/lictor/internal/cli"
	"lictor.dev/lictor/internal/packaging/surfacetest"
)

func TestNames(t *testing.T) {
	surfacetest.Check(t, surfacetest.Commands(cli.Command()))
}
