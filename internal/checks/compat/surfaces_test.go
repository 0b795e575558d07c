package compat_test

import (
	"context"
	"go/ast"
	"go/types"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rejeu/rejeu/client/lines"
	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/checks/compat"
	"github.com/rejeu/rejeu/internal/echelon/season/live"
	"github.com/rejeu/rejeu/internal/echelon/stage"
	"github.com/rejeu/rejeu/internal/match/protocol"
	"github.com/rejeu/rejeu/internal/server/servertest"
	"github.com/rejeu/rejeu/rts"
)

var program = sync.OnceValues(func() ([]compat.Source, error) { return compat.Program(context.Background()) })

var public = []string{"game", "rts", "draft", "draft/pack", "client"}

func TestTheGoAPIKeepsItsPromises(t *testing.T) {
	var packages []*types.Package
	for _, folder := range public {
		packages = append(packages, sourceOf(folder).Package)
	}
	compat.Keep(t, "go", compat.OfGo(compat.Module, packages...))
}

func TestTheHTTPAPIKeepsItsPromises(t *testing.T) {
	document := servertest.Start(t).Stranger().OK(t, "GET", "/api/openapi.json", nil).Body
	compat.Keep(t, "http", must.Get(compat.OfOpenAPI([]byte(document))))
}

func TestTheMatchProtocolKeepsItsPromises(t *testing.T) {
	messages := map[string]any{
		"request": protocol.Request{}, "moat order": rts.Order{}, "moat view": rts.View{}, "echelon view": draft.View{},
		"live stage view": live.View{}, "stage view": stage.View{}, "program's turn": lines.Turn{}, "program's answer": lines.Answer{},
	}
	for _, message := range []protocol.Message{
		protocol.Welcome{}, protocol.View{}, protocol.TableMessage{}, protocol.Ack{}, protocol.Refused{}, protocol.Signal{},
		protocol.Notice{}, protocol.Playback{}, protocol.Notes{}, protocol.Pong{}, protocol.End{}, protocol.Bye{},
		protocol.Said{}, protocol.Observed{},
	} {
		messages[decode[probe.Message](protocol.Encode(message)).Type] = message
	}
	surface := compat.OfJSON(messages)
	for _, file := range sourceOf("internal/match/protocol").Files {
		surface.OfferWords("word", file, func(*ast.ValueSpec) bool { return true })
	}
	for _, rules := range []string{"rts", "draft"} {
		for _, file := range sourceOf(rules).Files {
			surface.OfferWords(rules+" refusal", file, func(spec *ast.ValueSpec) bool {
				return spec.Type != nil && types.ExprString(spec.Type) == "game.Refusal"
			})
		}
	}
	compat.Keep(t, "protocol", surface)
}

func TestTheListOfRefusalsKeepsItsPromises(t *testing.T) {
	surface := must.Get(compat.OfRefusals(must.Get(program())))
	// The faults of a pack have no type of their own, but each has a text.
	for key := range decode[object](must.Get(os.ReadFile("../../../web/src/echelon/packs/en.json"))) {
		if code, ok := strings.CutPrefix(key, "packs.fault."); ok {
			code, _, _ = strings.Cut(code, ".")
			surface.Offer("pack fault " + code)
		}
	}
	compat.Keep(t, "refusals", surface)
}

func sourceOf(folder string) compat.Source {
	all := must.Get(program())
	return all[slices.IndexFunc(all, func(source compat.Source) bool { return source.Path() == compat.Module+folder })]
}
