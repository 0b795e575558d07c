package account

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"github.com/rejeu/rejeu/internal/base/fault"
)

// The length of a name, in characters.
const (
	MinName = 2
	MaxName = 24
)

// Refusals of a name.
var (
	ErrNameLength     = fault.Invalid("nameLength", "a name has {min} to {max} characters").With("min", MinName, "max", MaxName)
	ErrNameCharacters = fault.Invalid("nameCharacters", "a name needs a letter or a digit, and no invisible or control character")
	ErrNameAlphabets  = fault.Invalid("nameAlphabets", "a name cannot mix Latin, Greek and Cyrillic letters")
	ErrNameTaken      = fault.Conflict("nameTaken", "that name is taken")
)

// cleanName gives a name as it will be shown, by the nickname rules of RFC 8266.
func cleanName(typed string) (string, error) {
	const maxTypedBytes = 16 * MaxName
	if len(typed) > maxTypedBytes || strings.TrimSpace(typed) == "" {
		return "", ErrNameLength
	}
	name, err := precis.Nickname.String(typed)
	if err != nil || !utf8.ValidString(typed) || !strings.ContainsFunc(name, isLetterOrDigit) {
		return "", ErrNameCharacters
	}
	if length := utf8.RuneCountInString(name); length < MinName || length > MaxName {
		return "", ErrNameLength
	}
	if mixesAlphabets(name) {
		return "", ErrNameAlphabets
	}
	return name, nil
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// mixesAlphabets spots the usual way to pass for someone else: one look-alike letter.
func mixesAlphabets(name string) bool {
	used := 0
	for _, alphabet := range []*unicode.RangeTable{unicode.Latin, unicode.Greek, unicode.Cyrillic} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(alphabet, r) }) {
			used++
		}
	}
	return used > 1
}

// NameKey is the same for all spellings of a name that differ by case, spacing or Unicode form.
func NameKey(name string) string {
	folded := norm.NFKC.String(cases.Fold().String(norm.NFKD.String(strings.ToValidUTF8(name, "?"))))
	return strings.Join(strings.FieldsFunc(folded, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Guests are named after animals whose names read the same in English and French.
var guestNames = []string{
	"Bison", "Caribou", "Cobra", "Condor", "Coyote", "Gecko", "Ibis", "Impala", "Jaguar", "Koala",
	"Lynx", "Mamba", "Ocelot", "Okapi", "Panda", "Puma", "Python", "Tapir", "Toucan", "Wombat",
}

func guestName() string {
	return fmt.Sprintf("%s %d", guestNames[rand.N(len(guestNames))], 100+rand.N(900))
}
