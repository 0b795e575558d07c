package generate_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

func TestShippedPacks(t *testing.T) {
	for id, want := range map[string]struct {
		teams       [pack.DivisionCount]int
		riders      int
		fingerprint string
	}{
		"default":    {[...]int{18, 18, 0}, 612, "854ef938e9f6e370b046083c7e1806d2"},
		"world-2026": {[...]int{18, 16, 147}, 3008, "c3d49951eba03a02b8b812220cc2f4c6"},
	} {
		p, _ := generate.Shipped(id)
		var teams [pack.DivisionCount]int
		for _, team := range p.Teams {
			teams[team.Division]++
		}
		if err := p.Validate(); err != nil || teams != want.teams || len(p.Riders) != want.riders || p.Fingerprint() != want.fingerprint {
			t.Errorf("%s: %v teams, %d riders, fingerprint %s, %v", id, teams, len(p.Riders), p.Fingerprint(), err)
		}
	}
}

func TestEveryTerrainHasSpecialistsAndRaces(t *testing.T) {
	for _, p := range []*pack.Pack{generate.Default(), generate.World()} {
		var specialists [pack.TerrainCount]int
		names := map[string]bool{}
		for _, rider := range p.Riders {
			specialists[rider.Ratings.BestTerrain()]++
			names[rider.Name] = true
		}
		if slices.Min(specialists[:]) < len(p.Teams) || len(names) != len(p.Riders) {
			t.Errorf("%s: specialists %v, %d names", p.ID, specialists, len(names))
		}
		for _, team := range p.Teams {
			for terrain := range pack.TerrainCount {
				if !slices.ContainsFunc(p.Races, func(r pack.Race) bool { return r.OpenTo(team.Division) && slices.Contains(r.Stages, terrain) }) {
					t.Fatalf("%s: no %v race for division %v", p.ID, terrain, team.Division)
				}
			}
		}
	}
}

func TestTightPacksFollowTheirSeedAndScale(t *testing.T) {
	first, large := generate.Tight(1, 1), generate.Tight(2, 3)
	if first.Fingerprint() != generate.Tight(1, 1).Fingerprint() || first.Riders[0] == generate.Tight(2, 1).Riders[0] {
		t.Error("the seed does not decide the pack")
	}
	if err := large.Validate(); err != nil || len(large.Teams) != 3*181 || len(large.Riders) != 3*3008 {
		t.Errorf("%d teams, %d riders, %v", len(large.Teams), len(large.Riders), err)
	}
}
