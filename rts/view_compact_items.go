package rts

import (
	"slices"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/bitcodec"
)

// visitEntity visits an entity against the one before it in the view.
func (s *compactStream) visitEntity(c *bitcodec.Codec, e, last *Entity) {
	bitcodec.Delta(c, &e.ID, last.ID, 2)
	bitcodec.Below(c, &e.Side, s.sides, 0)
	visitKind(c, &e.Kind)
	bitcodec.Delta(c, &e.X, last.X, 9)
	bitcodec.Delta(c, &e.Y, last.Y, 9)
	bitcodec.Uint(c, &e.MaxHP, 7)
	bitcodec.Delta(c, &e.HP, e.MaxHP, 0)
	bitcodec.Below(c, &e.Doing, len(activityNames.Texts), 1)
	if bitcodec.Present(c, &e.Facing) {
		visitCellFrom(c, e.Facing, e.Cell())
	}
	bitcodec.Uint(c, &e.Load, 0)
	bitcodec.Below(c, &e.Bucket, int(Lava)+1, 0)
	c.Flag(&e.Site)
	c.Flag(&e.Planned)
	c.Flag(&e.Remembered)
	bitcodec.Uint(c, &e.Progress, 0)
	bitcodec.Uint(c, &e.WinsAt, 0)
	bitcodec.Uint(c, &e.Sight, 3)
	visitTasks(c, &e.Tasks)
	visitKinds(c, &e.Queue)
	bitcodec.Uint(c, &e.ReadyAt, 0)
	if bitcodec.Present(c, &e.Rally) {
		visitCellFrom(c, e.Rally, e.Cell())
	}
}

func visitTasks(c *bitcodec.Codec, tasks *[]Task) {
	for i := range bitcodec.List(c, tasks) {
		job := &(*tasks)[i]
		bitcodec.Below(c, &job.Do, len(verbNames.Texts), 2)
		visitWholeCell(c, &job.To)
		bitcodec.Uint(c, &job.Target, 0)
		last := job.To
		for n := range bitcodec.List(c, &job.Cells) {
			visitCellFrom(c, &job.Cells[n], last)
			last = job.Cells[n]
		}
	}
}

func visitWholeCell(c *bitcodec.Codec, cell *Cell) {
	bitcodec.Uint(c, &cell.X, 8)
	bitcodec.Uint(c, &cell.Y, 8)
}

func visitCellFrom(c *bitcodec.Codec, cell *Cell, from Cell) {
	bitcodec.Delta(c, &cell.X, from.X, 0)
	bitcodec.Delta(c, &cell.Y, from.Y, 0)
}

func visitKind(c *bitcodec.Codec, kind *Kind) { bitcodec.Below(c, kind, len(kindNames.Texts), 2) }

func visitKinds(c *bitcodec.Codec, kinds *[]Kind) {
	for i := range bitcodec.List(c, kinds) {
		visitKind(c, &(*kinds)[i])
	}
}

func visitHandles(c *bitcodec.Codec, handles *[]Handle) {
	var last Handle
	for i := range bitcodec.List(c, handles) {
		bitcodec.Delta(c, &(*handles)[i], last, 3)
		last = (*handles)[i]
	}
}

func visitStone(c *bitcodec.Codec, stone *Stone, now game.Tick) {
	bitcodec.Uint(c, &stone.By, 8)
	bitcodec.Uint(c, &stone.To[0], 12)
	bitcodec.Uint(c, &stone.To[1], 12)
	if bitcodec.Present(c, &stone.From) {
		bitcodec.Delta(c, &stone.From[0], stone.To[0], 9)
		bitcodec.Delta(c, &stone.From[1], stone.To[1], 9)
	}
	bitcodec.Delta(c, &stone.ThrownAt, now, 4)
	bitcodec.Delta(c, &stone.LandsAt, now, 4)
}

func (s *compactStream) visitStanding(c *bitcodec.Codec, standing *Standing) {
	bitcodec.Below(c, &standing.Side, s.sides, 0)
	c.Flag(&standing.Out)
	for _, stock := range [...]*Stock{&standing.Stock, &standing.Gathered} {
		for _, amount := range [...]*int{&stock.Wood, &stock.Stone, &stock.Energy, &stock.Food} {
			bitcodec.Uint(c, amount, 8)
		}
	}
	bitcodec.Uint(c, &standing.Population, 8)
	bitcodec.Uint(c, &standing.PopulationCap, 8)
	visitKinds(c, &standing.Research)
	bitcodec.Uint(c, &standing.Score, 8)
}

// numberedEvents are sent by their place here. Any other type is spelt out, after a 0.
var numberedEvents = []EventType{"", Died, Made, Failed, Flood}

func (s *compactStream) visitEvent(c *bitcodec.Codec, event *Event) {
	number := max(slices.Index(numberedEvents, event.Type), 0)
	bitcodec.Below(c, &number, len(numberedEvents), 2)
	if number == 0 {
		bitcodec.Text(c, &event.Type)
	} else {
		event.Type = numberedEvents[number]
	}
	bitcodec.Below(c, &event.Side, s.sides, 0)
	bitcodec.Uint(c, &event.ID, 8)
	visitKind(c, &event.Kind)
	visitWholeCell(c, &event.At)
	bitcodec.Text(c, &event.Code)
	c.Flag(&event.Queued)
}

func visitOutcome(c *bitcodec.Codec, outcome *game.Outcome) {
	if c.Reading() {
		outcome.Winners = []game.Side{}
	}
	for i := range bitcodec.List(c, &outcome.Winners) {
		bitcodec.Below(c, &outcome.Winners[i], MaxSides, 0)
	}
	bitcodec.Text(c, &outcome.Reason)
	bitcodec.Uint(c, &outcome.Tick, 8)
}
