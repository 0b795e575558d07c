package server_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rejeu/rejeu/internal/base/must"
	"github.com/rejeu/rejeu/internal/bench/probe/probetest"
	"github.com/rejeu/rejeu/internal/server/servertest"
)

const testDomain = "play.test"

// authority is Pebble and a DNS server of its own, on a loopback address that no other process uses.
// Pebble checks a name on ports 5001 and 5002 of that address.
type authority struct {
	host, ownCertificate string
	roots                *x509.CertPool
	stop                 func()
}

// selfSigned gives a key, then its certificate, which has an hour left of 90 days.
func selfSigned(name string, addresses ...net.IP) []byte {
	key := must.Get(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{DNSNames: []string{name}, IPAddresses: addresses, NotBefore: time.Now().Add(-90 * day), NotAfter: time.Now().Add(time.Hour)}
	return append(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: must.Get(x509.MarshalECPrivateKey(key))}),
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must.Get(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))})...)
}

func trusting(certificates []byte) *x509.CertPool {
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(certificates)
	return pool
}

func startAuthority(t *testing.T) authority {
	t.Helper()
	folder, process := t.TempDir(), os.Getpid()
	a := authority{host: fmt.Sprintf("127.%d.%d.%d", 64+process>>16, process>>8&255, process&255), ownCertificate: filepath.Join(folder, "own.pem")}
	own, config := selfSigned("pebble.test", net.ParseIP(a.host)), filepath.Join(folder, "pebble.json")
	must.Succeed(t, os.WriteFile(a.ownCertificate, own, 0o600))
	must.Succeed(t, os.WriteFile(config, must.Get(json.Marshal(object{"pebble": object{
		"listenAddress": a.host + ":14000", "managementListenAddress": a.host + ":15000",
		"certificate": a.ownCertificate, "privateKey": a.ownCertificate, "tlsPort": 5001, "httpPort": 5002,
	}})), 0o600))
	start := func(port, program string, args ...string) (stop func()) {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
		command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		must.Succeed(t, command.Start())
		stop = func() { _, _ = command.Process.Kill(), command.Wait() }
		t.Cleanup(stop)
		probetest.Eventually(t, program+" listens", func() bool {
			conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", a.host+port)
			return err == nil && conn.Close() == nil
		})
		return stop
	}
	start(":8055", "pebble-challtestsrv", "-dns01", a.host+":8053", "-management", a.host+":8055",
		"-defaultIPv4", a.host, "-defaultIPv6=", "-http01=", "-https01=", "-tlsalpn01=")
	a.stop = start(":14000", "pebble", "-config", config, "-dnsserver", a.host+":8053")

	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusting(own)}, DisableKeepAlives: true}}
	probetest.Eventually(t, "Pebble gives its root", func() bool {
		reply, err := client.Do(must.Get(http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+a.host+":15000/roots/0", nil)))
		if err == nil {
			defer reply.Body.Close()
			a.roots = trusting(must.Get(io.ReadAll(reply.Body)))
		}
		return err == nil
	})
	return a
}

func (a authority) serve(t *testing.T, data, port, plain string) *servertest.Server {
	t.Helper()
	return servertest.Start(t, "--domain=Play.test", "--data", data, "--addr", a.host+port, "--http-addr", plain,
		"--acme-directory=https://"+a.host+":14000/dir", "--acme-roots", a.ownCertificate)
}

// visitor trusts the authority alone, and reaches the server by its address.
func (a authority) visitor(s *servertest.Server, name string) *servertest.Client {
	visitor := s.Stranger()
	visitor.HTTP.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: a.roots, ServerName: name}, DisableKeepAlives: true}
	return visitor
}

func (a authority) reaches(t *testing.T, s *servertest.Server, name string) bool {
	conn, err := (&tls.Dialer{Config: &tls.Config{RootCAs: a.roots, ServerName: name}}).DialContext(t.Context(), "tcp", strings.TrimPrefix(s.URL, "https://"))
	return err == nil && conn.Close() == nil
}

func TestADomainGetsKeepsAndRenewsItsCertificate(t *testing.T) {
	a, data := startAuthority(t), t.TempDir()
	var stored string

	t.Run("it comes through the port of HTTPS, before any visitor", func(t *testing.T) {
		s := a.serve(t, data, ":5001", "off")
		probetest.Eventually(t, "the certificate is stored", func() bool {
			found, _ := filepath.Glob(filepath.Join(data, "certificates", "*", testDomain))
			stored = strings.Join(found, "")
			return stored != ""
		})
		player := a.visitor(s, testDomain)
		if cookie := player.OK(t, "POST", "/api/guests", nil).Header.Get("Set-Cookie"); !strings.Contains(cookie, "; Secure") {
			t.Errorf("the cookie is %s", cookie)
		}
		player.Dial(t, "/api/live")
		if s.App.ShareURL != "https://"+testDomain || a.reaches(t, s, "other.test") {
			t.Errorf("the server shares %s, or answers to another name", s.App.ShareURL)
		}
	})

	t.Run("near its end it is renewed, through the port of HTTP, which redirects", func(t *testing.T) {
		must.Succeed(t, os.WriteFile(stored, selfSigned(testDomain), 0o600))
		s := a.serve(t, data, ":0", a.host+":5002")
		probetest.Eventually(t, "the new certificate is served", func() bool { return a.reaches(t, s, testDomain) })
		plain := s.Stranger()
		plain.URL = "http://" + a.host + ":5002"
		for _, path := range []string{"/", "/lobbies/a%2Fb?x=1&y=%20", "//elsewhere.test/"} {
			if reply := plain.Do(t, "GET", path, nil); reply.Header.Get("Location") != "https://"+testDomain+path {
				t.Errorf("%s gives %d %s", path, reply.Status, reply.Header.Get("Location"))
			}
		}
	})

	t.Run("a restart needs no authority", func(t *testing.T) {
		a.stop()
		a.visitor(a.serve(t, data, ":0", "off"), testDomain).OK(t, "GET", "/healthz", nil)
	})
}
