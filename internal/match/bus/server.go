package bus

import (
	"context"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

const startTimeout = 30 * time.Second

// Server is a running NATS server, and the keeper of its receipts.
type Server struct {
	options ServerOptions
	// suspect asks for a look at the storage.
	suspect chan struct{}
	// life ends when the server starts to close.
	life   context.Context
	end    context.CancelFunc
	closed chan struct{}
	// own is the connection on which the server answers for its receipts and its files.
	own    *Bus
	keeper *keeper
	// damaged is set from the discovery of a damaged file to the restart that mends it.
	damaged   atomic.Bool
	filesGone sync.Once

	mutex   sync.Mutex
	current *natsserver.Server
}

// Serve checks the files of a server, starts it, and returns once it takes connections.
func Serve(options ServerOptions) (*Server, error) {
	if options.listens() && len(options.Secret) < MinSecretLength {
		return nil, fmt.Errorf("a bus that listens needs a --bus-secret of at least %d characters", MinSecretLength)
	}
	s := &Server{options: options, suspect: make(chan struct{}, 1), closed: make(chan struct{})}
	s.life, s.end = context.WithCancel(context.Background())
	if err := s.start(); err != nil {
		return nil, err
	}
	if options.Listen != "" {
		// A restart must find the same port, even if the system picked it.
		s.options.Listen = s.current.Addr().String()
	}
	go s.watchStorage()
	if err := s.answer(); err != nil {
		s.Close()
		return nil, fmt.Errorf("starting the bus: %w", err)
	}
	return s, nil
}

func (s *Server) answer() (err error) {
	if s.own, err = s.Connect(); err != nil {
		return err
	}
	if s.keeper, err = keepReceipts(s.own.conn, filepath.Join(s.options.Directory, "receipts"), s.options.Log); err != nil {
		return err
	}
	if _, err = s.own.conn.Subscribe(inspectSubject, s.inspectOnRequest); err != nil {
		return err
	}
	return s.own.conn.Flush()
}

// Address is where the server listens, if it does.
func (s *Server) Address() string { return s.options.Listen }

// Connect opens a connection that needs no port.
func (s *Server) Connect() (*Bus, error) {
	bus, err := connect("", s.options.Log, []nats.Option{nats.InProcessServer(s)})
	if err == nil {
		bus.embedded = s
	}
	return bus, err
}

// InProcessConn implements nats.InProcessConnProvider, across restarts.
func (s *Server) InProcessConn() (net.Conn, error) { return s.running().InProcessConn() }

// Close stops the server. What it acknowledged is already on disk.
func (s *Server) Close() {
	s.end()
	<-s.closed
	if s.own != nil {
		s.own.Close()
	}
	if s.keeper != nil {
		s.keeper.Close()
	}
	whole := s.options.Cluster != "" && s.storageFault() == ""
	stop(s.running())
	if !whole {
		return
	}
	if err := writeSeal(s.options.Directory); err != nil {
		s.options.Log.Warn("the bus will copy its journals from the others when it starts again", "error", err)
	}
}

func (s *Server) running() *natsserver.Server {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.current
}

func (s *Server) start() error {
	options, err := s.options.translate()
	if err != nil {
		return err
	}
	if err := s.prepareFiles(options); err != nil {
		return fmt.Errorf("checking the bus's files: %w", err)
	}
	server, err := launch(options, newServerLog(s.options.Log, s.suspectStorage))
	if err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.current = server
	s.damaged.Store(false)
	return nil
}

func launch(options *natsserver.Options, log *serverLog) (*natsserver.Server, error) {
	server, err := natsserver.NewServer(options)
	if err != nil {
		return nil, fmt.Errorf("starting the bus: %w", err)
	}
	server.SetLogger(log, false, false)
	server.Start()
	for deadline := time.Now().Add(startTimeout); time.Now().Before(deadline); {
		ready := server.ReadyForConnections(10 * time.Millisecond)
		select {
		case cause := <-log.fatal:
			server.Shutdown()
			return nil, fmt.Errorf("starting the bus: %s", cause)
		default:
		}
		if ready {
			return server, nil
		}
	}
	server.Shutdown()
	return nil, errors.New("the bus did not start in time")
}

func stop(server *natsserver.Server) {
	server.Shutdown()
	server.WaitForShutdown()
}
