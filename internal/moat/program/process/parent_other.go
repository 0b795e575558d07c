//go:build unix && !linux

package process

import "syscall"

// Here, a program whose parent was killed only finds its input closed.
func dieWithParent(*syscall.SysProcAttr) {}
