package server_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

// writeCertificate makes a certificate and its key in one file, and gives a transport that trusts only that.
func writeCertificate(t *testing.T, path string) *http.Transport {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate := must.Get(x509.CreateCertificate(rand.Reader, template, template, public, private))
	key := must.Get(x509.MarshalPKCS8PrivateKey(private))
	content := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	must.Succeed(t, os.WriteFile(path, content, 0o600))
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(content)
	return &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, DisableKeepAlives: true}
}

func TestHTTPSFollowsARenewedCertificate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "site.pem")
	first := writeCertificate(t, path)
	s := servertest.Start(t, "--tls-cert", path, "--tls-key", path)
	player := s.Stranger()
	player.HTTP.Transport = first
	if cookie := player.OK(t, "POST", "/api/guests", nil).Header.Get("Set-Cookie"); !strings.Contains(cookie, "; Secure") {
		t.Errorf("the cookie is %s", cookie)
	}
	joinMoat(t, player, playBots(t, player, object{"size": 32}))

	visitor := s.Stranger()
	visitor.HTTP.Transport = writeCertificate(t, path)
	s.Clock.Advance(time.Minute)
	visitor.OK(t, "GET", "/healthz", nil)

	must.Succeed(t, os.WriteFile(path, []byte("half written"), 0o600))
	s.Clock.Advance(time.Minute)
	visitor.OK(t, "GET", "/healthz", nil)
}
