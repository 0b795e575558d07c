package localcluster

import "syscall"

// A group of its own keeps Ctrl-C from a child, which is then stopped in the right order, and the
// death signal keeps it from outliving a parent that was killed.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
