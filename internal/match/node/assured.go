package node

import (
	"sync"
	"time"

	"github.com/rejeu/rejeu/internal/base/spare"
)

// So many matches with bots are assured of their pace for one account, and for one address.
const assuredAnAccount, assuredAnAddress = 2, 16

// assured counts the matches that get their ticks up to ×1 however busy the node is. The others run
// on spare time alone, so that one visitor's many matches cannot fill it.
type assured struct {
	mutex               sync.Mutex
	total               int
	accounts, addresses map[string]int
}

func newAssured() *assured { return &assured{accounts: map[string]int{}, addresses: map[string]int{}} }

// take is false if a player has no place left. What is unknown of a player sets no limit.
func (a *assured) take(who spare.Player) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.accounts[who.Account] >= assuredAnAccount || a.addresses[who.Address] >= assuredAnAddress {
		return false
	}
	a.add(who, 1)
	return true
}

func (a *assured) giveBack(who spare.Player) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.add(who, -1)
}

func (a *assured) add(who spare.Player, change int) {
	count := func(counts map[string]int, key string) {
		counts[key] += change
		if key == "" || counts[key] == 0 {
			delete(counts, key)
		}
	}
	a.total += change
	count(a.accounts, who.Account)
	count(a.addresses, who.Address)
}

func (a *assured) count() int {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.total
}

// payer is who the match's spare time is counted against: its host, or else its first person. Until
// that player joins, the address is another's.
func (m *match) payer() (who spare.Player) {
	for i := range m.state.Table.Seats {
		seat := &m.state.Table.Seats[i]
		if seat.Bot == "" && (who.Account == "" || seat.Host) {
			who.Account = seat.Account
		}
		if address, joined := m.addresses.Load(i); joined && (who.Address == "" || seat.Account == who.Account) {
			who.Address, _ = address.(string)
		}
	}
	return who
}

// updatePlace always assures a match between people alone, from the time that it is loaded. Any
// other takes one of its payer's places while it ticks.
func (m *match) updatePlace() {
	var who spare.Player
	wanted := m.state.RealTime()
	if people := m.state.Table.People(); people < 2 || people < len(m.state.Table.Seats) {
		who, wanted = m.payer(), m.ticking()
	}
	if m.place != nil && (!wanted || *m.place != who) {
		m.leavePlace()
	}
	if m.place != nil || !wanted {
		return
	}
	if taken := m.node.assured.take(who); !taken {
		return
	}
	m.place = new(who)
	if !m.counted {
		m.counted = true
		m.node.strain.started(time.Now(), m.node.assured.count())
	}
}

func (m *match) leavePlace() {
	if m.place != nil {
		m.node.assured.giveBack(*m.place)
		m.place, m.nextAssured = nil, time.Time{}
	}
}
