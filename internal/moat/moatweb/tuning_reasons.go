package moatweb

import (
	"context"
	"errors"
	"maps"
	"regexp"

	"github.com/rejeu/rejeu/internal/base/fault"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/web"
)

// frenchReasons gives the French for each reason to refuse a tuning. The first that fits is used.
var frenchReasons = []struct{ english, french string }{
	{`(\S+) is outside (\S+) to (\S+)`, "$1 n’est pas entre $2 et $3"},
	{`(\S+) is not a multiple of (\S+)`, "$1 n’est pas un multiple de $2"},
	{`(\S+) must be less than (\S+), which is (\S+)`, "$1 doit être inférieur à $2, qui vaut $3"},
	{`(".*") is not a number with three decimals at most`, "$1 n’est pas un nombre à trois décimales au plus"},
	{`unknown tuning (".*") \(choose from (.*)\)`, "les réglages $1 n’existent pas (au choix\u00a0: $2)"},
	{`no such row`, "cette valeur n’existe pas"},
	{`it is given twice`, "cette valeur est donnée deux fois"},
	{`it must be text in quotes`, "il faut un texte entre guillemets"},
	{`it is over (\d+) kB`, "il dépasse $1 ko"},
	{`this is not text, .*`, "ce n’est pas un fichier de texte, ou il est en UTF-16 sans indicateur d’ordre des octets\u00a0: enregistrez-le en UTF-8"},
	{`the file is UTF-8 but line (\d+) is not: .*`, "il est en UTF-8, mais pas sa ligne $1\u00a0: enregistrez-le de nouveau en UTF-8"},
	{`it is empty`, "il est vide"},
	{`its version is (.*), and this program reads version (\d+)`, "sa version est $1, et ce programme lit la version $2"},
	// What is left comes from the TOML parser, whose words help whoever searches for them.
	{`(.*)`, "ce n’est pas du TOML valide ($1)"},
}

var namesItsRow = regexp.MustCompile(`(?s)^tuning row (".*?"): (.*)$`)

func frenchReason(english string) string {
	if parts := namesItsRow.FindStringSubmatch(english); parts != nil {
		return parts[1] + "\u00a0: " + frenchReason(parts[2])
	}
	for _, reason := range frenchReasons {
		if pattern := regexp.MustCompile(`(?s)^` + reason.english + `$`); pattern.MatchString(english) {
			return pattern.ReplaceAllString(english, reason.french)
		}
	}
	return english
}

// inReadersLanguage translates the "reason" that a refusal hands to the page. Its message stays English.
func inReadersLanguage(ctx context.Context, err error) error {
	refusal, isRefusal := errors.AsType[*fault.Error](err)
	if !isRefusal || httpd.From(ctx).Language() != web.French {
		return err
	}
	english, hasReason := refusal.Params["reason"].(string)
	if !hasReason {
		return err
	}
	translated := *refusal
	translated.Params = maps.Clone(refusal.Params)
	translated.Params["reason"] = frenchReason(english)
	return &translated
}
