//go:build !unix

package process

import (
	"os"
	"syscall"
)

func attributes() *syscall.SysProcAttr { return nil }

func kill(process *os.Process) { _ = process.Kill() } // It fails only if the program has ended.
