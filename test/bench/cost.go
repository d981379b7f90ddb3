package main

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

// list returns a YAML flow sequence or mapping's items, each from a format with its index.
func list(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ", ")
}

// cost measures inputs that are large or hard, each at a tenth of its size and then whole.
func cost() error {
	err := lictor("v1beta1").onStage(func(s *stage) error {
		if _, err := s.apply(workload("warm-up-", 1)); err != nil {
			return err
		}
		return errors.Join(s.waitingRouter(200), s.waitingRouter(2000), s.badSources(1000), s.badSources(10_000))
	})
	nested := strings.Repeat("(", 7) + "Service.Meta.v == a" + strings.Repeat(")", 7)
	for _, tenths := range []int{1, 10} {
		err = errors.Join(err,
			validate(fmt.Sprint(10*tenths, " nested filters"), kinds.ServiceResolver, "subsets: {"+list(10*tenths, "v%d: {filter: "+nested+"}")+"}"),
			validate("one large object", kinds.ServiceIntentions, "destination: {name: a}, sources: ["+list(25_000*tenths, "{name: s%06d, action: allow}")+"]"))
	}
	return err
}

func (s *stage) waitingRouter(routes int) error {
	name := fmt.Sprint("router-", routes)
	router := examples.Of(kinds.ServiceRouter, name, "routes: ["+list(routes, "{match: {http: {pathPrefix: /%[1]d}}, destination: {service: to-%[1]d}}")+"]")
	began := time.Now()
	object, err := s.resource(router.Kind).Create(ctx, s.object(router), metav1.CreateOptions{})
	for err == nil && !strings.Contains(fmt.Sprint(object.Object["status"]), "WaitingForDependency") {
		if time.Sleep(50 * time.Millisecond); time.Since(began) > timeout {
			return fmt.Errorf("%s does not say that it waits", name)
		}
		object, err = s.resource(router.Kind).Get(ctx, name, metav1.GetOptions{})
	}
	s.say("a router of %d routes waits after %.2f s; peak memory %d MB", routes, time.Since(began).Seconds(), s.sample().peakMemory>>20)
	return err
}

func (s *stage) badSources(count int) error {
	intentions := examples.Of(kinds.ServiceIntentions, "bad", "{destination: {name: bad}, sources: ["+list(count, "{name: s%d, action: permit}")+"]}")
	began := time.Now()
	_, refusal := s.resource(intentions.Kind).Create(ctx, s.object(intentions), metav1.CreateOptions{})
	if refusal == nil || !strings.Contains(refusal.Error(), "permit") {
		return errors.Join(errors.New("the bad sources were not refused"), refusal)
	}
	s.say("%d bad sources are refused in %.2f s, with %d bytes", count, time.Since(began).Seconds(), len(refusal.Error()))
	return nil
}

func validate(what string, kind *kinds.Kind, body string) error {
	program, err := testbed.Build("lictor")
	if err != nil {
		return err
	}
	manifest := fmt.Appendf(nil, "apiVersion: lictor.dev/v1beta1\nkind: %s\nmetadata: {name: a}\nspec:\n  entry: {%s}\n", kind.Name, body)
	command := exec.Command(program, "validate", "-f", "-")
	command.Stdin = bytes.NewReader(manifest)
	began := time.Now()
	peak, err := runForPeak(command)
	if command.ProcessState == nil {
		return err
	}
	fmt.Printf("validate         %s, %d KB: exit %d after %.2f s; peak memory %d MB\n", what, len(manifest)/1000,
		command.ProcessState.ExitCode(), time.Since(began).Seconds(), peak>>20)
	return nil
}
