package packfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/echelon/packs/country"
)

var (
	// itemMark is the bullet or the number before a name in a typed list.
	itemMark = regexp.MustCompile(`^(?:[-–—*•·] ?|#?\d{1,4}(?:[.)] ?| [-–] | ))(\pL.*)$`)
	// garbled is what the letters of another code page become when they are read as Windows-1252.
	garbled = regexp.MustCompile(`[\x{FFFD}\x{80}-\x{9F}¡-©¬¯±-³¹¼-¿÷ƒ‡ˆ‰˜]|\pL[ŽŸ]\p{Ll}|[À-ÖØ-öø-ÿ]{4}`)

	placeholders = strings.Fields("n/a #n/a tbd tba unknown inconnu inconnue null")
	cellErrors   = strings.Fields("#REF! #VALUE! #NAME? #DIV/0! #NUM! #NULL! #ERROR! #SPILL! #VALEUR! #NOM? #NOMBRE!")
)

func isPlaceholder(cell string) bool {
	return slices.ContainsFunc(placeholders, func(word string) bool { return strings.EqualFold(word, cell) })
}

func withoutItemMark(cell string) string {
	if parts := itemMark.FindStringSubmatch(cell); parts != nil {
		return parts[1]
	}
	return cell
}

// cutCountry parts "Aldo Verrin (ITA)". Brackets that hold anything else stay in the name.
func cutCountry(text string) (name, code string) {
	name, rest, _ := strings.Cut(text, " (")
	if inner, closed := strings.CutSuffix(rest, ")"); closed && len(inner) > 2 {
		if code, known := country.Named(inner); known {
			return name, code
		}
	}
	return text, ""
}

// listName joins a name that is in several columns. Beside a first or a last name, a column "name" holds the other.
func (r *rowReader) listName() string {
	part := func(field string) string {
		cell := r.cell(field)
		if !r.isSound("name", cell) || isPlaceholder(cell) || !hasLetter(cell) && !hasDigit(cell) {
			return ""
		}
		return withoutItemMark(cell)
	}
	first, name, last := part("first_name"), part("name"), part("last_name")
	if middle := part("middle_name"); first != "" && middle != "" {
		first += " " + middle
	}
	holds := func(part string) bool {
		return strings.Contains(" "+strings.ToLower(strings.ReplaceAll(name, ",", " "))+" ", " "+strings.ToLower(part)+" ")
	}
	switch {
	case first != "" && last != "" || name == "":
		name = strings.TrimSpace(first + " " + last)
	case first != "" && (!holds(first) || !strings.Contains(name, " ")):
		name = first + " " + name
	case last != "" && (!holds(last) || !strings.Contains(name, " ")):
		name += " " + last
	}
	switch {
	case r.isFaulted("name"):
	case name == "":
		r.fault("name", "empty", "", "")
	case !hasLetter(name):
		r.fault("name", "notName", name, "")
	}
	return strings.Clone(name)
}

// isSound refuses a text that is not what the person wrote: a formula's error, or letters read in the wrong encoding.
func (r *rowReader) isSound(field, text string) bool {
	switch {
	case slices.Contains(cellErrors, text):
		r.fault(field, "cellError", text, "")
	case r.part.Windows1252 && garbled.MatchString(text):
		r.fault(field, "garbled", text, "")
	default:
		return true
	}
	return false
}
