package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"
)

// DomainFlags are the settings of a certificate that the server gets by itself.
type DomainFlags struct {
	Domain        string `placeholder:"NAME" group:"On the internet" help:"Serve HTTPS under this name, on port 443 unless --addr is given. Gets and renews the certificate, and accepts its authority's terms."`
	HTTPAddr      string `name:"http-addr" placeholder:"HOST:PORT" group:"On the internet" help:"Where plain HTTP is redirected from, or off (default: port 80 of --addr's host)."`
	ACMEEmail     string `name:"acme-email" placeholder:"ADDRESS" group:"On the internet" help:"A contact to give the authority."`
	ACMEDirectory string `name:"acme-directory" default:"https://acme-v02.api.letsencrypt.org/directory" placeholder:"URL" group:"On the internet" help:"The authority (default: Let's Encrypt)."`
	ACMERoots     string `name:"acme-roots" placeholder:"FILE" group:"On the internet" help:"PEM roots by which to trust a private authority's own HTTPS."`
}

// settleDomain checks --domain, and makes it the public address.
func (c *Config) settleDomain() error {
	if c.Domain == "" {
		if c.HTTPAddr+c.ACMEEmail+c.ACMERoots != "" {
			return errors.New("--http-addr, --acme-email and --acme-roots need --domain")
		}
		return nil
	}
	name, err := idna.New(idna.MapForLookup(), idna.VerifyDNSLength(true)).ToASCII(strings.TrimSuffix(c.Domain, "."))
	if err != nil || !strings.Contains(name, ".") || net.ParseIP(name) != nil {
		return fmt.Errorf("--domain %q: give a name alone, such as play.example.org", c.Domain)
	}
	c.Domain, c.PublicURL = name, cmp.Or(c.PublicURL, "https://"+name)
	switch public, err := url.Parse(strings.ToLower(c.PublicURL)); {
	case err != nil || public.Scheme != "https" || public.Hostname() != name:
		return fmt.Errorf("--public-url %q: with --domain, it can only add a port to https://%s", c.PublicURL, name)
	case c.TLSCert != "" || c.TLSKey != "":
		return errors.New("--domain gets its own certificate: leave out --tls-cert and --tls-key, or use --public-url in its place")
	case !c.isHub():
		return errors.New("--domain is for a process that serves players")
	case !strings.HasPrefix(c.ACMEDirectory, "https://"):
		return fmt.Errorf("--acme-directory %q: give an https:// address", c.ACMEDirectory)
	}
	return nil
}

// encryptDomain makes the listener speak TLS with a certificate from the authority, which may check
// the name on either port.
func (a *App) encryptDomain(ctx context.Context, host string) error {
	client, err := a.Config.acmeClient()
	if err != nil {
		return err
	}
	domain := a.Config.Domain
	manager := &autocert.Manager{
		Client: client, Email: a.Config.ACMEEmail, Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(domain),
		Cache: autocert.DirCache(a.Config.certificateFolder()),
	}
	a.listener = tls.NewListener(a.listener, &tls.Config{
		NextProtos: []string{"http/1.1", acme.ALPNProto},
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			hello.ServerName = cmp.Or(hello.ServerName, domain) // A health check by address gives no name.
			return manager.GetCertificate(hello)
		},
	})
	a.Every("certificate", certificateCheck, (&certificateWatch{manager: manager, domain: domain, log: a.Log}).check)
	if a.Config.HTTPAddr == "off" {
		return nil
	}
	return a.redirectHTTP(ctx, cmp.Or(a.Config.HTTPAddr, net.JoinHostPort(host, "80")), manager)
}

// certificateFolder is one for each authority, so that a trial with a staging one leaves no untrusted certificate in use.
func (c *Config) certificateFolder() string {
	authority := strings.NewReplacer("/", "_", ":", "_").Replace(strings.TrimPrefix(c.ACMEDirectory, "https://"))
	return filepath.Join(c.Data, "certificates", authority)
}

func (f DomainFlags) acmeClient() (*acme.Client, error) {
	client := &acme.Client{DirectoryURL: f.ACMEDirectory}
	if f.ACMERoots == "" {
		return client, nil
	}
	text, err := os.ReadFile(f.ACMERoots)
	if err != nil {
		return nil, fmt.Errorf("--acme-roots: %w", err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("--acme-roots: %s holds no PEM certificate", f.ACMERoots)
	}
	client.HTTPClient = &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: roots}}}
	return client, nil
}

// redirectHTTP sends every plain request to the public address, except the authority's checks.
func (a *App) redirectHTTP(ctx context.Context, address string, manager *autocert.Manager) error {
	listener, err := bind(ctx, address)
	if err != nil {
		return fmt.Errorf("--http-addr: %w; --http-addr off does without it", err)
	}
	a.OnClose(func() error {
		_ = listener.Close() // already closed if the server ran
		return nil
	})
	handler := manager.HTTPHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		target := url.URL{Path: "/" + strings.TrimPrefix(r.URL.Path, "/"), RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, a.ShareURL+target.RequestURI(), http.StatusPermanentRedirect)
	}))
	plain := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r.Host = a.Config.Domain // The manager takes a port for part of the name.
			handler.ServeHTTP(w, r)
		}),
		ReadTimeout: headerTimeout, WriteTimeout: headerTimeout, MaxHeaderBytes: maxHeaderBytes,
		ErrorLog: slog.NewLogLogger(a.Log.Handler(), slog.LevelDebug),
	}
	a.Go("redirection of HTTP", func(ctx context.Context) error {
		context.AfterFunc(ctx, func() { _ = plain.Close() })
		return plain.Serve(listener)
	})
	return nil
}
