package engine

import (
	"errors"
	"slices"

	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
)

// lateCreates tracks the creates that failed but may still take effect. Each has a channel that closes when it no
// longer can. Until then, an absent entry may yet appear. A late update or delete needs no tracking, because its index
// is out of date as soon as anything else has changed the entry.
type lateCreates map[entry.Key][]<-chan struct{}

// note tracks a create at key, if its error says that it may still take effect.
func (l lateCreates) note(key entry.Key, err error) {
	if late, ok := errors.AsType[*consul.LateError](err); ok {
		l[key] = append(l[key], late.Settled)
	}
}

// pending reports whether a create at key may still take effect.
func (l lateCreates) pending(key entry.Key) bool {
	if len(l[key]) == 0 {
		return false
	}
	l[key] = slices.DeleteFunc(l[key], func(settled <-chan struct{}) bool {
		select {
		case <-settled:
			return true
		default:
			return false
		}
	})
	if len(l[key]) == 0 {
		delete(l, key)
	}
	return len(l[key]) > 0
}

// appeared notes an entry that no answered write accounts for. If exactly one create was pending, it has now arrived.
func (l lateCreates) appeared(key entry.Key) {
	if len(l[key]) == 1 {
		delete(l, key)
	}
}
