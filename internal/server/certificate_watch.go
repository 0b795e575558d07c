package server

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"time"

	"golang.org/x/crypto/acme/autocert"
)

// certificateCheck is slow enough that failed attempts stay under an authority's hourly limit.
const certificateCheck = time.Hour

// certificateWatch asks for the certificate as a browser would. Left alone, the manager waits for a
// first visitor, and reports no failure.
type certificateWatch struct {
	manager *autocert.Manager
	domain  string
	log     *slog.Logger
	// expires is that of the certificate last seen.
	expires time.Time
}

func (w *certificateWatch) check(ctx context.Context) error {
	var certificate *tls.Certificate
	done := make(chan error, 1)
	go func() {
		var err error
		certificate, err = w.manager.GetCertificate(&tls.ClientHelloInfo{
			ServerName: w.domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
		})
		done <- err
	}()
	const advice = "check that the name leads to this machine, and that port 443 or 80 is open"
	select {
	case <-ctx.Done():
		return nil
	case err := <-done:
		if err != nil {
			return fmt.Errorf("%s has no certificate: %s: %w", w.domain, advice, err)
		}
	}
	leaf := certificate.Leaf
	// Renewal begins with a third of its life left, or 30 days.
	if overdue := min(leaf.NotAfter.Sub(leaf.NotBefore)/4, 21*24*time.Hour); time.Until(leaf.NotAfter) < overdue {
		w.log.Warn("the certificate is not renewed yet: if this lasts, "+advice, "domain", w.domain, "expires", leaf.NotAfter)
	} else if !leaf.NotAfter.Equal(w.expires) {
		w.log.Info("certificate in use", "domain", w.domain, "expires", leaf.NotAfter)
	}
	w.expires = leaf.NotAfter
	return nil
}
