// Package link is what hubs and nodes say to each other: heartbeats, commands from sockets, packets
// for sockets, and news of matches. All of it travels at most once, so every message can be lost,
// and is then either repeated or made up for.
package link

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/nats-io/nats.go"

	"github.com/rejeu/rejeu/game"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

// NewsSubject reaches every hub.
const NewsSubject = "news"

func commandSubject(node string) string { return "node." + node + ".command" }

// AdoptSubject reaches a node with the id of a match that it should hold.
func AdoptSubject(node string) string { return "node." + node + ".adopt" }

// PacketSubject reaches a hub with a packet.
func PacketSubject(hub string) string { return "hub." + hub }

// SocketID numbers the sockets of one hub.
type SocketID int64

// Socket names a socket in the whole cluster.
type Socket struct {
	Hub string
	ID  SocketID
}

func (s Socket) String() string { return fmt.Sprintf("%s/%d", s.Hub, s.ID) }

// Command is something that a socket has done. It holds one of Attach, Detach and Request, or else a Ruling.
type Command struct {
	Match string
	// Epoch is the ownership that the hub speaks to. A node ignores any other.
	Epoch  int
	Socket Socket

	Attach  *Attach           `json:",omitempty"`
	Detach  bool              `json:",omitempty"`
	Request *protocol.Request `json:",omitempty"`
	Ruling  *Ruling           `json:",omitempty"`
	// Refusal is the hub's own, for an order whose number must still be used up.
	Refusal game.Refusal `json:",omitempty"`
}

// Attach asks for a full view and all that follows it. Repeating it does no harm.
type Attach struct {
	// Seat is protocol.NoSeat for a spectator.
	Seat   int
	Client string
	// Retry is set by a client that reconnects, and Welcomed by a hub whose socket was welcomed before.
	Retry, Welcomed bool
	Side            *game.Side
	// Compact asks for views in their binary form.
	Compact bool `json:",omitempty"`
	// Address is the network address of a player, by which spare processor time is shared.
	Address string `json:",omitempty"`
	// Observer and Barred are the hub's word on a spectator, and prevail over the players' consent.
	Observer bool `json:",omitempty"`
	Barred   bool `json:",omitempty"`
	// OnBehalf is set by a hub that acts for the seat's holder. Their own socket is closed with no
	// farewell, so that it comes back and is told the true cause.
	OnBehalf bool `json:",omitempty"`
}

// News tells every hub where a match stands.
type News struct {
	Match string
	// Node is empty once the match has no owner.
	Node  string
	Epoch int
	Ended bool `json:",omitempty"`
	// Out lists the people who have no part in the match any more.
	Out []Departure `json:",omitempty"`
	// Ruled is the number of the last ruling in the journal.
	Ruled int `json:",omitempty"`
}

// Departure is a seat that is out, by elimination or because its holder has Left or was removed.
type Departure struct {
	Seat int
	Left bool
}

// Adoption is a node's answer when asked to hold a match.
type Adoption struct {
	// Epoch is set if the node holds it.
	Epoch   int
	Problem string `json:",omitempty"`
	// Damaged is set if the problem is that part of the journal is missing.
	Damaged bool `json:",omitempty"`
}

// Adopt asks a node to hold a match, and waits until it plays there.
func Adopt(ctx context.Context, conn *nats.Conn, node, match string) (Adoption, error) {
	var answer Adoption
	response, err := conn.RequestWithContext(ctx, AdoptSubject(node), []byte(match))
	if err == nil {
		err = json.Unmarshal(response.Data, &answer)
	}
	if err == nil && answer.Problem != "" {
		err = fmt.Errorf("node %s: %s", node, answer.Problem)
	}
	return answer, err
}

// Answer replies to the request of Adopt.
func (a Adoption) Answer(conn *nats.Conn, request *nats.Msg) { publish(conn, request.Reply, a) }

func publish(conn *nats.Conn, subject string, message any) {
	if data, err := json.Marshal(message); err == nil {
		_ = conn.Publish(subject, data) // It fails only while the bus is away, which is a loss like any other.
	}
}
