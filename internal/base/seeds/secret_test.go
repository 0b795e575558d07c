//go:build !fixedseeds

package seeds_test

import (
	"testing"

	"github.com/rejeu/rejeu/internal/base/seeds"
)

func TestNoVariableFixesTheSeedsOfAnOrdinaryBuild(t *testing.T) {
	t.Setenv("REJEU_TEST_SEED", "1")
	first, second := seeds.Draw("match"), seeds.Draw("match")
	if first == second {
		t.Errorf("%x was drawn twice", first)
	}
}
