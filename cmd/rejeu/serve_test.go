package main

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	qr "github.com/piglig/go-qr"

	"github.com/rejeu/rejeu/internal/base/must"
)

func TestTheDrawnQRCodeReadsBack(t *testing.T) {
	const address, scale = "http://192.168.1.20:8080", 4
	lines := strings.Split(strings.TrimSuffix(must.Get(drawQRCode(address, false)), "\n"), "\n")
	picture := image.NewGray(image.Rect(0, 0, len([]rune(lines[0]))*scale, len(lines)*2*scale))
	for y := range picture.Rect.Dy() {
		line, inked := []rune(lines[y/scale/2]), []string{"█▀", "█▄"}[y/scale%2]
		for x := range picture.Rect.Dx() {
			if strings.ContainsRune(inked, line[x/scale]) {
				picture.Set(x, y, color.White)
			}
		}
	}
	if read, err := qr.Decode(picture); read != address {
		t.Errorf("read %q: %v", read, err)
	}
}

// The command is parsed and never run.
func TestADomainIsOnPort443UnlessAnAddressIsGiven(t *testing.T) {
	for _, c := range []struct{ flags, variable, want string }{
		{"", "", "127.0.0.1:8080"},
		{"--domain play.test", "", ":443"},
		{"--domain play.test --addr 127.0.0.1:8080", "", "127.0.0.1:8080"},
		{"--domain play.test", "127.0.0.1:8443", "127.0.0.1:8443"},
	} {
		if c.variable != "" {
			t.Setenv("REJEU_ADDR", c.variable)
		}
		var parsed struct {
			Serve serveCommand `cmd:""`
		}
		must.Get(kong.Must(&parsed, kong.PostBuild(serveVariables)).Parse(strings.Fields("serve " + c.flags)))
		if parsed.Serve.Addr != c.want {
			t.Errorf("%+v: got %s", c, parsed.Serve.Addr)
		}
	}
}
