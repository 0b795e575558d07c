package link

import (
	"math"

	"github.com/rejeu/rejeu/internal/base/codec"
)

// pieceBytes stays well under the 1 MiB that a NATS message may take.
const pieceBytes = 512 << 10

// FrameKind tells a hub what it must know of a message that it does not read.
type FrameKind int

// The kinds of frame.
const (
	// Plain needs only passing on.
	Plain FrameKind = iota
	// Welcome answers an Attach. Its Number is the seat's last journaled order.
	Welcome
	// FullView restarts the stream of the side whose number, plus one, is Number.
	FullView
	// Delta is worthless to a socket that has missed anything since its last FullView.
	Delta
	// Ack says that orders up to Number are journaled.
	Ack
	// Bye is a socket's last message. With no payload, it answers a Detach, or just closes the socket.
	Bye
	// Alive is sent after a second with nothing else to say.
	Alive
	// Unknown answers a socket that the node does not know, and which should attach.
	Unknown
)

// Frame is one message for some sockets of one hub.
type Frame struct {
	Kind    FrameKind
	Number  int
	Sockets []SocketID
	Payload []byte
}

func (f *Frame) visit(c *codec.Codec) {
	codec.Int(c, &f.Kind)
	codec.Int(c, &f.Number)
	codec.Slice(c, &f.Sockets, math.MaxInt32, func(socket *SocketID) { codec.Int(c, socket) })
	codec.Data(c, &f.Payload)
}

// Header places a piece in the stream from one owner of a match to one hub.
type Header struct {
	Match, Node string
	Epoch       int
	// Serial rises by one with each piece.
	Serial int
	// First and Last delimit the pieces of one packet.
	First, Last bool
}

func (h *Header) visit(c *codec.Codec, piece *[]byte) {
	codec.Text(c, &h.Match)
	codec.Text(c, &h.Node)
	codec.Ints(c, &h.Epoch, &h.Serial)
	codec.Flags(c, &h.First, &h.Last)
	codec.Data(c, piece)
}

func (h *Header) wrap(piece []byte) []byte {
	const headerBytes = 80
	c := codec.Writer(make([]byte, 0, headerBytes+len(piece)))
	h.visit(c, &piece)
	return c.Bytes()
}

// Sender gathers frames for one hub.
type Sender struct {
	post   *Post
	hub    string
	header Header
	frames []byte
}

// Sender opens the stream of a match to a hub.
func (p *Post) Sender(hub, match string, epoch int) *Sender {
	return &Sender{post: p, hub: hub, header: Header{Match: match, Node: p.self, Epoch: epoch}}
}

// Add queues a frame.
func (s *Sender) Add(frame Frame) {
	c := codec.Writer(s.frames)
	frame.visit(c)
	s.frames = c.Bytes()
}

// Flush sends the queued frames as one packet, and reports whether there were any.
func (s *Sender) Flush() bool {
	for start := 0; start < len(s.frames); start += pieceBytes {
		end := min(start+pieceBytes, len(s.frames))
		s.header.Serial++
		s.header.First, s.header.Last = start == 0, end == len(s.frames)
		s.post.piece(s.hub, s.header, s.frames[start:end])
	}
	sent := len(s.frames) > 0
	s.frames = s.frames[:0]
	// Full views are rare and large: their room is not worth keeping.
	const keptBytes = 16 << 10
	if cap(s.frames) > keptBytes {
		s.frames = nil
	}
	return sent
}

// ReadPiece splits a message from a node.
func ReadPiece(data []byte) (header Header, piece []byte, err error) {
	c := codec.Reader(data)
	header.visit(c, &piece)
	return header, piece, c.Finish()
}

// ReadFrames visits the frames of a whole packet. Their lists of sockets last only for the call.
func ReadFrames(packet []byte, visit func(Frame)) error {
	c := codec.Reader(packet)
	var frame Frame
	for len(c.Bytes()) > 0 {
		frame.Sockets = frame.Sockets[:0]
		frame.visit(c)
		if c.Err() == nil {
			visit(frame)
		}
	}
	return c.Err()
}

// Receiver joins the pieces of one stream back into packets.
type Receiver struct {
	serial  int
	partial []byte
}

// Take gives a packet once its last piece is in, and reports any loss since the previous piece.
func (r *Receiver) Take(header Header, piece []byte) (packet []byte, gap bool) {
	gap = r.serial != 0 && header.Serial != r.serial+1
	r.serial = header.Serial
	switch {
	case header.First:
		r.partial = piece
	case gap || r.partial == nil:
		r.partial = nil
		return nil, true
	default:
		r.partial = append(r.partial, piece...)
	}
	if header.Last {
		packet, r.partial = r.partial, nil
	}
	return packet, gap
}
