package tutorial_test

import (
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/moat/moattest"
	"github.com/rejeu/rejeu/internal/moat/tutorial"
	"github.com/rejeu/rejeu/rts"
)

// battleTicks is ample for any march, earthwork or fight of a lesson.
const battleTicks = 900

var soldiers = []rts.Kind{rts.Melee, rts.Ranged, rts.Catapult}

func alive(l *moattest.Match, side game.Side, kinds ...rts.Kind) (handles []rts.Handle) {
	for _, member := range l.Census().Entities {
		if member.Side == side && slices.Contains(kinds, member.Kind) {
			handles = append(handles, member.Handles[0])
		}
	}
	return handles
}

// command gives an order to all the learner's units of some kinds, and lets it play out.
func command(l *moattest.Match, order rts.Order, kinds ...rts.Kind) {
	order.Units = alive(l, 0, kinds...)
	l.Order(0, order)
	l.PlayUntil(l.Tick() + battleTicks)
}

func attack(l *moattest.Match, x, y int, kinds ...rts.Kind) {
	command(l, rts.Order{Do: rts.AttackMove, To: &rts.Cell{X: x, Y: y}}, kinds...)
}

// expectWinner fails unless only one side has pieces left of those that fought.
func expectWinner(t *testing.T, l *moattest.Match, learnerWins bool, ours, theirs []rts.Kind) {
	t.Helper()
	own, enemy := len(alive(l, 0, ours...)), len(alive(l, 1, theirs...))
	t.Logf("%d of %v are left, against %d of %v", own, ours, enemy, theirs)
	if (own > 0) != learnerWins || (enemy == 0) != learnerWins {
		t.Errorf("the learner should win: %v", learnerWins)
	}
}

func fortify(l *moattest.Match, row int) {
	raise := rts.Order{Do: rts.Raise}
	for x := 17; x <= 23; x++ {
		raise.Cells = append(raise.Cells, rts.Cell{X: x, Y: row})
	}
	command(l, raise, rts.Worker)
	command(l, raise, rts.Worker)
	command(l, rts.Order{Do: rts.Build, Kind: rts.Gate, To: &rts.Cell{X: 19, Y: row - 1}}, rts.Worker)
}

func TestTheFloodAndTheRampartWinAFightThatIsOtherwiseLost(t *testing.T) {
	burst := func(l *moattest.Match) {
		command(l, rts.Order{Do: rts.Dig, Cells: []rts.Cell{{X: 25, Y: 11}}}, rts.Worker)
	}
	raiders := []rts.Kind{rts.Melee}
	t.Run("with both", func(t *testing.T) {
		for row := 19; row <= 21; row++ {
			l := begin(t, "rampart")
			fortify(l, row)
			burst(l)
			attack(l, 20, 8, soldiers...)
			expectWinner(t, l, true, soldiers, []rts.Kind{rts.Melee, rts.Barracks})
		}
	})
	t.Run("with neither", func(t *testing.T) {
		l := begin(t, "rampart")
		attack(l, 20, 8, soldiers...)
		expectWinner(t, l, false, soldiers, raiders)
	})
	t.Run("without the flood", func(t *testing.T) {
		l := begin(t, "rampart")
		fortify(l, 20)
		attack(l, 20, 8, soldiers...)
		expectWinner(t, l, false, soldiers, raiders)
	})
	t.Run("without the rampart", func(t *testing.T) {
		l := begin(t, "rampart")
		burst(l)
		expectWinner(t, l, false, soldiers, raiders)
	})
}

func TestEachPostFallsToItsCounterAndBeatsTheWrongArmy(t *testing.T) {
	for name, fight := range map[string]struct {
		ours, theirs rts.Kind
		x, y         int
		wins         bool
	}{
		"catapults against towers":    {rts.Catapult, rts.Tower, 8, 20, true},
		"warriors against towers":     {rts.Melee, rts.Tower, 8, 20, false},
		"warriors against catapults":  {rts.Melee, rts.Catapult, 41, 20, true},
		"archers against catapults":   {rts.Ranged, rts.Catapult, 41, 20, false},
		"warriors against the horde":  {rts.Melee, rts.Melee, 24, 11, false},
		"archers against the horde":   {rts.Ranged, rts.Melee, 24, 11, false},
		"catapults against the horde": {rts.Catapult, rts.Melee, 24, 11, false},
	} {
		t.Run(name, func(t *testing.T) {
			setup := must.Get(tutorial.Setup("counters"))
			// The other squads would come to help.
			setup.Scene.Pieces = slices.DeleteFunc(setup.Scene.Pieces, func(p rts.Piece) bool { return p.Side == 0 && p.Kind.IsUnit() && p.Kind != fight.ours })
			l := moattest.Start(t, setup)
			attack(l, fight.x, fight.y, fight.ours)
			expectWinner(t, l, fight.wins, []rts.Kind{fight.ours}, []rts.Kind{fight.theirs})
		})
	}
}

func TestAMixedArmyBeatsTheHordeWhereverTheClicksFall(t *testing.T) {
	for off := range 9 {
		dx, dy := off%3-1, off/3-1
		l := begin(t, "counters")
		attack(l, 8+dx, 20+dy, rts.Catapult)
		attack(l, 41+dx, 20+dy, rts.Melee)
		command(l, rts.Order{Do: rts.Move, To: &rts.Cell{X: 24 + dx, Y: 23 + dy}}, soldiers...)
		attack(l, 24+dx, 11+dy, soldiers...)
		expectWinner(t, l, true, soldiers, []rts.Kind{rts.Melee, rts.Catapult, rts.Tower})
	}
}
