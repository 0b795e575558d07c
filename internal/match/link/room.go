package link

import (
	"encoding/json"
	"maps"

	"github.com/nats-io/nats.go"
)

const (
	promiseSubject = "promise"
	// A promise lapses after so many beats if its match is not stored, or is not heard of again.
	reservedBeats, promisedBeats = 10, 150
)

// Room reports whether any node takes matches, and whether one takes new ones.
func (r *Roster) Room() (anyNode, anyRoom bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.leastLoaded("") != nil, r.room() > 0
}

// room leaves out what is promised, which the nodes do not know of yet.
func (r *Roster) room() int {
	room := -len(r.promises)
	for name, other := range r.members {
		if r.takesMatches(name, other) {
			room += max(other.Node.Room-other.arrived, 0)
		}
	}
	return room
}

// Reserve takes room for a new match, or is false if there is none. Repeating it takes no more.
// The caller must call Promise once the match is stored.
func (r *Roster) Reserve(match string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if _, reserved := r.promises[match]; !reserved && r.room() <= 0 {
		return false
	}
	r.promises[match] = r.echoes + reservedBeats
	return true
}

// Promise makes every process keep a match's room until there is news of it.
func (r *Roster) Promise(match string) {
	r.keepPromise(match)
	publish(r.conn, promiseSubject, promise{Process: r.Self, Match: match})
}

type promise struct{ Process, Match string }

func (r *Roster) hearPromise(message *nats.Msg) {
	var heard promise
	if json.Unmarshal(message.Data, &heard) == nil && heard.Process != r.Self {
		r.keepPromise(heard.Match)
	}
}

func (r *Roster) keepPromise(match string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.promises[match] = r.echoes + promisedBeats
}

func (r *Roster) hearNews(message *nats.Msg) {
	var news News
	if json.Unmarshal(message.Data, &news) != nil {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if _, promised := r.promises[news.Match]; !promised {
		return
	}
	delete(r.promises, news.Match)
	// The node's last beat may be older than the match. Its next one corrects this.
	if owner := r.members[news.Node]; owner != nil && owner.Node != nil {
		owner.arrived++
	}
}

func (r *Roster) expirePromises() {
	maps.DeleteFunc(r.promises, func(_ string, lapses int) bool { return lapses <= r.echoes })
}

// Place picks the least loaded node for one more match. It is false if there is none.
func (r *Roster) Place() (node string, ok bool) { return r.PlaceAwayFrom("") }

// PlaceAwayFrom is Place, with one node left out.
func (r *Roster) PlaceAwayFrom(doubted string) (node string, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	best := r.leastLoaded(doubted)
	if best == nil {
		return "", false
	}
	// Until its next beat, so that a burst of matches spreads.
	best.placed++
	return best.Process, true
}

func (r *Roster) takesMatches(name string, other *member) bool {
	return other.Node != nil && !other.Node.Draining && !r.suspects(name)
}

func (r *Roster) leastLoaded(except string) *member {
	var best *member
	for name, other := range r.members {
		if name != except && r.takesMatches(name, other) && (best == nil || other.lighterThan(best)) {
			best = other
		}
	}
	return best
}

func (m *member) lighterThan(other *member) bool {
	if full := m.placed >= m.Node.Room; full != (other.placed >= other.Node.Room) {
		return !full
	}
	return m.Node.Matches+m.placed < other.Node.Matches+other.placed
}
