package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strconv"

	"github.com/tidwall/gjson"
)

// jsonReader builds nodes from the standard decoder's tokens, which keep duplicate keys and tell their offsets.
type jsonReader struct {
	text    []byte
	decoder *json.Decoder
	offset  int // line counts the lines up to here
	line    int
}

var (
	errTooDeep = errors.New(tooDeep(0).Message)
	errStopped = errors.New("no more items are wanted")
)

func newJSONReader(text []byte) *jsonReader {
	r := &jsonReader{text: text, decoder: json.NewDecoder(bytes.NewReader(text)), line: 1}
	r.decoder.UseNumber()
	return r
}

// ParseJSON reads text that is one JSON value.
func ParseJSON(text []byte) (*Node, *Problem) {
	r := newJSONReader(text)
	root, err := r.value(0, nil)
	if err == nil && len(r.rest()) > 0 {
		err = errors.New("text follows the value")
	}
	return root, r.problem(err)
}

// parseJSON calls emit with each top-level value, until it returns false. The items of a list of objects are passed
// on as they are read, and the list then follows without them.
func parseJSON(text []byte, emit func(*Node) bool) *Problem {
	r := newJSONReader(text)
	for rest := r.rest(); len(rest) > 0; rest = r.rest() {
		var items func(*Node) bool
		var next json.RawMessage
		if rest[0] == '[' || isListKind(gjson.GetBytes(rest, "kind").Str) {
			items = emit
		} else if len(rest) > MaxObjectText && json.NewDecoder(bytes.NewReader(rest)).Decode(&next) == nil {
			if problem := oversized(next, r.line); problem != nil {
				return problem
			}
		}
		root, err := r.value(0, items)
		if err != nil || !emit(root) {
			return r.problem(err)
		}
	}
	return nil
}

func (r *jsonReader) rest() []byte { return bytes.TrimLeft(r.text[r.offset:], " \t\r\n") }

func (r *jsonReader) problem(err error) *Problem {
	switch {
	case err == nil || errors.Is(err, errStopped):
		return nil
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return &Problem{Line: r.line, Message: "the JSON ends too soon"}
	}
	return &Problem{Line: r.line, Message: "JSON: " + err.Error() + r.hint()}
}

// hint names what other formats allow at the place where the decoder stopped.
func (r *jsonReader) hint() string {
	before, rest := bytes.TrimSpace(r.text[:r.offset]), bytes.TrimSpace(r.text[r.offset:])
	switch {
	case bytes.HasPrefix(rest, []byte("/")) || bytes.HasPrefix(rest, []byte("#")):
		return "; JSON has no comments"
	case bytes.HasSuffix(before, []byte(",")) && len(rest) > 0 && (rest[0] == '}' || rest[0] == ']'):
		return "; remove the comma before it"
	}
	return ""
}

func (r *jsonReader) token() (json.Token, error) {
	token, err := r.decoder.Token()
	end := int(r.decoder.InputOffset())
	r.line += bytes.Count(r.text[r.offset:end], newline)
	r.offset = end
	return token, err
}

// value reads the next value. If items is set, it takes the items of that list, or of that object's key "items".
func (r *jsonReader) value(depth int, items func(*Node) bool) (*Node, error) {
	token, err := r.token()
	if err != nil {
		return nil, err
	}
	if depth > MaxDepth {
		return nil, errTooDeep
	}
	switch token := token.(type) {
	case json.Delim:
		if token == '{' {
			return r.object(depth, items)
		}
		return r.list(depth, items)
	case string:
		return &Node{Type: String, Line: r.line, Text: token}, nil
	case json.Number:
		if value, _ := token.Float64(); math.IsInf(value, 0) {
			return &Node{Line: r.line, Doubt: &Problem{Line: r.line, Message: string(token) + " is out of range"}}, nil
		}
		return &Node{Type: Number, Line: r.line, Text: string(token), Spelling: string(token)}, nil
	case bool:
		return &Node{Type: Bool, Line: r.line, Text: strconv.FormatBool(token), Spelling: strconv.FormatBool(token)}, nil
	}
	return &Node{Line: r.line}, nil
}

func (r *jsonReader) list(depth int, items func(*Node) bool) (*Node, error) {
	list := &Node{Type: List, Line: r.line}
	for r.decoder.More() {
		switch item, err := r.value(depth+1, nil); {
		case err != nil:
			return nil, err
		case items == nil:
			list.Items = append(list.Items, item)
		case !items(item):
			return nil, errStopped
		}
	}
	_, err := r.token()
	return list, err
}

func (r *jsonReader) object(depth int, items func(*Node) bool) (*Node, error) {
	object := NewObject(r.line)
	for r.decoder.More() {
		key, err := r.value(depth, nil) // the decoder allows only a string here
		if err != nil {
			return nil, err
		}
		var within func(*Node) bool
		if depth == 0 && key.Text == "items" {
			within = items
		}
		value, err := r.value(depth+1, within)
		if err != nil {
			return nil, err
		}
		object.Add(Field{Key: key.Text, Line: key.Line, Value: value})
	}
	_, err := r.token()
	return object.Node, err
}
