// Package mapcode names a map by a short code that people can read out, such as 144-A7KQ-2XF9.
//
// A code is the map's size, then eight characters of Crockford's base 32: the version, six for a
// number, and one that catches a slip of the hand.
package mapcode

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/random"
	"github.com/rejeu/rejeu/rts"
)

const (
	alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	// version stands for how a number becomes a map. Later ones take the next letters.
	version = 'A'
	digits  = 6
	// letters counts all that follows the size.
	letters = 1 + digits + 1
)

// Refusals of a code.
var (
	ErrCode  = fault.Invalid("mapCode", "this is not a map's code: check each character")
	ErrNewer = fault.Invalid("mapCodeNewer", "this map's code comes from a newer version of Rejeu")
)

// Code is one map of one size.
type Code struct {
	Size   int
	number int
}

// Draw gives a code of that size.
func Draw(size int, dice *random.Stream) Code {
	return Code{Size: size, number: dice.Below(1 << (5 * digits))}
}

func (c Code) String() string {
	text := []byte{version}
	for place := digits - 1; place >= 0; place-- {
		text = append(text, alphabet[c.number>>(5*place)%len(alphabet)])
	}
	text = append(text, check(strconv.Itoa(c.Size)+string(text)))
	return fmt.Sprintf("%d-%s-%s", c.Size, text[:letters/2], text[letters/2:])
}

// check is Luhn's sum in base 32. It changes with any one character, and with nearly any swap of two neighbours.
func check(text string) byte {
	sum := 0
	for i := range len(text) {
		value := strings.IndexByte(alphabet, text[len(text)-1-i]) * (2 - i%2)
		sum += value/len(alphabet) + value%len(alphabet)
	}
	return alphabet[(len(alphabet)-sum%len(alphabet))%len(alphabet)]
}

var lookalikes = strings.NewReplacer("O", "0", "I", "1", "L", "1")

// Parse reads a code in either case, with any dashes and spaces or none.
func Parse(typed string) (Code, error) {
	text := lookalikes.Replace(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.In(r, unicode.Dash, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed))
	if len(text) <= letters || strings.Trim(text, alphabet) != "" || check(text[:len(text)-1]) != text[len(text)-1] {
		return Code{}, ErrCode
	}
	rest := text[len(text)-letters:]
	size, err := strconv.Atoi(strings.TrimSuffix(text, rest))
	switch {
	case err != nil || size < rts.MinSize || size > rts.MaxSize || rest[0] < version:
		return Code{}, ErrCode
	case rest[0] > version:
		return Code{}, ErrNewer
	}
	code := Code{Size: size}
	for _, digit := range rest[1 : 1+digits] {
		code.number = code.number*len(alphabet) + strings.IndexRune(alphabet, digit)
	}
	return code, nil
}

// Apply puts a setup on this map. It leaves the setup's own seed, which draws all else.
func (c Code) Apply(setup *rts.Setup) {
	seed := game.NumberedSeed(uint64(c.number))
	dice := random.New(seed, "map code")
	setup.MapSeed, setup.Size = &seed, c.Size
	setup.Tile, setup.Variant = dice.Below(rts.Tiles), rts.Race(dice.Below(int(rts.Demons)+1))
}

// Starts is how many starts a code's map has when it is chosen for so many sides. Four and eight give two different lands.
func Starts(sides int) int {
	if sides > rts.MaxSides/2 {
		return rts.MaxSides
	}
	return rts.MaxSides / 2
}
