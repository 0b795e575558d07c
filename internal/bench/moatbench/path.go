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
	Route   float64   `json:"route_us"`
	// MeanExcess and WorstExcess are shares of the published lengths, if there are any.
	MeanExcess  float64 `json:"mean_excess"`
	WorstExcess float64 `json:"worst_excess"`
}

// GeneratedCourses is 200 pairs of random cells on each of ten generated maps of 288².
func GeneratedCourses() (courses []Course, err error) {
	for n := range 10 {
		setup := newSetup("standard", rts.Party{Race: rts.Race(n % 4)}, rts.Party{Race: rts.Race(n / 4), Team: 1})
		setup.Seed, setup.Tile, setup.Variant = game.NumberedSeed(uint64(n)), n*5%rts.Tiles+n/5, rts.Race(n%4)
		land, err := rts.GenerateMap(setup)
		if err != nil {
			return nil, err
		}
		course, dice := Course{size: land.Size, ground: land.Ground}, random.New(setup.Seed, "trips")
		for range 200 {
			course.trips = append(course.trips, trip{from: anywhere(dice), to: anywhere(dice)})
		}
		courses = append(courses, course)
	}
	return courses, nil
}

// Routes finds every route of some courses with the game's own pathfinder.
func Routes(ctx context.Context, courses ...Course) (*PathReport, error) {
	report := &PathReport{Lengths: []float64{}}
	for _, course := range courses {
		finder, err := rts.NewPathfinder(course.size, course.ground, newSetup("standard").Tuning)
		if err != nil {
			return nil, err
		}
		for _, t := range course.trips {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			start := time.Now()
			cells, found := finder.Route(t.from, t.to)
			report.Route += microseconds(time.Since(start))
			report.add(t, cells, found)
		}
	}
	routes := float64(max(len(report.Lengths), 1))
	report.Route, report.MeanExcess = report.Route/routes, report.MeanExcess/routes
	return report, nil
}

func (r *PathReport) add(t trip, cells []rts.Cell, found bool) {
	if !found {
		r.Lengths = append(r.Lengths, -1)
		return
	}
	length, at := 0.0, t.from
	for _, next := range cells {
		length, at = length+math.Sqrt(float64(at.SquaredTo(next))), next
	}
	r.Lengths = append(r.Lengths, length)
	if t.optimum > 0 {
		r.MeanExcess += length/t.optimum - 1
		r.WorstExcess = max(r.WorstExcess, length/t.optimum-1)
	}
}
