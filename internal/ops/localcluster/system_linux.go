package localcluster

import (
	"errors"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// A group of its own keeps Ctrl-C from a child, which is then stopped in the right order, and the
// death signal keeps it from outliving a parent that was killed.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// startPinned starts a command on one of the processors that this process may use, counted from 0 and round again.
func startPinned(command *exec.Cmd, rank int) error {
	// A child takes the processors of the thread that starts it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed, one unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return err
	}
	var processors []int
	for i := 0; len(processors) < allowed.Count(); i++ {
		if allowed.IsSet(i) {
			processors = append(processors, i)
		}
	}
	one.Set(processors[rank%len(processors)])
	if err := unix.SchedSetaffinity(0, &one); err != nil {
		return err
	}
	return errors.Join(command.Start(), unix.SchedSetaffinity(0, &allowed))
}
