package draw

import (
	"strings"

	"lictor.dev/lictor/internal/cli/terminal"
)

// Tree draws the picture for a terminal.
func (p *Picture) Tree() string {
	var out strings.Builder
	write := func(name string, parts []*Part) {
		out.WriteString(terminal.Printable(name) + "\n")
		for i, part := range parts {
			branch, indent := fork(i, len(parts))
			line := part.title() + after(": ", part.Note) + after("  ✗ NOT READY ", part.NotReady.String())
			out.WriteString(branch + terminal.Printable(line) + "\n")
			leaves := part.leaves()
			for j, leaf := range leaves {
				twig, _ := fork(j, len(leaves))
				out.WriteString(indent + twig + terminal.Printable(leaf) + "\n")
			}
		}
	}
	if len(p.MeshWide) > 0 {
		write("(whole mesh)", p.MeshWide)
	}
	for _, s := range p.Services {
		write(s.Name, s.Parts)
	}
	return out.String()
}

func fork(i, count int) (branch, indent string) {
	if i == count-1 {
		return "└── ", "    "
	}
	return "├── ", "│   "
}

func (p *Part) leaves() (lines []string) {
	for _, subset := range p.Subsets {
		line := "subset " + subset.Name
		if subset.Default {
			line += " (default)"
		}
		lines = append(lines, line+after(": ", subset.Filter))
	}
	for _, link := range p.Links {
		if link.Type == Intention {
			lines = append(lines, "from "+link.Other.String()+": "+link.Label)
		} else {
			lines = append(lines, words(link.Label, after("of ", link.FromSubset), "→", link.Other.String()))
		}
	}
	return lines
}
