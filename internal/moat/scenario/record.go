package scenario

import (
	"context"
	"encoding/json"

	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/rts"
)

// Record plays the scenario as Run does, and also gives its replay.
func (s *Scenario) Record(ctx context.Context) (*Result, *replay.Replay, error) {
	setup, err := json.Marshal(s.Setup)
	if err != nil {
		return nil, nil, err
	}
	run, err := s.Start()
	if err != nil {
		return nil, nil, err
	}
	recorder := replay.ResumeRecorder(rts.Rules{}, setup, run.Match, replay.Log{})
	run.input = recorder
	result, err := run.finish(ctx)
	if err != nil {
		return nil, nil, err
	}
	return result, recorder.Replay(), nil
}
