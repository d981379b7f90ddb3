package manifest

import (
	"bytes"
	"regexp"
	"slices"
)

// piece is the text of one item of a List, below so many lines.
type piece struct {
	text  []byte
	above int
}

// parseYAMLByItem parses each item of a List by itself, since the YAML library holds a whole document in memory,
// at some thirty times the size of its text. A part that does not parse alone has an error, or uses another's
// anchor. The uncut text then decides.
func (d Document) parseYAMLByItem(yield func(Document) bool) *Problem {
	done, wanted := 0, true
	if frame, lists := cutItems(d.Text); len(lists) > 0 {
		whole := parseCut(frame, lists, func(root *Node) bool {
			return d.split(root, func(item Document) bool {
				done++
				wanted = yield(item)
				return wanted
			})
		})
		if whole || !wanted {
			return nil
		}
	}
	return new(converter).parseYAML(d.Text, 0, func(root *Node) bool {
		return d.split(root, func(item Document) bool {
			done--
			return done >= 0 || yield(item)
		})
	})
}

// parseCut emits what cutItems has cut apart, and reports whether it came to the end.
func parseCut(frame []byte, lists map[int][]piece, emit func(*Node) bool) bool {
	// Nothing is emitted until each cut is known to be the items of a List.
	var roots []*Node
	var c converter
	items := map[*Node][]piece{}
	problem := c.parseYAML(frame, 0, func(root *Node) bool {
		roots = append(roots, root)
		i := slices.IndexFunc(root.Fields, func(f Field) bool { return f.Key == "items" && f.Value.Type == Null })
		if i >= 0 && root.Doubt == nil && isListKind(root.Get("kind").String()) && lists[root.Fields[i].Line] != nil {
			items[root] = lists[root.Fields[i].Line]
		}
		return true
	})
	if problem != nil || len(items) != len(lists) {
		return false
	}
	for _, root := range roots {
		for _, item := range items[root] {
			var parsed []*Node
			problem := c.parseYAML(item.text, item.above, func(list *Node) bool { parsed = append(parsed, list); return true })
			if problem != nil || len(parsed) != 1 || !emit(parsed[0]) {
				return false
			}
		}
		if !emit(root) {
			return false
		}
	}
	return true
}

var (
	itemsKey  = regexp.MustCompile(`^items:(\s+#.*)?\s*$`)
	itemStart = regexp.MustCompile(`^-(\s|$)`)
)

// cutItems takes out the block sequence below each top-level key "items". It returns the text with empty lines in
// their place, and the items by the line of their key.
func cutItems(text []byte) (frame []byte, lists map[int][]piece) {
	if !bytes.HasPrefix(text, []byte("items:")) && !bytes.Contains(text, []byte("\nitems:")) {
		return nil, nil
	}
	lists = map[int][]piece{}
	key, dash := 0, 0 // the line of the key, and the column of its items' dashes
	number, start, end := 0, 0, 0
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " ")
		column, items := len(line)-len(content), lists[key]
		number, end = number+1, end+len(line)
		switch blank := len(bytes.TrimSpace(content)) == 0 || content[0] == '#'; {
		case key > 0 && (items == nil || column == dash) && itemStart.Match(content):
			start, dash = end-len(line), column
			lists[key] = append(items, piece{line, number - 1})
			line = newline
		case items != nil && (blank || column > dash):
			items[len(items)-1].text = text[start:end]
			line = newline
		case itemsKey.Match(line):
			key = number
		case !blank:
			key = 0
		}
		frame = append(frame, line...)
	}
	return frame, lists
}
