package server

import (
	"net/netip"
	"strings"
	"testing"
)

func TestHomeAddressPrefersTheHomeNetwork(t *testing.T) {
	for addresses, want := range map[string]string{
		"127.0.0.1 172.17.0.1 fe80::1 192.168.1.20": "192.168.1.20",
		"::1 172.17.0.1 10.0.0.7":                   "10.0.0.7",
		"127.0.0.1 fd00::5":                         "fd00::5",
		"127.0.0.1 ::1 fe80::1":                     "invalid IP",
	} {
		var list []netip.Addr
		for address := range strings.FieldsSeq(addresses) {
			list = append(list, netip.MustParseAddr(address))
		}
		if got, err := homeAddress(list); got.String() != want || got.IsValid() == (err != nil) {
			t.Errorf("%s: got %v, %v", addresses, got, err)
		}
	}
}
