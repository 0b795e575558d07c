package draft_test

import (
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/draft/pack"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/echelonbench"
	"github.com/rejeu/rejeu/internal/echelon/packs/generate"
)

// With money for anyone, each pick of a careful draft has the evaluator's best score.
func TestTheEvaluatorScoresAsTheDraftChooses(t *testing.T) {
	p := generate.Default().Canonical()
	for i := range p.Riders {
		p.Riders[i].Salary = pack.Euro
	}
	plan, picks, err := draft.Run(echelonbench.Setup(p, 1))
	must.Succeed(t, err)
	var evaluators []draft.Evaluator
	for _, team := range plan.Pack.Teams {
		evaluators = append(evaluators, draft.NewEvaluator(plan.Pack, team))
	}
	for i, pick := range picks[:250] {
		evaluator, picked := &evaluators[pick.Team], p.Riders[pick.Rider].Ratings.Aptitudes()
		for _, later := range picks[i+1:] {
			if other := p.Riders[later.Rider].Ratings.Aptitudes(); evaluator.Score(other) > evaluator.Score(picked) {
				t.Fatalf("pick %d scores %d, and rider %d scores %d", i, evaluator.Score(picked), later.Rider, evaluator.Score(other))
			}
		}
		evaluator.Add(picked)
	}
}
