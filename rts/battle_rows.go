package rts

import (
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// battleValues is the part of a tuning for how soldiers behave in a fight.
type battleValues struct {
	answerRange                  fixed.Num
	exposureTime                 game.Tick
	carefulTargets, haltToReload bool
}

// counterValues is what makes a kind strong or weak against others. A factor of 0 is none.
type counterValues struct {
	againstMelee, againstExposed factor
	// siteDamage and homeRange keep a building from being put up under the enemy's nose.
	siteDamage factor
	homeRange  fixed.Num
	// acquisition is 0 for a kind that goes by combat.acquisition_range.
	acquisition, minReach, splash, stoneSpeed fixed.Num
}

func (v *battleValues) battleRows() []tuningRow {
	return []tuningRow{
		{key: "combat.answer_range", into: &v.answerRange, unit: "cells", value: "8", min: "0", max: "20", note: "How far from a friend under attack a soldier comes to its help."},
		{key: "combat.exposure_time", into: &v.exposureTime, value: "4", classic: "0", min: "0", max: "20", note: "How long a warrior stays exposed after wading, a one-cell gap, a ramp or a blow by hand."},
		{key: "combat.careful_targets", into: &v.carefulTargets, value: "1", classic: "0", note: "Whether warriors go for warriors first, and archers for the exposed, wasting no arrow on the fallen."},
		{key: "combat.halt_to_reload", into: &v.haltToReload, value: "1", classic: "0", note: "Whether archers and catapults stop reloading while they walk away from a fight."},
	}
}

func againstMeleeRow(k *kindValues, standard, classic string) tuningRow {
	return tuningRow{key: "against_melee", into: &k.againstMelee, value: standard, classic: classic, min: "0.05", max: "10", note: "Damage to warriors."}
}

func warriorRows(k *kindValues) []tuningRow {
	return []tuningRow{
		againstMeleeRow(k, "0.75", "1"),
	}
}

func archerRows(k *kindValues) []tuningRow {
	return []tuningRow{
		againstMeleeRow(k, "0.75", "1"),
		{key: "against_exposed", into: &k.againstExposed, value: "4", classic: "1", min: "1", max: "10", note: "Damage to a warrior who is exposed, or under a cliff."},
	}
}

func towerRows(k *kindValues) []tuningRow {
	return []tuningRow{
		againstMeleeRow(k, "3.5", "1"),
		{key: "site_damage", into: &k.siteDamage, value: "4", classic: "1", min: "1", max: "20", note: "Damage that it takes until it is finished."},
		{key: "home_range", into: &k.homeRange, unit: "cells", value: "20", classic: "0", min: "0", max: "100", note: "With an enemy in sight this near its site and no town hall of the team, only one builder counts."},
	}
}

func catapultRows(k *kindValues) []tuningRow {
	return []tuningRow{
		againstMeleeRow(k, "0.3", "0.3"),
		{key: "min_range", into: &k.minReach, unit: "cells", value: "3", min: "0", max: "10", note: "It cannot throw at anything nearer."},
		{key: "acquisition_range", into: &k.acquisition, unit: "cells", value: "10", min: "1", max: "20", note: "How far it picks a target when at rest."},
		{key: "splash", into: &k.splash, unit: "cells", value: "1.1", min: "0.25", max: "4", note: "Radius that a stone hurts: fully at the centre, by half at the rim."},
		{key: "stone_speed", into: (*speed)(&k.stoneSpeed), value: "7", min: "2", max: "40", note: "Speed of a stone in flight."},
	}
}

// checkRanges checks that an armed kind picks targets farther than it strikes, and sees farther still.
func (v *values) checkRanges(kind Kind) error {
	name, acquisition := kind.String(), "combat.acquisition_range"
	if kind.Weapon() == StoneWeapon {
		acquisition = name + ".acquisition_range"
		if err := v.tuning.checkUnder(name+".min_range", name+".range"); err != nil {
			return err
		}
	}
	if err := v.tuning.checkUnder(name+".range", acquisition); err != nil {
		return err
	}
	return v.tuning.checkUnder(acquisition, name+".sight")
}
