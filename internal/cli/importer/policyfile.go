package importer

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/spelling"
)

var (
	// The words of ACL rules. Nomad's policies have some of them too, but only as blocks without a name.
	namedResources = []string{"agent", "event", "identity", "key", "node", "query", "service", "session"}
	wholeResources = []string{"acl", "keyring", "mesh", "operator", "peering"}
	scopes         = []string{"namespace", "partition"}
)

// isPolicy reports whether a file holds ACL rules, as `consul acl policy create -rules @FILE` takes them.
func isPolicy(document manifest.Document) bool {
	text := strings.TrimSpace(string(document.Text[:min(len(document.Text), 64)]))
	return (document.Format == manifest.HCL || document.Format == manifest.JSON && !strings.HasPrefix(text, "[")) && hasRule(document.Root)
}

// hasRule reports whether an object has a rule, or a slip for one.
func hasRule(object *manifest.Node) bool {
	return slices.ContainsFunc(object.Fields, func(f manifest.Field) bool {
		word := strings.TrimSuffix(entry.Fold(f.Key), "prefix")
		if f.Value.Type == manifest.String {
			return slices.Contains(wholeResources, word) && spelling.Nearest(f.Value.Text, []string{"read", "write", "deny"}) != ""
		}
		if slices.Contains(scopes, word) {
			return slices.ContainsFunc(namedBlocks(f.Value), hasRule)
		}
		return spelling.Nearest(word, namedResources) != "" && slices.ContainsFunc(namedBlocks(f.Value), setsPolicy)
	})
}

func setsPolicy(block *manifest.Node) bool {
	return slices.ContainsFunc(block.Fields, func(f manifest.Field) bool {
		return f.Value.Type == manifest.String && spelling.Nearest(f.Key, []string{"policy", "intentions"}) != ""
	})
}

// namedBlocks returns the content of each block that has a name below a key.
func namedBlocks(node *manifest.Node) (blocks []*manifest.Node) {
	for _, item := range node.Items {
		blocks = append(blocks, namedBlocks(item)...)
	}
	for _, f := range node.Fields {
		blocks = append(append(blocks, f.Value), f.Value.Items...)
	}
	return blocks
}

var (
	notInPolicyName = regexp.MustCompile(`[^\w-]+`)
	lineOfRule      = regexp.MustCompile(`line (\d+): `)
)

// addPolicyFiles imports each under its file's name, or under its path where several have that name.
func (i *Import) addPolicyFiles() {
	stem := func(path string) string {
		return strings.Trim(notInPolicyName.ReplaceAllString(strings.TrimSuffix(path, filepath.Ext(path)), "-"), "-")
	}
	files := map[string]int{}
	for _, document := range i.policyFiles {
		files[strings.ToLower(stem(filepath.Base(document.File)))]++
	}
	for _, document := range i.policyFiles {
		name := stem(filepath.Base(document.File))
		if files[strings.ToLower(name)] > 1 {
			name = stem(document.File)
		}
		name = name[max(0, len(name)-128):]
		i.addPolicyFile(document, name)
	}
}

func (i *Import) addPolicyFile(document manifest.Document, name string) {
	place := report.Finding{File: document.File, Line: 1, Object: "acl-policy " + name}
	i.advise(place, "is named after its file, and has no description; `lictor diff` shows whether Consul has it so")
	rules := strings.ReplaceAll(string(document.Text), "\r\n", "\n")
	before := len(i.Findings)
	i.addEntry(entry.New(name, entry.Scope{}, &v1beta1.ACLPolicyEntry{Rules: rules}), provenanceAt(place, func(string) int { return 1 }))
	// A line of the rules is that of the file.
	for n := before; n < len(i.Findings); n++ {
		finding := &i.Findings[n]
		if match := lineOfRule.FindStringSubmatch(finding.Message); match != nil {
			finding.Line, _ = strconv.Atoi(match[1])
			finding.Message = strings.Replace(finding.Message, match[0], "", 1)
		}
	}
}
