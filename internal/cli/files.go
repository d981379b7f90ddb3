package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/importer"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/cli/terminal"
)

// manifestExtensions pick the files of a folder. What a file holds decides how it is read.
var manifestExtensions = []string{".yaml", ".yml", ".json", ".hcl", ".tf", ".tofu"}

// fileFlags are kubectl's -f and -R.
type fileFlags struct {
	paths      []string
	recursive  bool
	extensions []string
	// others holds the files that read passed over for their extension.
	others []string
	// missed holds a file from each subfolder that read passed over.
	missed []string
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
	f.others = files.Others
	f.missed = files.Missed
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

// load reads and checks each object by itself. Consul's and Terraform's files count as what import makes of them.
func (f *fileFlags) load(cmd *cobra.Command, namespace string) (*source.Set, error) {
	set := source.NewSet(namespace)
	foreign := importer.New(importer.Options{Namespace: namespace, Adopt: v1beta1.AdoptIfEqual, Checking: true})
	err := f.read(cmd, func(document manifest.Document) error {
		if importer.Foreign(document) {
			return foreign.Add(document)
		}
		return set.Add(document)
	})
	if err == nil {
		err = foreign.Finish()
	}
	foreign.Declare(set)
	// The folder itself may hold only other tools' files, such as a kustomization.
	if err == nil && set.Objects == 0 && len(set.Findings) == 0 && len(f.missed) > 0 {
		err = manifest.OnlyInSubfolders(f.missed[0])
	}
	adviseOfState(cmd, foreign)
	return set, err
}

func adviseOfState(cmd *cobra.Command, result *importer.Import) {
	if result.NeedsState {
		printLine(cmd.ErrOrStderr(), "Terraform has the values that its files leave open: terraform show -json | %s -f -", cmd.CommandPath())
	} else if result.ModuleCalls > 0 {
		printLine(cmd.ErrOrStderr(), "Not following %s; the state has their resources: terraform show -json | %s -f -",
			count(result.ModuleCalls, "module block"), cmd.CommandPath())
	}
}

// skipped accounts for the documents that were not Lictor's. It is empty or begins with a space.
func skipped(set *source.Set) string {
	text := ""
	if set.Skipped > 0 {
		text += fmt.Sprintf(" Skipped %s of other kinds.", count(set.Skipped, "document"))
	}
	if set.Importable > 0 {
		text += fmt.Sprintf(" Of those, `lictor import` can convert %d from consul-k8s's form.", set.Importable)
	}
	return text
}
