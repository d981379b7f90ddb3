package rollout

import (
	"fmt"
	"strconv"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
)

// A promotion or an abort is an annotation, so that it needs no edit of the spec. Its value is a ticket, which fits one
// rollout of one Application. It is of no use to a retry, a later revision, or a copy that was restored from a backup.

// EveryPolicy stands for the whole rollout in a promotion.
const EveryPolicy = "*"

// ticket returns the one for a rollout of the spec's revision. The letter keeps YAML from reading a number.
func (d *Desired) ticket(app *v1beta1.Application, number int32, step string) string {
	return "t" + digest(string(app.UID), d.Digest, fmt.Sprint(number), step)
}

// Upcoming reports whether the spec has yet to get its place in the history, as a new revision or as a retry.
func (d *Desired) Upcoming(app *v1beta1.Application) bool {
	last := History(app.Status.History).Last()
	return last.Digest != d.Digest || last.Result == v1beta1.RevisionUnhealthy || last.Result == v1beta1.RevisionRolledBack
}

// number returns the number under which the spec is being rolled out, or will be next.
func (d *Desired) number(app *v1beta1.Application) int32 {
	last := History(app.Status.History).Last().Number
	if d.Upcoming(app) {
		return last + 1
	}
	return last
}

// Promotion returns the value of v1beta1.PromoteAnnotation that lets a policy pass its present step.
func (d *Desired) Promotion(app *v1beta1.Application, policy string) string {
	step := ""
	if traffic := Row(app, policy).Traffic; traffic != nil {
		step = fmt.Sprint(traffic.Percent)
	}
	return policy + "/" + d.ticket(app, d.number(app), step)
}

// Promoted reports whether someone has let a policy pass its present step.
func (d *Desired) Promoted(app *v1beta1.Application, policy string) bool {
	return app.Annotations[v1beta1.PromoteAnnotation] == d.Promotion(app, policy)
}

// WithTicket returns the value that v1beta1.PromoteAnnotation is to have. A generation in it gives way to a ticket. If it
// is not for something that can be promoted now, the value is empty, so that it cannot count later.
func (d *Desired) WithTicket(app *v1beta1.Application) string {
	value := app.Annotations[v1beta1.PromoteAnnotation]
	policy, rest, _ := strings.Cut(value, "/")
	generation, err := strconv.ParseInt(rest, 10, 64)
	if err != nil {
		return value
	}
	last := History(app.Status.History).Last()
	passed := last.Digest == d.Digest && Row(app, policy).Phase == v1beta1.PhasePassed
	if generation != app.Generation || last.Number == 0 || passed || d.Back && policy != EveryPolicy {
		return ""
	}
	return d.Promotion(app, policy)
}

// AbortTicket returns the value of v1beta1.AbortAnnotation for the revision that is under way, or has halted.
func (d *Desired) AbortTicket(app *v1beta1.Application) string {
	if app.Status.Failure != nil && !d.Overtaken(app) {
		return d.ticket(app, History(app.Status.History).Last().Number, "")
	}
	return d.ticket(app, d.number(app), "")
}

// Aborted reports whether someone has aborted the revision that is under way, or has halted.
func (d *Desired) Aborted(app *v1beta1.Application) bool {
	return app.Annotations[v1beta1.AbortAnnotation] == d.AbortTicket(app)
}
