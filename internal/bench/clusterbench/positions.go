package clusterbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/internal/moat/bot"
	"github.com/rejeu/rejeu/rts"
)

const (
	ticksAMinute game.Tick = 600
	// distinctPositions are shared out among a bench's matches.
	distinctPositions = 8
	// From fullMinute on, a position has at least fullEntities, so that the load does not follow the bots' habits.
	fullMinute, fullEntities = 10, 480
	// A match has growingTime more to get there. After mostSeeds, none is taken to.
	growingTime, mostSeeds = 3 * ticksAMinute, 100
)

// position is a moment of a match, from which others can start.
type position struct {
	setup []byte
	past  hosted.Past
	// pictures has what each side knows.
	pictures []rts.Picture
	entities int
}

func positionOf(recorder *replay.Recorder, setup []byte) position {
	p := position{setup: setup, past: hosted.Past{Snapshot: recorder.Snapshot(), Log: recorder.Log}}
	for side := range game.Side(recorder.Sides()) {
		p.pictures = append(p.pictures, pictureOf(recorder, side))
	}
	p.entities = len(pictureOf(recorder, game.Everyone).Entities)
	return p
}

func pictureOf(match game.Match, side game.Side) (picture rts.Picture) {
	view, _ := match.Watch(side).Next().(*rts.View)
	picture.Update(view)
	return picture
}

// midGames has hard bots play 1v1s on full-sized maps up to a minute.
func midGames(ctx context.Context, count, minute int) ([]position, error) {
	var positions []position
	for played, wanted := 0, min(count, distinctPositions); len(positions) < wanted; {
		if played >= mostSeeds {
			return nil, fmt.Errorf("too few of %d matches last to minute %d with %d entities", played, minute, fullEntities)
		}
		found := make([]*position, wanted-len(positions))
		var workers errgroup.Group
		workers.SetLimit(runtime.GOMAXPROCS(0))
		for i := range found {
			played++
			seed := uint64(played)
			workers.Go(func() (err error) { found[i], err = midGame(ctx, seed, minute); return err })
		}
		if err := workers.Wait(); err != nil {
			return nil, err
		}
		for _, p := range found {
			if p != nil {
				positions = append(positions, *p)
			}
		}
	}
	return positions, nil
}

// midGame is nil for a match that ends sooner, or stays too small.
func midGame(ctx context.Context, seed uint64, minute int) (*position, error) {
	setup, err := moatSetup(seed, rts.DefaultSize, 2)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	recorder, err := replay.NewRecorder(rts.Rules{}, setup)
	if err != nil {
		return nil, err
	}
	from := game.Tick(minute) * ticksAMinute
	isReady := func() bool {
		return recorder.Tick() >= from && recorder.Tick()%bot.Period == 0 &&
			(minute < fullMinute || len(pictureOf(recorder, game.Everyone).Entities) >= fullEntities)
	}
	err = playBots(recorder, game.NumberedSeed(seed), func() bool { return isReady() || recorder.Tick() >= from+growingTime })
	if err != nil || recorder.Outcome() != nil || !isReady() {
		return nil, err
	}
	return new(positionOf(recorder, setup)), nil
}

func playBots(match game.Match, seed game.Seed, done func() bool) (err error) {
	bots, watchers := make([]game.Bot, match.Sides()), make([]game.Watcher, match.Sides())
	for side := range bots {
		if bots[side], err = bot.New("hard", seed); err != nil {
			return err
		}
		watchers[side] = match.Watch(game.Side(side))
	}
	for ; !done() && match.Outcome() == nil; match.Step() {
		for side := 0; side < len(bots) && match.Tick()%bot.Period == 0; side++ {
			for _, order := range bots[side].Think(watchers[side].Next()) {
				_ = match.Apply(game.Side(side), order) // A bot's order may be refused like anyone's.
			}
		}
	}
	return nil
}

// commander invents a busy player's orders: control groups, boxes drawn on the field, the whole
// army, rally points and single workers.
type commander struct {
	random  *rand.Rand
	picture *rts.Picture
	// front is where it sends its army, give or take reach cells.
	front rts.Cell
	reach int
}

// newCommander sends its army about, halfway between its home and the middle of the map.
func newCommander(picture *rts.Picture, seed int) *commander {
	return &commander{
		random: rand.New(rand.NewPCG(uint64(seed), 0)), picture: picture, reach: picture.Size / 6,
		front: rts.Cell{X: (picture.Home.X + picture.Size/2) / 2, Y: (picture.Home.Y + picture.Size/2) / 2},
	}
}

func (c *commander) own(matches func(rts.Kind) bool) (found []*rts.Entity) {
	for i := range c.picture.Entities {
		if entity := &c.picture.Entities[i]; entity.Side == c.picture.Side && matches(entity.Kind) {
			found = append(found, entity)
		}
	}
	return found
}

func isSoldier(kind rts.Kind) bool { return kind.IsUnit() && kind != rts.Worker }

func (c *commander) near(centre rts.Cell, reach int) *rts.Cell {
	along := func(middle int) int { return min(max(middle+c.random.IntN(2*reach+1)-reach, 0), c.picture.Size-1) }
	return &rts.Cell{X: along(centre.X), Y: along(centre.Y)}
}

func (c *commander) invent() rts.Order {
	const controlGroups, smallestBox, largestBox = 5, 3, 12
	order := rts.Order{Do: []rts.Verb{rts.Move, rts.AttackMove}[c.random.IntN(2)], To: c.near(c.front, c.reach), Queue: c.random.IntN(10) == 0}
	chosen := c.own(isSoldier)
	switch draw := c.random.IntN(10); {
	case draw == 0 || len(chosen) == 0:
		order.Do, chosen = rts.Rally, c.own(func(kind rts.Kind) bool { return kind == rts.TownHall || kind == rts.Barracks })
		order.To = c.near(c.picture.Home, largestBox)
	case draw == 1:
		// One worker alone runs errands, so that the others keep the economy going.
		chosen = c.own(func(kind rts.Kind) bool { return kind == rts.Worker })
		order.Do, order.To, chosen = rts.Move, c.near(c.picture.Home, largestBox), chosen[:min(len(chosen), 1)]
	case draw < 5:
		group := rts.Handle(c.random.IntN(controlGroups))
		if members := slices.DeleteFunc(slices.Clone(chosen), func(unit *rts.Entity) bool { return unit.ID%controlGroups != group }); len(members) > 0 {
			chosen = members
		}
	case draw < 9:
		centre, half := chosen[c.random.IntN(len(chosen))].Cell(), smallestBox+c.random.IntN(largestBox-smallestBox)
		chosen = slices.DeleteFunc(chosen, func(unit *rts.Entity) bool {
			at := unit.Cell()
			return max(at.X-centre.X, centre.X-at.X, at.Y-centre.Y, centre.Y-at.Y) > half
		})
	}
	for _, entity := range chosen {
		order.Units = append(order.Units, entity.ID)
	}
	return order
}

const (
	longArmy = 150
	// longHP keeps armies whole through an hour of skirmishes, so that orders stay long.
	longHP rts.Decimal = 30_000_000
)

// longMatch plays sides that each hold an army of 150 and give an order a second, on level ground.
func longMatch(ctx context.Context, sides int, ticks game.Tick) (*replay.Recorder, []byte, error) {
	random := rand.New(rand.NewPCG(uint64(sides), 0))
	setup, homes, err := longSetup(random, sides)
	if err != nil {
		return nil, nil, err
	}
	recorder, err := replay.NewRecorder(rts.Rules{}, setup)
	if err != nil {
		return nil, nil, err
	}
	commanders, watchers := make([]commander, sides), make([]game.Watcher, sides)
	for side, home := range homes {
		// The two teams' fronts overlap at their edges.
		front := rts.Cell{X: (home.X + rts.DefaultSize/2) / 2, Y: home.Y}
		commanders[side] = commander{random: random, picture: new(rts.Picture), front: front, reach: rts.DefaultSize / 5}
		watchers[side] = recorder.Watch(game.Side(side))
	}
	const ticksASecond = 10
	for ; recorder.Tick() < ticks && ctx.Err() == nil; recorder.Step() {
		for side := range commanders {
			if random.IntN(ticksASecond) == 0 {
				view, _ := watchers[side].Next().(*rts.View)
				commanders[side].picture.Update(view)
				_ = recorder.Apply(game.Side(side), commanders[side].invent()) // The bench reports how many were taken.
			}
		}
	}
	return recorder, setup, ctx.Err()
}

func longSetup(random *rand.Rand, sides int) (text []byte, homes []rts.Cell, err error) {
	const workers, camp, margin = 40, 14, 30
	setup := rts.Setup{Rules: rts.Version, Size: rts.DefaultSize, Scene: &rts.Scene{}}
	if setup.Tuning, err = rts.ShippedTuning("standard"); err != nil {
		return nil, nil, err
	}
	for side := range game.Side(sides) {
		team, rank := int(side)%2, int(side)/2
		home := rts.Cell{X: margin + team*(rts.DefaultSize-2*margin), Y: (2*rank + 1) * rts.DefaultSize / sides}
		homes, setup.Sides = append(homes, home), append(setup.Sides, rts.Party{Team: team})
		setup.Scene.Pieces = append(setup.Scene.Pieces, rts.Piece{Side: side, Kind: rts.TownHall, At: rts.Cell{X: home.X - camp, Y: home.Y}, HP: longHP})
		for i := range longArmy + workers {
			piece := rts.Piece{Side: side, Kind: rts.Worker, At: rts.Cell{X: home.X + i%camp, Y: home.Y + i/camp}, HP: longHP}
			if i < longArmy {
				piece.Kind = []rts.Kind{rts.Melee, rts.Ranged}[i%2]
			}
			setup.Scene.Pieces = append(setup.Scene.Pieces, piece)
		}
	}
	// In a real match a soldier's handle has nothing to do with its neighbours'.
	pieces := setup.Scene.Pieces
	random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	text, err = json.Marshal(setup)
	return text, homes, err
}
