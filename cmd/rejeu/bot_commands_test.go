package main

import (
	"io"
	"net/http"
	"testing"
	"testing/synctest"

	"github.com/rejeu/rejeu/client"
)

func TestACallBetweenMatchesOutlastsACutButNotARefusal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			failure       error
			lasts, called int
		}{
			{io.ErrUnexpectedEOF, 5, 6}, {&client.Error{Status: http.StatusBadGateway}, 5, 6},
			{io.ErrUnexpectedEOF, 1000, 60}, {&client.Error{Status: http.StatusNotFound}, 5, 1},
		} {
			calls := 0
			_, err := throughCuts(t.Context(), func() (string, error) {
				if calls++; calls <= c.lasts {
					return "", c.failure
				}
				return "match", nil
			})
			if calls != c.called || (err == nil) != (calls > c.lasts) {
				t.Errorf("%+v: %v after %d calls", c, err, calls)
			}
		}
	})
}
