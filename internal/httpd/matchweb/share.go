package matchweb

import "sync"

// share bounds what one network address holds at once of something that all must share.
type share struct {
	most  int
	mutex sync.Mutex
	held  map[string]int
}

func newShare(most int) *share { return &share{most: most, held: map[string]int{}} }

// take gives nil if the address has had its share.
func (s *share) take(address string) (release func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.held[address] >= s.most {
		return nil
	}
	s.held[address]++
	return func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.held[address]--; s.held[address] == 0 {
			delete(s.held, address)
		}
	}
}
