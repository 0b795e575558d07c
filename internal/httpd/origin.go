package httpd

import (
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/rejeu/rejeu/internal/base/fault"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

var errCrossSite = fault.Forbidden("crossSite", "requests from other sites are refused")

func protect(header http.Header) {
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin") // the address of a private match is its key
	header.Set("Cache-Control", "no-store")
}

// checkOrigin refuses what a page of another site makes a browser send.
func (r *Router) checkOrigin(incoming *http.Request) error {
	if incoming.Header.Get("Upgrade") != "" {
		// A socket opens with a GET, yet acts like a POST.
		incoming = incoming.Clone(incoming.Context())
		incoming.Method = http.MethodPost
	}
	if r.origins.Check(incoming) != nil {
		return errCrossSite
	}
	return nil
}

// checkAddress refuses an address that is not text, which PostgreSQL could not even look up.
func checkAddress(incoming *http.Request) error {
	parts := []string{incoming.URL.Path}
	for parameter := range strings.SplitSeq(incoming.URL.RawQuery, "&") {
		decoded, _ := url.QueryUnescape(parameter) // handlers do not get a malformed one either
		parts = append(parts, decoded)
	}
	if text := strings.Join(parts, " "); !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return ErrInvalidRequest.With("reason", "the address is not UTF-8 text")
	}
	return nil
}

// Link gives the address of a path, as another player should open it.
func (r *Router) Link(incoming *http.Request, path string) string {
	switch {
	case r.config.PublicURL != "":
		return r.config.PublicURL + path
	case r.isHTTPS(incoming):
		return "https://" + incoming.Host + path
	default:
		return "http://" + incoming.Host + path
	}
}

func (r *Router) isHTTPS(incoming *http.Request) bool {
	return incoming.TLS != nil || r.config.PublicURL == "https://"+incoming.Host || r.forwardedHTTPS(incoming)
}
