package server

import (
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Storage names the database.
type Storage struct {
	Data     string `default:"rejeu-data" placeholder:"DIR" env:"REJEU_DATA" help:"Folder for everything that the server keeps (default: ${default})."`
	Database string `placeholder:"URL" env:"REJEU_DATABASE" help:"A postgres:// URL (default: SQLite, in the data folder)."`
}

// Location gives the database's URL, or the path of its file.
func (s Storage) Location() string {
	if s.Database != "" {
		return s.Database
	}
	return filepath.Join(s.Data, "rejeu.db")
}

// Config is the flags of a server.
type Config struct {
	Addr           string     `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen; port 0 picks one (default: ${default})."`
	LAN            bool       `name:"lan" help:"Listen on the home network too, and print the address to share."`
	PublicURL      string     `placeholder:"URL" help:"The address that players open, as invitations give it."`
	TrustedProxies []string   `placeholder:"ADDRESS" help:"Addresses or ranges of proxies whose X-Forwarded-For is believed."`
	LogLevel       slog.Level `default:"info" placeholder:"LEVEL" help:"debug, info, warn or error (default: ${default})."`
	LogFormat      string     `default:"text" enum:"text,json" help:"text or json."`
	Web            string     `type:"existingdir" placeholder:"DIR" help:"Serve the client from these sources, rebuilt as they change."`

	Storage      `embed:""`
	RuntimeFlags `embed:""`
	OnlineFlags  `embed:""`
	PacksFlags   `embed:""`
	DraftFlags   `embed:""`
	HonoursFlags `embed:""`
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
