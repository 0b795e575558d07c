package httpd

import (
	"net/http"
	"net/netip"
	"testing"
)

func TestTheVisitorIsFoundBehindTrustedProxies(t *testing.T) {
	router := &Router{config: Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("fe80::/10")}}}
	const proxy = "10.0.0.1:4000"
	for _, c := range []struct{ peer, forwarded, want string }{
		{proxy, "192.0.2.7", "192.0.2.7"},
		{proxy, "192.0.2.7:51234", "192.0.2.7"},
		{proxy, "2001:db8::7", "2001:db8::7"},
		{proxy, "2001:db8::7:443", "2001:db8::7:443"},
		{proxy, "[2001:db8::7]", "2001:db8::7"},
		{proxy, "[2001:db8::7]:51234", "2001:db8::7"},
		{proxy, "[::ffff:192.0.2.7]:51234", "192.0.2.7"},
		{proxy, "198.51.100.1, 192.0.2.7:1 ,[fe80::2%eth0]:2, 10.0.0.2:3", "192.0.2.7"},
		{"[fe80::1%eth0]:4000", "192.0.2.7:1", "192.0.2.7"},

		{"192.0.2.9:4000", "192.0.2.7:1", "192.0.2.9"},
		{proxy, "", "10.0.0.1"},
		{proxy, "192.0.2.7, unknown", "10.0.0.1"},
		{proxy, "192.0.2.7:99999", "10.0.0.1"},
		{proxy, "[2001:db8::7", "10.0.0.1"},
		{proxy, "[", "10.0.0.1"},
	} {
		got := router.clientAddress(&http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {c.forwarded}}})
		if got.String() != c.want {
			t.Errorf("%q from %s: got %s, want %s", c.forwarded, c.peer, got, c.want)
		}
	}
	for schemes, want := range map[string]bool{"https": true, "HTTPS, http": true, "http, https": false, "": false} {
		if router.forwardedHTTPS(&http.Request{RemoteAddr: proxy, Header: http.Header{"X-Forwarded-Proto": {schemes}}}) != want {
			t.Errorf("%q: want %v", schemes, want)
		}
	}
}
