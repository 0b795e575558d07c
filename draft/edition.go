package draft

import (
	"fmt"

	"github.com/rejeu/rejeu/internal/base/versions"
)

// Version is the latest edition of the rules, which new drafts are created under.
const Version = 1

// edition holds all that differs between editions of the rules. A draft has no tuning, so a changed
// number is a field here. So is changed logic, as a flag whose false value is the old behaviour.
type edition struct {
	// The computer adds these to a rider's score, in tenths.
	needBonus, leaderBonus int16
}

// editions runs from 1 to Version. A released line never changes.
var editions = []edition{
	1: {needBonus: 50, leaderBonus: 50},
}

func checkEdition(number int) error {
	latest := len(editions) - 1
	if number >= 1 && number <= latest {
		return nil
	}
	err := fmt.Errorf("the draft follows version %d of Echelon's rules, and this build plays version %d", number, latest)
	return versions.Refuse(number, latest, err)
}
