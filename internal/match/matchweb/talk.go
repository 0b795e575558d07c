package matchweb

import (
	"context"
	"errors"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/parallel"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/talk"
)

// talkPeriod makes up for a lost notice of a message.
const talkPeriod = 10 * time.Second

// member gives a socket's place in its match's talk, or why it has none.
func (v visit) member(role protocol.Role) (talk.Member, game.Refusal) {
	member := talk.Member{Match: v.match.ID, Account: v.account, Seat: protocol.NoSeat}
	switch {
	case role == protocol.Player:
		member.Seat = v.match.SeatOf(v.account)
		member.Team = v.match.Seats[member.Seat].Team
	case !v.watchers.Observes(v.account):
		return member, protocol.NotAllowed
	}
	if v.match.Labels[talk.Label] != talk.FreeText {
		return member, protocol.PhrasesOnly
	}
	return member, ""
}

// converse stores a socket's texts and sends it those that it may read, until ctx ends. It runs beside
// the reading of the socket, so that no order waits for SQL.
func (s Services) converse(ctx context.Context, v visit, role protocol.Role, texts <-chan protocol.Request) {
	member, refusal := v.member(role)
	for refusal != "" {
		select {
		case request := <-texts:
			v.peer.Send(request.Refuse(refusal))
		case <-ctx.Done():
			return
		}
	}
	heard := make(chan struct{}, 1)
	stop, err := s.Talk.OnMessage(v.match.ID, func() { parallel.Offer(heard, struct{}{}) })
	if err != nil {
		v.peer.Finish(nil)
		return
	}
	defer stop()
	for position := int64(0); ; {
		var messages []protocol.Said
		messages, position, _ = s.Talk.Read(ctx, member, position) // After a failure, the next reading starts from the same place.
		for _, message := range messages {
			v.peer.Send(protocol.Encode(message))
		}
		select {
		case request := <-texts:
			// A text that could not be stored gets no answer, and its client sends it again.
			if errors.As(s.Talk.Say(ctx, member, request.ID, request.To, request.Text), &refusal) {
				v.peer.Send(request.Refuse(refusal))
			}
		case <-heard:
		case <-time.After(talkPeriod):
		case <-ctx.Done():
			return
		}
	}
}
