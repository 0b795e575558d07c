package rts

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/bitcodec"
)

// compactStream is what both ends of a stream of compact views remember. The bytes are made from
// each View alone, and read back as the same.
type compactStream struct {
	size, sides int
	// legs is the Moves of the last view, and spareLegs the room for the next.
	legs, spareLegs []leg
	// funds is each side's last row of Funds.
	funds [MaxSides][fundsWidth - 1]int32
}

// appendView appends the next view. A full one leaves the stream as it is, and lets a newcomer join it.
func (s *compactStream) appendView(data []byte, view *View) []byte {
	if view.Opening != nil {
		s.size, s.sides = view.Opening.Size, len(view.Opening.Sides)
		text, _ := json.Marshal(view.Opening) // It holds nothing that could fail.
		data = append(append(data, text...), '\n')
	}
	c := bitcodec.Writer(data)
	s.visitView(&c, view)
	return c.Bytes()
}

// CompactReader reads a stream of views in their compact form. The zero value awaits a full view.
type CompactReader struct{ stream compactStream }

var errNoFullView = errors.New("no full view came before")

// Read gives the next view, from the head of its message and the bytes after it. After an error it
// awaits a full view again.
func (r *CompactReader) Read(tick game.Tick, full bool, body []byte) (*View, error) {
	view, s := &View{Tick: tick}, &r.stream
	c := bitcodec.Reader(body)
	if full {
		line, rest, _ := bytes.Cut(body, []byte{'\n'})
		view.Opening, c = new(Opening), bitcodec.Reader(rest)
		if err := json.Unmarshal(line, view.Opening); err != nil {
			c.Fail(err)
		}
		*s = compactStream{size: view.Opening.Size, sides: len(view.Opening.Sides)}
	} else if s.size == 0 {
		c.Fail(errNoFullView)
	}
	if c.Require(s.size > 0 && s.size <= MaxSize && s.sides <= MaxSides) {
		s.visitView(&c, view)
	}
	if err := c.Finish(); err != nil {
		*s = compactStream{}
		return nil, fmt.Errorf("reading the compact view of tick %d: %w", tick, err)
	}
	return view, nil
}

// visitView describes the form, which web/src/moat/compact/reader.ts follows field by field.
func (s *compactStream) visitView(c *bitcodec.Codec, view *View) {
	s.visitGround(c, &view.Ground)
	s.visitEarthworks(c, &view.Earthworks)
	var last Entity
	for i := range bitcodec.List(c, &view.Entities) {
		s.visitEntity(c, &view.Entities[i], &last)
		last = view.Entities[i]
	}
	if view.Opening != nil {
		s.visitMemory(c)
	} else {
		s.visitChanges(c, view)
	}
	for i := range bitcodec.List(c, &view.Stones) {
		visitStone(c, &view.Stones[i], view.Tick)
	}
	for i := range bitcodec.List(c, &view.Sides) {
		s.visitStanding(c, &view.Sides[i])
	}
	if bitcodec.Present(c, &view.Outcome) {
		visitOutcome(c, view.Outcome)
	}
}

// visitMemory gives a newcomer what the next view will be told against.
func (s *compactStream) visitMemory(c *bitcodec.Codec) {
	var last Handle
	for i := range bitcodec.List(c, &s.legs) {
		l := &s.legs[i]
		bitcodec.Delta(c, &l.id, last, 2)
		l.dx, l.dy = c.Pair(l.dx, l.dy)
		last = l.id
	}
	for side := range s.sides {
		for i := range s.funds[side] {
			bitcodec.Uint(c, &s.funds[side][i], 0)
		}
	}
}

// visitChanges visits the fields that no full view has.
func (s *compactStream) visitChanges(c *bitcodec.Codec, view *View) {
	s.visitMoves(c, &view.Moves)
	bitcodec.Rows(c, &view.Health, healthWidth)
	for row := view.Health; len(row) > 0; row = row[healthWidth:] {
		bitcodec.Int(c, &row[0], 4)
		bitcodec.Uint(c, &row[1], 6)
	}
	bitcodec.Rows(c, &view.Acts, actWidth)
	for row := view.Acts; len(row) > 0; row = row[actWidth:] {
		visitAct(c, row)
	}
	for i := range bitcodec.List(c, &view.Assignments) {
		visitHandles(c, &view.Assignments[i].Units)
		visitTasks(c, &view.Assignments[i].Tasks)
	}
	for i := range bitcodec.List(c, &view.Blows) {
		bitcodec.Uint(c, &view.Blows[i], 8)
	}
	visitHandles(c, &view.Gone)
	s.visitFunds(c, &view.Funds)
	for i := range bitcodec.List(c, &view.Events) {
		s.visitEvent(c, &view.Events[i])
	}
}

func visitAct(c *bitcodec.Codec, row Packed) {
	bitcodec.Int(c, &row[0], 4)
	bitcodec.Below(c, &row[1], len(activityNames.Texts), 1)
	more := row[2]|row[3]|row[4]|row[5] != 0
	c.Flag(&more)
	if more {
		bitcodec.Uint(c, &row[2], 0)
		bitcodec.Uint(c, &row[3], 0)
		row[4], row[5] = c.Pair(row[4], row[5])
	}
}

func (s *compactStream) visitFunds(c *bitcodec.Codec, funds *Packed) {
	bitcodec.Rows(c, funds, fundsWidth)
	for row := *funds; len(row) > 0; row = row[fundsWidth:] {
		bitcodec.Below(c, &row[0], s.sides, 0)
		last := &s.funds[row[0]]
		for i := range last {
			bitcodec.Delta(c, &row[1+i], last[i], 0)
			last[i] = row[1+i]
		}
	}
}
