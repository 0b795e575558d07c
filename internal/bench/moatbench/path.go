package moatbench

import (
	"context"
	"math"
	"time"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts"
)

// Course is a map and the routes to find on it.
type Course struct {
	size   int
	ground []rts.Ground
	trips  []trip
}

type trip struct {
	from, to rts.Cell
	// optimum is the published length, or 0.
	optimum float64
}

// PathReport is what Routes measured.
type PathReport struct {
	// Lengths is in cells, and -1 where there is no way.
	Lengths []float64 `json:"lengths"`
	// Route is the mean time of one, on a pathfinder that starts with nothing prepared.
	Route float64 `json:"route_us"`
	// MeanExcess and WorstExcess are shares of the published lengths, or else of the least costs.
	MeanExcess  float64 `json:"mean_excess"`
	WorstExcess float64 `json:"worst_excess"`
	// Upkeep is for generated maps only.
	Upkeep *Upkeep `json:"upkeep,omitempty"`
}

// GeneratedCourses is 200 pairs of random cells on each of ten generated maps of 288².
func GeneratedCourses() ([]Course, error) { return generatedCourses(10, 200) }

func generatedCourses(maps, trips int) (courses []Course, err error) {
	for n := range maps {
		setup := newSetup("standard", rts.Party{Race: rts.Race(n % 4)}, rts.Party{Race: rts.Race(n / 4), Team: 1})
		setup.Seed, setup.Tile, setup.Variant = game.NumberedSeed(uint64(n)), n*5%rts.Tiles+n/5, rts.Race(n%4)
		land, err := rts.GenerateMap(setup)
		if err != nil {
			return nil, err
		}
		course, dice := Course{size: land.Size, ground: land.Ground}, random.New(setup.Seed, "trips")
		for range trips {
			course.trips = append(course.trips, trip{from: anywhere(dice), to: anywhere(dice)})
		}
		courses = append(courses, course)
	}
	return courses, nil
}

// Routes finds every route of some courses with the game's own pathfinder.
func Routes(ctx context.Context, courses ...Course) (*PathReport, error) {
	report := &PathReport{Lengths: []float64{}}
	var excesses []float64
	for _, course := range courses {
		finder, err := course.newFinder()
		if err != nil {
			return nil, err
		}
		routes := make([][]rts.Cell, len(course.trips))
		for n, t := range course.trips {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			start := time.Now()
			cells, found := finder.Route(t.from, t.to)
			report.Route += microseconds(time.Since(start))
			length := -1.0
			if found {
				length, routes[n] = lengthOf(t.from, cells), cells
			}
			report.Lengths = append(report.Lengths, length)
		}
		// Only now, so that searches of the whole map do not empty the processor's caches between two routes.
		for n, t := range course.trips {
			if len(routes[n]) > 0 && ctx.Err() == nil {
				excesses = append(excesses, t.excess(finder, routes[n]))
			}
		}
	}
	report.Route /= float64(max(len(report.Lengths), 1))
	for _, excess := range excesses {
		report.MeanExcess, report.WorstExcess = report.MeanExcess+excess/float64(len(excesses)), max(report.WorstExcess, excess)
	}
	return report, ctx.Err()
}

func (c Course) newFinder() (*rts.Pathfinder, error) {
	return rts.NewPathfinder(c.size, c.ground, newSetup("standard").Tuning)
}

func (t trip) excess(finder *rts.Pathfinder, cells []rts.Cell) float64 {
	if t.optimum > 0 {
		return lengthOf(t.from, cells)/t.optimum - 1
	}
	cost, least := finder.Costs(t.from, cells)
	return float64(cost)/float64(least) - 1
}

func lengthOf(from rts.Cell, cells []rts.Cell) (length float64) {
	for _, next := range cells {
		length, from = length+math.Sqrt(float64(from.SquaredTo(next))), next
	}
	return length
}
