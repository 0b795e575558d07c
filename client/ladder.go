package client

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/rejeu/rejeu/internal/base/clock"
)

const (
	searchRoute  = "/api/bots/search"
	searchPeriod = time.Second
)

// JoinLadder waits in the rated queue of bot accounts, and gives the ID of a match against another, or
// against a built-in level. If the account's last such match is not over, it gives that one.
func (c *Client) JoinLadder(ctx context.Context) (match string, err error) {
	for answered := false; ; {
		var search struct{ Match string }
		err := c.Call(ctx, http.MethodPost, searchRoute, nil, &search)
		refusal, refused := errors.AsType[*Error](err)
		switch {
		case err == nil && search.Match != "":
			return search.Match, nil
		case refused && refusal.lasting(), err != nil && !refused && !answered && ctx.Err() == nil:
			return "", err
		}
		answered = true
		if clock.Sleep(ctx, searchPeriod) != nil {
			// Left in the queue, it could be given a match in the next seconds, and lose it.
			return "", errors.Join(ctx.Err(), c.Call(context.WithoutCancel(ctx), http.MethodDelete, searchRoute, nil, nil))
		}
	}
}
