package server

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/rejeu/rejeu/internal/account/accountweb"
	"github.com/rejeu/rejeu/internal/base/clock"
	"github.com/rejeu/rejeu/internal/httpd"
	"github.com/rejeu/rejeu/internal/ops/retention"
)

// Storage names the database.
type Storage struct {
	Data     string `default:"rejeu-data" placeholder:"DIR" env:"REJEU_DATA" help:"Folder for everything that the server keeps (default: ${default})."`
	Database string `placeholder:"URL" env:"REJEU_DATABASE" help:"A postgres:// URL (default: SQLite, in the data folder)."`
}

// Location gives the database's URL, or the path of its file.
func (s Storage) Location() string {
	return cmp.Or(s.Database, filepath.Join(s.Data, "rejeu.db"))
}

// Check refuses a folder in which no server has run, where opening a database would make a new one.
func (s Storage) Check() error {
	if _, err := os.Stat(s.Location()); s.Database == "" && err != nil {
		return fmt.Errorf("no server has run in %s: name its folder with --data, or its database with --database", s.Data)
	}
	return nil
}

// lock keeps two processes from writing the same journals. It ends with the process at the latest.
func (s Storage) lock() (unlock func() error, err error) {
	lock := flock.New(filepath.Join(s.Data, "lock"))
	switch taken, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("data folder: %w", err)
	case !taken:
		return nil, fmt.Errorf("another server is running on %s: stop it, or name another folder with --data", s.Data)
	}
	return lock.Unlock, nil
}

// Config is the flags of a server.
type Config struct {
	Addr           string     `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen; port 0 picks one (default: ${default})."`
	LAN            bool       `name:"lan" help:"Listen on the home network too, and print the address to share, with its QR code."`
	PublicURL      string     `placeholder:"URL" help:"The address that players open, as invitations give it."`
	TLSCert        string     `name:"tls-cert" placeholder:"FILE" help:"Serve HTTPS with this PEM certificate chain, read again each minute."`
	TLSKey         string     `name:"tls-key" placeholder:"FILE" help:"Its PEM private key."`
	TrustedProxies []string   `placeholder:"ADDRESS" help:"Addresses or ranges of proxies whose X-Forwarded-For is believed."`
	LogLevel       slog.Level `default:"info" placeholder:"LEVEL" help:"debug, info, warn or error (default: ${default})."`
	LogFormat      string     `default:"text" enum:"text,json" help:"text or json."`
	Web            string     `type:"existingdir" placeholder:"DIR" help:"Serve the client from these sources, rebuilt as they change."`

	Signup accountweb.Signup `default:"open" enum:"open,invite,closed" group:"Admission" help:"Who can create an account: open, invite (by link) or closed. Unless open, visitors see nothing."`
	Guests string            `default:"auto" enum:"auto,on,off" group:"Admission" help:"Whether people can play without an account: on, off, or auto (on if sign-up is open)."`

	KeepReplays    uint16 `default:"0" placeholder:"DAYS" group:"Retention" help:"Days after which a replay is deleted; 0 is never (default: ${default})."`
	KeepGuests     uint16 `default:"365" placeholder:"DAYS" group:"Retention" help:"Days of absence after which a guest is deleted; 0 is never (default: ${default})."`
	KeepUnfinished uint16 `default:"0" placeholder:"DAYS" group:"Retention" help:"Days of its players' absence after which an unfinished match is deleted; 0 is never (default: ${default})."`

	Storage      `embed:""`
	DomainFlags  `embed:""`
	BackupFlags  `embed:""`
	RuntimeFlags `embed:""`
	OnlineFlags  `embed:""`
	PacksFlags   `embed:""`
	HonoursFlags `embed:""`
}

func (c *Config) admission() httpd.Admission {
	private := c.Signup != accountweb.SignupOpen
	return httpd.Admission{Private: private, NoGuests: c.Guests == "off" || (c.Guests == "auto" && private)}
}

func (c *Config) retention(now clock.Clock) retention.Policy {
	days := func(count uint16) time.Duration { return time.Duration(count) * 24 * time.Hour }
	return retention.Policy{Clock: now, Replays: days(c.KeepReplays), Guests: days(c.KeepGuests), Unfinished: days(c.KeepUnfinished)}
}

func (c *Config) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

// publicOrigin gives --public-url as a browser would name it in an Origin header.
func (c *Config) publicOrigin() (string, error) {
	if c.PublicURL == "" {
		return "", nil
	}
	parsed, err := url.Parse(strings.ToLower(c.PublicURL))
	if err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") || parsed.Hostname() == "" ||
		strings.Trim(parsed.Path, "/") != "" || parsed.RawQuery != "" || parsed.User != nil {
		return "", fmt.Errorf("--public-url %q: give a scheme and a host with no path, such as https://play.example.org", c.PublicURL)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(parsed.Host, usualPort), nil
}

func (c *Config) proxyRanges() ([]netip.Prefix, error) {
	ranges := make([]netip.Prefix, len(c.TrustedProxies))
	for i, text := range c.TrustedProxies {
		if address, err := netip.ParseAddr(text); err == nil {
			ranges[i] = netip.PrefixFrom(address, address.BitLen())
		} else if ranges[i], err = netip.ParsePrefix(text); err != nil {
			return nil, fmt.Errorf("--trusted-proxies %q: give an address or a range, such as 10.0.0.0/8", text)
		}
	}
	return ranges, nil
}
