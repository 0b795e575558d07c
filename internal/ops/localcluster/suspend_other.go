//go:build !unix

package localcluster

import (
	"errors"
	"os"
)

func suspend(*os.Process, bool) error { return errors.New("this system cannot freeze a process") }
