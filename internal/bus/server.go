package bus

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

const (
	startTimeout = 30 * time.Second
	// MinSecretLength keeps out secrets that could be guessed.
	MinSecretLength = 16
)

// ServerOptions describe a NATS server inside this process.
type ServerOptions struct {
	// Directory keeps the journals.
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

// Server is a running NATS server.
type Server struct {
	options ServerOptions
	suspect chan struct{}
	closing chan struct{}
	closed  chan struct{}

	mutex   sync.Mutex
	current *natsserver.Server
}

// Serve starts a server, and returns once it takes connections.
func Serve(options ServerOptions) (*Server, error) {
	if (options.Listen != "" || options.Cluster != "") && len(options.Secret) < MinSecretLength {
		return nil, fmt.Errorf("a bus that listens needs a --bus-secret of at least %d characters", MinSecretLength)
	}
	s := &Server{options: options, suspect: make(chan struct{}, 1), closing: make(chan struct{}), closed: make(chan struct{})}
	if err := s.start(); err != nil {
		return nil, err
	}
	if options.Listen != "" {
		// A restart must find the same port, even if the system picked it.
		s.options.Listen = s.current.Addr().String()
	}
	go s.watchStorage()
	return s, nil
}

// Address is where the server listens, if it does.
func (s *Server) Address() string { return s.options.Listen }

// Connect opens a connection that needs no port.
func (s *Server) Connect() (*Bus, error) {
	bus, err := connect("", s.options.Log, []nats.Option{nats.InProcessServer(s), nats.UserInfo(user, s.options.Secret)})
	if err == nil {
		bus.embedded = s
	}
	return bus, err
}

// InProcessConn implements nats.InProcessConnProvider, across restarts.
func (s *Server) InProcessConn() (net.Conn, error) { return s.running().InProcessConn() }

// Close stops the server. What it acknowledged is already on disk.
func (s *Server) Close() {
	close(s.closing)
	<-s.closed
	s.stop()
}

func (s *Server) running() *natsserver.Server {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.current
}

func (s *Server) stop() {
	s.running().Shutdown()
	s.running().WaitForShutdown()
}

func (s *Server) start() error {
	options, err := s.options.translate()
	if err != nil {
		return err
	}
	server, err := natsserver.NewServer(options)
	if err != nil {
		return fmt.Errorf("starting the bus: %w", err)
	}
	log := &serverLog{log: s.options.Log, fatal: make(chan string, 1), onError: s.suspectStorage}
	server.SetLogger(log, false, false)
	server.Start()
	for deadline := time.Now().Add(startTimeout); ; {
		ready := server.ReadyForConnections(10 * time.Millisecond)
		select {
		case cause := <-log.fatal:
			server.Shutdown()
			return fmt.Errorf("starting the bus: %s", cause)
		default:
		}
		if ready {
			break
		}
		if time.Now().After(deadline) {
			server.Shutdown()
			return errors.New("the bus did not start in time")
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.current = server
	return nil
}

func (o ServerOptions) translate() (*natsserver.Options, error) {
	options := &natsserver.Options{
		ServerName: cmp.Or(o.Name, strings.NewReplacer(".", "-", ":", "-").Replace(o.Cluster), "rejeu"),
		NoSigs:     true, DontListen: o.Listen == "",
		// Without SyncAlways, two minutes of acknowledged writes can be lost.
		JetStream: true, StoreDir: o.Directory, SyncAlways: true, DisableJetStreamBanner: true,
		// The default is a share of the room that the disk had at the start, which may have been none.
		JetStreamMaxStore: math.MaxInt64 / 2, JetStreamMaxMemory: 1 << 20,
	}
	if o.Secret != "" {
		options.Username, options.Password = user, o.Secret
	}
	var err error
	if o.Listen != "" {
		if options.Host, options.Port, err = splitAddress(o.Listen); err != nil {
			return nil, err
		}
	}
	if o.Cluster == "" {
		return options, nil
	}
	options.Cluster = natsserver.ClusterOpts{Name: "rejeu", Username: user, Password: o.Secret, NoAdvertise: true}
	if options.Cluster.Host, options.Cluster.Port, err = splitAddress(o.Cluster); err != nil {
		return nil, err
	}
	for _, peer := range o.Peers {
		if _, _, err := splitAddress(peer); err != nil {
			return nil, err
		}
		options.Routes = append(options.Routes, &url.URL{Scheme: "nats-route", User: url.UserPassword(user, o.Secret), Host: peer})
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

// serverLog passes on what NATS has to say, except its routine.
type serverLog struct {
	log     *slog.Logger
	fatal   chan string
	onError func()
}

func (*serverLog) Noticef(string, ...any) {}
func (*serverLog) Debugf(string, ...any)  {}
func (*serverLog) Tracef(string, ...any)  {}

func (l *serverLog) Warnf(format string, values ...any) {
	l.log.Debug("nats", "says", fmt.Sprintf(format, values...))
}

func (l *serverLog) Errorf(format string, values ...any) {
	// A peer that is down is reported once for each connection of a pool, and again at each attempt.
	if strings.HasPrefix(format, "Error trying to connect to route") {
		l.Warnf(format, values...)
		return
	}
	l.log.Warn("nats", "says", fmt.Sprintf(format, values...))
	l.onError()
}

func (l *serverLog) Fatalf(format string, values ...any) {
	select {
	case l.fatal <- fmt.Sprintf(format, values...):
	default:
	}
}
