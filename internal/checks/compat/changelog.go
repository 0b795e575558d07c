package compat

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

const unreleased = "Unreleased"

// A mark follows the text of an entry, on a line of its own. Readers of the rendered page do not see it.
var mark = regexp.MustCompile(`^\s+<!-- breaks (\w+): (.+) -->$`)

// Break is a breach of one frozen list that the changelog announces.
type Break struct{ Release, List, Breach string }

func (b Break) String() string { return fmt.Sprintf("<!-- breaks %s: %s -->", b.List, b.Breach) }

// Changelog is the breaks that CHANGELOG.md announces.
type Changelog []Break

// ParseChangelog reads the marks. Each must be in an entry that tells users how to upgrade.
func ParseChangelog(text string) (Changelog, error) {
	var breaks Changelog
	var release, entry string
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimRight(line, " \r")
		heading, isHeading := strings.CutPrefix(line, "## ")
		switch marked := mark.FindStringSubmatch(line); {
		case isHeading:
			release, _, _ = strings.Cut(heading, " ")
			entry = ""
			if release != unreleased && semver.Canonical(release) != release {
				return nil, fmt.Errorf("line %d: a section is named %s or vMAJOR.MINOR.PATCH", i+1, unreleased)
			}
		case marked != nil:
			change, step, _ := strings.Cut(entry, "Upgrade:")
			if release == "" || !strings.HasPrefix(change, "- ") || strings.Trim(change, "-* ") == "" || strings.Trim(step, "* ") == "" {
				return nil, fmt.Errorf(`line %d: a break belongs to an entry of a release that says what changed, then "Upgrade:" and what to do`, i+1)
			}
			breaks = append(breaks, Break{release, marked[1], marked[2]})
		case strings.Contains(line, "<!-- breaks"):
			return nil, fmt.Errorf("line %d: write %s, indented, on a line of its own", i+1, Break{List: "LIST", Breach: "BREACH"})
		case strings.HasPrefix(line, " "):
			entry += line
		default:
			entry = line
		}
	}
	return breaks, nil
}

// Judge gives what is wrong with the breaches of a list, which are by the release that made the promise:
// those that no later release announces, and announcements of a coming release that match none.
func (c Changelog) Judge(list string, breaches map[string][]string) (problems []string) {
	used := map[Break]bool{}
	for promised, found := range breaches {
		for _, breach := range found {
			announced := false
			for _, b := range c {
				if b.List == list && isLater(b.Release, promised) && slices.Contains(found, b.Breach) && covers(b.Breach, breach) {
					announced, used[b] = true, true
				}
			}
			if !announced {
				problems = append(problems, fmt.Sprintf("a promise of %s is broken; keep it, or announce in CHANGELOG.md: %s", promised, Break{List: list, Breach: breach}))
			}
		}
	}
	for _, b := range c {
		if _, frozen := breaches[b.Release]; b.List == list && !frozen && !used[b] {
			problems = append(problems, fmt.Sprintf("CHANGELOG.md announces under %s what is no break: %s", b.Release, b))
		}
	}
	slices.Sort(problems)
	return problems
}

func isLater(release, than string) bool {
	return release == unreleased || semver.Compare(release, than) > 0
}

// covers reports whether a breach is the announced one, or the loss of a part of what is announced as gone.
func covers(announced, breach string) bool {
	rest, ok := strings.CutPrefix(breach, announced)
	isWhole := strings.HasPrefix(announced, gone) && !strings.Contains(announced[len(gone):], ": ")
	return ok && (rest == "" || isWhole && strings.ContainsAny(rest[:1], ":. [{"))
}
