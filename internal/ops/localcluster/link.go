package localcluster

import (
	"context"
	"errors"
	"net"
	"sync"
)

// Link carries one process's connections to some buses, and can stop doing so without a word.
type Link struct {
	listeners []net.Listener
	// A cut holds a direction's lock. What was sent meanwhile then arrives late, as over a real network.
	outward, inward sync.RWMutex
}

func newLink(ctx context.Context, host string, targets []string) (*Link, error) {
	link := new(Link)
	for _, target := range targets {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", host+":0")
		if err != nil {
			return nil, errors.Join(err, link.close())
		}
		link.listeners = append(link.listeners, listener)
		go link.accept(context.WithoutCancel(ctx), listener, target)
	}
	return link, nil
}

// Cut holds what the process sends and, if both is set, what it is sent, until mend is called.
func (l *Link) Cut(both bool) (mend func()) {
	l.outward.Lock()
	if !both {
		return l.outward.Unlock
	}
	l.inward.Lock()
	return func() {
		l.inward.Unlock()
		l.outward.Unlock()
	}
}

func (l *Link) addresses() []string {
	addresses := make([]string, len(l.listeners))
	for i, listener := range l.listeners {
		addresses[i] = listener.Addr().String()
	}
	return addresses
}

func (l *Link) close() (err error) {
	for _, listener := range l.listeners {
		err = errors.Join(err, listener.Close())
	}
	l.listeners = nil
	return err
}

func (l *Link) accept(ctx context.Context, listener net.Listener, target string) {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: listener.Addr().(*net.TCPAddr).IP}}
	for {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		far, err := dialer.DialContext(ctx, "tcp", target)
		if err != nil {
			_ = near.Close()
			continue
		}
		go carry(near, far, &l.outward)
		go carry(far, near, &l.inward)
	}
}

func carry(from, to net.Conn, gate *sync.RWMutex) {
	defer to.Close()
	buffer := make([]byte, 32<<10)
	for {
		size, err := from.Read(buffer)
		gate.RLock()
		gate.RUnlock() //nolint:staticcheck // Passing the gate is all that is wanted.
		if err != nil {
			return
		}
		if _, err := to.Write(buffer[:size]); err != nil {
			return
		}
	}
}
