package seasons

import (
	"errors"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/echelon/circuit"
	"github.com/rejeu/rejeu/internal/echelon/season"
)

// The refusals of a season.
var (
	ErrOver         = fault.Conflict("seasonOver", "the season is over")
	ErrRaceRun      = fault.Conflict("raceNotNext", "that race is not the next one: the season has moved on")
	ErrRaceNotRun   = fault.NotFound("raceNotRun", "that race has not been run")
	ErrNotInvited   = fault.Conflict("teamNotInvited", "your team is not invited to this race")
	ErrStarterCount = fault.Invalid("starterCount", "this race takes {starters} starters a team")
	ErrNotAvailable = fault.Invalid("riderNotAvailable", "a rider is not in your squad, is named twice, or is still in another race")
	ErrTooSoon      = fault.Forbidden("hurryTooSoon", "only the host can go on without the others, until a race has waited a day or a live stage an hour")
	ErrUnknownPace  = fault.Invalid("unknownPace", "the pace is one of hold, live, stage, race, skip and end")
	ErrNewerSave    = fault.Conflict("seasonTooNew", "this season was saved by version {version}, which is newer than this server")

	ErrRaceBegun     = fault.Conflict("raceBegun", "the race has begun, so its starters are fixed")
	ErrBooked        = fault.Conflict("riderBooked", "{name} is already entered in {race}, on the same days")
	ErrNoSuchStage   = fault.NotFound("stageNotFound", "the calendar has no such stage")
	ErrStageMissing  = fault.Invalid("stageMissing", "the paces live and stage must name the stage")
	ErrStageRun      = fault.Conflict("stageNotNext", "that stage is not the next one: the race has moved on")
	ErrStageStarted  = fault.Conflict("stageStarted", "the stage has started")
	ErrNotRacing     = fault.Conflict("teamNotRacing", "your team has no rider in this stage")
	ErrNotStarter    = fault.Invalid("riderNotStarter", "a rider of the plan is not one of your starters, or has two roles")
	ErrNotWatchable  = fault.Conflict("stageNotWatchable", "this stage cannot be watched: it is still to come, or only its result was kept")
	ErrTargetCount   = fault.Invalid("targetCount", "a rider has at most {limit} targets, all different")
	ErrTargetTooLate = fault.Conflict("targetTooLate", "a target is fixed {days} days before its race, when the build-up begins")
)

// ErrStepClosed refuses a request that was made for an earlier part of the year.
var ErrStepClosed = fault.Conflict("stepClosed", "the career has moved on since that request was made")

// ErrNoSuchTeam and ErrNoSuchRider are for a number that the career does not have.
var (
	ErrNoSuchTeam  = fault.NotFound("careerTeamUnknown", "the career has no such team")
	ErrNoSuchRider = fault.NotFound("noSuchRider", "the career has no such rider")
)

// officeRefusals gives the reply for each refusal of the circuit's rules.
var officeRefusals = map[circuit.Refusal]error{
	circuit.ErrNoSuchRider:      ErrNoSuchRider,
	circuit.ErrWrongPhase:       fault.Conflict("wrongPhase", "this cannot be done at this time of the year"),
	circuit.ErrLastSeason:       fault.Conflict("lastSeason", "this career has had all its seasons"),
	circuit.ErrBadChoice:        fault.Invalid("badChoice", "that is not one of the choices"),
	circuit.ErrNotOnMarket:      fault.Conflict("notOnMarket", "this rider takes no offer from you now"),
	circuit.ErrSalaryTooLow:     fault.Invalid("salaryTooLow", "the salary is under the least that a rider is paid"),
	circuit.ErrOverWageLimit:    fault.Conflict("overWageLimit", "with your other offers, this is more than you can spend on salaries"),
	circuit.ErrSquadFull:        fault.Conflict("squadFull", "with your other offers, the squad has no place left"),
	circuit.ErrRoleFull:         fault.Conflict("roleFull", "the squad has no place left in that role"),
	circuit.ErrNotUnderContract: fault.Conflict("notUnderContract", "this rider has no contract with you that could be ended"),
	circuit.ErrNoReports:        fault.Conflict("noReportsLeft", "your scouts have no report left this season"),
	circuit.ErrScouted:          fault.Conflict("alreadyScouted", "your scouts have already seen this rider"),
	circuit.ErrScoutsBusy:       fault.Conflict("scoutsAtWork", "these scouts have already made their reports"),
	circuit.ErrInDebt:           fault.Conflict("hiringFrozen", "a team in debt cannot hire"),
}

func officeRefusal(err error) error {
	if refusal, is := errors.AsType[circuit.Refusal](err); is && officeRefusals[refusal] != nil {
		return officeRefusals[refusal]
	}
	return err
}

// refusal gives the reply for an error of the season's rules, met in an action on that race.
func (o *openSeason) refusal(race season.Race, err error) error {
	if booked, is := errors.AsType[season.BookedError](err); is {
		return ErrBooked.With("name", o.pack().Riders[booked.Rider].Name, "race", o.pack().Races[booked.Race].Name)
	}
	if errors.Is(err, season.ErrStarterCount) {
		return ErrStarterCount.With("starters", o.pack().Races[race].Starters)
	}
	for rule, reply := range map[error]error{
		season.ErrOver: ErrOver, season.ErrNoSuchRace: ErrRaceRun, season.ErrBegun: ErrRaceBegun, season.ErrNotInvited: ErrNotInvited,
		season.ErrNotAvailable: ErrNotAvailable, season.ErrNotStarter: ErrNotStarter, season.ErrNotWatchable: ErrNotWatchable,
		season.ErrTargetCount: ErrTargetCount.With("limit", season.MaxTargets), season.ErrTargetTooLate: ErrTargetTooLate.With("days", season.BuildUpDays),
	} {
		if errors.Is(err, rule) {
			return reply
		}
	}
	return err
}
