package traffic

import (
	"maps"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
)

// edits are changes to a request's headers, by their names in lower case. They are not changed once built.
type edits map[string]edit

// edit is one change to a header. The zero value is one whose result is not known.
type edit struct {
	how   editing
	value string
}

type editing int

const (
	removing editing = iota + 1
	adding
	setting
)

func editsOf(modifiers v1beta1.HeaderModifiers) edits {
	all := edits{}
	note := func(name string, e edit) {
		name = strings.ToLower(name)
		// A percent sign begins one of Envoy's variables.
		if _, twice := all[name]; twice || strings.Contains(e.value, "%") {
			e = edit{}
		}
		all[name] = e
	}
	for _, name := range modifiers.Remove {
		note(name, edit{how: removing})
	}
	for name, value := range modifiers.Add {
		note(name, edit{adding, value})
	}
	for name, value := range modifiers.Set {
		note(name, edit{setting, value})
	}
	return all
}

// then returns the edits of a request that gets both. Which of two to one header wins is the proxy's affair.
func (a edits) then(b edits) edits {
	if len(b) == 0 {
		return a
	}
	both := maps.Clone(b)
	for name, e := range a {
		if _, twice := b[name]; twice {
			e = edit{}
		}
		both[name] = e
	}
	return both
}

// or returns the edits of a request that gets either.
func (a edits) or(b edits) edits {
	either := edits{}
	for _, side := range []edits{a, b} {
		for name, e := range side {
			if a[name] != b[name] {
				e = edit{}
			}
			either[name] = e
		}
	}
	return either
}

func (e edit) apply(name, value string, present match) (string, match) {
	switch {
	case e.how == removing:
		return "", no
	case e.how == setting, e.how == adding && present == no:
		return e.value, yes
	case e.how == adding:
		return value + "," + e.value, present
	}
	return "", restsOn("what the route does to the header " + name)
}
