package manifest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Files is what a command's -f flags name.
type Files struct {
	Paths []string
	// Unread lists the subfolders that were left out because the search was not recursive.
	Unread []string
	// Missed has one file from each of those subfolders that holds any with a wanted extension.
	Missed []string
	// Others lists the files that were left out for their extension.
	Others []string
	stdin  io.Reader
}

// Find lists the files that paths name, each once. In a folder it takes those with one of the extensions, in order of
// name, and passes over hidden files and folders.
func Find(paths []string, recursive bool, extensions []string, stdin io.Reader) (*Files, error) {
	finder := &finder{Files: Files{stdin: stdin}, recursive: recursive, extensions: extensions, seen: map[string]bool{}}
	for _, path := range paths {
		if path == Stdin {
			if !slices.Contains(finder.Paths, Stdin) {
				finder.Paths = append(finder.Paths, Stdin)
			}
		} else if err := finder.add(path, true); err != nil {
			return nil, err
		}
	}
	return &finder.Files, nil
}

type finder struct {
	Files
	recursive  bool
	extensions []string
	seen       map[string]bool // by real path, which also ends a loop of links
}

func (f *finder) add(path string, named bool) error {
	wanted := named || f.wants(filepath.Base(path))
	info, err := os.Stat(path)
	switch {
	case err != nil && wanted:
		return err
	case err != nil || !info.IsDir() && !named && !info.Mode().IsRegular():
		return nil //nolint:nilerr // a dangling link that is no manifest
	case !info.IsDir() && !wanted:
		f.Others = append(f.Others, path)
		return nil
	case info.IsDir() && !named && !f.recursive:
		f.Unread = append(f.Unread, path)
		f.noteMissed(path)
		return nil
	case !f.first(path):
		return nil
	case !info.IsDir():
		f.Paths = append(f.Paths, path)
		return nil
	}
	children, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	missedBefore := len(f.Missed)
	hasFiles := false
	for _, child := range children {
		hasFiles = hasFiles || f.wants(child.Name())
		if !strings.HasPrefix(child.Name(), ".") {
			if err := f.add(filepath.Join(path, child.Name()), false); err != nil {
				return err
			}
		}
	}
	if !hasFiles && len(f.Missed) > missedBefore {
		return OnlyInSubfolders(f.Missed[missedBefore])
	}
	return nil
}

// wants reports whether a file of that name is read when it is found in a folder.
func (f *finder) wants(name string) bool {
	return !strings.HasPrefix(name, ".") && slices.Contains(f.extensions, strings.ToLower(filepath.Ext(name)))
}

// OnlyInSubfolders is the error for a folder whose manifests were all passed over. To go on would report success
// for files that nothing has read.
func OnlyInSubfolders(example string) error {
	return fmt.Errorf("the manifests are all in subfolders, such as %s: add -R to read them", example)
}

// noteMissed looks into a subfolder that is not read. One that cannot be searched counts as empty.
func (f *finder) noteMissed(folder string) {
	below, err := Find([]string{folder}, true, f.extensions, nil)
	if err == nil && len(below.Paths) > 0 {
		f.Missed = append(f.Missed, below.Paths[0])
	}
}

// first reports whether path is new, under any of its names.
func (f *finder) first(path string) bool {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	seen := f.seen[path]
	f.seen[path] = true
	return !seen
}

// Each calls visit with every document of every file, in order.
func (f *Files) Each(visit func(Document) error) error {
	for _, path := range f.Paths {
		if err := f.read(path, visit); err != nil {
			return err
		}
	}
	return nil
}

func (f *Files) read(path string, visit func(Document) error) error {
	name, input := "<stdin>", f.stdin
	if path != Stdin {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		name, input = path, file
	}
	documents, err := Parse(name, input)
	if err != nil {
		return err
	}
	for document := range documents {
		if err := visit(document); err != nil {
			return err
		}
	}
	return nil
}
