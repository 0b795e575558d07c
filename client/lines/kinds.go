package lines

import (
	"strings"

	"github.com/rejeu/rejeu/rts"
)

// Kinds holds, by name, each kind that a match allows: what it is, and its rows of the tuning.
type Kinds map[string]map[string]any

var (
	weaponNames = [...]string{rts.NoWeapon: "none", rts.HandWeapon: "hand", rts.MissileWeapon: "missile", rts.StoneWeapon: "stone"}
	// abilityNames is in the order of the bits of an rts.Ability.
	abilityNames = [...]string{"works", "takes_loads", "keeps_side_in", "rallies", "pays_food", "pays_energy", "wins_by_standing", "spans"}
)

func kindsOf(tuning rts.Tuning) Kinds {
	kinds := Kinds{}
	for _, kind := range rts.Kinds() {
		if !tuning.Allows(kind) {
			continue
		}
		row := map[string]any{
			"class": classOf(kind), "made_by": kind.MadeBy(), "cost": tuning.Cost(kind),
			"weapon": weaponNames[kind.Weapon()], "abilities": abilitiesOf(kind),
		}
		for key, value := range tuning {
			if name, own := strings.CutPrefix(key, kind.String()+"."); own && name != "enabled" && !strings.HasPrefix(name, "cost.") {
				row[name] = value
			}
		}
		kinds[kind.String()] = row
	}
	return kinds
}

func classOf(kind rts.Kind) string {
	switch {
	case kind.IsUnit():
		return "unit"
	case kind.IsBuilding():
		return "building"
	}
	return "research"
}

func abilitiesOf(kind rts.Kind) []string {
	abilities := []string{}
	for bit, name := range abilityNames {
		if kind.Has(1 << bit) {
			abilities = append(abilities, name)
		}
	}
	return abilities
}
