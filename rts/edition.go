package rts

import (
	"errors"
	"fmt"

	"github.com/rejeu/rejeu/game"
)

// Version is the latest edition of the rules, which new matches are created under.
const Version = 2

// feature is a change of logic, as one bit. A rule asks edition.has, and keeps its old branch so that
// stored matches replay. Edition 1 is the rules without any feature.
type feature uint64

// The features of edition 2.
const (
	// ramparts lets workers raise ground above its original altitude, for stone.
	ramparts feature = 1 << iota
	// floods gives fluid a depth: a dam holds it back, and it sweeps units when it is let go.
	floods
	// harshFluids makes lava burn, waders fight badly, and flooded ground slow to work.
	harshFluids
	// nearFluids gives each start of a generated map a river or a lava flow within reach.
	nearFluids
	// knownRoutes makes routes and reachability use only what the team knows.
	knownRoutes
	// followedDeposits leads a rally point or a late order from a spent deposit on to the next.
	followedDeposits
	// openSides keeps recruits, builders and diggers out of sealed yards.
	openSides
	// gates keeps track of who made each earthwork, and sends soldiers to the gate that bars their way.
	gates
	// catapults brings stones in flight, and the order to bombard.
	catapults
	// counters makes weapons strong or weak against warriors, and towers hard to build under attack.
	counters
	// solidBodies keeps units from walking through enemies, and through friends who fight.
	solidBodies
	// formations makes a mixed group march together, with its warriors ahead.
	formations
	// answers makes soldiers answer an attack nearby, or leave the range of an attacker that they cannot reach.
	answers
	// solidCliffs stops a blow by hand at a moat or rampart in between, and lets it reach a building that stands on one.
	solidCliffs
	// leanSnapshots changes no rule: it writes cells by how they differ from their neighbours.
	leanSnapshots
	// guidedRoutes finds a long route on a coarse graph first.
	guidedRoutes
	// steadyHarvest spares a worker at its deposit from asking in every tick whether it could walk there.
	steadyHarvest
	// largeKinds lets a kind take the population of several units.
	largeKinds

	// afterEdition2 is the first bit that edition 2 lacks.
	afterEdition2
)

// editions gives the features of each edition, from 1 to Version. A released line never changes.
var editions = []feature{
	1: 0,
	2: afterEdition2 - 1,
}

// edition is the rules that one match is played by.
type edition struct {
	features feature
	// lastKind ends the part of the table of kinds that it has.
	lastKind Kind
}

func (e edition) has(features feature) bool { return e.features&features == features }

func editionOf(number int) (edition, error) {
	if latest := len(editions) - 1; number > latest {
		return edition{}, fmt.Errorf("%w: the match needs version %d of Moat's rules, and this program has version %d: upgrade it", game.ErrNewer, number, latest)
	}
	if number < 1 {
		return edition{}, errors.New("the setup names no version of the rules")
	}
	return knownEdition(number), nil
}

func latestEdition() edition { return knownEdition(len(editions) - 1) }

func knownEdition(number int) edition {
	e := edition{features: editions[number]}
	for _, kind := range Kinds() {
		if kinds[kind].edition <= number {
			e.lastKind = kind
		}
	}
	return e
}
