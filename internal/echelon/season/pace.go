package season

// Pace is how far one person lets the season run. The zero value holds it before any race of theirs.
type Pace struct {
	// Before lets every race before this one run, and Stages lets that many stages of it run.
	Before Race `json:"before"`
	Stages int  `json:"stages,omitempty"`
	// Live has the person ride the last of those stages.
	Live bool `json:"live,omitempty"`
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

// Allows reports whether a pace lets the next stage run.
func (s *Season) Allows(pace Pace) bool {
	return pace.Before > s.Next() || pace.Before == s.Next() && pace.Stages > s.NextStage()
}

// Due reports whether someone asks for the next stage and nobody in it is unready. It ends the
// skipping of those who have reached a race of theirs.
func (s *Season) Due(people []Person) bool {
	asked, awaited := false, false
	for i := range people {
		person := &people[i]
		if !s.Allows(person.Pace) && s.Racing(person.Team) {
			person.Skipping = false
		}
		asked, awaited = asked || s.Allows(person.Pace) || person.Skipping, awaited || s.Awaits(*person)
	}
	return !s.Over() && asked && !awaited
}

// Awaits reports whether the next stage cannot start until that person is ready.
func (s *Season) Awaits(person Person) bool {
	return !person.Away && !s.Allows(person.Pace) && s.Racing(person.Team)
}

// RidesLive reports whether that person has asked to ride the next stage.
func (s *Season) RidesLive(person Person) bool {
	return person.Live && s.Allows(person.Pace) && s.Racing(person.Team)
}
