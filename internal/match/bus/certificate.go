package bus

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"math/big"
	"time"

	"golang.org/x/crypto/argon2"
)

const certificateName = "bus.rejeu.invalid"

// tlsConfig serves both ends of a connection. Every process derives the same key from the secret,
// and accepts only a peer that holds it. The secret itself is never sent.
func tlsConfig(secret string) (*tls.Config, error) {
	// Anyone who connects sees the public key, so each guess of the secret must be slow.
	const passes, memoryKiB, threads = 2, 19 << 10, 1
	key := ed25519.NewKeyFromSeed(argon2.IDKey([]byte(secret), []byte("rejeu bus key 1"), passes, memoryKiB, threads, ed25519.SeedSize))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: certificateName}, DNSNames: []string{certificateName},
		NotBefore: time.Unix(0, 0), NotAfter: time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	encoded, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	certificate, err := x509.ParseCertificate(encoded)
	if err != nil {
		return nil, err
	}
	trusted := x509.NewCertPool()
	trusted.AddCert(certificate)
	return &tls.Config{
		MinVersion: tls.VersionTLS13, ServerName: certificateName, ClientAuth: tls.RequireAndVerifyClientCert,
		Certificates: []tls.Certificate{{Certificate: [][]byte{encoded}, PrivateKey: key}}, RootCAs: trusted, ClientCAs: trusted,
	}, nil
}
