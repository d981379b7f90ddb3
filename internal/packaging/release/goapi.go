package release

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

// exportGoAPI returns the types of every package outside cmd, internal and test, in the form that apidiff reads.
func exportGoAPI(root string) ([]byte, error) {
	var loaded []*packages.Package
	if _, err := os.Stat(filepath.Join(root, "go.mod")); !errors.Is(err, fs.ErrNotExist) {
		config := &packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedTypes}
		if loaded, err = packages.Load(config, "./apis/...", "./config/...", "./controllers/...", "./webhooks/..."); err != nil {
			return nil, err
		}
	}
	var public []*types.Package
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			return nil, fmt.Errorf("loading %s: %w", p.PkgPath, p.Errors[0])
		}
		public = append(public, p.Types)
	}
	slices.SortFunc(public, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	// An empty set of files leaves positions out, and with them this machine's folders.
	err := errors.Join(gcexportdata.WriteBundle(compressed, token.NewFileSet(), public), compressed.Close())
	return data.Bytes(), err
}

func importGoAPI(data []byte) (*apidiff.Module, error) {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	public, err := gcexportdata.ReadBundle(reader, token.NewFileSet(), map[string]*types.Package{})
	return &apidiff.Module{Path: "lictor.dev/lictor", Packages: public}, err
}

func goAPIProblems(previous, next []byte) error {
	old, err := importGoAPI(previous)
	if err != nil {
		return fmt.Errorf("reading %s: %w", goAPIFile, err)
	}
	current, err := importGoAPI(next)
	if err != nil {
		return err
	}
	var problems []error
	for _, change := range apidiff.ModuleChanges(old, current).Changes {
		if !change.Compatible && !onlyMoves(change.Message) {
			problems = append(problems, errors.New("Go API: "+change.Message))
		}
	}
	return errors.Join(problems...)
}

var internalFolder = regexp.MustCompile(`lictor\.dev/lictor/internal/(\w+/)*`)

// onlyMoves reports whether a type changed only by the move of an internal package, which no other module can name.
func onlyMoves(message string) bool {
	_, change, _ := strings.Cut(internalFolder.ReplaceAllString(message, "internal/"), ": changed from ")
	from, to, found := strings.Cut(change, " to ")
	return found && from == to && strings.Contains(from, "internal/")
}
