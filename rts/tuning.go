package rts

import (
	"fmt"
	"maps"
	"slices"
)

// Tuning holds every number of the rules, by the Key of its Row. A missing row has its Classic
// value, so a row added later changes no older match.
type Tuning map[string]Decimal

// Row describes one number of a tuning.
type Row struct {
	// Key is a group and a name, such as "melee.hp" or "farm.cost.wood".
	Key  string `json:"key"`
	Unit string `json:"unit"`
	Note string `json:"note"`
	// A value lies from Min to Max and is a multiple of Step.
	Min      Decimal `json:"min"`
	Max      Decimal `json:"max"`
	Step     Decimal `json:"step"`
	Classic  Decimal `json:"classic"`
	Standard Decimal `json:"standard"`
}

// Rows lists the rows of a tuning, group by group.
func Rows() []Row {
	var rows []Row
	for _, row := range new(values).rows() {
		rows = append(rows, row.describe())
	}
	return rows
}

// ShippedTuning gives a new copy of "standard" or "classic".
func ShippedTuning(name string) (Tuning, error) {
	if name != "standard" && name != "classic" {
		return nil, fmt.Errorf("unknown tuning %.40q (choose from standard, classic)", name)
	}
	tuning := Tuning{}
	for _, row := range Rows() {
		tuning[row.Key] = row.Standard
		if name == "classic" {
			tuning[row.Key] = row.Classic
		}
	}
	return tuning, nil
}

// Cost is the price of a kind.
func (t Tuning) Cost(kind Kind) Stock {
	cost := func(resource string) int { return t[kind.String()+".cost."+resource].Whole() }
	return Stock{cost("wood"), cost("stone"), cost("energy"), cost("food")}
}

// Allows reports whether a kind can be made.
func (t Tuning) Allows(kind Kind) bool {
	return !kind.row().optional || t[kind.String()+".enabled"] != 0
}

// RowError is a tuning's fault.
type RowError struct{ Key, Reason string }

func (e *RowError) Error() string { return fmt.Sprintf("tuning row %.60q: %s", e.Key, e.Reason) }

// Validate gives the tuning's first fault, as a *RowError.
func (t Tuning) Validate() error {
	_, err := t.compile(latestEdition())
	return err
}

// compile turns a tuning into the form that the rules read. It turns off the kinds of later editions.
func (t Tuning) compile(edition edition) (*values, error) {
	v := &values{edition: edition, tuning: Tuning{}}
	for _, declared := range v.rows() {
		row := declared.describe()
		value, given := t[row.Key]
		if !given {
			value = row.Classic
		}
		if value < row.Min || value > row.Max {
			return nil, &RowError{row.Key, fmt.Sprintf("%v is outside %v to %v", value, row.Min, row.Max)}
		}
		if value%row.Step != 0 {
			return nil, &RowError{row.Key, fmt.Sprintf("%v is not a multiple of %v", value, row.Step)}
		}
		declared.store(value)
		v.tuning[row.Key] = value
	}
	for _, key := range slices.Sorted(maps.Keys(t)) {
		if _, known := v.tuning[key]; !known {
			return nil, &RowError{key, "no such row"}
		}
	}
	for _, kind := range Kinds()[edition.lastKind:] {
		v.kinds[kind].enabled, v.tuning[kind.String()+".enabled"] = false, 0
	}
	return v, v.checkRelations()
}

// checkRelations checks the rows that bound one another.
func (v *values) checkRelations() error {
	for _, kind := range Kinds() {
		// A kind that came later and is off must not make a stored tuning invalid.
		if kind.Weapon() == NoWeapon || kind.Has(Works) || kinds[kind].edition > 1 && !v.kinds[kind].enabled {
			continue
		}
		if err := v.checkRanges(kind); err != nil {
			return err
		}
	}
	return v.tuning.checkUnder("combat.acquisition_range", "combat.leash")
}

func (t Tuning) checkUnder(low, high string) error {
	if t[low] < t[high] {
		return nil
	}
	return &RowError{low, fmt.Sprintf("%v must be less than %s, which is %v", t[low], high, t[high])}
}
