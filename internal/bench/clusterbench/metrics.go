package clusterbench

import (
	"context"
	"slices"
	"time"

	"github.com/rejeu/rejeu/internal/ops/localcluster"
)

// span is metrics over a stretch of time: those of one process, or the sums of its parts.
type span struct {
	name        string
	first, last map[string]float64
	seconds     float64
	parts       []span
}

func (s span) grown(name string) float64 { return s.last[name] - s.first[name] }
func (s span) rate(name string) float64  { return s.grown(name) / s.seconds }

// measure has a part for each process.
func (r *testbed) measure(ctx context.Context, during func() error) (whole span, err error) {
	processes := slices.Concat(r.Nodes, r.Hubs, r.Buses)
	whole = span{first: map[string]float64{}, last: map[string]float64{}, parts: make([]span, len(processes))}
	for i, process := range processes {
		if whole.parts[i].first, err = process.Metrics(ctx); err != nil {
			return whole, err
		}
	}
	began := time.Now()
	if err := during(); err != nil {
		return whole, err
	}
	whole.seconds = time.Since(began).Seconds()
	for i, process := range processes {
		part := &whole.parts[i]
		part.name, part.seconds = process.Name, whole.seconds
		if part.last, err = process.Metrics(ctx); err != nil {
			return whole, err
		}
		for name, value := range part.last {
			whole.first[name] += part.first[name]
			whole.last[name] += value
		}
	}
	return whole, nil
}

func (r *testbed) busiestNode(ctx context.Context) (*localcluster.Process, error) {
	busiest, most := r.Nodes[0], 0.0
	for _, node := range r.Nodes {
		metrics, err := node.Metrics(ctx)
		if err != nil {
			return nil, err
		}
		if held := metrics["rejeu_node_matches"]; held > most {
			busiest, most = node, held
		}
	}
	return busiest, nil
}

// leadingBus is the one that takes a match's writes.
func (r *testbed) leadingBus(ctx context.Context, match string) (*localcluster.Process, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	name, err := r.journals.Of(match).Leader(ctx)
	for _, process := range r.Buses {
		if process.Name == name {
			return process, nil
		}
	}
	return nil, err
}
