package link

import (
	"bytes"
	"testing"

	"github.com/rejeu/rejeu/internal/base/codec"
)

func FuzzPacket(f *testing.F) {
	frames, pieces := codec.Writer(nil), codec.Writer(nil)
	(&Frame{Kind: FullView, Sockets: []SocketID{7}, Payload: []byte("view")}).visit(frames)
	new(Header).visit(pieces, new(frames.Bytes()))
	f.Add(pieces.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		header, piece, err := ReadPiece(data)
		if err != nil {
			return
		}
		new(Receiver).Take(header, piece)
		_ = ReadFrames(piece, func(frame Frame) {
			if !bytes.Contains(data, frame.Payload) {
				t.Errorf("%q was never sent", frame.Payload)
			}
		})
	})
}
