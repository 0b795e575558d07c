// Package bot holds the built-in players of Moat.
//
// A bot knows only its side's views and gives the orders that a person could. Once a second it
// sorts what it sees, then each behaviour in turn may give orders. What it remembers between turns is
// never needed, so it can take over a side at any tick. Levels and plans are profiles: numbers
// that steer the same behaviours.
package bot

import (
	"fmt"
	"strings"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts"
)

const (
	second game.Tick = 10
	minute           = 60 * second

	// Period is the time between two turns of a bot. Views that come more often are only added up.
	Period = second
	// Idle is the bot that gives no order.
	Idle = "idle"
)

// Names lists the bots: the levels from weakest to strongest, then the plans.
func Names() []string {
	names := []string{Idle}
	for _, p := range profiles {
		names = append(names, p.name)
	}
	return names
}

// New makes a bot for Moat. The same seed and the same views give the same orders.
func New(name string, seed game.Seed) (game.Bot, error) {
	if name == Idle {
		return idle{}, nil
	}
	if p, known := profileNamed(name); known {
		return &player{profile: p, seed: seed}, nil
	}
	return nil, fmt.Errorf("unknown bot %.40q (choose from %s)", name, strings.Join(Names(), ", "))
}

// Peace is how long a bot leaves everyone alone on purpose.
func Peace(name string) game.Tick {
	p, _ := profileNamed(name)
	return p.peace
}

type idle struct{}

func (idle) Think(game.View) []game.Order { return nil }

// player is every bot but the idle one.
type player struct {
	profile profile
	seed    game.Seed
	mirror  mirror
	// picture is the mirror's picture, as of this turn.
	picture rts.Picture
	ration  ration
	state
}

// state is what a player works out from its views. A full view starts it afresh.
type state struct {
	rules  rules
	chance *random.Stream
	// wave is the least army that it attacks with in this match.
	wave     int
	nextTurn game.Tick
	// lastMade is when the side last finished a unit, a building or a research.
	lastMade game.Tick
	// lastRoom is when it last had room for many more soldiers.
	lastRoom game.Tick
	rushSeen bool

	census     census
	money      budget
	intel      intel
	homeMap    homeMap
	base       base
	threat     threat
	sites      map[rts.Handle]siteWatch
	trips      trips
	scouting   scouting
	garrison   squad
	battery    squad
	expedition expedition
	raid       raid
	marsh      marsh
	wall       wall
	bank       bank
	dam        dam
	keep       keep
	// levy is the workers that were sent to fight for good.
	levy []rts.Handle
	// assigned holds the workers and buildings that were given a job this turn, and reserved the
	// units that have a lasting one.
	assigned, reserved map[rts.Handle]bool
}

// Think implements game.Bot.
func (p *player) Think(next game.View) []game.Order {
	view, ok := next.(*rts.View)
	if !ok || view.Opening == nil && p.picture.Size == 0 {
		return nil
	}
	p.mirror.update(view)
	p.picture.Tick = view.Tick
	if view.Opening != nil || p.now() >= p.nextTurn {
		p.picture = p.mirror.picture()
	}
	if p.picture.Side == game.Everyone {
		return nil
	}
	if view.Opening != nil {
		p.reset()
	}
	for _, event := range view.Events {
		switch own := event.Side == p.picture.Side; {
		case event.Type == rts.Made && own:
			p.lastMade = p.now()
		case event.Type == rts.Died && own:
			p.noteLoss(event.ID)
		case event.Type == rts.Died && p.isEnemy(event.Side):
			p.intel.noteDeath(event)
			p.noteFallen(event)
		}
	}
	if p.now() < p.nextTurn || p.picture.Outcome != nil || p.standing().Out {
		return nil
	}
	p.nextTurn = p.now() - p.now()%Period + Period
	p.ration.Refill(p.now())
	p.takeTurn()
	return p.ration.flush()
}

// takeTurn runs the behaviours, the most urgent first, since orders are rationed.
func (p *player) takeTurn() {
	clear(p.assigned)
	p.takeCensus()
	p.money = budget{p.standing().Stock}
	if !p.isFull() {
		p.lastRoom = p.now()
	}
	p.study()
	p.surveyLand()
	p.watchForThreats()
	p.watchForRush()

	p.springDam()
	p.leadRaid()
	p.leadExpedition()
	p.defend()
	p.leadMilitia()
	p.leadLevy()
	if p.profile.errand != nil {
		p.profile.errand(Turn{p})
	}
	p.buildRefuge()
	p.buildCamp()
	p.breach()
	p.tendSites()
	p.spend()
	p.scout()
	p.openWayOut()
	p.buildKeep()
	p.digMarsh()
	p.raiseWall()
	p.buildDam()
	p.repair()
	p.gather()
}

func (p *player) reset() {
	p.state = state{
		rules:    readRules(p.picture.Tuning, p.picture.Sides[p.picture.Side].Race),
		chance:   random.New(p.seed, fmt.Sprintf("bot/%d", p.picture.Side)),
		lastMade: p.now(),
		lastRoom: p.now(),
		sites:    map[rts.Handle]siteWatch{},
		assigned: map[rts.Handle]bool{},
		reserved: map[rts.Handle]bool{},
	}
	p.wave = p.chance.Between(p.profile.wave[0], p.profile.wave[1])
	p.trips.last = map[rts.Handle]trip{}
	p.intel.sightings = map[rts.Handle]sighting{}
	p.homeMap.steps = make([]uint8, len(p.picture.Ground))
	p.scouting = newScouting(p.picture.Size)
	p.raid.members = map[rts.Handle]bool{}
	p.expedition.members = map[rts.Handle]bool{}
	p.expedition.retryAt = map[rts.Handle]game.Tick{}
}

func (p *player) isEnemy(side game.Side) bool {
	return p.picture.Sides[side].Team != p.picture.Sides[p.picture.Side].Team
}

func (p *player) now() game.Tick { return p.picture.Tick }

func (p *player) standing() *rts.Standing { return &p.picture.Standings[p.picture.Side] }

// every is true on one turn in each period.
func (p *player) every(period game.Tick) bool { return p.now()%period < Period }
