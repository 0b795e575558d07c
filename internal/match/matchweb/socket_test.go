package matchweb

import "testing"

func TestAClientThatReadsNothingIsCutOffAndBlocksNobody(t *testing.T) {
	for size, fitting := range map[int]int{1: 1024, 1 << 20: 32} {
		cut, message := false, make([]byte, size)
		s := &socket{queue: make(chan []byte, maxBacklog), stop: func() { cut = true }}
		for range fitting {
			s.Send(message)
		}
		if cut {
			t.Errorf("cut off within %d messages of %d bytes", fitting, size)
		}
		if s.Send(message); !cut {
			t.Errorf("not cut off past %d messages of %d bytes", fitting, size)
		}
	}
}
