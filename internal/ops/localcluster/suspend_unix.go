//go:build unix

package localcluster

import (
	"os"
	"syscall"
)

func suspend(process *os.Process, suspended bool) error {
	if suspended {
		return process.Signal(syscall.SIGSTOP)
	}
	return process.Signal(syscall.SIGCONT)
}
