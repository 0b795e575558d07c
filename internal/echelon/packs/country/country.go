// Package country reads a country as lists of riders write it.
package country

import (
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/rejeu/rejeu/internal/echelon/packs/sheet"
)

// sportCodes are the codes of sport's federations that differ from ISO's, each before its ISO code.
const sportCodes = `alg:DZ ang:AO bah:BS ban:BD bar:BB ber:BM biz:BZ bot:BW brn:BH bru:BN bul:BG bur:BF cam:KH cgo:CG chi:CL crc:CR cro:HR
	den:DK esa:SV ger:DE gre:GR gua:GT hon:HN ina:ID iri:IR kos:XK ksa:SA kuw:KW lat:LV les:LS mas:MY mgl:MN mon:MC mri:MU nam:NA nca:NI
	ned:NL ngr:NG oma:OM par:PY phi:PH por:PT pur:PR rsa:ZA sey:SC sin:SG slo:SI sri:LK sui:CH tan:TZ tpe:TW tri:TT uae:AE uru:UY vie:VN
	zam:ZM zim:ZW eng:GB sco:GB wal:GB nir:GB`

// otherNames are the names and nationalities, folded, that Unicode's tables do not give.
var otherNames = map[string]string{
	"GB": "uk greatbritain britain england scotland wales northernireland grandebretagne angleterre ecosse paysdegalles british britannique",
	"US": "unitedstatesofamerica etatsunisdamerique american americain americaine", "NL": "holland hollande dutch neerlandais neerlandaise",
	"FR": "french francais francaise", "BE": "belgian belge", "IT": "italian italien italienne", "ES": "spanish espagnol espagnole",
	"DE": "german allemand allemande", "CH": "swiss", "DK": "danish danois danoise", "NO": "norwegian norvegien norvegienne",
	"SI": "slovenian slovene", "AU": "australian australienne", "CO": "colombian colombien colombienne", "PT": "portuguese portugais portugaise",
	"IE": "irish irlandais irlandaise republicofireland", "AT": "austrian autrichien autrichienne", "PL": "polish polonais polonaise",
	"CA": "canadian canadien canadienne", "SE": "swedish suedois suedoise", "LU": "luxembourgish luxembourgeois luxembourgeoise",
	"ER": "eritrean erythreen erythreenne", "EC": "ecuadorian equatorien equatorienne", "NZ": "newzealander neozelandais neozelandaise",
	"KZ": "kazakh kazakhe", "ZA": "southafrican sudafricain sudafricaine", "EE": "estonian estonien estonienne", "LV": "latvian letton lettone",
	"JP": "japanese japonais japonaise", "HU": "hungarian hongrois hongroise", "FI": "finnish finlandais finlandaise", "MX": "mexican mexicain mexicaine",
	"CZ": "czechrepublic republiquetcheque czech tcheque", "SK": "slovakrepublic slovak slovaque", "TR": "turkey turkiye",
	"RU": "russianfederation", "KR": "korea republicofkorea korearepublicof coree", "CN": "peoplesrepublicofchina prchina",
	"TW": "chinesetaipei", "HK": "hongkong hongkongchina", "MO": "macao macau", "IR": "islamicrepublicofiran iranislamicrepublicof",
	"CI": "ivorycoast", "MK": "northmacedonia macedoinedunord", "MD": "republicofmoldova", "SZ": "eswatini", "CV": "caboverde", "MM": "myanmar burma",
	"CD": "democraticrepublicofthecongo drcongo republiquedemocratiqueducongo", "CG": "congo", "PS": "palestine", "SY": "syrianarabrepublic",
	"VE": "bolivarianrepublicofvenezuela", "BN": "bruneidarussalam", "LA": "laopeoplesdemocraticrepublic",
}

var byName = sync.OnceValue(func() map[string]string {
	codes := map[string]string{}
	// A later language wins a spelling that two share.
	languages := []*display.Dictionary{display.Dutch, display.German, display.Italian, display.Spanish, display.French, display.English}
	for _, dictionary := range languages {
		for _, region := range language.Supported.Regions() {
			if region.IsCountry() && region.Canonicalize() == region && len(region.String()) == 2 {
				codes[fold(dictionary.Regions().Name(region))], codes[strings.ToLower(region.ISO3())] = region.String(), region.String()
			}
		}
	}
	for code, names := range otherNames {
		for name := range strings.FieldsSeq(names) {
			codes[name] = code
		}
	}
	for pair := range strings.FieldsSeq(sportCodes) {
		codes[pair[:3]] = pair[4:]
	}
	delete(codes, "")
	delete(codes, "zzz")
	return codes
})

var sameWords = strings.NewReplacer("&", "and", "St.", "Saint")

func fold(name string) string { return sheet.Fold(sameWords.Replace(name)) }

// Named gives the two-letter code of a country's name, nationality or code of three letters.
func Named(text string) (code string, known bool) {
	folded := fold(text)
	if code, known = byName()[folded]; known {
		return code, true
	}
	code, known = byName()[strings.TrimPrefix(folded, "the")]
	return code, known
}

// Code is Named, and also reads a flag and "France (FRA)". Any other two or three letters are a code too, as in a pack's files.
func Code(text string) (code string, known bool) {
	name, _, _ := strings.Cut(text, " (")
	if code, known = Named(text); known {
		return code, true
	} else if code, known = Named(name); known && isCodeOf(code, fold(text[len(name):])) {
		return code, true
	}
	folded := fold(text)
	const firstFlagLetter = '🇦'
	if flag := []rune(text); len(flag) == 2 && min(flag[0], flag[1]) >= firstFlagLetter && max(flag[0], flag[1]) < firstFlagLetter+26 {
		return string([]rune{flag[0] - firstFlagLetter + 'A', flag[1] - firstFlagLetter + 'A'}), true
	}
	if len(folded) < 2 || len(folded) > 3 || strings.Trim(folded, "abcdefghijklmnopqrstuvwxyz") != "" {
		return "", false
	}
	return strings.ToUpper(folded), true
}

func isCodeOf(code, folded string) bool {
	return byName()[folded] == code || strings.EqualFold(folded, code)
}
