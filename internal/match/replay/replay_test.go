package replay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/base/compress"
	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/checks/testgame"
	"github.com/rejeu/rejeu/internal/match/replay"
)

const preludeBytes = 20

// recorded is 200 ticks in which side 0 scores every fourth tick, and wins.
func recorded(t testing.TB) *replay.Replay {
	t.Helper()
	recorder := must.Get(replay.NewRecorder(testgame.RealTime, testgame.Setup{Sides: 2, Goal: 50}.JSON()))
	for ; recorder.Outcome() == nil; recorder.Step() {
		if recorder.Tick()%4 == 3 {
			if recorder.Apply(0, testgame.Order{Add: 1}) != nil || recorder.Apply(1, testgame.Order{Add: -1}) == nil {
				t.Fatal("the game took or refused the wrong order")
			}
		}
	}
	return recorder.Replay()
}

func encoded(t testing.TB, r *replay.Replay) []byte {
	t.Helper()
	return must.Get(r.Encode())
}

// wrap gives a file with a sound prelude around any packed body.
func wrap(packed []byte) []byte {
	file := binary.BigEndian.AppendUint32([]byte("REJEU\x00\x00\x01"), uint32(len(packed)))
	return append(binary.BigEndian.AppendUint64(file, xxhash.Sum64(packed)), packed...)
}

func TestAReplayComesBackAsWrittenAndVerifies(t *testing.T) {
	want := recorded(t)
	want.Participants, want.Labels = []replay.Participant{{Name: "Zoé", Side: 1, Team: 1}}, map[string]string{"mode": "1v1"}
	got, err := replay.Decode(encoded(t, want))
	if err != nil || !reflect.DeepEqual(got, want) || len(got.Orders) != 50 || len(got.Hashes) != 4 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if final, err := replay.Verify(t.Context(), testgame.RealTime, got); err != nil || final.Hash() != want.Hash {
		t.Errorf("verifying: %v", err)
	}
}

func TestAMismatchNamesItsFirstTick(t *testing.T) {
	for want, tamper := range map[string]func(*replay.Replay){
		"at tick 100":        func(r *replay.Replay) { r.Orders[15].Tick++ },
		"last tick, 200":     func(r *replay.Replay) { r.Hash++ },
		"is refused":         func(r *replay.Replay) { r.Orders[0].Data = []byte(`{"add":-1}`) },
		"another outcome":    func(r *replay.Replay) { r.Outcome = &game.Outcome{Winners: []game.Side{1}, Reason: "goal"} },
		"over before tick":   func(r *replay.Replay) { r.Ticks++ },
		"cannot be read":     func(r *replay.Replay) { r.Orders[0].Side = 2 },
		"the game crashed":   func(r *replay.Replay) { r.Setup = testgame.Setup{Sides: 2, Goal: 50, CrashAt: 9}.JSON() },
		"the replay's setup": func(r *replay.Replay) { r.Setup = []byte("{}") },
	} {
		r := recorded(t)
		tamper(r)
		if _, err := replay.Verify(t.Context(), testgame.RealTime, r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPlaybackFromASnapshotOfAnyTickEndsTheSame(t *testing.T) {
	r := recorded(t)
	whole, _ := replay.NewPlayback(testgame.RealTime, r.Setup, nil, r.Log)
	for tick := range r.Ticks {
		err := whole.Advance(t.Context(), tick)
		resumed, restoreErr := replay.NewPlayback(testgame.RealTime, r.Setup, whole.Match.Snapshot(), r.Log)
		if err := errors.Join(err, restoreErr, resumed.Finish(t.Context(), r.Header)); err != nil {
			t.Fatalf("from tick %d: %v", tick, err)
		}
	}
}

func TestBadFilesAreRefusedByName(t *testing.T) {
	file := encoded(t, recorded(t))
	refused := func(content []byte, want ...error) {
		t.Helper()
		_, err := replay.DecodeStored(content)
		if !slices.ContainsFunc(want, func(cause error) bool { return errors.Is(err, cause) }) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	for cut := 1; cut < len(file); cut++ {
		refused(file[:cut], replay.ErrTruncated)
	}
	for at := preludeBytes - 8; at < len(file); at++ {
		flipped := slices.Clone(file)
		flipped[at] ^= 0x10
		refused(flipped, replay.ErrCorrupt)
	}
	newer, tooLong := slices.Clone(file), recorded(t)
	newer[7] = 3
	tooLong.Ticks = replay.MaxTicks + 1
	refused(newer, replay.ErrNewer)
	refused(nil, replay.ErrNotReplay)
	refused([]byte("PK\x03\x04 a zip"), replay.ErrNotReplay)
	refused(slices.Concat(file, make([]byte, replay.MaxFileBytes)), replay.ErrOversized)
	refused(wrap(compress.Quick(make([]byte, 65<<20))), replay.ErrOversized)
	refused(encoded(t, tooLong), replay.ErrOversized)
}

// The fuzzer works inside the checksum and the compression, which it could never get past.
func FuzzDecode(f *testing.F) {
	body := must.Get(compress.Expand(encoded(f, recorded(f))[preludeBytes:], 1<<20))
	f.Add(body)
	f.Fuzz(func(t *testing.T, body []byte) {
		if _, err := replay.Decode(wrap(body)); err == nil && !bytes.HasPrefix(body, []byte{0x28, 0xb5}) {
			t.Error("a body that is not compressed was read")
		}
		if r, err := replay.Decode(wrap(compress.Quick(body))); err == nil {
			if final, err := replay.Verify(t.Context(), testgame.RealTime, r); err == nil && final.Hash() != r.Hash {
				t.Error("a replay verified with another hash than its own")
			}
		}
	})
}
