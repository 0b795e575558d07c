// Package spare shares out the processor time that a process can do without. Work that may be
// slowed runs in short turns, which go first to the players who have lately had the least.
package spare

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// Slice is how long a turn should last, where its work can be divided.
const Slice = 2 * time.Millisecond

// Player is who work is done for. Time is divided between addresses, then between the accounts at
// each. A stranger has no account, and an account whose address is unknown stands for an address.
type Player struct {
	Address, Account string
}

// Machine is what a pool measures. Tests replace it.
type Machine struct {
	Processors int
	// ProcessTime and ThreadTime give the processor time used so far.
	ProcessTime, ThreadTime func() time.Duration
}

// Host is the machine that the program runs on, with the processors that it was given at its start.
var Host = Machine{Processors: runtime.GOMAXPROCS(0), ProcessTime: processTime, ThreadTime: threadTime}

// Pool hands out turns. A process has one, which is safe for concurrent use.
type Pool struct {
	Machine

	mutex  sync.Mutex
	budget budget
	queue  queue
	// refill serves the queue when only the budget holds it back.
	refill *time.Timer
}

// New makes a pool. It runs nothing in the background, and needs no closing.
func New(machine Machine) *Pool {
	p := &Pool{Machine: machine, budget: newBudget(machine, time.Now()), queue: newQueue(machine.Processors)}
	p.refill = time.AfterFunc(time.Hour, func() { p.update(func() {}) })
	p.refill.Stop()
	return p
}

// Turn is a request for a processor. Its holder must call either Run or Cancel, and may not wait
// for anything else before that, since a turn that is ready keeps others out.
type Turn struct {
	pool    *Pool
	account *account
	ready   chan struct{}
	granted bool
}

// Ask joins the queue.
func (p *Pool) Ask(who Player) *Turn {
	t := &Turn{pool: p, ready: make(chan struct{})}
	p.update(func() { p.queue.join(t, who) })
	return t
}

// Ready closes when the turn has come.
func (t *Turn) Ready() <-chan struct{} { return t.ready }

// Cancel gives the turn up, ready or not.
func (t *Turn) Cancel() { t.pool.update(func() { t.pool.queue.leave(t) }) }

// Run does the work of a turn that is ready, and gives the processor time that it took.
func (t *Turn) Run(work func()) (cost time.Duration) {
	p := t.pool
	runtime.LockOSThread()
	before := p.ThreadTime()
	defer func() {
		cost = p.ThreadTime() - before
		runtime.UnlockOSThread()
		p.update(func() {
			p.budget.worked += cost
			p.charge(t.account, cost)
			p.queue.leave(t)
		})
		// Go would run the next turn ahead of the ticks that fell due during this one.
		runtime.Gosched()
	}()
	work()
	return cost
}

// Do waits for a turn and runs work in it. The cost leaves out the wait.
func (p *Pool) Do(ctx context.Context, who Player, work func() error) (cost time.Duration, err error) {
	turn := p.Ask(who)
	select {
	case <-turn.Ready():
		cost = turn.Run(func() { err = work() })
		return cost, err
	case <-ctx.Done():
		turn.Cancel()
		return 0, ctx.Err()
	}
}

// Charge counts against a player what a turn has caused outside itself, such as a write to the disk.
func (p *Pool) Charge(who Player, cost time.Duration) {
	p.update(func() { p.charge(p.queue.accountOf(who), cost) })
}

func (p *Pool) charge(payer *account, cost time.Duration) {
	p.budget.credit -= cost
	payer.used += cost
	payer.address.used += cost
}

// Tick reports how late a tick began that had to be on time.
func (p *Pool) Tick(late time.Duration) {
	p.budget.ticks.Add(1)
	if late > lateTick {
		p.budget.lateTicks.Add(1)
	}
}

// Usage gives the totals since the pool was made.
func (p *Pool) Usage() Usage {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.budget.usage(time.Now())
}

// update makes a change, then grants every turn that can start.
func (p *Pool) update(change func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if periods := p.budget.advance(time.Now()); periods > 0 {
		p.queue.fade(periods)
	}
	change()
	p.queue.grant(p.budget.credit > 0, p.budget.over(memory))
	if len(p.queue.waiting) > 0 && p.budget.credit <= 0 {
		p.refill.Reset(p.budget.untilCredit())
	}
}
