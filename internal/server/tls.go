package server

import (
	"crypto/tls"
	"errors"
	"fmt"
	"sync"
	"time"
)

// certificateRefresh is how soon a renewed certificate is noticed.
const certificateRefresh = time.Minute

// encrypt makes the listener speak TLS.
func (a *App) encrypt() error {
	if a.Config.TLSCert == "" || a.Config.TLSKey == "" {
		return errors.New("--tls-cert and --tls-key go together")
	}
	current, err := tls.LoadX509KeyPair(a.Config.TLSCert, a.Config.TLSKey)
	if err != nil {
		return fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	var mutex sync.Mutex
	loaded := a.Clock.Now()
	a.listener = tls.NewListener(a.listener, &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if now := a.Clock.Now(); now.Sub(loaded) >= certificateRefresh {
			loaded = now
			if renewed, err := tls.LoadX509KeyPair(a.Config.TLSCert, a.Config.TLSKey); err != nil {
				a.Log.Warn("keeping the certificate already loaded", "error", err)
			} else {
				current = renewed
			}
		}
		return new(current), nil
	}})
	return nil
}
