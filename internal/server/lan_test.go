package server_test

import (
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

func TestLANServesAndSharesTheMachinesOwnAddress(t *testing.T) {
	links := must.Get(net.InterfaceAddrs())
	var own []string
	for _, link := range links {
		if prefix, err := netip.ParsePrefix(link.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
			own = append(own, prefix.Addr().String())
		}
	}
	if len(own) == 0 {
		t.Skip("this machine is on no network")
	}
	open := servertest.Start(t, "--lan")
	shared, err := url.Parse(open.App.ShareURL)
	if err != nil || !slices.Contains(own, shared.Hostname()) {
		t.Fatalf("the address to share is %q, and the machine's are %q", open.App.ShareURL, own)
	}

	host := open.Guest(t)
	lobby := host.Create(t, "/api/lobbies", object{"sides": 2})
	if link := open.App.ShareURL + "/lobbies/" + lobby; !strings.Contains(host.OK(t, "GET", "/lobbies/"+lobby, nil).Body, link) {
		t.Errorf("the host, on loopback, is not given %s", link)
	}
	friend := open.Stranger()
	friend.URL = open.App.ShareURL
	friend.Header.Set("Origin", friend.URL)
	friend.OK(t, "POST", "/api/guests", nil)
	friend.OK(t, "POST", "/api/lobbies/"+lobby+"/seat", nil)
	friend.Dial(t, "/api/live")

	if closed := servertest.Start(t); closed.App.ShareURL != "" || !strings.HasPrefix(closed.URL, "http://127.0.0.1:") {
		t.Errorf("without --lan, the server is at %s and shares %q", closed.URL, closed.App.ShareURL)
	}
}
