package main

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// scale measures convergence and memory at 10,000 entries, and admission at 100 and at 10,000.
func scale() error {
	for _, c := range wanted(append([]contender{floor, lictor("v1beta1")}, peers()...)...) {
		err := c.onStage(func(s *stage) error {
			if _, err := s.apply(workload("first-", 20)); err != nil {
				return err
			}
			if err := s.admission("100"); err != nil {
				return err
			}
			if _, err := s.converge(2000); err != nil {
				return err
			}
			return s.admission("10,000")
		})
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

// admission offers new entries one at a time, as dry runs, so that the number stored stays the same.
func (s *stage) admission(stored string) error {
	if s.operator == nil {
		return nil
	}
	time.Sleep(2 * time.Second)
	before := s.sample()
	for _, e := range workload("offered-", 200) {
		if _, err := s.resource(e.Kind).Create(ctx, s.object(e), metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}); err != nil {
			return err
		}
	}
	s.say("admission at %s entries: %s", stored, s.sample().admissionSince(before))
	return nil
}
