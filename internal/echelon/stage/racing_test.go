package stage

import (
	"testing"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
)

// In a field of equals, every other rider is better in one attribute, which no staff knows.
func TestEveryAttributeMatters(t *testing.T) {
	days := [pack.AttributeCount]Course{
		pack.AttrFlat: {Terrain: pack.Flat}, pack.AttrHills: {Terrain: pack.Hilly}, pack.AttrMediumMountain: {Terrain: pack.MediumMountain},
		pack.AttrMountain: {Terrain: pack.Mountain}, pack.AttrCobbles: {Terrain: pack.Cobbles}, pack.AttrTimeTrial: {Terrain: pack.TimeTrial},
		pack.AttrPrologue: {Terrain: pack.TimeTrial, Opening: true}, pack.AttrSprint: {Terrain: pack.Flat}, pack.AttrAcceleration: {Terrain: pack.Hilly},
		pack.AttrStamina: {Terrain: pack.Mountain}, pack.AttrResistance: {Terrain: pack.TimeTrial, Opening: true}, pack.AttrRecovery: {Terrain: pack.Mountain},
		pack.AttrDescending: {Terrain: pack.TimeTrial, Metres: 30_000, Climbs: []Climb{{From: 1000, To: 11_000, Gradient: 70}}},
		pack.AttrBreakaway:  {Terrain: pack.MediumMountain}, pack.AttrPositioning: {Terrain: pack.Flat},
	}
	const runs, first = 30, 10
	for attribute := range pack.AttributeCount {
		counted := 0
		better := sum(runs, func(seed uint64) (better int) {
			setup := even(seed, days[attribute].Terrain, 12)
			setup.Route = DrawRoute(setup.Seed, "attribute", days[attribute])
			for i := range setup.Riders {
				setup.Riders[i].Ratings[attribute], setup.Riders[i].Fatigue = uint8(50+40*((i+int(seed))%2)), 60
			}
			m := must.Get(New(setup))
			var ahead []Rider
			for _, place := range m.Finish().Places[:first] {
				ahead = append(ahead, place.Rider)
			}
			for _, event := range m.events {
				if attribute == pack.AttrBreakaway && event.Kind == BreakFormed {
					ahead = event.Riders
				}
			}
			for _, rider := range ahead {
				better, counted = better+(int(rider)+int(seed))%2, counted+1
			}
			return better
		})
		// By chance, the share would be 50 % give or take 3.
		if share := 100 * better / counted; share < 60 {
			t.Errorf("%v: the better riders are %d %% of those ahead", attribute, share)
		}
	}
}

func TestOnlyACrosswindSplitsTheField(t *testing.T) {
	const runs = 10
	splits := func(kmh, degrees int) int {
		return sum(runs, func(seed uint64) int {
			result := ride(blow(varied(seed, pack.Flat), kmh, degrees))
			return count(result.Places[len(result.Places)/2].Seconds > result.Places[9].Seconds+30)
		})
	}
	if across, ahead, light := splits(35, 90), splits(35, 0), splits(10, 90); across < runs*2/3 || ahead > 1 || light > 1 {
		t.Errorf("half the field lost time in %d stages with a crosswind, %d with a headwind and %d with a breeze", across, ahead, light)
	}
}

func TestTasksDoWhatTheySay(t *testing.T) {
	const runs = 16
	calm := func(seed uint64, terrain pack.Terrain) *Setup {
		setup := blow(varied(seed, terrain), 0, 0)
		setup.Teams[0].Plan, setup.Riders[0].Role, setup.Riders[1].Role = Defend, Leader, Sprinter
		return setup
	}
	unopposed := func(seed uint64) *Setup {
		setup := calm(seed, pack.Flat)
		setup.Ahead = nil
		for side := 1; side < len(setup.Teams); side++ {
			setup.Teams[side].Plan = ForBreak
		}
		return setup
	}
	others := []Rider{2, 3, 4, 5, 6, 7}
	for task, gain := range map[Task]func(seed uint64, task Task) int{
		Save: func(seed uint64, task Task) int {
			return int(rideWith(calm(seed, pack.Flat), task, 2).riders[2].energy)
		},
		Protect: func(seed uint64, task Task) int {
			return int(rideWith(calm(seed, pack.Flat), task, others...).riders[0].energy)
		},
		Break: func(seed uint64, task Task) int {
			return count(happened(rideWith(calm(seed, pack.Flat), task, 2), BreakFormed, 2))
		},
		Attack: func(seed uint64, task Task) int {
			return count(happened(rideWith(calm(seed, pack.Flat), task, 2), Attacked, 2))
		},
		Chase: func(seed uint64, task Task) int {
			m := must.Get(New(unopposed(seed)))
			m.rideTo(30)
			_ = m.Apply(0, Order{others, task})
			m.rideTo(60)
			return -int(m.gapOf(m.peloton))
		},
		LeadOut: func(seed uint64, task Task) int {
			return -placeOf(rideWith(calm(seed, pack.Flat), task, others...).result, 1)
		},
		Split: func(seed uint64, task Task) int {
			setup := blow(unopposed(seed), 30, 90)
			setup.Route.Winds = []Wind{{To: 60_000}, setup.Route.Winds[0]}
			setup.Route.Winds[1].From = 60_000
			m := must.Get(New(setup))
			_ = m.Apply(0, Order{others, task})
			m.rideTo(80)
			return count(m.split)
		},
	} {
		with, without := sum(runs, func(seed uint64) int { return gain(seed, task) }), sum(runs, func(seed uint64) int { return gain(seed, Follow) })
		if with <= without {
			t.Errorf("%v gains %d, and following %d", task, with, without)
		}
	}
}

func TestThePelotonLetsNoTeamFillTheBreakaway(t *testing.T) {
	const runs = 20
	for terrain, most := range map[pack.Terrain]int{pack.Flat: 1, pack.MediumMountain: 2} {
		present, unwelcome := 0, 0
		for seed := range uint64(runs) {
			m := must.Get(New(blow(varied(seed, terrain), 0, 0)))
			must.Succeed(t, m.Apply(0, Order{[]Rider{0, 1, 2, 3, 4, 5, 6, 7}, Break}))
			for m.result == nil && !m.breakGone {
				m.Step()
			}
			own, sprinters := 0, 0
			for _, r := range m.teams[0].riders {
				own, sprinters = own+count(r.escaped), sprinters+count(r.escaped && terrain == pack.Flat && r.belief.todayRank < 10)
			}
			present, unwelcome = present+count(own > 0), unwelcome+count(own > most || sprinters > 0)
		}
		if present < runs/4 || unwelcome > 0 {
			t.Errorf("%v: the team is in %d breakaways of %d, and too strong in %d", terrain, present, runs, unwelcome)
		}
	}
}

func TestAStorySaysWhatBecameOfTheBreakaway(t *testing.T) {
	for _, terrain := range []pack.Terrain{pack.Hilly, pack.MediumMountain, pack.Mountain} {
		for seed := range uint64(15) {
			result, away := ride(varied(seed, terrain)), false
			for _, event := range result.Story {
				away = event.Kind == BreakFormed || away && event.Kind != Caught && event.Kind != Bridged
			}
			if away && !result.Breakaway {
				t.Errorf("%v, seed %d: the breakaway neither wins nor is caught in %v", terrain, seed, result.Story)
			}
		}
	}
}

func TestATimeTrialRewardsPacing(t *testing.T) {
	seconds := func(task Task) int {
		return sum(10, func(seed uint64) int {
			setup := even(seed, pack.TimeTrial, 1)
			setup.Ahead = nil
			return int(rideWith(setup, task, 0).riders[0].millis / 1000)
		})
	}
	if staff, steady, hard, easy := seconds(StaffTask), seconds(Follow), seconds(Attack), seconds(Save); staff > steady || steady >= hard || hard >= easy {
		t.Errorf("the staff's pacing takes %d s, a steady pace %d, flat out from the start %d, and an easy pace %d", staff, steady, hard, easy)
	}
}

func TestALoneStragglerMissesTheTimeCut(t *testing.T) {
	setup := varied(1, pack.Mountain)
	for attribute := range setup.Riders[7].Ratings {
		setup.Riders[7].Ratings[attribute] = 25
	}
	if result := ride(setup); placeOf(result, 7) < len(result.Places) || len(result.Outs) > 10 {
		t.Errorf("out: %v", result.Outs)
	}
}

func TestAStageCallsForAFewDecisions(t *testing.T) {
	for terrain := range pack.TerrainCount {
		m, decisions := must.Get(New(blow(varied(7, terrain), 0, 0))), 0
		for ; m.Outcome() == nil; m.Step() {
			decisions += count(m.Decision(0))
		}
		if decisions == 0 || decisions < 3 && terrain != pack.TimeTrial || decisions > 20 {
			t.Errorf("%v: %d decisions", terrain, decisions)
		}
	}
}
