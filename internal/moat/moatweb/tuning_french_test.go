package moatweb

import (
	"errors"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/rts"
)

func TestEveryNoteAndUnitIsTranslated(t *testing.T) {
	used := map[string]bool{}
	for _, row := range rts.Rows() {
		for _, english := range []string{row.Note, row.Unit} {
			if used[english] = true; french()[english] == "" {
				t.Errorf("%s: french.json lacks %q", row.Key, english)
			}
		}
	}
	for english := range french() {
		if !used[english] {
			t.Errorf("french.json translates %q, which no row says", english)
		}
	}
}

func TestEveryReasonToRefuseATuningIsTranslated(t *testing.T) {
	for file, want := range map[string]string{
		"worker.hp = 0":                       "0 n’est pas entre 1 et",
		"start.workers = 1.5":                 "1.5 n’est pas un multiple de 1",
		"melee.sight = 5":                     "doit être inférieur à melee.sight, qui vaut 5",
		"worker.hp = 'many'":                  `"many" n’est pas un nombre`,
		"base = 'odd'":                        `les réglages "odd" n’existent pas`,
		"worker.health = 5":                   "\"worker.health\"\u00a0: cette valeur n’existe pas",
		"worker.hp = 5\n'worker.hp' = 6":      "donnée deux fois",
		"name = 5":                            "entre guillemets",
		strings.Repeat("#", tuning.MaxFile+1): "il dépasse 128 ko",
		"name = 'é\xff'":                      "pas sa ligne 1",
		"\x00\x01\x02\x00\x00\x00\x03":        "pas un fichier de texte",
		"":                                    "il est vide",
		"version = 9":                         "sa version est 9",
		"[worker":                             "pas du TOML valide",
	} {
		_, err := tuning.Parse([]byte(file))
		refusal, ok := errors.AsType[*fault.Error](err)
		if !ok {
			t.Errorf("%.30q gave %v", file, err)
		} else if got := frenchReason(refusal.Params["reason"].(string)); !strings.Contains(got, want) {
			t.Errorf("%.30q gave %q, want %q", file, got, want)
		}
	}
}
