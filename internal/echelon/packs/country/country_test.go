package country_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/echelon/packs/country"
)

func TestCode(t *testing.T) {
	for text, want := range map[string]string{
		"fr": "FR", "FRA": "FR", "GER": "DE", "DEU": "DE", "SLO": "SI", "UK": "GB", "U.S.A.": "US", "XYZ": "XYZ", "🇳🇱": "NL",
		"The Netherlands": "NL", "Pays-Bas": "NL", "Great Britain": "GB", "United Kingdom": "GB", "ETATS UNIS": "US", "Deutschland": "DE", "Germany": "DE",
		"Czech Republic": "CZ", "Bosnia and Herzegovina": "BA", "Belge": "BE", "Kosovo": "XK", "Serbia": "RS", "Russia": "RU", "Eritrea": "ER",
		"Atlantis": "", "12": "", "F": "", "Europe": "",
	} {
		if code, known := country.Code(text); code != want || known != (want != "") {
			t.Errorf("%q gave %q, want %q", text, code, want)
		}
	}
}
