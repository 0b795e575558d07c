package pack

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/internal/base/enum"
)

// The limits of the routes that a pack gives.
const (
	maxWaypoints      = 10_000
	maxStageWaypoints = 40

	shortestStage, longestStage     Metres   = 2_000, 350_000
	shortestSection, longestSection Metres   = 200, 40_000
	highestClimb                    Metres   = 2_500
	gentlestClimb, steepestClimb    Gradient = 20, 200
)

// WaypointKind is what a route passes.
type WaypointKind uint8

// The kinds of waypoint. Range over WaypointKindCount to visit them.
const (
	Climb WaypointKind = iota
	CobbledSector
	Finish
	WaypointKindCount
)

var waypointNames = enum.Names[WaypointKind]{What: "waypoint", Texts: []string{"climb", "cobbles", "finish"}}

func (k WaypointKind) String() string { return waypointNames.Text(k) }

// Waypoint is a climb, a cobbled sector or the finish of a stage whose route the pack gives.
type Waypoint struct {
	// Race is an id, and Stage counts from 1.
	Race  string
	Stage int
	Kind  WaypointKind
	Name  string
	// At is the distance from the start to the top of a climb, the end of a sector, or the line.
	At     Metres
	Length Metres
	// Gradient is a climb's mean.
	Gradient Gradient
}

func inRoadOrder(a, b Waypoint) int {
	return cmp.Or(byStage(a, b), cmp.Compare(a.At, b.At), cmp.Compare(a.Kind, b.Kind))
}

func byStage(a, b Waypoint) int {
	return cmp.Or(strings.Compare(a.Race, b.Race), cmp.Compare(a.Stage, b.Stage))
}

// Route gives the waypoints of a stage, counted from 1, with the finish last. It is empty where the
// pack gives none. The pack must be in canonical order.
func (p *Pack) Route(race string, stage int) []Waypoint {
	from, _ := slices.BinarySearchFunc(p.Routes, Waypoint{Race: race, Stage: stage}, byStage)
	to, _ := slices.BinarySearchFunc(p.Routes, Waypoint{Race: race, Stage: stage + 1}, byStage)
	return p.Routes[from:to]
}

func (v *validator) routes() {
	routes := v.pack.Routes
	if len(routes) == 0 {
		return
	}
	v.count("routes", len(routes), maxWaypoints)
	stages := make(map[string]int, len(v.pack.Races))
	for _, race := range v.pack.Races {
		stages[race.ID] = len(race.Stages)
	}
	before, rows := len(v.faults), make([]int, len(routes))
	for row, point := range routes {
		v.row, rows[row] = row, row
		if count, known := stages[point.Race]; !known {
			v.add("race", "unknownRace", point.Race, "")
		} else if count > 0 {
			v.between("stage", point.Stage, 1, count)
		}
		v.waypoint(point)
	}
	// A row that is wrong in itself would also seem to be missing from its stage.
	if len(v.faults) > before {
		return
	}
	slices.SortStableFunc(rows, func(a, b int) int { return inRoadOrder(routes[a], routes[b]) })
	for len(rows) > 0 {
		length := 1
		for length < len(rows) && byStage(routes[rows[0]], routes[rows[length]]) == 0 {
			length++
		}
		v.route(rows[:length])
		rows = rows[length:]
	}
}

func (v *validator) waypoint(point Waypoint) {
	if !v.known("kind", point.Kind, point.Kind < WaypointKindCount) {
		return
	}
	if point.Kind != Finish || point.Name != "" {
		v.text("name", point.Name, maxNameLength)
	}
	if point.Kind != Climb && point.Gradient != 0 {
		v.add("gradient", "notForKind", point.Gradient.String(), point.Kind.String())
	}
	if point.Kind == Finish {
		v.distance("km", point.At, shortestStage, longestStage)
		if point.Length != 0 {
			v.add("length_km", "notForKind", point.Length.String(), point.Kind.String())
		}
		return
	}
	if !v.distance("length_km", point.Length, shortestSection, longestSection) {
		return
	}
	v.distance("km", point.At, point.Length, longestStage)
	steepest := min(steepestClimb, Gradient(highestClimb*1000/point.Length))
	if point.Kind == Climb && (point.Gradient < gentlestClimb || point.Gradient > steepest) {
		v.add("gradient", "outOfRange", point.Gradient.String(), span(gentlestClimb, steepest))
	}
}

// route checks the rows of one stage, in road order.
func (v *validator) route(rows []int) {
	var previous Waypoint
	for i, row := range rows {
		point := v.pack.Routes[row]
		v.row = row
		switch {
		case i > 0 && previous.Kind == Finish:
			v.add("km", "pastFinish", point.At.String(), previous.At.String())
			return
		case point.At-point.Length < previous.At:
			v.add("km", "overlaps", point.Name, previous.Name)
		}
		previous = point
	}
	if previous.Kind != Finish {
		v.add("kind", "noFinish", previous.Race, strconv.Itoa(previous.Stage))
	} else if len(rows) > maxStageWaypoints {
		v.add("stage", "count", strconv.Itoa(len(rows)), span(1, maxStageWaypoints))
	}
}

func (v *validator) distance(field string, value, least, most Metres) bool {
	if value < least || value > most {
		v.add(field, "outOfRange", value.String(), span(least, most))
		return false
	}
	return true
}
