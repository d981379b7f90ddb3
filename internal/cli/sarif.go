package cli

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/terminal"
	"lictor.dev/lictor/internal/kube/names"
)

// These types are the part of SARIF 2.1.0 that code-scanning services read.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Results []sarifResult `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID    string    `json:"id"`
		Short sarifText `json:"shortDescription"`
		Full  sarifText `json:"fullDescription"`
		Help  sarifText `json:"help"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		Level     report.Severity `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
	}
	sarifLocation struct {
		Physical sarifPhysical `json:"physicalLocation"`
		// Logical names what is in no file.
		Logical []sarifLogical `json:"logicalLocations,omitempty"`
	}
	sarifPhysical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	}
	sarifLogical struct {
		Name string `json:"fullyQualifiedName"`
	}
)

var (
	fileRule = sarifRule{"file", sarifText{"A file cannot be read as it is"},
		sarifText{"The file does not parse, could mean two things, or is past a limit."},
		sarifText{"What follows this line may be unchecked. Correct it, and run lictor validate again."}}
	objectRule = sarifRule{"object", sarifText{"An object has a fault of its own"},
		sarifText{"The schema and the admission rules, applied to one object or entry."},
		sarifText{"kubectl apply refuses an object with an error, and prints a warning."}}
	meshRule = sarifRule{"mesh", sarifText{"An entry does not fit the others"},
		sarifText{"The checks across entries: protocols, subsets, cycles, claims on a name and rights."},
		sarifText{"The entry would not become Ready. If the files are only part of the mesh, use --partial."}}
)

// codeRule returns the rule of the findings that have a code.
func codeRule(code report.Code) sarifRule {
	return sarifRule{string(code), sarifText{code.Meaning()}, sarifText{code.Meaning()}, sarifText{"Each result ends with its fix."}}
}

// sarifReport lists findings. Those without a code that are not among alone came from the checks across entries.
func sarifReport(findings, alone report.Findings) sarifLog {
	own := map[report.Finding]bool{}
	for _, f := range alone {
		own[f] = true
	}
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{"lictor", names.Version, []sarifRule{fileRule, objectRule, meshRule}}
	folder, _ := os.Getwd() // without it, absolute paths stay so
	for _, f := range findings {
		rule := objectRule
		switch {
		case f.Code != "":
			rule = codeRule(f.Code)
		case !own[f]:
			rule = meshRule
		case f.Object == "":
			rule = fileRule
		}
		if rules := &run.Tool.Driver.Rules; !slices.Contains(*rules, rule) {
			*rules = append(*rules, rule)
		}
		text := report.Finding{Object: f.Object, Field: f.Field, Message: f.Message}.String()
		if f.Fix != "" {
			text += ". Fix: " + f.Fix
		}
		run.Results = append(run.Results, sarifResult{rule.ID, f.Severity, sarifText{sarifEscape(text)}, []sarifLocation{locationOf(f, folder)}})
	}
	return sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}

// locationOf gives even what is in no file a physical location, without which code scanning refuses the whole report.
func locationOf(f report.Finding, folder string) (at sarifLocation) {
	at.Physical.Artifact.URI = sarifURI(cmp.Or(f.File, "Kubernetes"), folder)
	at.Physical.Region.StartLine = max(f.Line, 1)
	if f.Code != "" && f.Line == 0 {
		at.Logical = []sarifLogical{{cmp.Or(f.Object, f.File)}}
	}
	return at
}

// sarifURI is relative to the working folder where it can be, since services match it with the repository's paths.
func sarifURI(file, folder string) string {
	if relative, err := filepath.Rel(folder, file); err == nil && filepath.IsLocal(relative) {
		file = relative
	}
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}

// sarifEscape keeps users' text from being a placeholder, {0}, or a link, [text](target).
func sarifEscape(text string) string {
	text = strings.NewReplacer("{", "{{", "}", "}}").Replace(terminal.Printable(text))
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return text
}
