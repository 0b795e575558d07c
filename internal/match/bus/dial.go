package bus

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

const (
	pingInterval   = time.Second
	connectTimeout = time.Second
	writeTimeout   = 1500 * time.Millisecond
	// Journals are read by batched direct gets, which came with NATS 2.11.
	oldestMajor, oldestMinor = 2, 11
)

var errNotRejeu = errors.New("the bus does not encrypt as Rejeu's does: upgrade it, or if it is a NATS of your own, give no --bus-secret")

// Dial connects to any of a comma-separated list of URLs: Rejeu's buses, by their secret, or a NATS
// of the host's own, by the credentials that the URLs hold.
func Dial(urls, secret string, log *slog.Logger) (*Bus, error) {
	foreign := secret == "" || strings.Contains(urls, "@")
	options := []nats.Option{
		nats.PingInterval(pingInterval), nats.MaxPingsOutstanding(2), nats.Timeout(connectTimeout), nats.SetCustomDialer(dialer{}),
	}
	switch {
	case !foreign:
		config, err := tlsConfig(secret)
		if err != nil {
			return nil, err
		}
		options = append(options, nats.Secure(config))
	case !onThisMachine(urls):
		options = append(options, nats.Secure())
	}
	bus, err := connect(urls, log, options)
	if err != nil {
		return nil, explain(err, foreign)
	}
	bus.foreign = foreign
	if err := checkVersion(bus.conn.ConnectedServerVersion()); err != nil {
		bus.Close()
		return nil, err
	}
	return bus, nil
}

func onThisMachine(urls string) bool {
	for address := range strings.SplitSeq(urls, ",") {
		address = strings.TrimSpace(address)
		if !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		parsed, err := url.Parse(address)
		if err != nil {
			return false
		}
		if ip, _ := netip.ParseAddr(parsed.Hostname()); !ip.IsLoopback() && parsed.Hostname() != "localhost" {
			return false
		}
	}
	return true
}

func explain(err error, foreign bool) error {
	refused, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case badCertificate && refused.UnverifiedCertificates[0].Subject.CommonName == certificateName:
		return errors.New("the bus does not have this process's secret: give both the same --bus-secret")
	case badCertificate && !foreign, errors.Is(err, nats.ErrSecureConnWanted) && !foreign:
		return errNotRejeu
	case errors.Is(err, nats.ErrSecureConnWanted):
		return errors.New("that NATS server does not offer TLS, and the secret seeds of matches must not cross a network in clear")
	case errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("%w: give --bus-secret, or put the credentials of a NATS of your own in its URL", err)
	default:
		return err
	}
}

func checkVersion(version string) error {
	var major, minor int
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor) // What is not a version counts as too old.
	if major < oldestMajor || major == oldestMajor && minor < oldestMinor {
		return fmt.Errorf("the bus is NATS %.20s, and Rejeu needs %d.%d or later", version, oldestMajor, oldestMinor)
	}
	return nil
}

// CheckSync refuses a foreign server that does not sync each write. NATS tells that only to an account
// which may ask for its VARZ. For any other, the host's word decides.
func (b *Bus) CheckSync(ctx context.Context, statedByHost bool) error {
	if !b.foreign {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	var answer struct{ Data natsserver.Varz }
	if reply, err := b.conn.RequestWithContext(ctx, "$SYS.REQ.SERVER."+b.conn.ConnectedServerId()+".VARZ", nil); err == nil {
		_ = json.Unmarshal(reply.Data, &answer) // An answer that cannot be read tells nothing.
	}
	switch config := answer.Data.JetStream.Config; {
	case config != nil && !config.SyncAlways:
		return errors.New("that NATS server does not sync each write, so a power cut would lose acknowledged orders: set sync_interval: always in its jetstream block")
	case config == nil && !statedByHost:
		return errors.New("a NATS server of your own must sync each write, or a power cut loses acknowledged orders: set sync_interval: always in its jetstream block, then say so with --nats-syncs")
	default:
		return nil
	}
}

type dialer struct{}

func (dialer) Dial(network, address string) (net.Conn, error) {
	conn, err := net.DialTimeout(network, address, connectTimeout)
	if err != nil {
		return nil, err
	}
	return boundedConn{conn}, nil
}

// boundedConn closes when a write stalls. nats.go holds its lock while it writes, so a frozen server
// would block every sender. Its own FlusherTimeout leaves TLS five more seconds to say goodbye.
type boundedConn struct{ net.Conn }

func (c boundedConn) Write(data []byte) (int, error) {
	_ = c.SetWriteDeadline(time.Now().Add(writeTimeout)) // It fails only once closed, and so does the write.
	written, err := c.Conn.Write(data)
	if err != nil {
		_ = c.Close()
	}
	return written, err
}
