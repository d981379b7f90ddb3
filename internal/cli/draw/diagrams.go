package draw

import (
	"fmt"
	"strings"

	"lictor.dev/lictor/internal/cli/terminal"
)

// Mermaid draws the picture as a Mermaid flowchart.
func (p *Picture) Mermaid() string {
	brackets := map[shape]string{serviceShape: `(["%s"])`, stepShape: `["%s"]`, instancesShape: `[("%s")]`}
	arrows := map[LinkType]string{Forward: "-->", Redirect: "-->", Failover: "-.->", Intention: "==>"}
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	n := p.network()
	for _, node := range n.nodes {
		fmt.Fprintf(&out, "  n%d"+brackets[node.shape]+"\n", node.id, join(node.lines, mermaidText, "<br>"))
	}
	for _, e := range n.edges {
		label := ""
		if e.label != "" {
			label = `|"` + mermaidText(e.label) + `"|`
		}
		fmt.Fprintf(&out, "  n%d %s%s n%d\n", e.from.id, arrows[e.linkType], label, e.to.id)
	}
	for _, node := range n.nodes {
		if node.notReady {
			fmt.Fprintf(&out, "  style n%d stroke:#d00,stroke-width:3px\n", node.id)
		}
	}
	return out.String()
}

// mermaidText turns into entity codes whatever Mermaid would read as its own syntax, HTML or Markdown.
func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(terminal.Printable(text), "%%", "%\u200b%") {
		if strings.ContainsRune("\"#&<>|`*_\\$", r) {
			fmt.Fprintf(&out, "#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// DOT draws the picture for Graphviz.
func (p *Picture) DOT() string {
	shapes := map[shape]string{serviceShape: "ellipse", stepShape: "box", instancesShape: "cylinder"}
	styles := map[LinkType]string{Forward: "solid", Redirect: "solid", Failover: "dashed", Intention: "bold"}
	var out strings.Builder
	out.WriteString("digraph mesh {\n  rankdir=LR\n")
	n := p.network()
	for _, node := range n.nodes {
		mark := ""
		if node.notReady {
			mark = ", color=red, penwidth=3"
		}
		fmt.Fprintf(&out, "  n%d [label=\"%s\", shape=%s%s]\n", node.id, join(node.lines, dotText, `\n`), shapes[node.shape], mark)
	}
	for _, e := range n.edges {
		fmt.Fprintf(&out, "  n%d -> n%d [label=\"%s\", style=%s]\n", e.from.id, e.to.id, dotText(e.label), styles[e.linkType])
	}
	return out.String() + "}\n"
}

var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotText(text string) string { return dotEscapes.Replace(terminal.Printable(text)) }

func join(lines []string, escape func(string) string, separator string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = escape(line)
	}
	return strings.Join(escaped, separator)
}
