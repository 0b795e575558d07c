package lines

import (
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/rts"
)

// BenchmarkALineOfAFullArmy has 300 entities, of which 200 have a task.
func BenchmarkALineOfAFullArmy(b *testing.B) {
	var picture rts.Picture
	picture.Update(&rts.View{Opening: &rts.Opening{Size: 96}})
	for i := range int32(300) {
		e := rts.Entity{ID: rts.Handle(i + 1), Kind: rts.Melee, X: 7 * i, Y: 5 * i, HP: 90, MaxHP: 100, Doing: rts.Walking}
		if i < 200 {
			e.Sight, e.Tasks = 9, []rts.Task{{Do: rts.AttackMove, To: rts.Cell{X: 70, Y: 80}}}
		}
		picture.Entities = append(picture.Entities, e)
	}
	line := must.Get(Describe(&picture, nil).Line())
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			must.Get(Describe(&picture, nil).Line())
		}
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			must.Succeed(b, must.Get(ParseTurn(line)).AddTo(&picture))
		}
	})
}
