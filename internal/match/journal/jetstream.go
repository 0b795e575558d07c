package journal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// This file speaks JetStream's request API itself. The client library reads a range only through a
// consumer, whose creation is a round of consensus, and sends every single read to any replica,
// where the fence needs the leader's word.

const scanBatch = 512

var errNoMessage = errors.New("no such message")

type storedMessage struct {
	Sequence Sequence `json:"seq"`
	Data     []byte   `json:"data"`
}

type getRequest struct {
	Sequence Sequence `json:"seq,omitempty"`
	LastFor  string   `json:"last_by_subj,omitempty"`
	NextFor  string   `json:"next_by_subj,omitempty"`
	Batch    int      `json:"batch,omitempty"`
}

type reply struct {
	Error    *jetstream.APIError   `json:"error"`
	Sequence Sequence              `json:"seq"`
	Message  storedMessage         `json:"message"`
	Cluster  jetstream.ClusterInfo `json:"cluster"`
}

func hasCode(err error, code jetstream.ErrorCode) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && refusal.ErrorCode == code
}

func (s *Store) request(ctx context.Context, message *nats.Msg) (reply, error) {
	var answer reply
	response, err := s.bus.Conn().RequestMsgWithContext(ctx, message)
	if err == nil {
		err = json.Unmarshal(response.Data, &answer)
	}
	if err == nil && answer.Error != nil {
		err = answer.Error
	}
	return answer, err
}

func (s *Store) call(ctx context.Context, subject string, arguments any) (reply, error) {
	data, err := json.Marshal(arguments)
	if err != nil {
		return reply{}, err
	}
	return s.request(ctx, &nats.Msg{Subject: subject, Data: data})
}

func (s *Store) publish(ctx context.Context, message *nats.Msg) (Sequence, error) {
	answer, err := s.request(ctx, message)
	if err != nil && !hasCode(err, jetstream.JSErrCodeStreamWrongLastSequence) {
		s.bus.StorageFailed()
	}
	return answer.Sequence, err
}

func (s *Store) leaderMessage(ctx context.Context, stream string, get getRequest) (storedMessage, error) {
	answer, err := s.call(ctx, "$JS.API.STREAM.MSG.GET."+stream, get)
	if hasCode(err, jetstream.JSErrCodeMessageNotFound) {
		err = errNoMessage
	}
	// A bus that lost its files has come back without its streams.
	if hasCode(err, jetstream.JSErrCodeStreamNotFound) {
		err = errors.Join(err, s.bus.OpenStreams(ctx))
	}
	return answer.Message, err
}

func (j *Journal) lastMessage(ctx context.Context) (storedMessage, error) {
	message, err := j.leaderMessage(ctx, j.stream, getRequest{LastFor: j.subject})
	if errors.Is(err, errNoMessage) {
		err = ErrUnopened
	}
	return message, err
}

// purge deletes a subject's messages before a sequence, or all of them if it is 0. It spares a journal that is kept.
func (j *Journal) purge(ctx context.Context, stream, subject string, before Sequence) error {
	if j.kept() {
		return nil
	}
	return retry(ctx, func(ctx context.Context) error {
		_, err := j.call(ctx, "$JS.API.STREAM.PURGE."+stream, jetstream.StreamPurgeRequest{Subject: subject, Sequence: uint64(before)})
		return err
	})
}

// scan reads from any replica: a batch of a subject's messages from a sequence on or, with a batch
// of 0, that one message.
func (s *Store) scan(ctx context.Context, stream, subject string, from Sequence, batch int, visit func(storedMessage) error) error {
	data, err := json.Marshal(getRequest{Sequence: from, NextFor: subject, Batch: batch})
	if err != nil {
		return err
	}
	conn := s.bus.Conn()
	inbox := conn.NewInbox()
	messages := make(chan *nats.Msg, batch+1)
	subscription, err := conn.ChanSubscribe(inbox, messages)
	if err != nil {
		return err
	}
	defer func() { _ = subscription.Unsubscribe() }()
	if err := conn.PublishRequest("$JS.API.DIRECT.GET."+stream, inbox, data); err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case message := <-messages:
			switch status := message.Header.Get("Status"); status {
			case "":
			case "204":
				return nil
			case "404":
				return errNoMessage
			default:
				return fmt.Errorf("reading %s: status %s", stream, status)
			}
			sequence, err := strconv.ParseInt(message.Header.Get(nats.JSSequence), 10, 64)
			if err == nil {
				err = visit(storedMessage{Sequence: Sequence(sequence), Data: message.Data})
			}
			if err != nil || batch == 0 {
				return err
			}
		}
	}
}
