package moatbench

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rejeu/rejeu/internal/base/bounded"
	"github.com/rejeu/rejeu/internal/base/plaintext"
	"github.com/rejeu/rejeu/rts"
)

// MaxTrips is the most rows in a Moving AI scenario file.
const MaxTrips = 100_000

// maxCourseBytes is far above the largest map, and above MaxTrips rows.
const maxCourseBytes = 32 << 20

// wall is a blocked cell: a cliff to everything open.
var wall = rts.Ground{Altitude: 40, Original: 40}

// ReadCourse reads a map and a scenario file of the Moving AI pathfinding benchmarks.
func ReadCourse(mapFile, scenarioFile string) (Course, error) {
	var r courseReader
	if err := eachLine(mapFile, r.mapLine); err != nil {
		return Course{}, err
	}
	if r.ground == nil {
		return Course{}, fmt.Errorf("%s: it holds no map", mapFile)
	} else if r.rows < r.height {
		return Course{}, fmt.Errorf("%s: the map ends after %d of its %d rows", mapFile, r.rows, r.height)
	}
	err := eachLine(scenarioFile, r.tripLine)
	if err == nil && len(r.trips) == 0 {
		err = fmt.Errorf("%s: it lists no route", scenarioFile)
	}
	return r.Course, err
}

// eachLine reads the fields of the lines that have any.
func eachLine(name string, read func(fields []string) error) error {
	data, err := bounded.ReadFile(name, maxCourseBytes)
	if err != nil {
		return err
	} else if len(data) > maxCourseBytes {
		return fmt.Errorf("%s: it is over %d MiB", name, maxCourseBytes>>20)
	}
	text, err := plaintext.Decode(data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if fields := strings.Fields(line); len(fields) > 0 {
			if err := read(fields); err != nil {
				return fmt.Errorf("%s:%d: %w", name, number, err)
			}
		}
	}
	return nil
}

type courseReader struct {
	Course
	width, height, rows int
}

func (r *courseReader) mapLine(fields []string) (err error) {
	switch key := fields[0]; {
	case r.ground != nil:
		return r.row(strings.Join(fields, ""))
	case key == "type":
	case key == "width" && len(fields) == 2:
		r.width, err = wholeNumber("the width", fields[1], 1, rts.MaxSize)
	case key == "height" && len(fields) == 2:
		r.height, err = wholeNumber("the height", fields[1], 1, rts.MaxSize)
	case key == "map" && r.width > 0 && r.height > 0:
		r.size = max(r.width, r.height)
		r.ground = slices.Repeat([]rts.Ground{wall}, r.size*r.size)
	default:
		err = errors.New("expected the lines type, height, width and map")
	}
	return err
}

func (r *courseReader) row(text string) error {
	if len(text) != r.width || r.rows == r.height {
		return fmt.Errorf("expected %d rows of %d cells", r.height, r.width)
	}
	for x := range len(text) {
		if strings.IndexByte(".GS", text[x]) >= 0 {
			r.ground[r.rows*r.size+x] = rts.Ground{}
		}
	}
	r.rows++
	return nil
}

func (r *courseReader) tripLine(fields []string) (err error) {
	switch {
	case fields[0] == "version":
		return nil
	case len(fields) < 9:
		return errors.New("expected bucket, map, width, height, start x and y, goal x and y, and length")
	case len(r.trips) == MaxTrips:
		return fmt.Errorf("over %d routes", MaxTrips)
	}
	// The map's name may hold spaces.
	fields = fields[len(fields)-5:]
	var t trip
	for i, into := range []*int{&t.from.X, &t.from.Y, &t.to.X, &t.to.Y} {
		*into, err = wholeNumber("a coordinate", fields[i], 0, []int{r.width, r.height}[i%2]-1)
		if err != nil {
			return err
		}
	}
	t.optimum, err = strconv.ParseFloat(fields[4], 64)
	if err != nil {
		return fmt.Errorf("the length %.40q is not a number", fields[4])
	}
	r.trips = append(r.trips, t)
	return nil
}

func wholeNumber(what, text string, low, high int) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil || number < low || number > high {
		return 0, fmt.Errorf("%s is %.40q, not a whole number from %d to %d", what, text, low, high)
	}
	return number, nil
}
