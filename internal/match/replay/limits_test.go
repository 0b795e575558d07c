package replay_test

import (
	"context"
	"encoding/json"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/draft"
	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/codec"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/replay"
	"github.com/rejeu/rejeu/rts"
)

// forged is a file with any header and setup, and that many empty orders.
func forged(header, setup string, orders int) []byte {
	c := codec.Writer(nil)
	codec.Text(c, &header)
	codec.Text(c, &setup)
	codec.Int(c, &orders)
	return wrap(compress.Quick(append(c.Bytes(), make([]byte, 3*orders+1)...)))
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAHostileFileIsRefusedInLittleMemory(t *testing.T) {
	const header, start = `{"game":"moat"}`, `{"rules":1,"size":32,"sides":[{"team":0},{"team":1}]`
	millions := func(item string) string { return "[" + strings.Repeat(item+",", 2_000_000) + item + "]" }
	for name, c := range map[string]struct {
		rules game.Rules
		file  []byte
		want  error
	}{
		"sides":            {rts.Rules{}, forged(header, `{"rules":1,"sides":`+millions("{}")+"}", 0), replay.ErrOversized},
		"patches":          {rts.Rules{}, forged(header, start+`,"scene":{"terrain":`+millions("{}")+"}}", 0), replay.ErrOversized},
		"a cell":           {rts.Rules{}, forged(header, start+`,"scene":{"pieces":[{"at":`+millions("0")+"}]}}", 0), replay.ErrOversized},
		"a long number":    {rts.Rules{}, forged(header, start+`,"tile":`+strings.Repeat("9", 1<<20)+"}", 0), replay.ErrOversized},
		"founded teams":    {draft.Rules{}, forged(header, `{"rules":1,"founded":`+millions("{}")+"}", 0), replay.ErrOversized},
		"orders":           {rts.Rules{}, forged(header, start+"}", 2_000_001), replay.ErrOversized},
		"doubled sides":    {rts.Rules{}, forged(header, start+`,"Sides":[{"team":0},{"team":1}]}`, 0), replay.ErrCorrupt},
		"a doubled row":    {rts.Rules{}, forged(header, start+`,"tuning":{"melee.hp":9,"melee.hp":90}}`, 0), replay.ErrCorrupt},
		"a doubled mode":   {draft.Rules{}, forged(header, `{"rules":1,"mode":"pro","MODE":"mono"}`, 0), replay.ErrCorrupt},
		"a doubled header": {rts.Rules{}, forged(`{"game":"echelon","Game":"moat"}`, start+"}", 0), replay.ErrCorrupt},
	} {
		for _, decode := range []func([]byte) (*replay.Replay, error){replay.Decode, replay.DecodeStored} {
			var err error
			bytes := allocated(func() {
				var r *replay.Replay
				if r, err = decode(c.file); err == nil {
					_, err = replay.Verify(t.Context(), c.rules, r)
				}
			})
			if !errors.Is(err, c.want) || len(err.Error()) > 200 || bytes > 20<<20 {
				t.Errorf("%s took %d MiB and gave %.300v, want %v", name, bytes>>20, err, c.want)
			}
		}
	}
}

func TestWhatIsTooLargeToUploadStillOpensWhereItIsStored(t *testing.T) {
	for name, enlarge := range map[string]func(*replay.Replay){
		"orders":  func(r *replay.Replay) { r.Orders = make([]replay.Order, 2_000_000) },
		"a tick":  func(r *replay.Replay) { r.Orders = make([]replay.Order, 4097) },
		"setup":   func(r *replay.Replay) { r.Setup, _ = json.Marshal(make([]int, 5000)) },
		"padding": func(r *replay.Replay) { r.Setup = append(r.Setup, strings.Repeat(" ", 1<<20)...) },
		"name":    func(r *replay.Replay) { r.Participants = []replay.Participant{{Name: strings.Repeat("n", 257)}} },
		"label":   func(r *replay.Replay) { r.Labels = map[string]string{"mode": strings.Repeat("m", 2049)} },
	} {
		r := recorded(t)
		enlarge(r)
		file := encoded(t, r)
		if _, err := replay.Decode(file); !errors.Is(err, replay.ErrOversized) {
			t.Errorf("%s: the upload gave %v", name, err)
		}
		if _, err := replay.DecodeStored(file); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnUploadWhoseHeaderCouldNotBeReadBackIsRefused(t *testing.T) {
	var labels []string
	for i := range 10 {
		labels = append(labels, `"`+strconv.Itoa(i)+`":"`+strings.Repeat("<", 2000)+`"`)
	}
	if _, err := replay.Decode(forged(`{"labels":{`+strings.Join(labels, ",")+"}}", "{}", 0)); !errors.Is(err, replay.ErrOversized) {
		t.Errorf("got %v", err)
	}
}

func TestAHeaderCannotNameWhatTheMatchLacks(t *testing.T) {
	for want, tamper := range map[string]func(*replay.Replay){
		"a participant": func(r *replay.Replay) { r.Participants = []replay.Participant{{Side: 2}} },
		"won by a side": func(r *replay.Replay) { r.Outcome.Winners = []game.Side{-1} },
		"ends at tick":  func(r *replay.Replay) { r.Outcome.Tick = r.Ticks + 1 },
	} {
		r := recorded(t)
		tamper(r)
		if _, err := replay.Verify(t.Context(), testgame.RealTime, r); !errors.Is(err, replay.ErrMismatch) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPlaybackStopsAmongTheOrdersOfOneTick(t *testing.T) {
	r := recorded(t)
	log := replay.Log{Orders: slices.Repeat([]replay.Order{{Data: r.Orders[0].Data}}, 10)}
	playback := must.Get(replay.NewPlayback(testgame.RealTime, r.Setup, nil, log))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := playback.Finish(ctx, replay.Header{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnOrderWithADoubledKeyIsMalformed(t *testing.T) {
	for rules, verb := range map[game.Rules]string{rts.Rules{}: "resign", draft.Rules{}: "next"} {
		if _, err := rules.ParseOrder([]byte(`{"do":"` + verb + `"}`)); err != nil {
			t.Errorf("%s: %v", verb, err)
		}
		if _, err := rules.ParseOrder([]byte(`{"do":"` + verb + `","DO":"` + verb + `"}`)); !errors.Is(err, game.Malformed) {
			t.Errorf("%s twice: %v", verb, err)
		}
	}
}
