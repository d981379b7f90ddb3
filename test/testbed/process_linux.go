package testbed

import "syscall"

// childAttributes has the kernel kill the child when its parent dies, so that a panic or a timeout leaves nothing.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
