package testbed

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
)

// Root is the top folder of the checkout.
var Root = sync.OnceValue(func() string {
	_, file, _, _ := runtime.Caller(0)
	if filepath.IsAbs(file) {
		return filepath.Join(filepath.Dir(file), "..", "..")
	}
	module, _ := exec.Command("go", "env", "GOMOD").Output() // built with -trimpath
	return filepath.Dir(strings.TrimSpace(string(module)))
})

// Shared returns the path of outside test data, which is kept beside the checkout or in $LICTOR_SHARED.
// When found is false, the caller should skip its test and say so.
func Shared(sub string) (path string, found bool) {
	base := os.Getenv("LICTOR_SHARED")
	if base == "" {
		base = filepath.Join(Root(), "..", "shared")
	}
	path = filepath.Join(base, sub)
	_, err := os.Stat(path)
	return path, err == nil
}

var programs sync.Map // name → func() (string, error)

func once(name string, find func() (string, error)) (string, error) {
	found, _ := programs.LoadOrStore(name, sync.OnceValues(find))
	return found.(func() (string, error))()
}

// Tool returns the path of a program that scripts/tools.sh provides, fetching or building it first if need be.
func Tool(name string) (string, error) {
	return once(name, func() (string, error) {
		cmd := exec.Command(filepath.Join(Root(), "scripts", "tools.sh"), name)
		cmd.Stderr = os.Stderr
		folder, err := cmd.Output()
		if err != nil {
			return "", fmt.Errorf("scripts/tools.sh %s: %w", name, err)
		}
		return filepath.Join(strings.TrimSpace(string(folder)), name), nil
	})
}

// Build compiles cmd/<name> into bin/ and returns its path. Suites share the file, so it is linked only when stale.
func Build(name string) (string, error) { return build(name, false) }

// CLI returns the path of the lictor command. It is $LICTOR, so that a suite can show what another build does, or else
// this checkout's.
func CLI() (string, error) {
	program := os.Getenv("LICTOR")
	if program != "" {
		return program, nil
	}
	return Build("lictor")
}

func build(command string, race bool) (string, error) {
	name, cgo := command, "CGO_ENABLED=0"
	if race {
		name, cgo = command+"-race", "CGO_ENABLED=1"
	}
	return once("cmd/"+name, func() (string, error) {
		folder := filepath.Join(Root(), "bin")
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return "", err
		}
		lock, err := os.Create(filepath.Join(folder, "."+name+".lock"))
		if err != nil {
			return "", err
		}
		defer func() { _ = lock.Close() }()
		if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
			return "", err
		}

		path := filepath.Join(folder, name)
		cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", fmt.Sprint("-race=", race), "-o", path, "./cmd/"+command)
		cmd.Dir, cmd.Env = Root(), append(os.Environ(), cgo)
		if output, err := cmd.CombinedOutput(); err != nil {
			return "", fmt.Errorf("building %s: %w\n%s", name, err, output)
		}
		return path, visitSources()
	})
}

// visitSources lists the source folders. `go test` reuses a result until something that the test read has changed,
// and it cannot see what the compiler read for Build.
func visitSources() error {
	for _, top := range []string{"apis", "cmd", "config", "controllers", "internal", "webhooks"} {
		err := filepath.WalkDir(filepath.Join(Root(), top), func(string, fs.DirEntry, error) error { return nil })
		if err != nil {
			return err
		}
	}
	return nil
}

// workFolder makes a folder for one server's files, under parent or else the system's temporary folder.
func workFolder(parent, name string) (string, error) {
	return os.MkdirTemp(parent, "lictor-"+name+"-")
}

func writeFiles(folder string, files map[string][]byte) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
