package rts

import "maps"

// firstStandard is where the standard tuning of edition 1 differed from the classic one, which never moves.
var firstStandard = map[string]string{
	"economy.queue": "5", "economy.population": "200", "repair.enabled": "1", "combat.time_limit": "3600",
	"monument.shown": "1", "monument.builders": "4", "monument.hold_time": "180", "tower.enabled": "1",
	"spades.enabled": "1", "carts.enabled": "1", "masonry.enabled": "1", "boots.enabled": "1", "plating.enabled": "1",
}

// ShippedTuningAt gives a shipped tuning as it was in an edition of the rules.
func ShippedTuningAt(name string, edition int) (Tuning, error) {
	if name != "standard" || edition != 1 {
		return ShippedTuning(name)
	}
	tuning, err := ShippedTuning("classic")
	for _, row := range Rows() {
		if value, differs := firstStandard[row.Key]; differs {
			tuning[row.Key] = exact(value)
		}
	}
	return tuning, err
}

// within leaves out the rows that need a feature which an edition lacks, so they take their classic value.
func (t Tuning) within(edition edition) Tuning {
	kept := maps.Clone(t)
	for _, row := range new(values).rows() {
		if !edition.has(row.needs) {
			delete(kept, row.key)
		}
	}
	return kept
}
