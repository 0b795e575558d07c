package matchweb

import (
	"context"
	"sync"

	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/link"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/table"
)

func playerOf(req *httpd.Request) spare.Player {
	return spare.Player{Address: req.Address(), Account: string(req.User.ID)}
}

// onSpare does work for a request in a turn of spare time.
func onSpare[T any](ctx context.Context, pool *spare.Pool, work func() (T, error)) (result T, err error) {
	_, err = pool.Do(ctx, playerOf(httpd.From(ctx)), func() (err error) {
		result, err = work()
		return err
	})
	return result, err
}

// relayWithinShare bounds the solo matches that an address has open, since a socket keeps its match
// in a node's memory even while it is paused.
func (s Services) relayWithinShare(ctx context.Context, req *httpd.Request, peer *socket, match hub.Match, attachment link.Attach) {
	attachment.Address = req.Address()
	if match.Policy == table.Solo {
		release := s.solos.take(attachment.Address)
		if release == nil {
			peer.refuse(ctx, protocol.Busy)
			return
		}
		defer release()
	}
	s.relay(ctx, req, peer, match, attachment)
}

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
		s.held[address]--
		if s.held[address] == 0 {
			delete(s.held, address)
		}
	}
}
