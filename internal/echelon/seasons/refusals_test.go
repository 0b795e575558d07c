package seasons

import (
	"testing"

	"github.com/rejeu/rejeu/internal/echelon/circuit"
)

func TestEveryRefusalOfTheCircuitHasAReply(t *testing.T) {
	for _, refusal := range circuit.Refusals {
		if officeRefusals[refusal] == nil {
			t.Errorf("%s would be answered as an internal error", refusal)
		}
	}
}
