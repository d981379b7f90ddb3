package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"lictor.dev/lictor/test/testbed"
)

// The files of .demo. One supervising process is the parent of every server. It holds a lock on pidFile for as long
// as it lives, so a process id left from before a reboot is never signalled.
const (
	pidFile      = "pid"
	readyFile    = "ready"    // written when all servers run; holds the number of Consul clusters
	servicesFile = "services" // asks the supervisor to run a few services
	envFile      = "env"
	logFile      = "demo.log"
	binFolder    = "bin"
)

func inDemo(parts ...string) string {
	return filepath.Join(testbed.Root(), ".demo", filepath.Join(parts...))
}

// exclusively keeps two commands from starting or stopping the demo at once.
func exclusively(command func() error) error {
	source, err := os.Open(filepath.Join(testbed.Root(), "test", "demo"))
	if err != nil {
		return err
	}
	defer source.Close()
	if err := syscall.Flock(int(source.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	return command()
}

// supervisor returns the supervising process's id, or 0 if there is none.
func supervisor() (int, error) {
	file, err := os.Open(inDemo(pidFile))
	if errors.Is(err, os.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer file.Close()
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB); !errors.Is(err, syscall.EWOULDBLOCK) {
		return 0, err
	}
	return readNumber(pidFile)
}

func readNumber(name string) (int, error) {
	text, err := os.ReadFile(inDemo(name))
	if err != nil {
		return 0, err
	}
	number, err := strconv.Atoi(string(text))
	if err != nil || number < 1 {
		return 0, fmt.Errorf("%s holds %q, not a positive number", inDemo(name), text)
	}
	return number, nil
}
