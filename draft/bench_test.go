package draft_test

import (
	"fmt"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

func BenchmarkRun(b *testing.B) {
	for _, scale := range []int{1, 10} {
		setup := echelonbench.Setup(generate.Tight(1, scale), 1)
		b.Run(fmt.Sprint(len(setup.Pack.Riders), "riders"), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := draft.Run(setup); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
