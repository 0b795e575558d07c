package bus

import (
	"cmp"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	natsserver "github.com/nats-io/nats-server/v2/server"
)

// MinSecretLength keeps out secrets that could be guessed.
const MinSecretLength = 16

// ServerOptions describe a NATS server inside this process.
type ServerOptions struct {
	// Directory is the data folder, in which the server keeps the journals and their receipts.
	Directory string
	// Listen is the HOST:PORT for hubs and nodes. Without it the server opens no port.
	Listen string
	// Cluster is the HOST:PORT for the other servers, and Peers are theirs.
	Cluster string
	Peers   []string
	// Name tells the servers of a cluster apart, and must not change. It defaults to Cluster.
	Name   string
	Secret string
	Log    *slog.Logger
}

// Folder is where NATS keeps its files, in a data folder.
func Folder(data string) string { return filepath.Join(data, "bus") }

func (o ServerOptions) listens() bool { return o.Listen != "" || o.Cluster != "" }

func (o ServerOptions) translate() (*natsserver.Options, error) {
	options := &natsserver.Options{
		ServerName: cmp.Or(o.Name, strings.NewReplacer(".", "-", ":", "-").Replace(o.Cluster), "rejeu"),
		NoSigs:     true, DontListen: o.Listen == "",
		// Without SyncAlways, two minutes of acknowledged writes can be lost.
		JetStream: true, StoreDir: Folder(o.Directory), SyncAlways: true, DisableJetStreamBanner: true,
		// The default is a share of the room that the disk had at the start, which may have been none.
		JetStreamMaxStore: math.MaxInt64 / 2, JetStreamMaxMemory: 1 << 20,
	}
	if !o.listens() {
		return options, nil
	}
	var err error
	if options.TLSConfig, err = tlsConfig(o.Secret); err != nil {
		return nil, err
	}
	if o.Listen != "" {
		if options.Host, options.Port, err = splitAddress(o.Listen); err != nil {
			return nil, err
		}
	}
	if o.Cluster == "" {
		return options, nil
	}
	options.Cluster = natsserver.ClusterOpts{Name: "rejeu", TLSConfig: options.TLSConfig, NoAdvertise: true}
	if options.Cluster.Host, options.Cluster.Port, err = splitAddress(o.Cluster); err != nil {
		return nil, err
	}
	for _, peer := range o.Peers {
		if _, _, err := splitAddress(peer); err != nil {
			return nil, err
		}
		options.Routes = append(options.Routes, &url.URL{Scheme: "nats-route", Host: peer})
	}
	return options, nil
}

func splitAddress(address string) (host string, port int, err error) {
	host, digits, err := net.SplitHostPort(address)
	number, badPort := strconv.ParseUint(digits, 10, 16)
	if err != nil || badPort != nil {
		return "", 0, fmt.Errorf("the bus address %q is not HOST:PORT", address)
	}
	if number == 0 {
		return host, natsserver.RANDOM_PORT, nil
	}
	return host, int(number), nil
}
