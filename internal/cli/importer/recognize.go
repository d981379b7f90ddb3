package importer

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/spelling"
)

// A repository has the files of many tools, and those have a kind or a name too. This file tells a document that was meant
// for Consul, however faulty, from the rest.

// isConfigEntry reports whether a document is in Consul's own form.
func isConfigEntry(root *manifest.Node) bool {
	if !source.IsConsulEntry(root) {
		return false
	}
	kind := folded(root, "kind").String()
	return nearestKind(kind) != "" || kinds.ByConsulKind(kind) != nil || slices.Contains(OtherKinds, kind) ||
		root.Get("ModifyIndex") != nil || hasOnlyFieldsOfAnEntry(root)
}

// isSlipOfGroup reports whether a manifest with one of Lictor's kinds was meant to be Lictor's or consul-k8s's.
func isSlipOfGroup(group string) bool {
	return !strings.Contains(group, ".") || strings.Contains(group, "consul") || strings.Contains(group, "lictor") ||
		spelling.Nearest(group, []string{v1beta1.GroupVersion.Group, source.ConsulK8sGroup}) != ""
}

// lacksOnlyKind reports whether a document would be an entry if it had a kind.
func lacksOnlyKind(root *manifest.Node) bool {
	return folded(root, "name") != nil && hasOnlyFieldsOfAnEntry(root)
}

// hasOnlyFieldsOfAnEntry reports whether a document has settings, all of which one kind of config entry has.
func hasOnlyFieldsOfAnEntry(root *manifest.Node) bool {
	settings := slices.DeleteFunc(slices.Clone(root.Fields), func(f manifest.Field) bool {
		return slices.Contains([]string{"kind", "name", "namespace", "partition", "meta"}, entry.Fold(f.Key))
	})
	return len(settings) > 0 && slices.ContainsFunc(kinds.ConfigEntries(), func(kind *kinds.Kind) bool {
		model, err := api.MakeConfigEntry(kind.ConsulKind, "")
		return err == nil && !slices.ContainsFunc(settings, func(f manifest.Field) bool {
			_, found := fieldFor(reflect.TypeOf(model).Elem(), f.Key)
			return !found
		})
	})
}

var (
	// foreignSyntax finds a template's placeholders, and comments in JSON.
	foreignSyntax = regexp.MustCompile(`(?m)\{\{|\{%|\$\{|^\s*//`)
	ourWords      = regexp.MustCompile(`(lictor\.dev|consul\.hashicorp\.com)/v1|resource\W+consul_|config_entries`)
	kindLine      = regexp.MustCompile(`(?i)\bkind"?\s*:\s*"?([\w-]+)`)
)

// isAnotherTools reports whether a file that does not parse has signs of another language, and none of an entry.
func isAnotherTools(document manifest.Document) bool {
	switch document.Format {
	case manifest.HCL:
		return !slices.ContainsFunc(manifest.TopLevelItems(document.Text), func(item manifest.Item) bool {
			key := entry.Fold(item.Key)
			return key == "kind" || key == "configentries" || item.Labelled && slices.Contains(namedResources, strings.TrimSuffix(key, "prefix"))
		})
	case manifest.Terraform:
		return !ourWords.Match(document.Text)
	default:
		namesKind := slices.ContainsFunc(kindLine.FindAllSubmatch(document.Text, -1), func(match [][]byte) bool {
			return kinds.ByName(string(match[1])) != nil || kinds.ByConsulKind(string(match[1])) != nil
		})
		return foreignSyntax.Match(document.Text) && !ourWords.Match(document.Text) && !namesKind
	}
}
