package link

import (
	"math"

	"github.com/nats-io/nats.go"

	"github.com/rejeu/rejeu/internal/stored"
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
	// Bye is a socket's last message. With no payload, it answers a Detach.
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

// Header places a piece in the stream from one owner of a match to one hub.
type Header struct {
	Match, Node string
	Epoch       int
	// Serial rises by one with each piece.
	Serial int
	// First and Last delimit the pieces of one packet.
	First, Last bool
}

// Sender gathers frames for one hub.
type Sender struct {
	header  Header
	subject string
	frames  stored.Writer
	piece   stored.Writer
}

// NewSender opens the stream of a match to a hub.
func NewSender(hub, match, node string, epoch int) *Sender {
	return &Sender{header: Header{Match: match, Node: node, Epoch: epoch}, subject: PacketSubject(hub)}
}

// Add queues a frame.
func (s *Sender) Add(frame Frame) {
	s.frames.Int(int(frame.Kind))
	s.frames.Int(frame.Number)
	s.frames.Int(len(frame.Sockets))
	for _, socket := range frame.Sockets {
		s.frames.Uint(uint64(socket))
	}
	s.frames.Bytes(frame.Payload)
}

// Flush sends the queued frames as one packet, and reports whether there were any.
func (s *Sender) Flush(conn *nats.Conn) bool {
	for start := 0; start < len(s.frames); start += pieceBytes {
		end := min(start+pieceBytes, len(s.frames))
		s.header.Serial++
		s.piece = s.piece[:0]
		s.piece.Text(s.header.Match)
		s.piece.Text(s.header.Node)
		s.piece.Int(s.header.Epoch)
		s.piece.Int(s.header.Serial)
		s.piece.Bool(start == 0)
		s.piece.Bool(end == len(s.frames))
		s.piece.Bytes(s.frames[start:end])
		_ = conn.Publish(s.subject, s.piece) // The hub sees the gap, and asks for full views.
	}
	sent := len(s.frames) > 0
	s.frames = s.frames[:0]
	// Full views are rare and large: their room is not worth keeping.
	const keptBytes = 16 << 10
	if cap(s.frames) > keptBytes {
		s.frames, s.piece = nil, nil
	}
	return sent
}

// ReadPiece splits a message from a node.
func ReadPiece(data []byte) (Header, []byte, error) {
	r := stored.NewReader(data)
	header := Header{
		Match: r.Text(), Node: r.Text(), Epoch: r.Int(math.MaxInt32), Serial: r.Int(math.MaxInt), First: r.Bool(), Last: r.Bool(),
	}
	piece := r.Bytes()
	return header, piece, r.Close()
}

// ReadFrames visits the frames of a whole packet. The list of sockets is reused between visits.
func ReadFrames(packet []byte, visit func(Frame)) error {
	r := stored.NewReader(packet)
	var sockets []SocketID
	for r.More() {
		frame := Frame{Kind: FrameKind(r.Int(math.MaxInt32)), Number: r.Int(math.MaxInt)}
		sockets = sockets[:0]
		for range r.Count(math.MaxInt32) {
			sockets = append(sockets, SocketID(r.Uint()))
		}
		frame.Sockets, frame.Payload = sockets, r.Bytes()
		visit(frame)
	}
	return r.Close()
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
