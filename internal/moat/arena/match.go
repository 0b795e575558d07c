package arena

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/internal/moat/honours"
	"github.com/rejeu/rejeu/internal/moat/program"
	"github.com/rejeu/rejeu/rts"
)

const (
	minute game.Tick = 600
	// defaultMinutes stops a match under a tuning with no time limit.
	defaultMinutes = 60
)

// Result is the outcome and the figures of one match.
type Result struct {
	Seed  uint64    `json:"seed"`
	Ticks game.Tick `json:"ticks"`
	// Winner is the winning slot, or the first of the winning team's; nil after a draw.
	Winner *int      `json:"winner"`
	Reason string    `json:"reason"`
	Hash   game.Hash `json:"hash"`
	// Replay is the path of its replay file, if one was kept.
	Replay  *string  `json:"replay"`
	Tile    int      `json:"tile"`
	Variant rts.Race `json:"variant"`
	// Players is by slot.
	Players []Player `json:"players"`
}

// Player is how one slot fared.
type Player struct {
	Bot  string    `json:"bot"`
	Side game.Side `json:"side"`
	rts.Party
	// Start names its place by the compass, such as "north-east".
	Start string `json:"start"`
	Won   bool   `json:"won"`
	// Orders counts those given, Refused those of them that were refused.
	Orders  int `json:"orders"`
	Refused int `json:"refused"`
	// FirstBlow is the first sample at which it had done damage, and StalledAt when it began its
	// first stall; 0 is never.
	FirstBlow game.Tick `json:"first_blow"`
	StalledAt game.Tick `json:"stalled_at"`
	// Earthworks counts the levels that it dug, filled or raised.
	Earthworks int `json:"earthworks"`
	// Spent is the cost of the soldiers that it trained, by kind.
	Spent map[rts.Kind]int `json:"spent"`
	// MonumentsLost counts those razed, finished or not.
	MonumentsLost int `json:"monuments_lost"`
	// Style is the one that it earned, if any.
	Style string `json:"style,omitempty"`
	// Fault is why a program stopped playing, and so lost.
	Fault *program.FaultError `json:"fault,omitempty"`

	Report rts.SideReport `json:"-"`
}

// seat is a bot at its side of a match.
type seat struct {
	*Player
	// Either bot or program is set.
	bot     game.Bot
	program *programSeat
	watcher game.Watcher
	orders  []game.Order
	stall   stallWatch
}

func (s Series) play(ctx context.Context, seed uint64) (*Result, error) {
	setup, slots := s.setup(seed)
	text, err := json.Marshal(setup)
	if err != nil {
		return nil, err
	}
	var match game.Match
	if s.Replays == "" {
		match, err = rts.Rules{}.New(text)
	} else {
		match, err = replay.NewRecorder(rts.Rules{}, text)
	}
	if err != nil {
		return nil, err
	}
	result := &Result{Seed: seed, Tile: setup.Tile, Variant: setup.Variant, Players: make([]Player, len(slots))}
	seats := make([]seat, len(slots))
	defer stopPrograms(seats)
	for side, slot := range slots {
		result.Players[slot] = Player{Bot: s.Bots[slot], Side: game.Side(side), Party: setup.Sides[side]}
		seats[side].Player = &result.Players[slot]
		seats[side].watcher = match.Watch(game.Side(side))
		if start := s.Programs[s.Bots[slot]]; start != nil {
			seats[side].program, err = startProgram(start, seed, slot, game.Side(side))
		} else {
			seats[side].bot, err = newBot(s.Bots[slot], setup.Seed)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := run(ctx, match, seats, s.lastTick()); err != nil {
		return nil, err
	}
	notes := dismissPrograms(seats)
	result.conclude(match, setup)
	if recorder, recorded := match.(*replay.Recorder); recorded {
		return result, s.keep(recorder.Replay(), notes, result)
	}
	return result, nil
}

func (s Series) lastTick() game.Tick {
	switch {
	case s.Minutes > 0:
		return game.Tick(s.Minutes) * minute
	case s.Tuning["combat.time_limit"] > 0:
		return MaxMinutes * minute
	}
	return defaultMinutes * minute
}

// run plays a match with the timing of a server: orders given on a view act two ticks later.
func run(ctx context.Context, match game.Match, seats []seat, last game.Tick) error {
	for match.Outcome() == nil && match.Tick() < last {
		for i := range seats {
			switch seat := &seats[i]; match.Tick() % bot.Period {
			case 0:
				if err := seat.think(ctx, match); err != nil {
					return err
				}
			case game.OrderDelay - 1:
				seat.act(match)
			}
		}
		match.Step()
		if match.Tick()%rts.SamplePeriod == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			report := match.Report().(*rts.Report)
			for i := range seats {
				seats[i].observe(report)
			}
		}
	}
	return nil
}

func (s *seat) think(ctx context.Context, match game.Match) (err error) {
	if s.program != nil {
		s.orders, err = s.askProgram(ctx, match)
	} else {
		s.orders = s.bot.Think(s.watcher.Next())
	}
	return err
}

func (s *seat) act(match game.Match) {
	for _, order := range s.orders {
		s.Orders++
		if refusal, refused := errors.AsType[game.Refusal](match.Apply(s.Side, order)); refused {
			s.Refused++
			if s.program != nil {
				s.program.player.Refuse(order.(rts.Order), refusal)
			}
		}
	}
}

func (s *seat) observe(report *rts.Report) {
	if s.FirstBlow == 0 && report.Sides[s.Side].Damage > 0 {
		s.FirstBlow = report.Ticks
	}
	if report.Ticks <= bot.Peace(s.Bot) {
		return
	}
	if since, stalled := s.stall.observe(report, s.Side); stalled && s.StalledAt == 0 && s.Bot != bot.Idle {
		s.StalledAt = max(since, 1)
	}
}

func (m *Result) conclude(match game.Match, setup rts.Setup) {
	m.Ticks, m.Hash, m.Reason = match.Tick(), match.Hash(), rts.ByTime
	var winners []game.Side
	if outcome := match.Outcome(); outcome != nil {
		m.Reason, winners = outcome.Reason, outcome.Winners
	}
	report := match.Report().(*rts.Report)
	judge := honours.Judge{Tuning: setup.Tuning, Size: setup.Size, After: honours.StyleAfter}
	for slot := range m.Players {
		player := &m.Players[slot]
		player.Report = report.Sides[player.Side]
		if player.FirstBlow == 0 && player.Report.Damage > 0 {
			// The match ended before the next sample.
			player.FirstBlow = m.Ticks
		}
		player.Earthworks = player.Report.Dug + player.Report.Filled + player.Report.Raised
		player.Spent = spentOnSoldiers(player.Report.Made, setup.Tuning)
		player.MonumentsLost = player.Report.Lost[rts.Monument]
		if style := judge.StyleOf(report, player.Side); style != nil {
			player.Style = style.Name
		}
		player.Start = compass(player.Report.Start, setup)
		player.Won = player.Fault == nil && slices.ContainsFunc(winners, func(side game.Side) bool { return setup.Sides[side].Team == player.Team })
		if player.Won && m.Winner == nil {
			m.Winner = &slot
		}
	}
}

// compass names a start's quarter of the map and, among eight starts, its half of that quarter.
func compass(start rts.Cell, setup rts.Setup) string {
	east, south := start.X-setup.Size/2, start.Y-setup.Size/2
	northSouth, eastWest := "north", "west"
	if south > 0 {
		northSouth = "south"
	}
	if east > 0 {
		eastWest = "east"
	}
	quarter := northSouth + "-" + eastWest
	switch {
	case len(setup.Sides) <= 4:
		return quarter
	case east*east > south*south:
		return eastWest + "-" + quarter
	}
	return northSouth + "-" + quarter
}

func (s Series) keep(recording *replay.Replay, notes []replay.Note, result *Result) error {
	recording.Annotate(notes)
	for _, player := range result.Players {
		recording.Participants = append(recording.Participants,
			replay.Participant{Name: player.Bot, Bot: player.Bot, Side: player.Side, Team: player.Team})
	}
	path := filepath.Join(s.Replays, fmt.Sprintf("%d%s", result.Seed, replay.Extension))
	result.Replay = &path
	return recording.WriteFile(path)
}
