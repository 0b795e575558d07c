package pack

import (
	"fmt"
	"strings"
)

// Fault is one thing wrong with a pack.
type Fault struct { //nolint:errname // named as users see it
	// Table is "pack" for the settings, "teams", "riders", "races" or "routes".
	Table string
	// Row is the index in that table, or -1 when the fault is not in one row.
	Row int
	// Field is named as in a pack's files.
	Field string
	// Code names the kind of fault, for translation. Value is what was found and Want what is allowed.
	Code, Value, Want string
}

// Cause says what is wrong in English, without the place.
func (f Fault) Cause() string {
	switch f.Code {
	case "empty":
		return "a value is required"
	case "tooLong":
		return fmt.Sprintf("%.40q is longer than %s characters", f.Value, f.Want)
	case "badText":
		return fmt.Sprintf("%.40q holds a control character or is not valid text", f.Value)
	case "outOfRange":
		return fmt.Sprintf("%s is outside the range %s", f.Value, f.Want)
	case "negative":
		return f.Value + " is negative"
	case "count":
		return fmt.Sprintf("there are %s, and a pack takes %s", f.Value, f.Want)
	case "duplicate":
		return fmt.Sprintf("duplicate %s %q", f.Field, f.Value)
	case "reservedID":
		return fmt.Sprintf("%.70q starts with %q, which is kept for founded teams", f.Value, f.Want)
	case "badCode":
		return fmt.Sprintf("%.40q is not 2 to 4 capital letters or digits", f.Value)
	case "badCountry":
		return fmt.Sprintf("%.40q is not a country code such as FR or FRA", f.Value)
	case "unknownTeam":
		return fmt.Sprintf("unknown team %.70q", f.Value)
	case "unknownRace":
		return fmt.Sprintf("unknown race %.70q", f.Value)
	case "notForKind":
		return fmt.Sprintf("%s means nothing in a row of the kind %s: leave the cell empty", f.Value, f.Want)
	case "pastFinish":
		return fmt.Sprintf("km %s is at or past the stage's finish, at km %s", f.Value, f.Want)
	case "overlaps":
		return fmt.Sprintf("%.40q starts before %.40q ends", f.Value, f.Want)
	case "noFinish":
		return fmt.Sprintf("stage %s of %.70q has no row of the kind finish", f.Want, f.Value)
	case "noRounds":
		return fmt.Sprintf("division %s has teams but no rounds", f.Value)
	case "tooManyStarters":
		return fmt.Sprintf("%s starters are more than the max_rounds of division %s", f.Value, f.Want)
	default:
		return "unknown value " + f.Value
	}
}

func (f Fault) Error() string {
	place := f.Table
	if f.Row >= 0 {
		place = fmt.Sprintf("%s[%d]", f.Table, f.Row)
	}
	if f.Field != "" {
		place += "." + f.Field
	}
	return place + ": " + f.Cause()
}

// Faults is the error that Validate returns.
type Faults []Fault //nolint:errname // named as users see it

func (faults Faults) Error() string {
	const shown = 10
	lines := make([]string, 0, shown+1)
	for _, fault := range faults[:min(len(faults), shown)] {
		lines = append(lines, fault.Error())
	}
	if len(faults) > shown {
		lines = append(lines, fmt.Sprintf("and %d more", len(faults)-shown))
	}
	return strings.Join(lines, "; ")
}
