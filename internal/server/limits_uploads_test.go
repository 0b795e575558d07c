package server_test

import (
	"io"
	"net/http"
	"net/http/httptrace"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestAnAddressSendsTwoReplaysAtOnce(t *testing.T) {
	s := servertest.Start(t)
	player := s.Guest(t)
	file := replayFile(t, player, concede(t, player, startSoloMoat(t, s, player)))
	first, second := startUpload(t, player), startUpload(t, s.Guest(t))
	player.Refused(t, "replaysBusy", "POST", "/api/replays", file)
	first(file)
	second(file)
	player.OK(t, "POST", "/api/replays", file)
}

// startUpload returns once the server waits for the file, which finish then sends.
func startUpload(t *testing.T, sender *servertest.Client) (finish func(file string)) {
	body, rest := io.Pipe()
	t.Cleanup(func() { _ = rest.Close() })
	awaited, status := make(chan struct{}), make(chan int, 1)
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: func() { close(awaited) }})
	request := must.Get(http.NewRequestWithContext(ctx, "POST", sender.URL+"/api/replays", body))
	request.Header.Set("Expect", "100-continue")
	go func() {
		defer close(status)
		if response, err := sender.HTTP.Do(request); err == nil {
			_ = response.Body.Close()
			status <- response.StatusCode
		}
	}()
	select {
	case <-awaited:
	case refusal := <-status:
		t.Fatalf("an upload was refused with %d", refusal)
	}
	return func(file string) {
		_, _ = io.WriteString(rest, file)
		_ = rest.Close()
		if got := <-status; got != http.StatusOK {
			t.Errorf("a slow upload got %d", got)
		}
	}
}
