package bot

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts"
)

// profile is a level or a plan. Its numbers are limits and thresholds on what a bot sees. Only peace is a time.
type profile struct {
	name string

	// The most that it keeps of each kind.
	workers, soldiers, halls, farms, plants, barracks, towers int
	// research is taken in order.
	research []rts.Kind

	// armAt is the number of workers at which it builds a barracks unprovoked.
	armAt int
	// guard is the odds against the enemy's estimated army, in percent, under which soldiers come before growth.
	guard int
	// mix is the army that it makes. With counters, it leans towards the answer to what it has seen.
	mix      mix
	counters bool

	// It attacks with at least wave soldiers, drawn for each match, once its odds reach edge.
	wave [2]int
	edge int
	// peace is how long it leaves everyone alone, whatever they build.
	peace game.Tick

	// It goes for a Monument with monumentArmy soldiers, once monumentAfter attacks have failed, its
	// own or the enemy's, if its odds reach monumentEdge. An army of 0 is never.
	monumentArmy, monumentAfter, monumentEdge int

	// spies says whether it keeps looking into the enemy's town. scouts is how many soldiers map the world.
	spies  bool
	scouts int
	// A wary bot retreats from a lost fight, has its workers fight or flee, repairs, and undoes what
	// the enemy builds or digs in its town.
	wary  bool
	works works
	// camps says whether it builds barracks near a distant enemy, and raids whether it goes for the workers of an unarmed one.
	camps, raids bool
	// One that relies on siege spends most on catapults, and keeps the rest of its army with them.
	siege bool

	// errand is a script's own behaviour, and dive the distance from which its army goes for a town hall, whatever the odds.
	dive   int
	errand func(Turn)
	// A headlong bot puts soldiers first once it has its workers. Its army never gathers, nor turns aside.
	headlong bool
}

// works is the kinds of earthwork that a bot makes, as bits.
type works uint8

const (
	marshes works = 1 << iota
	dams
	keeps
	ramparts
)

var fullResearch = []rts.Kind{rts.Carts, rts.Plating, rts.Boots, rts.Masonry, rts.Spades}

var hard = profile{
	name:    "hard",
	workers: 54, soldiers: 200, halls: 3, farms: 36, plants: 16, barracks: 18, towers: 2, research: fullResearch[:3],
	// The first warriors of a rush can come before a spy has seen them.
	armAt: 9, guard: 80, mix: mix{50, 35, 15}, counters: true,
	wave: [2]int{36, 110}, edge: 130, camps: true, raids: true, monumentArmy: 70, monumentAfter: 2, monumentEdge: 130,
	spies: true, wary: true, works: ramparts | dams | keeps, siege: true,
}

// flatlander differs from hard in nothing else. The time and the stone that it saves go where all else does.
func flatlander() profile {
	flat := hard
	flat.name, flat.works = "flatlander", 0
	return flat
}

func profileNamed(name string) (profile, bool) {
	for _, p := range profiles {
		if p.name == name {
			return p, true
		}
	}
	return profile{}, false
}

var profiles = []profile{
	{
		name:    "easy",
		workers: 10, soldiers: 14, halls: 2, farms: 3, plants: 1, barracks: 1,
		armAt: 10, mix: mix{75, 25, 0},
		wave: [2]int{8, 12}, peace: 11 * minute,
	},
	{
		name:    "normal",
		workers: 18, soldiers: 60, halls: 3, farms: 10, plants: 2, barracks: 3, towers: 2, research: fullResearch[:2],
		armAt: 14, guard: 50, mix: mix{55, 35, 10},
		wave: [2]int{30, 45}, edge: 90, monumentArmy: 40, monumentAfter: 2,
		spies: true, wary: true, works: keeps,
	},
	hard,
	flatlander(),
	{
		name:    "rusher",
		workers: 14, soldiers: 120, halls: 3, farms: 20, plants: 2, barracks: 6,
		guard: 1000, mix: mix{65, 35, 0},
		wave: [2]int{6, 8}, edge: 60,
	},
	{
		name:    "technologist",
		workers: 30, soldiers: 120, halls: 3, farms: 24, plants: 12, barracks: 9, towers: 1, research: fullResearch,
		armAt: 16, guard: 60, mix: mix{28, 72, 0},
		wave: [2]int{55, 75}, edge: 110, monumentArmy: 60, monumentAfter: 1,
		spies: true, wary: true, works: keeps,
	},
	{
		name:    "turtle",
		workers: 30, soldiers: 60, halls: 3, farms: 14, plants: 4, barracks: 4, towers: 28,
		research: []rts.Kind{rts.Carts, rts.Masonry, rts.Spades},
		armAt:    14, guard: 40, mix: mix{35, 35, 30},
		wave: [2]int{50, 60}, edge: 200, monumentArmy: 50,
		spies: true, wary: true, works: marshes | keeps,
	},
	{
		name:    "economist",
		workers: 70, soldiers: 125, halls: 7, farms: 50, plants: 10, barracks: 14, research: fullResearch[:2],
		armAt: 66, mix: mix{30, 25, 45}, counters: true,
		wave: [2]int{80, 110}, edge: 100, monumentArmy: 100, monumentAfter: 2,
		wary: true, works: keeps,
	},
	{
		name:    "scout",
		workers: 28, soldiers: 90, halls: 4, farms: 18, plants: 4, barracks: 6, towers: 1, research: []rts.Kind{rts.Boots},
		armAt: 12, guard: 60, mix: mix{50, 35, 15}, counters: true,
		wave: [2]int{60, 80}, edge: 120, monumentArmy: 60, monumentAfter: 1,
		spies: true, scouts: 6, wary: true,
	},
	{
		name:    "swarm",
		workers: 30, soldiers: 170, halls: 4, farms: 44, barracks: 12,
		armAt: 18, guard: 50, mix: mix{100, 0, 0},
		wave: [2]int{130, 160}, monumentArmy: 120, monumentAfter: 2,
		spies: true, wary: true,
	},
	{
		name:    "racer",
		workers: 50, soldiers: 140, halls: 3, farms: 32, plants: 14, barracks: 14, towers: 12, research: fullResearch[:1],
		armAt: 30, guard: 30, mix: mix{40, 30, 30},
		wave: [2]int{40, 40}, edge: 200, monumentArmy: 60,
		wary: true, works: ramparts | keeps,
	},
	{
		name:    "besieger",
		workers: 36, soldiers: 140, halls: 4, farms: 20, plants: 8, barracks: 10, research: fullResearch[:1],
		armAt: 24, guard: 30, mix: mix{35, 5, 60},
		wave: [2]int{70, 90}, edge: 70, monumentArmy: 80, monumentAfter: 2,
		spies: true, wary: true, camps: true,
	},
	{
		name:    "flooder",
		workers: 30, soldiers: 120, halls: 3, farms: 24, plants: 9, barracks: 9, towers: 3, research: fullResearch[:2],
		armAt: 12, guard: 70, mix: mix{35, 65, 0},
		wave: [2]int{40, 60}, edge: 160, monumentArmy: 90,
		spies: true, wary: true, works: marshes | dams | keeps,
	},
}
