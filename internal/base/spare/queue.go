package spare

import (
	"math"
	"slices"
	"time"
)

const (
	// Use fades so that a steady player's count is about what they had in the last memory.
	memory = time.Second
	kept   = 1 - float64(period)/float64(memory)
	// forgotten is the use under which a player who asks for nothing leaves the queue's books.
	forgotten = 100 * time.Microsecond
)

type address struct {
	used     time.Duration
	accounts map[string]*account
}

type account struct {
	address *address
	used    time.Duration
	// turns counts those that wait or run.
	turns, running int
}

// queue decides whose turn is next.
type queue struct {
	processors, running int
	addresses           map[Player]*address
	waiting             []*Turn
}

func newQueue(processors int) queue {
	return queue{processors: processors, addresses: map[Player]*address{}}
}

func (q *queue) accountOf(who Player) *account {
	key := who
	if who.Address != "" {
		key.Account = ""
	}
	at := q.addresses[key]
	if at == nil {
		at = &address{accounts: map[string]*account{}}
		q.addresses[key] = at
	}
	if at.accounts[who.Account] == nil {
		at.accounts[who.Account] = &account{address: at}
	}
	return at.accounts[who.Account]
}

func (q *queue) join(t *Turn, who Player) {
	t.account = q.accountOf(who)
	t.account.turns++
	q.waiting = append(q.waiting, t)
}

func (q *queue) leave(t *Turn) {
	t.account.turns--
	if t.granted {
		t.account.running--
		q.running--
	} else {
		q.remove(t)
	}
}

func (q *queue) remove(t *Turn) {
	i := slices.Index(q.waiting, t)
	q.waiting = slices.Delete(q.waiting, i, i+1)
}

// grant starts turns while processors are free and the budget has credit. A player with under half
// of an equal part of the whole needs no credit, and may take one more processor: otherwise each of
// their short turns would wait out a long one of somebody else's.
func (q *queue) grant(credit bool, whole time.Duration) {
	for q.running <= q.processors {
		var next *Turn
		for _, t := range q.waiting {
			allowed := credit && q.running < q.processors || q.underServed(t.account, whole)
			if allowed && (next == nil || t.account.before(next.account)) {
				next = t
			}
		}
		if next == nil {
			return
		}
		q.remove(next)
		q.running++
		next.account.running++
		next.granted = true
		close(next.ready)
	}
}

func (q *queue) underServed(a *account, whole time.Duration) bool {
	ofAddress := whole / time.Duration(len(q.addresses))
	return a.running == 0 && a.address.used < 2*ofAddress && a.used < ofAddress/time.Duration(2*len(a.address.accounts))
}

func (a *account) before(other *account) bool {
	if a.address != other.address {
		return a.address.used < other.address.used
	}
	return a.used < other.used
}

func (q *queue) fade(periods float64) {
	factor := math.Pow(kept, periods)
	for key, at := range q.addresses {
		at.used = time.Duration(float64(at.used) * factor)
		for name, a := range at.accounts {
			a.used = time.Duration(float64(a.used) * factor)
			if a.turns == 0 && a.used < forgotten {
				delete(at.accounts, name)
			}
		}
		if len(at.accounts) == 0 {
			delete(q.addresses, key)
		}
	}
}
