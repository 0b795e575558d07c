package simulation

import (
	"testing"

	"github.com/rejeu/rejeu/internal/online/rating"
)

func TestACrowdIsAlmostAllPairedInOnePass(t *testing.T) {
	for _, mode := range rating.Modes {
		if pass := TimePass(mode, 10_000, 1, 1); pass.Paired < 9_700 || pass.Paired > 10_000 {
			t.Errorf("%+v", pass)
		}
	}
}

func TestRatingsFindTheTrueOrderAsASeasonGoesOn(t *testing.T) {
	early, late := PlaySeason("1v1", 200, 1, 1), PlaySeason("1v1", 200, 15, 1)
	if late.RankCorrelation < 0.85 || early.RankCorrelation > 0.7 {
		t.Errorf("after a day %+v, after 15 %+v", early, late)
	}
	if again := PlaySeason("1v1", 200, 1, 1); again != early {
		t.Errorf("the same seed gave %+v, then %+v", early, again)
	}
}
