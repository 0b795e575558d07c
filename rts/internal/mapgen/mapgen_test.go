package mapgen

import (
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/rts/internal/terrain"
)

var usual = Values{
	MaxAltitude: 40, MaxSlope: 1, RiverDrop: 4, Wood: 120, Stone: 200, PatchWood: 200, PatchStone: 300,
	PatchNearest: 4, PatchFarthest: 8, PatchMargin: 2, Springs: true,
}

// request has one side for each team given, of each race in turn.
func request(seed, size int, teams ...int) Request {
	r := Request{
		Seed: game.NumberedSeed(uint64(seed)), Size: size, Tile: seed % 25, Variant: terrain.Biome(seed % 4),
		Starts: 4, Values: usual,
	}
	if len(teams) > 4 {
		r.Starts = 8
	}
	for i, team := range teams {
		r.Sides = append(r.Sides, Side{Biome: terrain.Biome(i % 4), Team: team})
	}
	return r
}

func generate(t rapid.TB, r Request) *Map {
	m, err := Generate(r)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAMapWithNoRoomForStreamsHasNone(t *testing.T) {
	r := request(457, 32)
	r.Starts, r.Sides = 8, []Side{{3, 3}, {1, 6}, {0, 1}, {3, 4}, {3, 3}, {2, 6}}
	r.Values = Values{
		MaxAltitude: 32, MaxSlope: 2, RiverDrop: 6, Wood: 13, Stone: 1678, PatchWood: 4320, PatchStone: 10000,
		PatchNearest: 5, PatchFarthest: 8, Springs: true,
	}
	if m := generate(t, r); len(m.Springs) > 0 {
		t.Errorf("it has springs at %v", m.Springs)
	}
}

func TestEveryRequestWithinBoundsGivesAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := request(rapid.IntRange(0, 1<<30).Draw(t, "seed"), rapid.IntRange(32, 128).Draw(t, "size"))
		r.Starts = 4 * rapid.IntRange(1, 2).Draw(t, "starts / 4")
		for range rapid.IntRange(2, r.Starts).Draw(t, "sides") {
			r.Sides = append(r.Sides, Side{terrain.Biome(rapid.IntRange(0, 3).Draw(t, "race")), rapid.IntRange(0, 7).Draw(t, "team")})
		}
		reserve := rapid.IntRange(10, 10000)
		r.Values = Values{
			MaxAltitude: 32, MaxSlope: rapid.IntRange(1, 2).Draw(t, "slope"), RiverDrop: rapid.IntRange(2, 6).Draw(t, "drop"),
			Wood: reserve.Draw(t, "wood"), Stone: reserve.Draw(t, "stone"),
			PatchWood: reserve.Draw(t, "patch wood"), PatchStone: reserve.Draw(t, "patch stone"),
			PatchNearest: rapid.IntRange(4, 5).Draw(t, "nearest"), PatchFarthest: rapid.IntRange(8, 12).Draw(t, "farthest"),
			PatchMargin: rapid.IntRange(0, 3).Draw(t, "margin"), Springs: rapid.Bool().Draw(t, "springs"),
		}
		m := generate(t, r)
		reached := m.reachable(m.Starts[0], r.Values.MaxSlope)
		for i, ground := range m.Ground {
			if int(ground.Altitude) > r.Values.MaxAltitude || ground.Altitude != ground.Original {
				t.Fatalf("cell %d is at %d, originally %d", i, ground.Altitude, ground.Original)
			}
			if ground.Cover.IsDeposit() && (!reached[i] || ground.Fluid != terrain.Dry || ground.Amount == 0) {
				t.Fatalf("the deposit of cell %d is out of reach, wet or empty", i)
			}
		}
		for _, cell := range m.around(m.Landmark, 1) {
			if !m.Ground[m.index(cell)].Wettable() || m.Landmark == (terrain.Cell{}) {
				t.Fatalf("the landmark at %v is not on bare, dry ground", m.Landmark)
			}
		}
	})
}

func TestFullSizeMapsHaveTheirRelief(t *testing.T) {
	for seed, teams := range [][]int{{0, 1}, {0, 1, 2}, {0, 0, 1, 1}, {0, 0, 0, 1, 1, 1}, {0, 1, 2, 3, 4, 5, 6, 7}} {
		for _, size := range []int{288, 288, 512}[:2+seed/4] {
			r := request(6*seed+size, size, teams...)
			s := generate(t, r).Survey(r)
			if s.Relief != 28 || s.Barred < 500 || s.Barred > 600 || s.RiverDrop != 4 || s.Chokes != 0 || s.WoodRatio > 300 {
				t.Errorf("size %d with teams %v: %+v", size, teams, s)
			}
		}
	}
}

// Workers start on the side that faces the centre, so patches that leant one way would favour a corner.
func TestPatchesLeanInNoDirection(t *testing.T) {
	var lean terrain.Cell
	cells := 0
	for seed := range 200 {
		r := request(seed, 64, 0, 1)
		m := generate(t, r)
		for _, start := range m.Starts {
			for i, cell := range m.around(start, r.Values.PatchFarthest) {
				if m.Ground[i].Cover.IsDeposit() {
					// In half cells, from the middle of the town hall.
					lean, cells = lean.Add(terrain.Cell{X: 2*(cell.X-start.X) + 1, Y: 2*(cell.Y-start.Y) + 1}), cells+1
				}
			}
		}
	}
	if x, y := 50*lean.X/cells, 50*lean.Y/cells; max(abs(x), abs(y)) > 40 {
		t.Errorf("the mean patch is (%d, %d) hundredths of a cell from its town hall", x, y)
	}
}

// A stored match holds only its seed, so this output may never change, on any processor.
func TestGoldenMaps(t *testing.T) {
	for springs, want := range map[bool]uint64{false: 0x524c9d079ee1bfe1, true: 0xbab708265cf25e0c} {
		if got := sumOfMaps(t, springs); got != want {
			t.Errorf("with springs %v, the maps sum to %#x, want %#x", springs, got, want)
		}
	}
}

func sumOfMaps(t *testing.T, springs bool) uint64 {
	sum := fnv.New64a()
	for _, r := range []Request{request(1, 32, 0, 1), request(7, 96, 0, 0, 0, 1, 1, 1), request(12, 288, 0, 1), request(3, 512, 0, 1, 2)} {
		r.Values.Springs = springs
		m := generate(t, r)
		for _, g := range m.Ground {
			sum.Write([]byte{g.Altitude, byte(g.Cover), byte(g.Biome), byte(g.Fluid), byte(g.Marks), byte(g.Amount)})
		}
		fmt.Fprint(sum, m.Starts, m.Landmark)
	}
	return sum.Sum64()
}

func TestEveryInputChangesTheMap(t *testing.T) {
	first := generate(t, request(1, 48, 0, 1))
	for name, change := range map[string]func(*Request){
		"seed":    func(r *Request) { r.Seed[0]++ },
		"tile":    func(r *Request) { r.Tile++ },
		"variant": func(r *Request) { r.Variant++ },
		"race":    func(r *Request) { r.Sides[0].Biome = terrain.Volcanic },
	} {
		r := request(1, 48, 0, 1)
		change(&r)
		if reflect.DeepEqual(generate(t, r), first) {
			t.Errorf("another %s gives the same map", name)
		}
	}
}

func TestOnlyTheDemonsRiverIsLava(t *testing.T) {
	for seed, want := range []terrain.Fluid{terrain.Water, terrain.Water, terrain.Water, terrain.Lava} {
		m := generate(t, request(seed, 64, 0, 1))
		if got := m.Ground[m.index(terrain.Cell{X: 32, Y: 32})].Fluid; got != want {
			t.Errorf("variant %d has %v at its centre, want %v", seed, got, want)
		}
	}
}

func TestAlliesAreNeighboursAndAllAreAsFarFromTheCentre(t *testing.T) {
	for seed := range 30 {
		teams := [][]int{{0, 1, 0, 1}, {0, 1, 0, 1, 0, 1}, {0, 1, 2, 3, 0, 1, 2, 3}}[seed%3]
		size := []int{32, 33, 48, 61, 96}[seed%5]
		m := generate(t, request(seed, size, teams...))
		var radii []int32
		for _, start := range m.Starts {
			radii = append(radii, length(start.X-size/2, start.Y-size/2))
		}
		if slices.Max(radii)*10 > slices.Min(radii)*11 {
			t.Errorf("seed %d: starts lie at %v from the centre", seed, radii)
		}
		for side, team := range teams {
			others := slices.Clone(m.Starts)
			slices.SortFunc(others, func(a, b terrain.Cell) int { return a.SquaredTo(m.Starts[side]) - b.SquaredTo(m.Starts[side]) })
			if !slices.ContainsFunc(others[1:3], func(neighbour terrain.Cell) bool {
				other := slices.Index(m.Starts, neighbour)
				return other < len(teams) && teams[other] == team
			}) {
				t.Errorf("seed %d: side %d has no ally beside it", seed, side)
			}
		}
	}
}

func TestStartsComeFromTheSeedAndFreeOnesTakeTheUnusedBiomes(t *testing.T) {
	draws := map[terrain.Cell]int{}
	for seed := range 200 {
		m := generate(t, request(seed, 32, 0, 1))
		draws[m.Starts[0]]++
		biome := func(start int) terrain.Biome { return m.Ground[m.index(m.Starts[start])].Biome }
		if biome(0) != terrain.Clearing || biome(1) != terrain.Woodland || min(biome(2), biome(3)) != terrain.Highland || biome(2) == biome(3) {
			t.Fatalf("seed %d: the biomes are %d, %d, %d and %d", seed, biome(0), biome(1), biome(2), biome(3))
		}
	}
	for start, count := range draws {
		if len(draws) != 4 || count < 30 {
			t.Errorf("side 0 got %v %d times in 200, among %d starts", start, count, len(draws))
		}
	}
}

func BenchmarkGenerate288(b *testing.B) {
	for seed := 0; b.Loop(); seed++ {
		generate(b, request(seed, 288, 0, 1))
	}
}
