package link

import (
	"encoding/json"

	"github.com/rejeu/rejeu/internal/match/bus"
)

const watchableTopic = "watchable"

// Watchable tells the hubs whether a match takes spectators. It serves only their list of matches:
// the node decides who is let in.
type Watchable struct {
	Match string
	Open  bool
}

// Send tells every hub.
func (w Watchable) Send(messages *bus.Bus) {
	if data, err := json.Marshal(w); err == nil {
		messages.Notify(watchableTopic, data)
	}
}

// OnWatchable calls handle for each report, one at a time, until stop is called.
func OnWatchable(messages *bus.Bus, handle func(Watchable)) (stop func(), err error) {
	return messages.Listen(watchableTopic, func(_ string, data []byte) {
		var report Watchable
		if json.Unmarshal(data, &report) == nil {
			handle(report)
		}
	})
}
