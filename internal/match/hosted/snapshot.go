package hosted

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/match/table"
)

const snapshotVersion = 1

// Why this program cannot host a match that another could.
var (
	ErrNewer       = fmt.Errorf("the match is %w", game.ErrNewer)
	ErrUnknownGame = errors.New("the match is of an unknown game")
)

// Past is where a match starts from, when that is not the start of its game.
type Past struct {
	Snapshot []byte
	Log      replay.Log
}

// Opening gives the first snapshot of a match.
func Opening(name string, labels map[string]string, seats *table.Table, now time.Time, past Past) []byte {
	return encodeSnapshot(surroundings{Name: name, Labels: labels, Table: seats, Time: now}, past)
}

// Snapshot gives all but the setup. It must not be called while an entry is open. The log is part
// of it, so that the entries before it can be freed while the match goes on.
func (s *State) Snapshot() []byte {
	return encodeSnapshot(s.surroundings, Past{Snapshot: s.Game.Snapshot(), Log: s.Game.Log})
}

func encodeSnapshot(around surroundings, past Past) []byte {
	text := must.Get(json.Marshal(around)) // It holds only numbers and strings.
	const orderBytes, hashBytes = 24, 8
	c := codec.Writer(make([]byte, 0, len(text)+len(past.Snapshot)+orderBytes*(len(past.Log.Orders)+1)+hashBytes*len(past.Log.Hashes)))
	codec.Int(c, new(snapshotVersion))
	past.visit(c, &text)
	return c.Bytes()
}

func (p *Past) visit(c *codec.Codec, around *[]byte) {
	codec.Data(c, around)
	codec.Data(c, &p.Snapshot)
	p.Log.Visit(c)
}

// forgetNames drops the names of people, which the snapshots of earlier releases hold.
func (s *surroundings) forgetNames() {
	for i := range s.Table.Seats {
		if seat := &s.Table.Seats[i]; seat.Bot == "" {
			seat.Name = ""
		}
	}
}

// Nameless gives a snapshot without the names of people.
func Nameless(snapshot []byte) ([]byte, error) {
	around, past, err := decodeSnapshot(snapshot)
	if err != nil {
		return nil, err
	}
	return encodeSnapshot(around, past), nil
}

func decodeSnapshot(snapshot []byte) (around surroundings, past Past, err error) {
	c := codec.Reader(snapshot)
	var version int
	codec.Int(c, &version)
	if version > snapshotVersion {
		return around, past, fmt.Errorf("%w: its format is %d, and this program reads up to %d", ErrNewer, version, snapshotVersion)
	}
	var text []byte
	past.visit(c, &text)
	if err := errors.Join(c.Finish(), json.Unmarshal(text, &around)); err != nil || around.Table == nil {
		return around, past, errors.Join(errors.New("the snapshot is damaged"), err)
	}
	around.forgetNames()
	return around, past, nil
}

// Restore resumes a match from its setup and a snapshot.
func Restore(games replay.Games, setup, snapshot []byte) (*State, error) {
	around, past, err := decodeSnapshot(snapshot)
	if err != nil {
		return nil, err
	}
	s := &State{Setup: setup, surroundings: around}
	s.Rules = games[s.Name]
	if s.Rules == nil {
		return nil, fmt.Errorf("%w: %.40q", ErrUnknownGame, s.Name)
	}
	match, err := replay.Start(s.Rules, setup, past.Snapshot)
	if err != nil {
		return nil, err
	}
	s.Game, s.hashed = replay.ResumeRecorder(s.Rules, setup, match, past.Log.Detached()), len(past.Log.Hashes)
	return s, nil
}
