package engine

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"

	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// fieldsLogged is the most fields that one line of the audit log names. An Event names fewer.
const fieldsLogged = 100

// audit describes one change that was made in Consul.
type audit struct {
	action string
	// what is the format of the message, with one %s for the entry.
	what          string
	before, after *entry.Entry
	// authors are those who asked for the change. A repair of drift has none.
	authors []plan.Author
}

// did logs a change, counts it in the metrics, and keeps its text for an Event.
func (a *attempt) did(change audit) {
	subject := cmp.Or(change.after, change.before)
	var made []entry.Made
	var fields, users []string
	differences := slices.DeleteFunc(entry.Changes(change.before, change.after), func(d entry.Difference) bool {
		return d.Path == "name" && (d.Stored == "" || d.Declared == "")
	})
	for _, difference := range differences[:min(len(differences), fieldsLogged)] {
		fields = append(fields, difference.Path)
	}
	for _, difference := range differences {
		made = append(made, entry.Made(difference))
	}
	for _, author := range change.authors {
		users = append(users, cmp.Or(author.User, "unknown"))
	}

	message := fmt.Sprintf(change.what, subject) + " on cluster " + a.cluster.name
	detail := entry.Summarize(made)
	if change.action == DriftRepaired {
		message += ", after a change from outside Kubernetes"
		detail = entry.Summarize(differences)
	} else {
		message += ", for " + entry.Summarize(change.authors)
	}
	if change.action == Adopted && a.claim.Adopt.HideValues {
		detail = plan.FieldsThatDiffer(change.before, change.after)
	}
	logger := slog.With("logger", "audit", "action", change.action, "cluster", a.cluster.name,
		"entry", subject.String(), "object", a.ref.String(), "users", users, "fields", fields)
	if change.before != nil && !change.before.Equal(change.after) {
		// This may be all that is left of the entry as it was.
		logger = logger.With("before", change.before.ForLog())
		if change.after != nil {
			logger = logger.With("after", change.after.ForLog())
		}
	}
	logger.Info(message)
	if detail != "" {
		message += ": " + detail
	}
	a.changes = append(a.changes, Change{change.action, message})
	metrics.CountChange(a.cluster.name, a.ref.Kind.Name, change.action)
}

// report audits the write of a declared entry over stored, which may be nil.
func (a *attempt) report(stored, declared *entry.Entry, owned, drifted bool) {
	change := audit{before: stored, after: declared, authors: a.authors}
	switch {
	case drifted && stored == nil:
		change.action = DriftRepaired
		change.what = "Restored %s, which was missing,"
		change.before = declared
	case drifted && stored.Equal(declared):
		change.action = DriftRepaired
		change.what = "Restored the owner mark of %s"
	case drifted:
		change.action = DriftRepaired
		change.what = "Restored %s"
	case stored == nil:
		change.action = Created
		change.what = "Created %s"
	case owned:
		change.action = Updated
		change.what = "Updated %s"
	case stored.Equal(declared):
		change.action = Adopted
		change.what = "Adopted %s unchanged"
	default:
		change.action = Adopted
		change.what = "Adopted and overwrote %s"
	}
	if drifted {
		change.authors = nil
	}
	a.did(change)
}
