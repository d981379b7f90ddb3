package graph

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Problem is something that an entry needs of the others and does not get.
type Problem struct {
	// Holder is the entry that has the need.
	Holder *entry.Entry
	// Field is where Holder states the need, relative to spec.entry. It may be empty.
	Field   string
	Message string
	// Protocol is set where the need is for a protocol.
	Protocol bool
	// Recent is set where only Consul 1.16 and later refuse it.
	Recent bool
	// Exported is set where the change is refused only because this service is exported just then.
	Exported entry.Key
	// Subjects are what the problem was derived from, as given by Subject. It lasts until an entry of one of
	// them, or of a MeshWide kind, changes. The problems of one chain share the slice.
	Subjects []entry.Key
}

func (p Problem) String() string { return p.Message }

// Verdict is why a change cannot be made yet. It is empty if the change can.
type Verdict struct {
	// Needs are the changed entry's own problems.
	Needs []Problem
	// Breaks are the problems that other entries would have.
	Breaks []Problem
	// deadlock is set where a service's protocol would change under an entry that pins it.
	deadlock bool
}

// OK reports whether the change can be made.
func (v Verdict) OK() bool { return len(v.Needs)+len(v.Breaks) == 0 }

// Subjects returns everything whose change could alter the verdict, apart from MeshWide kinds.
func (v Verdict) Subjects() []entry.Key {
	var subjects []entry.Key
	taken := sets.New[*entry.Key]()
	for _, problem := range slices.Concat(v.Needs, v.Breaks) {
		if len(problem.Subjects) > 0 && !taken.Has(&problem.Subjects[0]) {
			taken.Insert(&problem.Subjects[0])
			subjects = append(subjects, problem.Subjects...)
		}
		subjects = append(subjects, Subject(problem.Holder.Key))
	}
	slices.SortFunc(subjects, entry.Key.Compare)
	return slices.Compact(subjects)
}

func (v Verdict) String() string {
	if len(v.Needs) > 0 {
		// Two routes to one service are two problems with one message.
		return entry.Summarize(distinct(v.Needs, Problem.String))
	}
	blockers := make([]blocker, len(v.Breaks))
	for i, problem := range v.Breaks {
		blockers[i] = blocker(problem)
	}
	text := entry.Summarize(distinct(blockers, blocker.String))
	if v.deadlock {
		text += ". Consul cannot change the protocol of linked services one at a time: remove the link" +
			" (the redirect, failover, route, split or listener), or change them all and annotate its object " + v1beta1.AllowUnlinkAnnotation
	}
	return text
}

type blocker Problem

func (b blocker) String() string { return fmt.Sprintf("%s would break: %s", b.Holder, b.Message) }

func distinct[T any, K comparable](items []T, key func(T) K) []T {
	seen := map[K]bool{}
	var unique []T
	for _, item := range items {
		if k := key(item); !seen[k] {
			seen[k] = true
			unique = append(unique, item)
		}
	}
	return unique
}

func distinctProblems(problems []Problem) []Problem {
	type identity struct {
		holder         entry.Key
		field, message string
	}
	return distinct(problems, func(p Problem) identity { return identity{p.Holder.Key, p.Field, p.Message} })
}

// service is a service as spelled. References are case-sensitive, although keys are not.
type service struct{ namespace, name string }

func serviceOf(e *entry.Entry) service { return service{e.Key.Namespace, e.Name} }

func (s service) key(kind *kinds.Kind) entry.Key { return entry.NewKey(kind, s.namespace, s.name) }

func (s service) String() string {
	return entry.Key{Namespace: s.namespace, Name: s.name}.QualifiedName()
}

// entryIn returns the service's entry of a kind, or nil.
func (s service) entryIn(view View, kind *kinds.Kind) *entry.Entry {
	if e := view.Get(s.key(kind)); e != nil && e.Name == s.name {
		return e
	}
	return nil
}
