package clusterbench

import (
	"context"

	"github.com/rejeu/rejeu/internal/ops/localcluster"
)

// samples are a process's metrics, by name and labels as /metrics spells them.
type samples map[string]float64

func scrape(ctx context.Context, process *localcluster.Process) (samples, error) {
	return process.Metrics(ctx)
}

// since gives how much each counter has grown.
func (s samples) since(earlier samples) samples {
	grown := samples{}
	for name, value := range s {
		grown[name] = value - earlier[name]
	}
	return grown
}

func (r *testbed) busiestNode(ctx context.Context) (*localcluster.Process, error) {
	busiest, most := r.Nodes[0], 0.0
	for _, node := range r.Nodes {
		metrics, err := scrape(ctx, node)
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
