//go:build unix

package process

import (
	"os"
	"syscall"
)

// attributes gives a program a group of its own, which holds all that it starts.
func attributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attributes)
	return attributes
}

func kill(process *os.Process) {
	// Either fails only if there is nothing left to end. The second is for one that left its group.
	_, _ = syscall.Kill(-process.Pid, syscall.SIGKILL), process.Kill()
}
