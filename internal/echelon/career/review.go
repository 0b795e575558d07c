package career

import (
	"cmp"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
)

// strengthRiders is how many of a squad's best riders make its strength on a terrain.
const strengthRiders = 3

// Strength is the mean of the scouts' guesses for the team's three best riders on each terrain.
func (t *Team) Strength(scouted []Ratings) (strength [pack.TerrainCount]pack.Tenths) {
	guesses := make([]pack.Tenths, len(t.Squad))
	for terrain := range pack.TerrainCount {
		for i, rider := range t.Squad {
			guesses[i] = scouted[rider].Aptitudes[terrain].Middle()
		}
		slices.Sort(guesses)
		best := guesses[max(len(guesses)-strengthRiders, 0):]
		for _, guess := range best {
			strength[terrain] += guess
		}
		strength[terrain] /= pack.Tenths(len(best))
	}
	return strength
}

// Bargain is a drafted rider who is paid less than riders of the same standing.
type Bargain struct {
	Rider int `json:"rider"`
	// Worth is the n-th highest salary of the pack, for the rider whom the scouts rank n-th.
	Worth pack.Cents `json:"worth"`
}

// Bargains lists them all, the greatest saving first.
func (c *Career) Bargains(scouted []Ratings) []Bargain {
	riders := c.Pack.Riders
	ranked, salaries, guesses := make([]int, len(riders)), make([]pack.Cents, len(riders)), make([]pack.Tenths, len(riders))
	for i := range riders {
		ranked[i], salaries[i], guesses[i] = i, riders[i].Salary, scouted[i].Aptitudes[scouted[i].Best()].Middle()
	}
	slices.Sort(salaries)
	slices.SortFunc(ranked, func(a, b int) int {
		return cmp.Or(cmp.Compare(guesses[a], guesses[b]), cmp.Compare(riders[a].Salary, riders[b].Salary), a-b)
	})
	bargains := []Bargain{}
	for rank, rider := range ranked {
		if c.teamOf[rider] >= 0 && salaries[rank] > riders[rider].Salary {
			bargains = append(bargains, Bargain{Rider: rider, Worth: salaries[rank]})
		}
	}
	slices.SortStableFunc(bargains, func(a, b Bargain) int {
		return cmp.Compare(b.Worth-riders[b.Rider].Salary, a.Worth-riders[a.Rider].Salary)
	})
	return bargains
}
