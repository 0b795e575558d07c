package playback

import (
	"cmp"
	"context"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/spare"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
)

const (
	// shortestFrame makes a fast playback send fewer views, each of several ticks.
	shortestFrame = 40 * time.Millisecond
	jumpPause     = 100 * time.Millisecond
	// progressPeriod is how often a viewer hears how far the index has come.
	progressPeriod = 500 * time.Millisecond
	// maxBacklog holds the playback for a viewer who reads slowly.
	maxBacklog = 16
)

// Start is a viewer, and where they want to start.
type Start struct {
	Viewer spare.Player
	Replay string
	Side   game.Side
	Tick   game.Tick
	// Compact asks for views in their binary form.
	Compact bool
}

// viewing is one viewer's playback.
type viewing struct {
	loaded   *loaded
	spare    *spare.Pool
	viewer   spare.Player
	peer     protocol.Peer
	requests <-chan protocol.Request
	playback *replay.Playback
	// views is nil when the next view must be a full one.
	views     *protocol.Views
	compact   bool
	lastJump  time.Time
	notesSent int

	side   game.Side
	target game.Tick
	speed  table.Speed
	paused bool
	// owed is the part of a tick that frames have not shown yet.
	owed      time.Duration
	nextFrame time.Time
	// changed is set until the viewer is told where the playback stands.
	changed  bool
	told     protocol.Playback
	lastTold time.Time
}

// Show plays a replay to a peer, and obeys its requests, until ctx ends or the replay fails.
func (service *Service) Show(ctx context.Context, start Start, peer protocol.Peer, requests <-chan protocol.Request) error {
	r, err := service.borrow(ctx, start.Viewer, start.Replay)
	if err != nil {
		return err
	}
	defer service.giveBack(r)
	s := &viewing{
		loaded: r, spare: service.Spare, viewer: start.Viewer, peer: peer, requests: requests, side: start.Side, speed: table.NormalSpeed,
		target: min(max(start.Tick, 0), r.replay.Ticks), changed: true, compact: start.Compact,
	}
	if err := s.approach(ctx); err != nil {
		return err
	}
	if s.side < game.Everyone || int(s.side) >= s.playback.Match.Sides() {
		s.side = game.Everyone
	}
	s.welcome()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		wait := s.untilJump()
		jumping := wait > 0
		if !jumping {
			if err := s.reach(ctx); err != nil {
				return err
			}
			s.tell()
			wait = s.untilNext()
		}
		timer.Reset(wait)
		select {
		case request := <-requests:
			s.obey(request)
		case <-timer.C:
			if !jumping {
				s.frame()
			}
		case <-ctx.Done():
			return nil
		}
	}
}

// untilJump holds back a seek or a change of side that closely follows another, so that dragging
// along the timeline costs a few full views and not one for each request.
func (s *viewing) untilJump() time.Duration {
	switch {
	case s.views != nil:
		return 0
	case s.peer.Backlog() > maxBacklog:
		return jumpPause
	default:
		return jumpPause - time.Since(s.lastJump)
	}
}

func (s *viewing) welcome() {
	recorded := s.loaded.replay
	labels := recorded.Labels
	if labels == nil {
		labels = map[string]string{}
	}
	s.peer.Send(protocol.Encode(protocol.Welcome{
		Protocol: protocol.Version, Match: s.loaded.id, Game: recorded.Game, Role: protocol.Viewer, Seat: protocol.NoSeat,
		Side: s.side, IntervalMs: s.loaded.rules.Interval().Milliseconds(), NextOrder: 1, Meta: labels,
	}))
	shown := protocol.Table{Status: protocol.StatusOver, Speed: 1, CanPause: true, Seats: []protocol.Seat{}}
	for _, participant := range recorded.Participants {
		shown.Seats = append(shown.Seats, protocol.Seat{
			Name: participant.Name, Bot: participant.Bot, Side: participant.Side, Team: participant.Team,
			Commands: []game.Side{participant.Side}, Presence: protocol.Present, Playing: true,
		})
	}
	s.peer.Send(protocol.Encode(protocol.TableMessage{Table: shown}))
}

// approach takes one turn to come nearer to the target.
func (s *viewing) approach(ctx context.Context) error {
	_, err := s.spare.Do(ctx, s.viewer, func() (err error) {
		before := s.playback
		s.playback, err = s.loaded.approach(ctx, before, s.target)
		if s.playback != before {
			s.views = nil
		}
		return err
	})
	return err
}

// reach plays to the target and shows it. A seek that comes meanwhile replaces the target.
func (s *viewing) reach(ctx context.Context) error {
	moved := false
	for s.playback.Match.Tick() != s.target {
		if err := s.approach(ctx); err != nil {
			return err
		}
		moved = true
		select {
		case request := <-s.requests:
			s.obey(request)
		default:
		}
	}
	if !moved && s.views != nil {
		return nil
	}
	_, err := s.spare.Do(ctx, s.viewer, func() error { return s.sendView(ctx) })
	return err
}

func (s *viewing) sendView(ctx context.Context) error {
	full := s.views == nil
	if s.target == s.loaded.replay.Ticks {
		s.paused, s.changed = true, true
		if err := s.playback.Finish(ctx, s.loaded.replay.Header); err != nil {
			return err
		}
	}
	if full {
		s.views, s.lastJump = protocol.Watch(s.playback.Match, s.side, s.compact), time.Now()
	}
	s.peer.Send(s.views.AppendNext(nil))
	s.sendNotes(full)
	return nil
}

func (s *viewing) obey(request protocol.Request) {
	length := s.loaded.replay.Ticks
	switch request.Type {
	case protocol.Pause:
		s.paused = true
	case protocol.Resume:
		s.paused = s.target == length
	case protocol.SetSpeed:
		s.speed = table.SpeedOf(request.Speed)
	case protocol.Seek:
		s.target, s.views = min(request.Tick, length), nil
	case protocol.WatchSide:
		if int(*request.Side) >= s.playback.Match.Sides() {
			s.peer.Send(request.Refuse(protocol.NotYourSide))
			return
		}
		s.side, s.views = *request.Side, nil
	default:
		s.peer.Send(request.Refuse(protocol.NotAllowed))
		return
	}
	s.changed = true
}

func (s *viewing) tickTime() time.Duration {
	return s.speed.Scale(cmp.Or(s.loaded.rules.Interval(), time.Second))
}

func (s *viewing) frameTime() time.Duration { return max(s.tickTime(), shortestFrame) }

func (s *viewing) untilNext() time.Duration {
	switch {
	case !s.paused:
		if now := time.Now(); now.Sub(s.nextFrame) > s.frameTime() {
			s.nextFrame = now.Add(s.frameTime())
		}
		return time.Until(s.nextFrame)
	case s.told.Indexed < s.told.Length:
		return progressPeriod
	default:
		return table.Never
	}
}

func (s *viewing) frame() {
	if s.paused {
		return
	}
	s.nextFrame = s.nextFrame.Add(s.frameTime())
	if s.peer.Backlog() <= maxBacklog {
		s.owed += s.frameTime()
		s.target = min(s.target+game.Tick(s.owed/s.tickTime()), s.loaded.replay.Ticks)
		s.owed %= s.tickTime()
	}
}

func (s *viewing) tell() {
	indexed := s.loaded.progress()
	if !s.changed && (indexed == s.told.Indexed || time.Since(s.lastTold) < progressPeriod) {
		return
	}
	s.told = protocol.Playback{
		Tick: s.target, Length: s.loaded.replay.Ticks, Speed: s.speed.Multiple(), Paused: s.paused, Side: s.side, Indexed: indexed,
	}
	s.changed, s.lastTold = false, time.Now()
	s.peer.Send(protocol.Encode(s.told))
}
