package clusterbench

import (
	"context"
	"time"

	"github.com/rejeu/rejeu/internal/bench/probe"
	"github.com/rejeu/rejeu/internal/match/hub"
	"github.com/rejeu/rejeu/internal/match/protocol"
)

// fate is what a player finds on coming back to a match.
type fate string

const (
	whole    fate = "whole"
	behind   fate = "BEHIND"
	setAside fate = "set aside"
	rewound  fate = "rewound"
	unserved fate = "UNSERVED"
)

// comeBack gives the worse of the fates that the two players find.
func (b *playedMatch) comeBack(ctx context.Context, server string, wait time.Duration) fate {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	found := whole
	for _, w := range b.witnesses {
		if seen := w.comeBack(ctx, server+"/api/matches/"+b.id+"/socket"); seen != whole && found != behind {
			found = seen
		}
	}
	return found
}

func (w *witness) comeBack(ctx context.Context, address string) fate {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	promised, found := w.progress(), unserved
	var welcome probe.Message
	client := probe.Client{Address: func() string { return address }, Dial: w.Dial, Compact: true}
	client.Receive = func(message probe.Message) {
		switch {
		case found != unserved:
		case message.Type == "welcome":
			welcome = message
		case message.Type == "bye" && message.Cause == protocol.Damaged.Cause:
			found = setAside
		case message.Type != "view":
		case welcome.Meta[hub.RewoundLabel] != "":
			found = rewound
		case welcome.NextOrder <= promised.orders || message.Tick < promised.tick:
			found = behind
		default:
			found = whole
		}
		if found != unserved {
			hangUp()
		}
	}
	_, _ = client.Run(ctx) // How it ended is in found.
	return found
}
