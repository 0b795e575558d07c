package main

import (
	"strings"

	qr "github.com/piglig/go-qr"
)

// quietZone is the light margin that a reader needs, in modules.
const quietZone = 4

// drawQRCode draws a text's code, two modules to a character. The ink is the light modules, as on a dark
// terminal; coloured makes it so on any.
func drawQRCode(text string, coloured bool) (string, error) {
	code, err := qr.EncodeText(text, qr.Low)
	if err != nil {
		return "", err
	}
	// By whether the upper module is dark, then the lower.
	blocks := map[[2]bool]string{{false, false}: "█", {false, true}: "▀", {true, false}: "▄", {true, true}: " "}
	start, end := "", "\n"
	if coloured {
		start, end = "\x1b[97;40m", "\x1b[0m\n"
	}
	var drawing strings.Builder
	for y := -quietZone; y < code.Size()+quietZone; y += 2 {
		drawing.WriteString(start)
		for x := -quietZone; x < code.Size()+quietZone; x++ {
			drawing.WriteString(blocks[[2]bool{code.Module(x, y), code.Module(x, y+1)}])
		}
		drawing.WriteString(end)
	}
	return drawing.String(), nil
}
