package httpd

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// clientAddress is the nearest address, along the chain of proxies, that is not a trusted one.
func (r *Router) clientAddress(incoming *http.Request) netip.Addr {
	address := peer(incoming)
	for _, hop := range slices.Backward(strings.Split(strings.Join(incoming.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier := parseHop(strings.TrimSpace(hop))
		if !earlier.IsValid() || !r.isProxy(address) {
			break
		}
		address = earlier
	}
	return address
}

// forwardedHTTPS reports whether a trusted proxy was reached by HTTPS. A chain of them lists the visitor's scheme first.
func (r *Router) forwardedHTTPS(incoming *http.Request) bool {
	scheme, _, _ := strings.Cut(incoming.Header.Get("X-Forwarded-Proto"), ",")
	return r.isProxy(peer(incoming)) && strings.EqualFold(strings.TrimSpace(scheme), "https")
}

func (r *Router) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(r.config.TrustedProxies, func(proxies netip.Prefix) bool { return proxies.Contains(address) })
}

func peer(incoming *http.Request) netip.Addr { return parseHop(incoming.RemoteAddr) }

// parseHop reads an address with or without a port or brackets. Anything else gives the zero Addr.
func parseHop(hop string) netip.Addr {
	withPort, err := netip.ParseAddrPort(hop)
	address := withPort.Addr()
	if err != nil {
		if strings.HasPrefix(hop, "[") && strings.HasSuffix(hop, "]") {
			hop = hop[1 : len(hop)-1]
		}
		address, _ = netip.ParseAddr(hop)
	}
	// No range contains an address that has a zone.
	return address.Unmap().WithZone("")
}
