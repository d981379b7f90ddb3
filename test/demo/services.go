package main

import (
	"errors"
	"os"

	"lictor.dev/lictor/test/testbed"
)

// startServices starts them if they have been asked for, and any of their sidecars that has ended.
func (s *servers) startServices() error {
	if _, err := os.Stat(inDemo(servicesFile)); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	for _, options := range testbed.Shop[len(s.services):] {
		service, err := s.consuls[0].StartService(options)
		if err != nil {
			return err
		}
		s.services = append(s.services, service)
	}
	for _, service := range s.services {
		if err := service.Sidecar.Start(); err != nil {
			return err
		}
	}
	return nil
}
