package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strconv"
)

// jsonReader builds nodes from the standard decoder's tokens, which keep duplicate keys and tell their offsets.
type jsonReader struct {
	text    []byte
	decoder *json.Decoder
	offset  int // line counts the lines up to here
	line    int
}

var errTooDeep = errors.New(tooDeep(0).Message)

func parseJSON(text []byte, emit func(*Node) bool) *Problem {
	r := &jsonReader{text: text, decoder: json.NewDecoder(bytes.NewReader(text)), line: 1}
	r.decoder.UseNumber()
	for len(bytes.TrimLeft(text[r.offset:], " \t\r\n")) > 0 {
		var next json.RawMessage
		if rest := text[r.offset:]; len(rest) > MaxObjectText && json.NewDecoder(bytes.NewReader(rest)).Decode(&next) == nil {
			if problem := oversized(next, r.line); problem != nil {
				return problem
			}
		}
		root, err := r.value(0)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return &Problem{Line: r.line, Message: "the JSON ends too soon"}
		} else if err != nil {
			return &Problem{Line: r.line, Message: "JSON: " + err.Error() + r.hint()}
		}
		if !emit(root) {
			break
		}
	}
	return nil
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

func (r *jsonReader) value(depth int) (*Node, error) {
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
			return r.object(depth)
		}
		return r.list(depth)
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

func (r *jsonReader) list(depth int) (*Node, error) {
	list := &Node{Type: List, Line: r.line}
	for r.decoder.More() {
		item, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		list.Items = append(list.Items, item)
	}
	_, err := r.token()
	return list, err
}

func (r *jsonReader) object(depth int) (*Node, error) {
	object := NewObject(r.line)
	for r.decoder.More() {
		key, err := r.value(depth) // the decoder allows only a string here
		if err != nil {
			return nil, err
		}
		value, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		object.Add(Field{Key: key.Text, Line: key.Line, Value: value})
	}
	_, err := r.token()
	return object.Node, err
}
