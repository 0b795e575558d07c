package moatbench

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/rts"
)

func readCourse(t *testing.T, land, trips string) (Course, error) {
	mapFile, scenarioFile := filepath.Join(t.TempDir(), "m"), filepath.Join(t.TempDir(), "s")
	for name, text := range map[string]string{mapFile: land, scenarioFile: trips} {
		must.Succeed(t, os.WriteFile(name, []byte(text), 0o600))
	}
	return ReadCourse(mapFile, scenarioFile)
}

const corner = "type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n.@.T.\r\n.G.T.\r\n...T.\r\n"

func TestRoutesOnAMovingAIMap(t *testing.T) {
	course := must.Get(readCourse(t, corner, "version 1\n0\tm\t5\t3\t0\t0\t2\t0\t4\n0 m 5 3 0 1 1 2 1.41421\n0 m 5 3 0 0 4 0 0\n"))
	report, err := Routes(t.Context(), course)
	if err != nil || [3]float64(report.Lengths) != [3]float64{4, math.Sqrt2, -1} {
		t.Fatalf("%+v, %v", report, err)
	}
}

func TestRoutesOnGeneratedMapsAreNearlyTheCheapest(t *testing.T) {
	courses := must.Get(generatedCourses(3, 30))
	if report := must.Get(Routes(t.Context(), courses...)); report.MeanExcess <= 0 || report.MeanExcess > 0.012 {
		t.Errorf("they cost %.2f %% more than the best", 100*report.MeanExcess)
	}
}

func TestFaultyMovingAIFiles(t *testing.T) {
	for _, c := range [][3]string{
		{"height 513", "", `m:1: the height is "513"`},
		{corner[:len(corner)-7], "", "m: the map ends after 2 of its 3 rows"},
		{corner + ".....", "", "m:8: expected 3 rows of 5 cells"},
		{corner, "version 1\n0 m 5 3 0 3 1 1 1", `s:2: a coordinate is "3"`},
		{corner, "", "s: it lists no route"},
	} {
		if _, err := readCourse(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func played(t testing.TB, work workload, ticks int) *rts.Match {
	work.ticks = ticks
	match, _, err := work.play(t.Context(), (*rts.Match).Step)
	return must.Get(match, err)
}

func TestTheWarHasItsUnitsAndTheyDigFloodAndFight(t *testing.T) {
	match := played(t, must.Get(war()), 1500)
	var units, flooded, damage int
	for _, member := range match.Census().Entities {
		if member.Kind.IsUnit() {
			units++
		}
	}
	for _, g := range match.Census().Ground {
		if g.Altitude < g.Original && g.Fluid != rts.Dry && g.Marks&rts.Bed == 0 {
			flooded++
		}
	}
	for _, side := range match.Report().(*rts.Report).Sides {
		damage += side.Damage
	}
	if units != 1600 || flooded == 0 || damage == 0 {
		t.Fatalf("%d units, %d cells flooded, %d damage", units, flooded, damage)
	}
}

func TestAWarmMeleeAllocatesNothing(t *testing.T) {
	match := played(t, smallMelee(), 500)
	if allocations := testing.AllocsPerRun(200, match.Step); allocations > 0 {
		t.Fatalf("%v allocations a tick", allocations)
	}
}

func benchmarkTicks(b *testing.B, work workload) {
	spent := 0.0
	for b.Loop() {
		_, times, err := work.play(b.Context(), (*rts.Match).Step)
		must.Succeed(b, err)
		for _, t := range times {
			spent += microseconds(t)
		}
	}
	b.ReportMetric(spent/float64(b.N*work.ticks), "µs/tick")
}

func BenchmarkMelee200(b *testing.B) { benchmarkTicks(b, smallMelee()) }
func BenchmarkWar(b *testing.B)      { benchmarkTicks(b, must.Get(war())) }
func BenchmarkVision(b *testing.B)   { benchmarkTicks(b, stroll("", true)) }

func BenchmarkMelee2000(b *testing.B) {
	for _, work := range largeMelees() {
		_, shape, _ := strings.Cut(work.name, ": ")
		b.Run(shape, func(b *testing.B) { benchmarkTicks(b, work) })
	}
}

func BenchmarkSnapshotAndRestore(b *testing.B) {
	work := must.Get(war())
	match := played(b, work, 1000)
	for b.Loop() {
		must.Get(measureSnapshot(work.setup, match))
	}
}

func BenchmarkRoutes(b *testing.B) {
	courses := must.Get(GeneratedCourses())
	for b.Loop() {
		b.ReportMetric(must.Get(MeasureUpkeep(b.Context(), courses...)).Ready, "µs/route")
	}
}

func BenchmarkDuel(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(must.Get(measureDuel(b.Context())).Verify, "µs/verified-tick")
	}
}
