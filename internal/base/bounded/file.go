package bounded

import (
	"io"
	"os"
)

// ReadFile reads a file no further than one byte past a limit, which lets the caller refuse a longer one.
func ReadFile(name string, limit int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit+1))
}
