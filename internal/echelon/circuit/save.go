package circuit

import (
	"errors"
	"fmt"
	"math"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/versions"
	"github.com/rejeu/rejeu/internal/echelon/career"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// Version is that of the stored circuit and of its yearbooks. A change to the rules needs no new one.
const Version = 1

// Save is a season's, with the circuit around it. Without the circuit it is that of a first season.
type Save struct {
	season.Save
	Circuit []byte `json:"circuit,omitempty"`
}

// Save gives the stored form, which holds true ratings and sealed offers.
func (c *Circuit) Save() Save {
	writer := codec.Writer(nil)
	visitor{writer, c}.present(&c.present)
	return Save{Save: c.season.Save(), Circuit: seal(writer.Bytes(), compress.Quick)}
}

// Load resumes a save, which may be a stranger's. It rides no stage, and costs the same in every year.
func Load(drafted *career.Career, save Save) (*Circuit, error) {
	c, err := loadYear(drafted, save.Circuit)
	if err != nil {
		return nil, fmt.Errorf("the saved career cannot be read: %w", err)
	}
	c.season, err = season.Load(c.world, save.Save)
	if err != nil {
		return nil, err
	}
	if c.phase != Racing && !c.season.Over() {
		return nil, errors.New("the saved career is damaged: its market has opened before the last race")
	}
	return c, nil
}

func loadYear(drafted *career.Career, stored []byte) (*Circuit, error) {
	if len(stored) == 0 {
		return firstYear(drafted), nil
	}
	c := &Circuit{career: drafted, norms: normsOf(drafted)}
	const perRider, perTeam = 100 + maxNameBytes/4, 200 + 3*MaxStaff*ReportsPerScout*MaxSeasons
	reader, err := unseal(stored, perRider*c.mostRiders()+perTeam*len(drafted.Teams)+len(drafted.Sides)*maxNews*(50+maxNameBytes))
	if err != nil {
		return nil, err
	}
	visitor{reader, c}.present(&c.present)
	if err := reader.Finish(); err != nil {
		return nil, err
	}
	c.derive()
	return c, c.check()
}

// mostRiders is above the number that the rules can have in the sport at once.
func (c *Circuit) mostRiders() int {
	const margin = 100
	squad := 0
	for _, norm := range c.norms.divisions {
		squad = max(squad, norm.maxSquad)
	}
	return len(c.career.Pack.Riders) + len(c.career.Teams)*squad + 2*c.norms.population() + margin
}

// check refuses a state from which the rules could not go on.
func (c *Circuit) check() error {
	var counts [pack.DivisionCount][2]int
	for team := range c.teamCount() {
		t := &c.teams[team]
		counts[t.division][0]++
		counts[c.divisionAhead(team)][1]++
		if len(c.world.Squads[team]) == 0 || c.phase == Winter && len(c.signed[team]) == 0 {
			return errors.New("a team has no riders")
		}
		for _, offer := range t.offers {
			if rider, active := c.find(offer.Rider); c.phase != Market || !active || !c.available(rider) {
				return errors.New("an offer is for a rider who is not on the market")
			}
		}
	}
	for division, norm := range c.norms.divisions {
		if counts[division] != [2]int{norm.teams, norm.teams} {
			return errors.New("a division has not its number of teams")
		}
	}
	return nil
}

// seal puts the version before the compressed bytes.
func seal(plain []byte, squeeze func([]byte) []byte) []byte {
	return append([]byte{Version}, squeeze(plain)...)
}

func unseal(stored []byte, limit int) (*codec.Codec, error) {
	if len(stored) == 0 {
		return nil, errors.New("it is empty")
	}
	if stored[0] != Version {
		return nil, versions.Refuse(int(stored[0]), Version, fmt.Errorf("it is of version %d, and this build reads version %d", stored[0], Version))
	}
	plain, err := compress.Expand(stored[1:], limit)
	return codec.ReaderWithin(plain, math.MaxInt), err
}
