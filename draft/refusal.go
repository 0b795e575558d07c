package draft

import (
	"fmt"

	"github.com/rejeu/rejeu/game"
)

// Refusals of an order.
const (
	errNotOurTurn     game.Refusal = "notOurTurn"
	errOurTurnPending game.Refusal = "ourTurnPending"
	errPickPassed     game.Refusal = "pickPassed"
	errRiderTaken     game.Refusal = "riderTaken"
	errRiderUnknown   game.Refusal = "riderUnknown"
	errOverBudget     game.Refusal = "overBudget"
)

// Refusals of a setup.
const (
	errDivisionMissing   game.Refusal = "divisionMissing"
	errFocusInvalid      game.Refusal = "focusInvalid"
	errTitlesInvalid     game.Refusal = "titlesInvalid"
	errTitleTaken        game.Refusal = "titleTaken"
	errTemplateInvalid   game.Refusal = "templateInvalid"
	errTeamCodeInvalid   game.Refusal = "teamCodeInvalid"
	errTeamCodeTaken     game.Refusal = "teamCodeTaken"
	errTeamIDTaken       game.Refusal = "teamIdTaken"
	errColoursInvalid    game.Refusal = "coloursInvalid"
	errCountryInvalid    game.Refusal = "countryInvalid"
	errBudgetInvalid     game.Refusal = "budgetInvalid"
	errSettingInvalid    game.Refusal = "settingInvalid"
	errRoundsOutOfBounds game.Refusal = "roundsOutOfBounds"
	errSequenceInvalid   game.Refusal = "sequenceInvalid"
	errTeamUnknown       game.Refusal = "teamUnknown"
	errTeamTaken         game.Refusal = "teamTaken"
	errTooManySides      game.Refusal = "tooManySides"
	errDraftPoolTooSmall game.Refusal = "draftPoolTooSmall"
	errDraftNotFinished  game.Refusal = "draftNotFinished"
)

// refuse explains a refusal in words; errors.As still finds its code.
func refuse(code game.Refusal, format string, values ...any) error {
	return fmt.Errorf("%s (%w)", fmt.Sprintf(format, values...), code)
}
