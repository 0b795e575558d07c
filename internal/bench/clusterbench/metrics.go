package clusterbench

import (
	"context"

	"github.com/rejeu/rejeu/internal/ops/localcluster"
)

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
