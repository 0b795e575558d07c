package process

import (
	"strings"
	"sync"
	"unicode"
)

const tailBytes = 2048

// tail keeps the end of what is written to it.
type tail struct {
	mutex sync.Mutex
	end   []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.end = append(t.end, data[max(len(data)-tailBytes, 0):]...)
	t.end = t.end[max(len(t.end)-tailBytes, 0):]
	return len(data), nil
}

// String leaves out what could drive a terminal.
func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, string(t.end)))
}
