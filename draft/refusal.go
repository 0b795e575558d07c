package draft

import (
	"fmt"

	"github.com/rejeu/rejeu/game"
)

// Refusals of an order.
const (
	notOurTurn     game.Refusal = "notOurTurn"
	ourTurnPending game.Refusal = "ourTurnPending"
	pickPassed     game.Refusal = "pickPassed"
	riderTaken     game.Refusal = "riderTaken"
	riderUnknown   game.Refusal = "riderUnknown"
	overBudget     game.Refusal = "overBudget"
)

// Refusals of a setup.
const (
	divisionMissing   game.Refusal = "divisionMissing"
	focusInvalid      game.Refusal = "focusInvalid"
	titlesInvalid     game.Refusal = "titlesInvalid"
	titleTaken        game.Refusal = "titleTaken"
	templateInvalid   game.Refusal = "templateInvalid"
	teamCodeInvalid   game.Refusal = "teamCodeInvalid"
	teamCodeTaken     game.Refusal = "teamCodeTaken"
	teamIDTaken       game.Refusal = "teamIdTaken"
	coloursInvalid    game.Refusal = "coloursInvalid"
	countryInvalid    game.Refusal = "countryInvalid"
	budgetInvalid     game.Refusal = "budgetInvalid"
	settingInvalid    game.Refusal = "settingInvalid"
	roundsOutOfBounds game.Refusal = "roundsOutOfBounds"
	sequenceInvalid   game.Refusal = "sequenceInvalid"
	teamUnknown       game.Refusal = "teamUnknown"
	teamTaken         game.Refusal = "teamTaken"
	tooManySides      game.Refusal = "tooManySides"
	draftPoolTooSmall game.Refusal = "draftPoolTooSmall"
	draftNotFinished  game.Refusal = "draftNotFinished"
)

// refuse explains a refusal in words; errors.As still finds its code.
func refuse(code game.Refusal, format string, values ...any) error {
	return fmt.Errorf("%s (%w)", fmt.Sprintf(format, values...), code)
}
