package server_test

import (
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/moat/tuning"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/web"
)

func TestEveryCauseToRefuseATuningIsSaidInFrench(t *testing.T) {
	admin := servertest.Start(t).Admin(t)
	admin.Header.Set("Accept-Language", "fr")
	// No tuning gives "conflict" today: it awaits a relation between rows that has no wording of its own.
	met := map[string]bool{"conflict": true}
	check := func(reply servertest.Reply, want string) {
		t.Helper()
		var refusal fault.Error
		reply.Into(t, &refusal)
		cause, _ := refusal.Params["cause"].(string)
		met[cause] = true
		if reason, _ := refusal.Params["reason"].(string); !strings.Contains(reason, want) || strings.Contains(reason+refusal.Message, "{") {
			t.Errorf("got %s, want %q", reply.Body, want)
		}
	}
	for file, want := range map[string]string{
		"worker.hp = 0":                    "0 n’est pas entre 1 et",
		"start.workers = 1.5":              "1.5 n’est pas un multiple de 1",
		"melee.sight = 5":                  "doit être inférieur à melee.sight, qui vaut 5",
		"worker.hp = 'many'":               "many\u00a0» n’est pas un nombre",
		"base = 'odd'":                     "odd\u00a0» n’existent pas",
		"worker.health = 5":                "worker.health\u00a0: cette valeur n’existe pas",
		"worker.hp = 5\n'worker.hp' = 6":   "donnée deux fois",
		"name = 5":                         "entre guillemets",
		"name = 'é\xff'":                   "pas sa ligne 1",
		"\x00\x01\x02\x00\x00\x00\x03":     "pas du texte",
		"# nothing":                        "il est vide",
		"version = 9":                      "sa version est 9",
		`version = "1"`:                    "version\u00a0: il faut un nombre entier, sans guillemets",
		"[worker":                          "pas du TOML valide",
		strings.Repeat("a.", 5000) + "a=1": "plus de 4096 clés",
	} {
		check(admin.Do(t, "POST", "/api/admin/tunings/import", file), want)
	}
	for value, want := range map[float64]string{0: "0 n’est pas entre", 1.0001: "trois décimales"} {
		check(admin.Do(t, "POST", "/api/admin/tunings", object{"name": "copy", "values": object{"worker.hp": value}}), want)
	}
	// The route's own limit refuses a large file first.
	met["tooLarge"] = admin.Do(t, "POST", "/api/admin/tunings/import", strings.Repeat("#", tuning.MaxFile+1)).Code == "bodyTooLarge"

	for cause := range tuning.Causes {
		if !met[cause] || must.Get(web.Embedded()).Messages[web.French]["tunings.cause."+cause] == "" {
			t.Errorf("%s has no case in this test, or no French", cause)
		}
	}
}
