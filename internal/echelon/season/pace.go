package season

import "slices"

// Pace is how far one person lets the season run. The zero value holds it before any race of theirs.
type Pace struct {
	// Before lets every race before this one run.
	Before Race `json:"before"`
	// Skipping also lets races run until the team is next invited.
	Skipping bool `json:"skipping"`
	// Away neither asks for a race nor holds one.
	Away bool `json:"away"`
}

// Person is a team that someone manages, with their pace.
type Person struct {
	Team Team
	Pace
}

// Advance runs races for as long as someone asks for the next one and nobody in it is unready.
func (s *Season) Advance(people []Person) {
	for !s.Over() {
		asked := false
		for i := range people {
			person := &people[i]
			if person.Before <= s.Next() && slices.Contains(s.invited, person.Team) {
				person.Skipping = false
			}
			asked = asked || person.Before > s.Next() || person.Skipping
		}
		if !asked || slices.ContainsFunc(people, s.Awaits) {
			return
		}
		s.RunRace()
	}
}

// Awaits reports whether the next race cannot start until that person is ready.
func (s *Season) Awaits(person Person) bool {
	return !person.Away && person.Before <= s.Next() && slices.Contains(s.invited, person.Team)
}
