package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"lictor.dev/lictor/test/testbed"
)

const pollInterval = 100 * time.Millisecond

func up(ctx context.Context, chosen settings) error {
	pid, err := supervisor()
	if err != nil {
		return err
	}
	if pid != 0 {
		err = resume(chosen)
	} else if err = launch(ctx); err != nil {
		err = errors.Join(err, stop())
	}
	if err != nil {
		return err
	}
	if chosen.services {
		if err := os.WriteFile(inDemo(servicesFile), nil, 0o600); err != nil {
			return err
		}
	}
	if err := wake(ctx); err != nil {
		return err
	}
	return show(ctx, chosen.sample)
}

// resume checks that a running demo, with its data, can be kept.
func resume(chosen settings) error {
	running, err := readNumber(readyFile)
	if err != nil {
		return fmt.Errorf("the demo is half started; run `make demo-stop` first: %w", err)
	}
	if _, err := os.Stat(inDemo(secureFile)); chosen.secure != (err == nil) {
		return errors.New("SAMPLES=secure has Consuls of its own, and the demo is running with others; run `make demo-stop` first")
	}
	if chosen.consuls != 0 && chosen.consuls != running {
		return fmt.Errorf("the demo is running with CONSULS=%d; run `make demo-stop` first", running)
	}
	fmt.Println("The demo is already running.")
	return nil
}

// wake has the supervisor start whatever is to run and does not.
func wake(ctx context.Context) error {
	pid, err := supervisor()
	if err != nil || pid == 0 {
		return errors.Join(err, errors.New("the demo has ended; its log is .demo/"+logFile))
	}
	if err := errors.Join(os.Remove(inDemo(readyFile)), syscall.Kill(pid, syscall.SIGHUP)); err != nil {
		return err
	}
	return awaitReady(ctx)
}

func launch(ctx context.Context) error {
	if err := errors.Join(os.RemoveAll(inDemo()), os.MkdirAll(inDemo(binFolder), 0o700)); err != nil {
		return err
	}
	fmt.Println("Building lictor and lictor-operator...")
	if err := linkPrograms(); err != nil {
		return err
	}
	fmt.Println("Starting etcd, kube-apiserver, the operator and Consul...")
	if err := startSupervisor(); err != nil {
		return err
	}
	return awaitReady(ctx)
}

func linkPrograms() error {
	for _, program := range []struct {
		link, name string
		find       func(string) (string, error)
	}{
		{"lictor-operator", "lictor-operator", testbed.Build},
		{"lictor", "lictor", testbed.Build},
		{"kubectl-lictor", "lictor", testbed.Build},
		{"kubectl", "kubectl", testbed.Tool},
		{"consul", "consul", func(string) (string, error) { return testbed.ConsulProgram() }},
	} {
		path, err := program.find(program.name)
		if err != nil {
			return err
		}
		if err := os.Symlink(path, inDemo(binFolder, program.link)); err != nil {
			return err
		}
	}
	return nil
}

// startSupervisor runs this program again, in a session of its own so that it outlives the terminal.
func startSupervisor() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	lock, err := os.Create(inDemo(pidFile))
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	log, err := os.Create(inDemo(logFile))
	if err != nil {
		return err
	}
	defer log.Close()

	cmd := exec.Command(self, "serve")
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = log, log, []*os.File{lock}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	_, err = lock.WriteString(strconv.Itoa(cmd.Process.Pid))
	return err
}

func awaitReady(ctx context.Context) error {
	return wait.PollUntilContextCancel(ctx, pollInterval, true, func(context.Context) (bool, error) {
		if _, err := readNumber(readyFile); err == nil {
			return true, nil
		}
		pid, err := supervisor()
		if err == nil && pid == 0 {
			log, _ := os.ReadFile(inDemo(logFile))
			err = fmt.Errorf("could not start:\n%s", log)
		}
		return false, err
	})
}

func down() error {
	pid, err := supervisor()
	if err != nil {
		return err
	}
	if err := stop(); err != nil {
		return err
	}
	if pid == 0 {
		fmt.Println("The demo is not running.")
	} else {
		fmt.Println("The demo has stopped, and its data is removed.")
	}
	return nil
}

// stop ends the supervisor, which ends its servers, and removes .demo.
func stop() error {
	// The supervisor leads a process group of just itself and the servers. If it lingers, all of them are killed.
	for _, end := range []func(pid int) error{
		func(pid int) error { return syscall.Kill(pid, syscall.SIGTERM) },
		func(pid int) error { return syscall.Kill(-pid, syscall.SIGKILL) },
	} {
		pid, err := supervisor()
		if err != nil {
			return err
		} else if pid == 0 {
			break
		}
		if err := end(pid); err != nil && !errors.Is(err, syscall.ESRCH) {
			return err
		}
		_ = wait.PollUntilContextTimeout(context.Background(), pollInterval, 10*time.Second, true, func(context.Context) (bool, error) {
			pid, err := supervisor()
			return pid == 0, err
		})
	}
	return os.RemoveAll(inDemo())
}
