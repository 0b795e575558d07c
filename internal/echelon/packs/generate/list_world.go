package generate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/random"
)

// The teams that can be asked for around a list.
const (
	FewestTeams = 2
	MostTeams   = 400
)

// spareRiders give a founded team its squad, and still leave the last pick a choice that it can afford.
const spareRiders = 32

// Wishes are what a person asks of the world around a list. Teams and Rounds are fitted where they are zero.
type Wishes struct {
	Seed   uint64
	Season int
	Teams  int
	Rounds [pack.DivisionCount]int
}

// Around makes a pack for whole riders, whose Team is any name or key. They stay first and in order,
// before the fictional riders that are added if they are too few. The pack has no id or name yet.
func Around(riders []pack.Rider, wishes Wishes) *pack.Pack {
	p := &pack.Pack{Season: wishes.Season, Invitations: pack.Open, Riders: slices.Clone(riders)}
	clubs := clubsOf(p.Riders)
	counts := divide(cmp.Or(wishes.Teams, teamsFor(len(riders), clubs)))
	if counts[pack.Continental] > 0 {
		p.Invitations = pack.Official
	}
	p.Rounds = roundsFor(len(riders), counts, wishes.Rounds)
	p.Teams = enrol(listStream(wishes.Seed, "teams"), p.Riders, clubs, counts)
	picks := 0
	for _, team := range p.Teams {
		picks += p.Rounds[team.Division].Default
	}
	if picks+spareRiders > len(riders) {
		addRiders(listStream(wishes.Seed, "riders"), p, picks+spareRiders)
	}
	fund(p)
	p.Races = calendarFor(listStream(wishes.Seed, "races"), p, counts)
	return p
}

// teamsFor keeps every club that has the makings of a squad, and adds teams until most riders can be drafted.
func teamsFor(riders int, clubs []club) int {
	const fewest, most, squadCore = 8, 200, 5
	whole := 0
	for whole < len(clubs) && len(clubs[whole].riders) >= squadCore {
		whole++
	}
	if whole < fewest {
		return min(max(riders/20, fewest), most)
	}
	return min(max(whole, riders/34), most)
}

func divide(teams int) [pack.DivisionCount]int {
	switch {
	case teams <= 24:
		return [...]int{teams, 0, 0}
	case teams <= 48:
		elite := min((teams+1)/2, 18)
		return [...]int{elite, teams - elite, 0}
	default:
		return [...]int{18, 18, teams - 36}
	}
}

// roundsFor has up to nine riders in ten drafted, with larger squads above a continental division.
func roundsFor(riders int, counts, wished [pack.DivisionCount]int) (rounds [pack.DivisionCount]pack.Rounds) {
	const smallest, largest = 12, 30
	picks, teams := min(riders*9/10, riders-spareRiders), counts[pack.Elite]+counts[pack.Pro]+counts[pack.Continental]
	for division, count := range counts {
		if count == 0 {
			continue
		}
		squad := picks / teams
		if counts[pack.Continental] > 0 {
			squad += 3 * (int(pack.Continental) - division)
		}
		squad = cmp.Or(wished[division], min(max(squad, smallest), largest))
		rounds[division] = pack.Rounds{Default: squad, Min: max(squad*3/4, 1), Max: max(min(squad+6, largest), squad)}
		picks, teams = picks-squad*count, teams-count
	}
	return rounds
}

// addRiders draws the best of the fictional riders at about the list's median, so that the list's own lead the teams.
func addRiders(stream *random.Stream, p *pack.Pack, total int) {
	listed, levels, pay := levelsOf(p.Riders), levelsFor(total), payScaleOf(p.Riders)
	levels = levels[:len(levels)*4/5]
	shift := min(listed[len(listed)/2]-levels[len(levels)-1], 0)
	names, ids := map[string]bool{}, map[string]bool{}
	for _, rider := range p.Riders {
		names[rider.Name], ids[rider.ID] = true, true
	}
	for number := 1; len(p.Riders) < total; number++ {
		nation, kind := drawNation(stream), weighted(stream, archetypes, func(a archetype) int { return a.share })
		rider := pack.Rider{
			ID: fmt.Sprintf("rider-%05d", number), Name: nation.freeName(stream, names), Country: nation.code,
			Ratings: drawRatings(stream, kind, pick(stream, levels)+shift),
		}
		drawBirth(stream, new(Listed), &rider, p.Season)
		drawBuild(stream, kind, &rider)
		rider.Salary = pay.salary(drawValue(stream, rider.Ratings))
		if !ids[rider.ID] {
			p.Riders = append(p.Riders, rider)
		}
	}
}

// calendarFor cuts a shipped calendar down to the pack's divisions and to the size of its squads.
func calendarFor(stream *random.Stream, p *pack.Pack, counts [pack.DivisionCount]int) (races []pack.Race) {
	all := defaultCalendar
	if counts[pack.Continental] > 0 {
		all = slices.Clone(worldCalendar)
		all[len(all)-1].drawn = min(max(counts[pack.Continental]/2, 8), 90)
	}
	for _, race := range calendar(stream, all) {
		race.Divisions = slices.DeleteFunc(slices.Clone(race.Divisions), func(d pack.Division) bool { return counts[d] == 0 })
		for _, division := range race.Divisions {
			race.Starters = min(race.Starters, max(p.Rounds[division].Default*3/5, 1))
		}
		_, month, day := race.Date.Civil()
		race.Date = pack.NewDate(p.Season, month, day)
		if len(race.Divisions) > 0 && hasRoomFor(p, counts, races, race) {
			races = append(races, race)
		}
	}
	return races
}

// hasRoomFor reports whether the teams that may enter a race could fill it, beside those that they ride on the same days.
func hasRoomFor(p *pack.Pack, counts [pack.DivisionCount]int, races []pack.Race, race pack.Race) bool {
	end := func(r pack.Race) pack.Date { return r.Date + pack.Date(len(r.Stages)) }
	for _, division := range race.Divisions {
		busy := race.Starters
		for _, other := range races {
			if other.OpenTo(division) && other.Date < end(race) && race.Date < end(other) {
				busy += other.Starters * min(other.Places, counts[division]) / counts[division]
			}
		}
		if busy > p.Rounds[division].Default {
			return false
		}
	}
	return true
}
