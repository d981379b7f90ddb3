package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/cli/validate"
)

var manifestExtensions = []string{".yaml", ".yml", ".json"}

// fileFlags are kubectl's -f and -R.
type fileFlags struct {
	paths      []string
	recursive  bool
	extensions []string
}

func bindFiles(cmd *cobra.Command, extensions ...string) *fileFlags {
	f := &fileFlags{extensions: extensions}
	cmd.Flags().StringArrayVarP(&f.paths, "filename", "f", nil, "a file, a folder, or - for standard input; may be repeated")
	cmd.Flags().BoolVarP(&f.recursive, "recursive", "R", false, "read subfolders too")
	return f
}

// noStrayPaths catches a forgotten -f, and a pattern that the shell has expanded after one.
func noStrayPaths(_ *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unexpected argument %q: each path needs its own -f, which also takes a folder", args[0])
	}
	return nil
}

// read passes every document to add.
func (f *fileFlags) read(cmd *cobra.Command, add func(manifest.Document) error) error {
	if len(f.paths) == 0 {
		return errors.New("name a file, a folder or - with -f")
	}
	files, err := manifest.Find(f.paths, f.recursive, f.extensions, cmd.InOrStdin())
	if err != nil {
		return err
	}
	if len(files.Unread) > 0 {
		printLine(cmd.ErrOrStderr(), "Not reading %s, such as %s; -R does.", count(len(files.Unread), "subfolder"), files.Unread[0])
	}
	progress := terminal.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	documents := 0
	return files.Each(func(document manifest.Document) error {
		documents++
		progress.Set("Read %d documents, now in %s", documents, document.File)
		return add(document)
	})
}

// load reads and checks each object by itself.
func (f *fileFlags) load(cmd *cobra.Command, namespace string) (*validate.Set, error) {
	set := validate.NewSet(namespace)
	return set, f.read(cmd, set.Add)
}

// skipped accounts for the documents that were not Lictor's. It is empty or begins with a space.
func skipped(set *validate.Set) string {
	text := ""
	if set.Skipped > 0 {
		text += fmt.Sprintf(" Skipped %s of other kinds.", count(set.Skipped, "document"))
	}
	if set.Importable > 0 {
		text += fmt.Sprintf(" Of those, `lictor import` can convert %d from consul-k8s's or Consul's form.", set.Importable)
	}
	return text
}
