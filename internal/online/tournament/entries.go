package tournament

import (
	"cmp"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/online/launch"
	"github.com/rejeu/rejeu/internal/online/presence"
	"github.com/rejeu/rejeu/internal/store"
)

// Refusals of a player.
var (
	ErrStarted     = fault.Conflict("tournamentStarted", "this tournament has started")
	ErrNotRunning  = fault.Conflict("tournamentNotRunning", "this tournament is not under way")
	ErrFull        = fault.Conflict("tournamentFull", "this tournament is full")
	ErrUnwelcome   = fault.Forbidden("tournamentUnwelcome", "you cannot enter this tournament")
	ErrOverseer    = fault.Conflict("observerCannotPlay", "the organiser and the observers see every match, so they cannot also play")
	ErrNotEntered  = fault.Forbidden("notEntered", "you have not entered this tournament")
	ErrOut         = fault.Conflict("outOfTournament", "you are out of this tournament")
	ErrNeedsTeam   = fault.Invalid("teamNeeded", "this tournament is for teams: name a new one, or give a team's code")
	ErrNoTeams     = fault.Invalid("noTeams", "this tournament has no teams")
	ErrUnknownTeam = fault.NotFound("unknownTeamCode", "no team of this tournament has that code")
	ErrTeamFull    = fault.Conflict("tournamentTeamFull", "that team is full")
	ErrTeamName    = fault.Conflict("tournamentTeamName", "another team has that name")
	ErrOtherTeam   = fault.Conflict("inAnotherTeam", "you are in another team: withdraw first")
	ErrNoCheckIn   = fault.Conflict("checkInClosed", "the check-in is not open")
)

// Entry is what a player enters with.
type Entry struct {
	Team string `json:"team,omitempty" maxLength:"96" doc:"Founds a team of that name, of 1 to 24 characters."`
	Code string `json:"code,omitempty" maxLength:"64" doc:"Joins the team that has that code."`
	Race string `json:"race,omitempty" maxLength:"64" doc:"For the next matches; random at first."`
}

// enter adds a player. One who has entered already changes their race, and comes back if they had withdrawn.
func (t *Tournament) enter(user account.User, entry Entry, now time.Time) error {
	if number, player := t.find(user.ID); player != nil {
		own := &t.Entrants[number]
		if entry.Code != "" && entry.Code != own.Code || own.Team != "" && entry.Code == "" && entry.Team != "" && !own.named(entry.Team) {
			return ErrOtherTeam
		}
		player.Race = cmp.Or(entry.Race, player.Race)
		return t.comeBack(number)
	}
	switch {
	case t.Status != Open:
		return ErrStarted
	case t.oversees(user.ID):
		return ErrOverseer
	}
	if err := t.admit(user); err != nil {
		return err
	}
	player := Player{
		Player: presence.Player{ID: user.ID, Name: user.Name}, Bot: user.Bot, CheckedIn: t.checkingIn(now), Race: cmp.Or(entry.Race, launch.RandomRace),
	}
	switch {
	case t.TeamSize == 1 && entry.Team+entry.Code != "":
		return ErrNoTeams
	case t.TeamSize == 1:
		return t.add(Entrant{Players: []Player{player}, State: Active})
	case entry.Code != "":
		return t.joinTeam(entry.Code, player)
	case entry.Team != "":
		return t.foundTeam(entry.Team, player)
	}
	return ErrNeedsTeam
}

func (t *Tournament) oversees(id account.ID) bool {
	return id != "" && id == t.Organiser || slices.ContainsFunc(t.Observers, func(observer presence.Player) bool { return observer.ID == id })
}

func (t *Tournament) add(entrant Entrant) error {
	taken := 0
	for number := range t.Entrants {
		if t.active(number) {
			taken++
		}
	}
	if taken >= t.MaxEntrants {
		return ErrFull
	}
	t.Entrants = append(t.Entrants, entrant)
	return nil
}

func (t *Tournament) foundTeam(typed string, captain Player) error {
	name, err := cleanName(typed, maxTeamName)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(t.Entrants, func(e Entrant) bool { return e.named(name) }) {
		return ErrTeamName
	}
	return t.add(Entrant{Team: name, Code: store.NewID(), Players: []Player{captain}, State: Active})
}

func (e *Entrant) named(typed string) bool {
	name, err := cleanName(typed, maxTeamName)
	return err == nil && account.NameKey(e.Team) == account.NameKey(name)
}

func (t *Tournament) joinTeam(code string, player Player) error {
	number := slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.Code == code })
	if !t.active(number) {
		return ErrUnknownTeam
	}
	team := &t.Entrants[number]
	if len(team.Players) >= t.TeamSize {
		return ErrTeamFull
	}
	team.Players = append(team.Players, player)
	return nil
}

func (t *Tournament) comeBack(number int) error {
	entrant := &t.Entrants[number]
	switch {
	case entrant.State == Removed:
		return ErrUnwelcome
	case entrant.State == Active:
		return nil
	case t.Status != Running:
		return ErrNotRunning
	case t.eliminated(number) || len(entrant.Players) < t.TeamSize:
		return ErrOut
	}
	entrant.State = Active
	return nil
}

// withdraw takes a player off the list, or once the tournament runs, stops their entrant being paired.
func (t *Tournament) withdraw(id account.ID) {
	number, _ := t.find(id)
	switch {
	case !t.active(number):
	case t.Status == Open:
		t.dropPlayer(number, id)
	case t.Status == Running:
		t.putOut(number, Withdrawn)
	}
}

// erase is for an account that is being deleted. Its entrant can never play again, even if a round is replayed.
func (t *Tournament) erase(id account.ID) {
	number, player := t.find(id)
	if player == nil {
		return
	}
	if t.Status != Open && t.active(number) {
		t.putOut(number, Withdrawn)
	}
	t.dropPlayer(number, id)
}

func (t *Tournament) putOut(number int, state State) {
	t.Entrants[number].State = state
	t.Entrants[number].clearReady()
}

// dropPlayer leaves nothing of a player. A team's name goes with its last one.
func (t *Tournament) dropPlayer(number int, id account.ID) {
	entrant := &t.Entrants[number]
	entrant.Players = slices.DeleteFunc(entrant.Players, func(p Player) bool { return p.ID == id })
	if len(entrant.Players) > 0 {
		return
	}
	entrant.Team = ""
	if t.Status == Open {
		t.Entrants = slices.Delete(t.Entrants, number, number+1)
	}
}

func (t *Tournament) checkIn(id account.ID, now time.Time) error {
	number, player := t.find(id)
	switch {
	case !t.active(number):
		return ErrNotEntered
	case t.Status != Open:
		return ErrStarted
	case !t.checkingIn(now):
		return ErrNoCheckIn
	}
	player.CheckedIn = true
	return nil
}

// playing gives the match that a player's entrant is in, if any.
func (t *Tournament) playing(id account.ID) string {
	if number, player := t.find(id); player != nil {
		if p := t.pairingOf(number); p != nil && p.live() != nil {
			return p.live().Match
		}
	}
	return ""
}

// setReady may come before the player is paired. During their match it does nothing, so that a second press starts no second match.
func (t *Tournament) setReady(id account.ID, ready bool) error {
	number, player := t.find(id)
	switch {
	case player == nil:
		return ErrNotEntered
	case t.Status != Running:
		return ErrNotRunning
	case !t.active(number) || t.eliminated(number):
		return ErrOut
	}
	player.Ready = ready && t.playing(id) == ""
	return nil
}
