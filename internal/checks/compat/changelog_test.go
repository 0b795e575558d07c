package compat_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rejeu/rejeu/internal/checks/compat"
)

func TestABreakPassesOnlyIfALaterReleaseAnnouncesIt(t *testing.T) {
	const promises = "x\nx --keep\nx --keep: default 365\nx --keep-all\nx --keep: a value\n"
	present := func(without ...string) compat.Surface {
		surface := compat.Surface{}
		for line := range strings.Lines(promises) {
			surface.Offer(strings.TrimSpace(line))
		}
		for _, line := range without {
			delete(surface, line)
		}
		return surface
	}
	newDefault, noFlag := present("x --keep: default 365"), present("x --keep", "x --keep: default 365", "x --keep: a value")
	entry := func(release, list, line string) string {
		return "## " + release + "\n\n- It changed.\n  **Upgrade:** do this.\n  <!-- breaks " + list + ": gone or changed: " + line + " -->\n"
	}
	exact := entry("Unreleased", "flags", "x --keep: default 365")
	for name, c := range map[string]struct {
		changelog string
		present   compat.Surface
		problem   string
	}{
		"no break":            {"", present(), ""},
		"announced":           {exact, newDefault, ""},
		"in the next release": {entry("v1.11.0 (2027-01-05)", "flags", "x --keep: default 365"), newDefault, ""},
		"a whole flag":        {entry("Unreleased", "flags", "x --keep"), noFlag, ""},

		"not announced":           {"## Unreleased\n- x --keep: default 365 is gone. Upgrade: do this.", newDefault, "v1.10.0 is broken"},
		"by the promising one":    {entry("v1.10.0", "flags", "x --keep: default 365"), newDefault, "v1.10.0 is broken"},
		"by an earlier one":       {entry("v1.9.5", "flags", "x --keep: default 365"), newDefault, "v1.10.0 is broken"},
		"in another list":         {entry("Unreleased", "json", "x --keep: default 365"), newDefault, "is broken"},
		"by what still exists":    {entry("Unreleased", "flags", "x --keep"), newDefault, "is broken"},
		"by the start of a line":  {entry("Unreleased", "flags", "x --keep: default"), newDefault, "is broken"},
		"beside another":          {exact, present("x --keep: default 365", "x --keep: a value"), "x --keep: a value"},
		"by a flag named like it": {entry("Unreleased", "flags", "x --keep"), present("x --keep", "x --keep-all"), "x --keep-all"},
		"in advance":              {exact, present(), "what is no break"},
		"with no upgrade step":    {strings.Replace(exact, "do this.", "", 1), newDefault, "Upgrade:"},
		"with no text":            {strings.Replace(exact, "It changed.", "", 1), newDefault, "what changed"},
		"outside an entry":        {strings.Replace(exact, "  <!--", "\n  <!--", 1), newDefault, "belongs to an entry"},
		"under a misnamed one":    {entry("Soon", "flags", "x --keep: default 365"), newDefault, "a section is named"},
	} {
		problems, err := compat.Verify(fstest.MapFS{
			"CHANGELOG.md":                      {Data: []byte(c.changelog)},
			"testdata/frozen/v1.2.0/go.txt":     {Data: []byte("older than the list")},
			"testdata/frozen/v1.9.0/flags.txt":  {Data: []byte(promises)},
			"testdata/frozen/v1.10.0/flags.txt": {Data: []byte(promises)},
		}, "flags", c.present)
		if err != nil {
			problems = []string{err.Error()}
		}
		if got := strings.Join(problems, "\n"); !strings.Contains(got, c.problem) || c.problem == "" && got != "" {
			t.Errorf("%s: want %q, got %q", name, c.problem, got)
		}
	}
}

func TestALostListIsNotTakenForAnEmptyOne(t *testing.T) {
	files := fstest.MapFS{
		"CHANGELOG.md":                     {},
		"testdata/frozen/v1.0.0/flags.txt": {Data: []byte("x\n")},
		"testdata/frozen/v1.1.0/go.txt":    {Data: []byte("x\n")},
	}
	for _, list := range []string{"flags", "json"} {
		if _, err := compat.Verify(files, list, compat.Surface{"x": true}); err == nil || !strings.Contains(err.Error(), "is missing") {
			t.Errorf("%s: got %v", list, err)
		}
	}
}
