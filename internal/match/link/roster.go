package link

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/bus"
)

const (
	beatSubject = "beat"
	beatPeriod  = 200 * time.Millisecond
	// missedBeats makes a second of silence.
	missedBeats = 6
	// doubtfulBeats is when a hub has a node's matches loaded elsewhere, in case. The heir may be a beat behind.
	doubtfulBeats = 3
	// forgottenBeats is when a silent process leaves the list. An unknown one is suspected too.
	forgottenBeats = 300
)

// Load is what a node says of itself.
type Load struct {
	Matches int
	// Room is how many new matches it takes now. It never refuses one that exists.
	Room     int
	Draining bool
}

type beat struct {
	Process string
	// Node is nil for a process that runs no match.
	Node *Load `json:",omitempty"`
	Gone bool  `json:",omitempty"`
	// Troubled is set by a hub that cannot let players in.
	Troubled bool `json:",omitempty"`
}

type member struct {
	beat
	// heard is how many of our own beats had come back when this one arrived.
	heard int
	// placed and arrived count the matches sent to a node, and the new ones that it took, since then.
	placed, arrived int
}

// Roster tells which processes are alive.
//
// Silence is counted in this process's own heartbeats as they come back through the bus, not in
// time. A process that is frozen, starved or cut off therefore suspects nobody.
type Roster struct {
	// Self names this process. A restart gives another name.
	Self string
	// Post reaches the others, and this one.
	Post *Post

	conn *nats.Conn

	mutex   sync.Mutex
	load    func() Load
	members map[string]*member
	// promises has the accepted matches that no node holds yet, each with the echo at which it lapses.
	promises map[string]int
	troubled bool
	echoes   int
	lastEcho time.Time
}

// NewRoster starts listening. The process is heard once Run is called.
func NewRoster(connection *bus.Bus, self string) (*Roster, error) {
	r := &Roster{Self: self, conn: connection.Conn(), members: map[string]*member{}, promises: map[string]int{}}
	r.Post = &Post{conn: r.conn, self: self}
	for subject, handle := range map[string]nats.MsgHandler{beatSubject: r.hear, promiseSubject: r.hearPromise, NewsSubject: r.hearNews} {
		if _, err := r.conn.Subscribe(subject, handle); err != nil {
			return nil, fmt.Errorf("listening to the other processes: %w", err)
		}
	}
	return r, nil
}

// Offer makes this process a node, whose load is asked at each beat.
func (r *Roster) Offer(load func() Load) {
	first := load()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.load = load
	r.members[r.Self] = &member{beat: beat{Process: r.Self, Node: &first}}
}

// Run beats until ctx ends, then says goodbye.
func (r *Roster) Run(ctx context.Context) error {
	ticker := time.NewTicker(beatPeriod)
	defer ticker.Stop()
	for {
		r.Beat()
		select {
		case <-ticker.C:
		case <-ctx.Done():
			r.Post.Flush()
			r.send(beat{Process: r.Self, Gone: true})
			return nil
		}
	}
}

// Beat sends one heartbeat now.
func (r *Roster) Beat() {
	r.mutex.Lock()
	own := beat{Process: r.Self, Troubled: r.troubled}
	if r.load != nil {
		load := r.load()
		own.Node = &load
		r.members[r.Self] = &member{beat: own}
	}
	r.mutex.Unlock()
	r.send(own)
}

func (r *Roster) send(own beat) { publish(r.conn, beatSubject, own) }

func (r *Roster) hear(message *nats.Msg) {
	var heard beat
	if json.Unmarshal(message.Data, &heard) != nil {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	// Beats that a stall has bunched together count as one.
	if now := time.Now(); heard.Process == r.Self && now.Sub(r.lastEcho) > beatPeriod/2 {
		r.echoes, r.lastEcho = r.echoes+1, now
		r.expirePromises()
		for name, other := range r.members {
			if name != r.Self && r.echoes-other.heard > forgottenBeats {
				delete(r.members, name)
			}
		}
	}
	if heard.Process != r.Self {
		r.members[heard.Process] = &member{beat: heard, heard: r.echoes}
	}
}

// Suspects reports whether a process has left, or has been silent for a second in which this one
// could hear.
func (r *Roster) Suspects(process string) bool { return r.silentFor(process, missedBeats) }

// SharesSuspicion is Suspects for a process that another already suspects. Each counts in its own
// beats, so it waits until this one's count has had time to catch up.
func (r *Roster) SharesSuspicion(ctx context.Context, process string) bool {
	ctx, cancel := context.WithTimeout(ctx, beatPeriod*3/2)
	defer cancel()
	alive, stop := r.WhileAlive(ctx, process)
	defer stop()
	<-alive.Done()
	return r.Suspects(process)
}

// Doubts reports whether a process is suspected, or halfway there.
func (r *Roster) Doubts(process string) bool { return r.silentFor(process, doubtfulBeats) }

// SharesDoubt is Doubts for a process that another already doubts.
func (r *Roster) SharesDoubt(process string) bool { return r.silentFor(process, doubtfulBeats-1) }

func (r *Roster) silentFor(process string, beats int) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.silence(process) >= beats
}

func (r *Roster) suspects(process string) bool { return r.silence(process) >= missedBeats }

// silence counts the beats that a process has missed, or is 0 while this one does not hear its own.
func (r *Roster) silence(process string) int {
	switch other := r.members[process]; {
	case process == r.Self:
		return 0
	case other != nil && other.Gone:
		return forgottenBeats
	case time.Since(r.lastEcho) >= missedBeats*beatPeriod:
		return 0
	case other == nil:
		return r.echoes
	default:
		return r.echoes - other.heard
	}
}

// SetTroubled tells the others whether this hub has lost its database.
func (r *Roster) SetTroubled(troubled bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.troubled = troubled
}

// Troubled reports whether any live hub has.
func (r *Roster) Troubled() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for name, other := range r.members {
		if other.Troubled && !r.suspects(name) {
			return true
		}
	}
	return r.troubled
}

// WhileAlive gives a context that ends when a process is suspected, or after a few seconds in which
// a request to it may have been lost.
func (r *Roster) WhileAlive(ctx context.Context, process string) (context.Context, context.CancelFunc) {
	return while(ctx, func() bool { return !r.Suspects(process) })
}

// WhileDoubted gives a context that ends when a process is heard again, or after a few seconds.
func (r *Roster) WhileDoubted(ctx context.Context, process string) (context.Context, context.CancelFunc) {
	return while(ctx, func() bool { return r.SharesDoubt(process) })
}

func while(ctx context.Context, holds func() bool) (context.Context, context.CancelFunc) {
	const patience = 4 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	go func() {
		defer cancel()
		for holds() && ctx.Err() == nil {
			_ = clock.Sleep(ctx, beatPeriod/4)
		}
	}()
	return ctx, cancel
}
