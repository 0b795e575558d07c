package protocol

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/rejeu/rejeu/game"
)

// CompactVersion is that of the compact form of views, and the first byte of each message in it.
const CompactVersion = 1

// IsBinary tells a compact view from the other messages, which are JSON objects.
func IsBinary(message []byte) bool { return len(message) > 0 && message[0] != '{' }

// Views encodes the stream of one side.
type Views struct {
	match   game.Match
	side    game.Side
	watcher game.Watcher
	// compact is nil for a stream in JSON.
	compact game.CompactWatcher
	started bool
}

// Watch starts a stream. It is in JSON unless compact is set and the game has such a form.
func Watch(match game.Match, side game.Side, compact bool) *Views {
	v := &Views{match: match, side: side, watcher: match.Watch(side)}
	if compact {
		v.compact, _ = v.watcher.(game.CompactWatcher)
	}
	return v
}

// AppendNext appends the message of what changed since the previous call. The first is a full view.
func (v *Views) AppendNext(data []byte) []byte {
	message := View{Tick: v.match.Tick(), Side: v.side, Full: !v.started}
	v.started = true
	if v.compact != nil {
		return v.compact.AppendNext(message.appendHead(data))
	}
	message.View = v.watcher.Next()
	return append(data, Encode(message)...)
}

// AppendFull appends the message with which a newcomer joins the stream. Call it right after AppendNext.
func (v *Views) AppendFull(data []byte) []byte {
	message := View{Tick: v.match.Tick(), Side: v.side, Full: true}
	if v.compact != nil {
		return v.compact.AppendFull(message.appendHead(data))
	}
	message.View = v.watcher.Full()
	return append(data, Encode(message)...)
}

func (v View) appendHead(data []byte) []byte {
	viewer := byte(v.Side-game.Everyone) << 1
	if v.Full {
		viewer |= 1
	}
	return binary.AppendUvarint(append(data, CompactVersion, viewer), uint64(v.Tick))
}

// Head reads what comes before the game's own part of an encoded view, in either form. It reports
// false for any other message.
func Head(message []byte) (head View, isView bool) {
	if IsBinary(message) {
		head, _, err := ReadCompact(message)
		return head, err == nil
	}
	rest, isView := bytes.CutPrefix(message, []byte(`{"type":"view","tick":`))
	if !isView {
		return View{}, false
	}
	tickText, rest, _ := bytes.Cut(rest, []byte(`,"side":`))
	sideText, rest, _ := bytes.Cut(rest, []byte(","))
	tick, tickErr := strconv.ParseInt(string(tickText), 10, 32)
	side, sideErr := strconv.Atoi(string(sideText))
	return View{Tick: game.Tick(tick), Side: game.Side(side), Full: bytes.HasPrefix(rest, []byte(`"full":true`))}, tickErr == nil && sideErr == nil
}

// RewriteJSON gives a full view with its JSON rewritten, which in the compact form is its first line only.
func RewriteJSON(full []byte, rewrite func(text []byte) []byte) []byte {
	if !IsBinary(full) {
		return rewrite(full)
	}
	_, body, _ := ReadCompact(full) // With no body, there is nothing to rewrite.
	line, _, _ := bytes.Cut(body, []byte{'\n'})
	return slices.Concat(full[:len(full)-len(body)], rewrite(line), body[len(line):])
}

// ReadCompact splits a compact view into its head, which has no View, and the game's own bytes.
func ReadCompact(message []byte) (head View, body []byte, err error) {
	if len(message) > 0 && message[0] != CompactVersion {
		return View{}, nil, fmt.Errorf("a compact view has version %d, and this program reads %d", message[0], CompactVersion)
	}
	tick, size := binary.Uvarint(message[min(2, len(message)):])
	if size <= 0 || tick>>31 != 0 {
		return View{}, nil, errors.New("a compact view has no tick")
	}
	return View{Tick: game.Tick(tick), Side: game.Side(message[1]>>1) + game.Everyone, Full: message[1]&1 != 0}, message[2+size:], nil
}
