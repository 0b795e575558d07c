// Package notify tells every hub whose state to read again, and tells players why something happened to them.
package notify

import (
	"strings"

	"github.com/rejeu/rejeu/internal/account"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/match/bus"
	"github.com/rejeu/rejeu/internal/store"
)

const (
	subject = "online"
	// maxAnnouncementBytes keeps a message far under the bus's limit.
	maxAnnouncementBytes = 64 << 10
)

// Notifier announces topics on the bus, where they may be lost. A topic is the identifier of a
// player, a lobby, a party or a proposed match.
type Notifier struct {
	Bus   *bus.Bus
	Clock clock.Clock
}

// Announce says at once that these players have changed.
func (n *Notifier) Announce(ids ...account.ID) {
	var text []byte
	for i, id := range ids {
		text = append(append(text, id...), ' ')
		if i == len(ids)-1 || len(text) > maxAnnouncementBytes {
			n.Bus.Notify(subject, text)
			text = nil
		}
	}
}

// Changed announces players once the transaction has committed.
func (n *Notifier) Changed(tx *store.Tx, ids ...account.ID) {
	tx.AfterCommit(func() { n.Announce(ids...) })
}

// GroupChanged announces a lobby, a party or a proposed match once the transaction has committed.
func (n *Notifier) GroupChanged(tx *store.Tx, id string) {
	tx.AfterCommit(func() { n.Bus.Notify(subject, []byte(id)) })
}

// Listen passes on each topic that any hub announces, until stop is called.
func (n *Notifier) Listen(changed func(topic string)) (stop func(), err error) {
	return n.Bus.Listen(subject, func(_ string, topics []byte) {
		for topic := range strings.FieldsSeq(string(topics)) {
			changed(topic)
		}
	})
}
