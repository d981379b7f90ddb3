// Package panics keeps a bug that one object triggers from ending the process, which also serves the webhooks.
package panics

import (
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/prometheus/client_golang/prometheus"
)

// Counter counts the panics that Catch has stopped. The operator registers it.
var Counter = prometheus.NewCounter(prometheus.CounterOpts{
	Name: "lictor_panics_total",
	Help: "Panics that were stopped. Each is a bug, and the log has its stack.",
})

// Error is a panic that was stopped. It leaves out the panic's value, which may quote someone else's entry.
type Error struct{}

func (*Error) Error() string {
	return "Lictor has hit a bug of its own. The operator's log has the details; please report it"
}

// Catch runs work. If that panics, it logs and counts the panic, and returns an *Error. subject says what the work is about.
func Catch(subject string, work func() error) (err error) {
	defer func() {
		value := recover()
		if value == nil {
			return
		}
		slog.Error("Stopped a panic", "subject", subject, "panic", fmt.Sprint(value), "stack", string(debug.Stack()))
		Counter.Inc()
		err = &Error{}
	}()
	return work()
}
