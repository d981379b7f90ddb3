package testbed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	startTimeout = 3 * time.Minute // generous: suites share a few cores
	stopTimeout  = 20 * time.Second
	pollInterval = 100 * time.Millisecond
)

// Process is a child that can be stopped and started again with the same arguments.
type Process struct {
	// Args are the arguments of the next Start.
	Args []string
	// Env is added to the environment at the next Start.
	Env []string

	path    string
	logFile string
	ready   func(context.Context) error

	mu     sync.Mutex
	child  *os.Process
	exited chan struct{}
	// ending is set once Stop or Kill is called for the latest run, and crashes has the end of the log at each other exit.
	ending  bool
	crashes []error
}

// Start runs the program and waits until it serves. It does nothing if the program is running.
func (p *Process) Start() error {
	if p.Running() {
		return nil
	}
	if err := p.spawn(); err != nil {
		return fmt.Errorf("starting %s: %w", p.path, err)
	}
	err := poll(func(ctx context.Context) error {
		if !p.Running() {
			return errExited
		}
		return p.ready(ctx)
	})
	if err != nil {
		p.Kill()
		return fmt.Errorf("%s did not start: %w; its log ends:\n%s", filepath.Base(p.path), err, lastLines(p.Logs(), 30))
	}
	return nil
}

func (p *Process) spawn() error {
	log, err := os.OpenFile(p.logFile, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()

	cmd := exec.Command(p.path, p.Args...)
	cmd.Env = append(environment(), p.Env...)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = childAttributes()

	p.setEnding(false)
	started, exited := make(chan error), make(chan struct{})
	go func() {
		// The parent-death signal follows the thread that forked, so that thread must outlive the child.
		runtime.LockOSThread()
		defer close(exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			p.noteExit(cmd.Wait())
		}
	}()
	if err := <-started; err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.child, p.exited = cmd.Process, exited
	return nil
}

func (p *Process) setEnding(ending bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ending = ending
}

func (p *Process) noteExit(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ending {
		p.crashes = append(p.crashes, fmt.Errorf("%s exited by itself: %w; its log ends:\n%s", filepath.Base(p.path), cmp.Or(err, errExited), lastLines(p.Logs(), 30)))
	}
}

// Crashes returns, once, the exits that neither Stop nor Kill caused.
func (p *Process) Crashes() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	crashes := p.crashes
	p.crashes = nil
	return errors.Join(crashes...)
}

// environment is ours without the variables that would point a child at the user's own Consul or cluster.
func environment() []string {
	var kept []string
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "CONSUL_") && !strings.HasPrefix(variable, "KUBECONFIG=") {
			kept = append(kept, variable)
		}
	}
	return kept
}

func (p *Process) current() (*os.Process, chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.child, p.exited
}

// Running reports whether the program has been started and has not exited.
func (p *Process) Running() bool {
	child, exited := p.current()
	select {
	case <-exited:
		return false
	default:
		return child != nil
	}
}

// PID is the process id of the latest run, or 0 before the first.
func (p *Process) PID() int {
	if child, _ := p.current(); child != nil {
		return child.Pid
	}
	return 0
}

// Stop asks the program to exit and waits. One that lingers is killed.
func (p *Process) Stop() {
	child, exited := p.current()
	if child == nil {
		return
	}
	p.setEnding(true)
	_ = child.Signal(syscall.SIGTERM)
	p.Thaw()
	select {
	case <-exited:
	case <-time.After(stopTimeout):
		p.Kill()
	}
}

// Kill ends the program as a crash would, and waits.
func (p *Process) Kill() {
	if child, exited := p.current(); child != nil {
		p.setEnding(true)
		_ = child.Kill()
		<-exited
	}
}

// Freeze suspends the program: its connections stay open and nothing is answered.
func (p *Process) Freeze() { p.signal(syscall.SIGSTOP) }

// Thaw resumes a frozen program.
func (p *Process) Thaw() { p.signal(syscall.SIGCONT) }

func (p *Process) signal(signal os.Signal) {
	if child, _ := p.current(); child != nil {
		_ = child.Signal(signal) // fails only when it has exited
	}
}

// Logs is all that the program has printed, over every run.
func (p *Process) Logs() string {
	text, err := os.ReadFile(p.logFile)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func lastLines(text string, n int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "\n")
}

var errExited = errors.New("it exited")

// poll repeats check until it passes, returns errExited, or startTimeout is over.
func poll(check func(context.Context) error) error {
	deadline := time.Now().Add(startTimeout)
	for {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		err := check(ctx)
		cancel()
		if err == nil || errors.Is(err, errExited) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pollInterval)
	}
}
