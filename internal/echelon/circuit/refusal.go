package circuit

// Refusal is why a decision was not taken. Its value is a code that does not change.
type Refusal string //nolint:errname // It is named like game.Refusal.

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrWrongPhase       Refusal = "wrongPhase"
	ErrLastSeason       Refusal = "lastSeason"
	ErrNoSuchRider      Refusal = "noSuchRider"
	ErrBadChoice        Refusal = "badChoice"
	ErrNotOnMarket      Refusal = "notOnMarket"
	ErrSalaryTooLow     Refusal = "salaryTooLow"
	ErrOverWageLimit    Refusal = "overWageLimit"
	ErrSquadFull        Refusal = "squadFull"
	ErrRoleFull         Refusal = "roleFull"
	ErrNotUnderContract Refusal = "notUnderContract"
	ErrNoReports        Refusal = "noReportsLeft"
	ErrScouted          Refusal = "alreadyScouted"
	ErrScoutsBusy       Refusal = "scoutsAtWork"
	ErrInDebt           Refusal = "hiringFrozen"
)

// Refusals lists them all.
var Refusals = []Refusal{
	ErrWrongPhase, ErrLastSeason, ErrNoSuchRider, ErrBadChoice, ErrNotOnMarket, ErrSalaryTooLow, ErrOverWageLimit,
	ErrSquadFull, ErrRoleFull, ErrNotUnderContract, ErrNoReports, ErrScouted, ErrScoutsBusy, ErrInDebt,
}
