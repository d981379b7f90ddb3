package release

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// buildTool is the program that only this repository runs, so its flags are no promise to users.
const buildTool = "lictor-package"

// commandNames builds each program that users run, and asks it as a shell's completion would.
func commandNames(root string) ([]string, error) {
	// The pattern is well formed.
	mains, _ := filepath.Glob(filepath.Join(root, "cmd", "*", "main.go"))
	built, err := os.MkdirTemp("", "lictor-surface-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(built)
	var found []string
	for _, main := range mains {
		name := filepath.Base(filepath.Dir(main))
		if name == buildTool {
			continue
		}
		program := filepath.Join(built, name)
		if _, err := output("go", "build", "-C", root, "-buildvcs=false", "-ldflags=-s -w", "-o", program, "./cmd/"+name); err != nil {
			return nil, err
		}
		commands, err := completions(program, nil)
		if err != nil {
			return nil, err
		}
		found = append(found, commands...)
	}
	return found, nil
}

// completions lists a command, its flags, and all that is below it.
func completions(program string, words []string) ([]string, error) {
	command := strings.Join(append([]string{filepath.Base(program)}, words...), " ")
	found := []string{"command " + command}
	for _, typed := range []string{"-", ""} {
		text, err := output(program, slices.Concat([]string{"__complete"}, words, []string{typed})...)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(text) {
			switch word, _, described := strings.Cut(line, "\t"); {
			case !described, word == "help", word == "completion":
			case strings.HasPrefix(word, "-"):
				found = append(found, "flag "+command+" "+word)
			default:
				below, err := completions(program, append(slices.Clone(words), word))
				if err != nil {
					return nil, err
				}
				found = append(found, below...)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(found))), nil
}

func output(program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Stderr = &stderr
	text, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", command, err, &stderr)
	}
	return string(text), nil
}
