package rts

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/match/hosted"
	"github.com/rejeu/rejeu/internal/match/journal"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/rts/internal/fixed"
)

// nextEdition is what addEdition appends: a unit, a building, a research, and a phase that heals.
type nextEdition struct {
	number                int
	slinger, fort, ledger Kind
}

func addEdition(t *testing.T) nextEdition {
	oldKinds, oldEditions, oldPhases := kinds, editions, phases
	t.Cleanup(func() {
		kinds, editions, phases = oldKinds, oldEditions, oldPhases
		kindNames = namesOfKinds()
	})
	const healing feature = 1 << 63
	first := Kind(len(kinds))
	next := nextEdition{number: len(editions), slinger: first, fort: first + 1, ledger: first + 2}
	editions = append(slices.Clip(editions), editions[Version]|healing)
	phases = append(slices.Clip(phases), phase{name: "healing", needs: healing, run: func(m *Match) {
		for _, e := range m.entities {
			e.hp = min(e.hp+fixed.One/16, e.maxHP)
		}
	}})
	kinds = append(slices.Clip(kinds), kindRow{
		name: "slinger", edition: next.number, class: unitClass, maker: next.fort, optional: true,
		cost: Stock{Stone: 30}, time: "4", hp: "50", sight: "8", speed: "2", radius: "0.3",
		weapon: MissileWeapon, damage: "20", reload: "1", reach: "6.9", againstBuildings: "1",
	}, kindRow{
		name: "fort", edition: next.number, class: buildingClass, maker: Worker, abilities: Rallies | TakesLoads, optional: true,
		cost: Stock{Wood: 70}, time: "5", hp: "900", sight: "8", footprint: "3",
	}, kindRow{name: "ledger", edition: next.number, class: researchClass, maker: next.fort, optional: true, time: "1"})
	kindNames = namesOfKinds()
	return next
}

func TestTheTablesOnlyGrow(t *testing.T) {
	equal(t, "the latest edition", len(editions)-1, Version)
	equal(t, "room for every kind", len(kinds) <= MaxKinds, true)
	equal(t, "the last kind of edition 1", knownEdition(1).lastKind, Plating)
	for _, kind := range Kinds() {
		row := kind.row()
		if row.edition < max(kinds[kind-1].edition, 1) || row.edition > Version || row.edition > 1 && !row.optional {
			t.Errorf("%v must come after the kinds of earlier editions, and be optional unless it is of the first", kind)
		}
		if kind.IsBuilding() != row.maker.Has(Works) || !kind.IsBuilding() && !row.maker.IsBuilding() {
			t.Errorf("%v cannot be made by %v", kind, row.maker)
		}
	}
}

// frozenStates plays every frozen replay and journal of Moat. It gives their orders, written again, and
// their last snapshots, each of which it restores.
func frozenStates(t *testing.T) (states [][]byte) {
	for _, path := range must.Get(filepath.Glob("../testdata/frozen/*/replays/*/*.rejeu")) {
		file := must.Get(replay.ReadFile(path))
		match := must.Get(replay.Verify(t.Context(), Rules{}, file))
		equal(t, "the restored hash", must.Get(Rules{}.Restore(file.Setup, match.Snapshot())).Hash(), file.Hash)
		var orders []byte
		for _, order := range file.Orders {
			orders = must.Get(must.Get(Rules{}.DecodeOrder(order.Data)).AppendBinary(orders))
		}
		states = append(states, match.Snapshot(), orders)
	}
	for _, path := range must.Get(filepath.Glob("../testdata/frozen/*/match.journal")) {
		contents := must.Get(journal.DecodeContents(must.Get(os.ReadFile(path))))
		states = append(states, must.Get(hosted.CatchUp(replay.NewGames(Rules{}), contents)).Game.Snapshot())
	}
	return states
}

func TestALaterEditionChangesNothingThatWasStored(t *testing.T) {
	before := frozenStates(t)
	addEdition(t)
	if after := frozenStates(t); len(before) == 0 || !slices.EqualFunc(before, after, bytes.Equal) {
		t.Errorf("the %d frozen snapshots and lists of orders are not written as they were", len(before))
	}
	TestGoldenHashes(t)
	// The slinger's range would not fit under this one.
	equal(t, "the fault of a stored tuning", Tuning{"combat.acquisition_range": exact("6.5")}.Validate(), nil)
}

func TestTheKindsOfALaterEditionAreMadeAndFight(t *testing.T) {
	next := addEdition(t)
	s := newStage(t)
	s.setup.Rules = next.number
	worker, enemy := s.put(0, Worker, 9, 10), s.put(1, Worker, 28, 11)
	fort := s.build(next.fort, 10, 10, worker)
	s.untilIdle(100, worker)
	s.order(Order{Do: Rally, To: at(22, 11)}, fort)
	s.order(must.Get(Rules{}.ParseOrder([]byte(`{"do":"train","kind":"slinger"}`))).(Order), fort)
	s.order(Order{Do: Research, Kind: next.ledger}, fort)
	s.until("the enemy is dead", 200, func() bool {
		equal(t, "the restored hash", restored(t, s.m()).Hash(), s.m().Hash())
		return s.hp(enemy) == 0
	})
	report := s.m().Report().(*Report).Sides[0]
	equal(t, "what was made", asJSON(report.Made), `{"fort":1,"ledger":1,"slinger":1}`)
	equal(t, "the kills", report.Kills, 1)
	equal(t, "the stock", s.picture(0).Standings[0].Stock, Stock{Wood: 230, Stone: 170, Energy: 100, Food: 200})
	equal(t, "the research", restored(t, s.m()).sides[0].researched[next.ledger], true)
}

func TestALaterKindIsNotInAnEarlierEditionNorInClassic(t *testing.T) {
	next := addEdition(t)
	earlier, classic := newStage(t), newStage(t).classic()
	classic.setup.Rules = next.number
	for _, s := range []*stage{earlier, classic} {
		s.refused(errUnavailable, Order{Do: Build, Kind: next.fort, To: at(10, 10)}, s.put(0, Worker, 9, 10))
		equal(t, "the fort is allowed", s.picture(0).Tuning.Allows(next.fort), false)
	}
	earlier.put(0, next.slinger, 5, 5)
	_, err := New(earlier.setup)
	if _, refused := errors.AsType[*SceneError](err); !refused {
		t.Errorf("a scene with a later kind gave %v", err)
	}
}

func TestAFeatureChangesTheLogicOfItsEditionAlone(t *testing.T) {
	next := addEdition(t)
	for edition, want := range map[int]float64{1: 10, next.number: 12} {
		s := newStage(t)
		s.setup.Rules = edition
		wounded := s.place(Piece{Kind: Worker, HP: 10 * thousand})
		s.run(32)
		equal(t, "the HP", s.hp(wounded), want)
	}
	equal(t, "a still later edition is newer", errors.Is(Setup{Rules: next.number + 1}.Validate(), game.ErrNewer), true)
}
