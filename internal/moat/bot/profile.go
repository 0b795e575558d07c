package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts"
)

// never is a time that no match reaches.
const never game.Tick = 1 << 30

// window is a span of time, from which each match draws one moment. The zero value is never.
type window struct{ from, to game.Tick }

func (w window) draw(chance *random.Stream) game.Tick {
	if w == (window{}) {
		return never
	}
	return game.Tick(chance.Between(int(w.from), int(w.to)))
}

// profile is a level or a personality.
type profile struct {
	name string

	// workers is the most that it trains, and workerPace how many more it allows itself each minute.
	workers, workerPace int
	// The most that it builds of each kind.
	halls, farms, plants, barracks, towers int
	// towerEvery is the time between two towers.
	towerEvery game.Tick
	// research is taken in order, from researchFrom on.
	research     []rts.Kind
	researchFrom game.Tick

	// From armFrom it has a barracks and allows itself soldierPace more soldiers each minute.
	// From mass on, or under attack, it trains all it can, up to soldiers.
	armFrom               game.Tick
	mass                  window
	soldiers, soldierPace int
	// rangedShare is in percent of the army.
	rangedShare int
	// It sets out from attack on, whenever it has wave soldiers at home.
	attack window
	wave   int
	// Before that it sends at least raiders soldiers at raid, and again after each raidPause.
	raid, raidPause window
	raiders         int
	// peace is how long it leaves everyone alone, whatever they build.
	peace game.Tick
	// monument is when it starts to save for one.
	monument window

	// scouts is the number of soldiers that do nothing but explore.
	scouts int
	// A wary bot retreats from a lost fight, pulls its workers out of danger or sends them into
	// it, repairs, and arms in a hurry when attacked.
	wary bool
	// moats says whether it digs in front of its towers and around its Monument.
	moats bool
}

// plan is the timing of one match, drawn so that a bot differs from match to match.
type plan struct{ mass, raid, attack, monument game.Tick }

func (p *profile) draw(chance *random.Stream, size int) plan {
	drawn := plan{p.mass.draw(chance), p.raid.draw(chance), p.attack.draw(chance), p.monument.draw(chance)}
	// On a small map the enemy is near, so every moment of war comes sooner.
	const roomySize = 192
	for _, moment := range []*game.Tick{&drawn.mass, &drawn.raid, &drawn.attack} {
		if *moment != never && size < roomySize {
			*moment = *moment * game.Tick(size+roomySize/2) / (roomySize * 3 / 2)
		}
	}
	return drawn
}

var fullResearch = []rts.Kind{rts.Carts, rts.Plating, rts.Boots, rts.Masonry, rts.Spades}

var profiles = []profile{
	{
		name:    "easy",
		workers: 14, workerPace: 1, halls: 2, farms: 7, plants: 1, barracks: 2,
		armFrom: 6 * minute, soldiers: 24, soldierPace: 2, rangedShare: 25,
		attack: window{11 * minute, 13 * minute}, wave: 8, peace: 11 * minute,
	},
	{
		name:    "normal",
		workers: 28, workerPace: 3, halls: 3, farms: 18, plants: 3, barracks: 5, towers: 4, towerEvery: 4 * minute,
		research: fullResearch[:2], researchFrom: 7 * minute,
		armFrom: 3 * minute, soldiers: 70, soldierPace: 4, rangedShare: 35,
		raid: window{8 * minute, 11 * minute}, raiders: 10,
		attack: window{19 * minute, 23 * minute}, wave: 45, monument: window{25 * minute, 35 * minute},
		wary: true,
	},
	{
		name:    "hard",
		workers: 24, workerPace: 12, halls: 4, farms: 44, plants: 14, barracks: 14, towers: 12, towerEvery: 2 * minute,
		research: fullResearch, researchFrom: minute,
		armFrom: 2 * minute, mass: window{4 * minute, 6 * minute}, soldiers: 176, soldierPace: 4, rangedShare: 50,
		raid: window{5 * minute, 7 * minute}, raidPause: window{150 * second, 4 * minute}, raiders: 14,
		attack: window{18 * minute, 21 * minute}, wave: 130, monument: window{22 * minute, 36 * minute},
		scouts: 1, wary: true, moats: true,
	},
	{
		name:    "rusher",
		workers: 16, workerPace: 1, halls: 3, farms: 22, barracks: 6,
		mass: window{1, 1}, soldiers: 120, soldierPace: 4,
		attack: window{3 * minute, 3 * minute}, wave: 5,
	},
	{
		name:    "technologist",
		workers: 30, workerPace: 4, halls: 3, farms: 18, plants: 9, barracks: 6, towers: 1, towerEvery: 6 * minute,
		research: fullResearch, researchFrom: 0,
		armFrom: 3 * minute, soldiers: 80, soldierPace: 4, rangedShare: 70,
		attack: window{17 * minute, 21 * minute}, wave: 55, monument: window{24 * minute, 32 * minute},
		wary: true,
	},
	{
		name:    "turtle",
		workers: 30, workerPace: 4, halls: 3, farms: 14, plants: 3, barracks: 4, towers: 32, towerEvery: 35 * second,
		research: []rts.Kind{rts.Masonry, rts.Spades}, researchFrom: 6 * minute,
		armFrom: 4 * minute, soldiers: 60, soldierPace: 2, rangedShare: 55,
		attack: window{26 * minute, 30 * minute}, wave: 45, monument: window{20 * minute, 28 * minute},
		wary: true, moats: true,
	},
	{
		name:    "economist",
		workers: 100, workerPace: 12, halls: 9, farms: 44, plants: 4, barracks: 7, towers: 1, towerEvery: 8 * minute,
		research: fullResearch[:1], researchFrom: 2 * minute,
		armFrom: 4 * minute, soldiers: 90, soldierPace: 3, rangedShare: 35,
		attack: window{20 * minute, 24 * minute}, wave: 50, monument: window{20 * minute, 28 * minute},
		wary: true,
	},
	{
		name:    "scout",
		workers: 28, workerPace: 3, halls: 4, farms: 18, plants: 3, barracks: 5, towers: 1, towerEvery: 6 * minute,
		research: []rts.Kind{rts.Boots}, researchFrom: 4 * minute,
		armFrom: 90 * second, soldiers: 80, soldierPace: 4, rangedShare: 35,
		raid: window{7 * minute, 9 * minute}, raiders: 8,
		attack: window{17 * minute, 21 * minute}, wave: 50, monument: window{26 * minute, 34 * minute},
		scouts: 6, wary: true,
	},
	{
		name:    "swarm",
		workers: 36, workerPace: 5, halls: 4, farms: 40, barracks: 10,
		armFrom: 3 * minute, mass: window{12 * minute, 14 * minute}, soldiers: 164, soldierPace: 4,
		attack: window{19 * minute, 22 * minute}, wave: 100, monument: window{30 * minute, 36 * minute},
		wary: true,
	},
	{
		name:    "racer",
		workers: 24, workerPace: 8, halls: 2, farms: 9, plants: 4, barracks: 2, towers: 3, towerEvery: 3 * minute,
		researchFrom: minute,
		armFrom:      7 * minute, soldiers: 40, soldierPace: 4, rangedShare: 40,
		attack: window{25 * minute, 25 * minute}, wave: 30, monument: window{3 * minute, 3 * minute},
		wary: true, moats: true,
	},
}
