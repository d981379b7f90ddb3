package packaging

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"
)

// Files is a tree of files, by slash-separated relative path.
type Files map[string][]byte

// ReadFiles reads every file below a folder.
func ReadFiles(dir string) (Files, error) {
	files := Files{}
	root := os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(root, name)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", dir, err)
	}
	return files, nil
}

// Under returns the same files inside a folder.
func (f Files) Under(dir string) Files {
	moved := make(Files, len(f))
	for name, data := range f {
		moved[path.Join(dir, name)] = data
	}
	return moved
}

// Write writes the files below root. It first removes the folders named as owned,
// so that nothing stale stays in them.
func (f Files) Write(root string, owned ...string) error {
	for _, dir := range owned {
		if err := os.RemoveAll(filepath.Join(root, dir)); err != nil {
			return err
		}
	}
	for name, data := range f {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// YAML renders objects as a stream of manifests, without their status.
func YAML(objects ...runtime.Object) ([]byte, error) {
	documents := make([][]byte, len(objects))
	for i, object := range objects {
		fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
		if err != nil {
			return nil, err
		}
		delete(fields, "status")
		if documents[i], err = yaml.Marshal(fields); err != nil {
			return nil, err
		}
	}
	return bytes.Join(documents, []byte("---\n")), nil
}
