package node

import (
	"syscall"
	"time"
)

func processorTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess()                               // It gives a constant.
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user) // Without them, late ticks still tell.
	length := func(t syscall.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
	}
	return length(kernel) + length(user)
}
