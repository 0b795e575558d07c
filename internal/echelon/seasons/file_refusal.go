package seasons

import (
	"errors"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/fault"
)

// ErrBadFile refuses a file that is not a whole career of a known version. Its "reason" is in English, and its
// "cause" is a code that a page translates.
var ErrBadFile = fault.Invalid("badCareerFile", "this career cannot be imported: {reason}")

var (
	errNotCareer      = errors.New("it is not a career file")
	errTooManyFounded = errors.New("it has too many founded teams")
)

// fileCauses names what may be wrong with a file. Anything else is damage.
var fileCauses = map[string]error{"notCareer": errNotCareer, "newer": game.ErrNewer, "tooManyFounded": errTooManyFounded}

func refuseFile(err error) error {
	cause := "damaged"
	for code, known := range fileCauses {
		if errors.Is(err, known) {
			cause = code
		}
	}
	return ErrBadFile.With("reason", err.Error(), "cause", cause)
}
