package bus

import (
	"context"
	"time"

	"github.com/nats-io/nats.go"
)

// gatherReplies gives at least one reply, and at most enough. After the first, it waits only so long for others.
func gatherReplies(ctx context.Context, conn *nats.Conn, subject string, data []byte, enough int, wait time.Duration) ([]string, error) {
	inbox, err := conn.SubscribeSync(conn.NewInbox())
	if err != nil {
		return nil, err
	}
	defer func() { _ = inbox.Unsubscribe() }()
	if err := conn.PublishRequest(subject, inbox.Subject, data); err != nil {
		return nil, err
	}
	first, err := inbox.NextMsgWithContext(ctx)
	if err != nil {
		return nil, err
	}
	replies := []string{string(first.Data)}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for len(replies) < enough {
		reply, err := inbox.NextMsgWithContext(ctx)
		if err != nil {
			break
		}
		replies = append(replies, string(reply.Data))
	}
	return replies, nil
}
