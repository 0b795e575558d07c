package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
)

func (a *App) listen(ctx context.Context) (err error) {
	if err := a.Config.settleDomain(); err != nil {
		return err
	}
	if a.ShareURL, err = a.Config.publicOrigin(); err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(a.Config.Addr)
	if err != nil {
		return fmt.Errorf("--addr %q: give a host and a port, such as 127.0.0.1:8080", a.Config.Addr)
	}
	if a.Config.LAN && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		host = ""
	}
	if a.listener, err = bind(ctx, net.JoinHostPort(host, port)); err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	a.OnClose(func() error {
		_ = a.listener.Close() // already closed if the server ran
		return nil
	})

	scheme := "https://"
	switch {
	case a.Config.Domain != "":
		err = a.encryptDomain(ctx, host)
	case a.Config.TLSCert != "" || a.Config.TLSKey != "":
		err = a.encrypt()
	default:
		scheme = "http://"
	}
	if err != nil {
		return err
	}
	bound, err := netip.ParseAddrPort(a.listener.Addr().String())
	if err != nil {
		return err
	}
	local, shared := bound.Addr(), bound.Addr()
	if local.IsUnspecified() {
		local = netip.MustParseAddr("127.0.0.1")
	}
	a.URL = scheme + netip.AddrPortFrom(local, bound.Port()).String()
	if !a.Config.LAN || a.ShareURL != "" {
		return nil
	}
	if shared.IsUnspecified() {
		if shared, err = homeAddress(machineAddresses()); err != nil {
			return err
		}
	}
	a.ShareURL = scheme + netip.AddrPortFrom(shared, bound.Port()).String()
	return nil
}

func bind(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if errors.Is(err, os.ErrPermission) {
		err = fmt.Errorf("%w (on Linux, a port under 1024 needs deploy/rejeu.service, or setcap cap_net_bind_service=+ep on the program)", err)
	}
	return listener, err
}

// machineAddresses lists the addresses of the links that are up. Tunnels lead elsewhere than home.
func machineAddresses() []netip.Addr {
	var found []netip.Addr
	links, _ := net.Interfaces() // with none, homeAddress explains
	for _, link := range links {
		if link.Flags&net.FlagRunning == 0 || link.Flags&net.FlagPointToPoint != 0 {
			continue
		}
		addresses, _ := link.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				found = append(found, prefix.Addr())
			}
		}
	}
	return found
}

// homeAddress picks the likeliest address on a home network. Containers tend to take 172.16/12.
func homeAddress(addresses []netip.Addr) (netip.Addr, error) {
	for _, likely := range []string{"192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0", "::/0"} {
		network := netip.MustParsePrefix(likely)
		if i := slices.IndexFunc(addresses, func(a netip.Addr) bool { return a.IsGlobalUnicast() && network.Contains(a) }); i >= 0 {
			return addresses[i], nil
		}
	}
	return netip.Addr{}, errors.New("--lan: this machine is on no network; connect it, or name its address with --public-url")
}
