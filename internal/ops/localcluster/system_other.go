//go:build !linux

package localcluster

import (
	"errors"
	"os/exec"
	"syscall"
)

func childAttributes() *syscall.SysProcAttr { return nil }

func startPinned(*exec.Cmd, int) error {
	return errors.New("only Linux holds a process to one processor")
}
