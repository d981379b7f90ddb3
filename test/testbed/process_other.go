//go:build !linux

package testbed

import "syscall"

// childAttributes keeps the child in our process group, which is the most that other systems offer.
func childAttributes() *syscall.SysProcAttr { return nil }
