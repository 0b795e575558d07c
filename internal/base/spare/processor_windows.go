package spare

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getThreadTimes = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetThreadTimes")

func processTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) // Without them, late ticks still tell.
	return length(kernel) + length(user)
}

// threadTime moves in steps of about 16 ms, so it is right only over many turns.
func threadTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_, _, _ = getThreadTimes.Call(uintptr(windows.CurrentThread()), // It cannot fail on the caller's own thread.
		uintptr(unsafe.Pointer(&created)), uintptr(unsafe.Pointer(&exited)), uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	return length(kernel) + length(user)
}

func length(t windows.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
}
