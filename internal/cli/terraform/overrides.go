package terraform

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"lictor.dev/lictor/internal/cli/manifest"
)

// This file finds the variables whose default Terraform may not use. Only Terraform knows which files and arguments it is
// run with, so such a variable is unknown. A wrong guess could turn a deny into an allow.

// argument is a variable of the module in a folder, which is an absolute path.
type argument struct{ folder, variable string }

func argumentOf(folder, variable string) argument {
	// Without a working directory no relative path can have been read.
	absolute, _ := filepath.Abs(folder)
	return argument{absolute, variable}
}

// noteArguments records which variables a module block sets.
func (ms *Modules) noteArguments(caller *module, block *hcl.Block, b body) {
	source := literal(b.attributes["source"])
	if !strings.HasPrefix(source, ".") {
		// The module is not among the files.
		return
	}
	if ms.arguments == nil {
		ms.arguments = map[argument]string{}
	}
	for name := range b.attributes {
		ms.arguments[argumentOf(filepath.Join(caller.folder, source), name)] = "module." + block.Labels[0] + " in " + block.DefRange.Filename
	}
}

// findOverrides notes on each of a module's variables what may set it.
func (ms *Modules) findOverrides(m *module) {
	if len(m.resources) == 0 {
		return
	}
	files := variableFiles(m.folder)
	for symbolName, s := range m.symbols {
		name, isVariable := strings.CutPrefix(symbolName, "var.")
		if !isVariable {
			continue
		}
		s.setBy = ms.arguments[argumentOf(m.folder, name)]
		for _, file := range files {
			if file.sets == nil || file.sets[name] != nil {
				s.setBy = cmp.Or(s.setBy, file.path)
			}
		}
		if _, set := os.LookupEnv("TF_VAR_" + name); set {
			s.setBy = cmp.Or(s.setBy, "TF_VAR_"+name)
		}
	}
}

// variableFile is a .tfvars file. sets is nil if it cannot be read, and so may set any variable.
type variableFile struct {
	path string
	sets hcl.Attributes
}

// variableFiles reads those in a folder and up to two levels below, where each environment tends to have its own.
func variableFiles(folder string) (files []variableFile) {
	for _, below := range []string{"", "*/", "*/*/"} {
		for _, pattern := range []string{"*.tfvars", "*.tfvars.json"} {
			// Only a malformed pattern is an error.
			names, _ := fs.Glob(os.DirFS(folder), below+pattern)
			for _, name := range names {
				path := filepath.Join(folder, name)
				files = append(files, variableFile{path, readVariables(path)})
			}
		}
	}
	return files
}

func readVariables(path string) hcl.Attributes {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > manifest.MaxHCLBytes {
		return nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	document := manifest.Document{File: path, Format: manifest.Terraform, Text: text}
	if filepath.Ext(path) == ".json" {
		document.Format = manifest.JSON
	}
	file, diagnostics := parse(document)
	if diagnostics.HasErrors() {
		return nil
	}
	attributes, diagnostics := file.Body.JustAttributes()
	if diagnostics.HasErrors() {
		return nil
	}
	return attributes
}
