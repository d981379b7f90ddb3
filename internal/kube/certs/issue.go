package certs

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"net"
	"time"

	"k8s.io/client-go/util/keyutil"
)

// backdate allows for an API server whose clock is behind ours.
const backdate = time.Hour

// Issued is a serving certificate with its key and its CA, in PEM.
type Issued struct {
	CA, Cert, Key []byte
}

// Issue makes a new CA and has it sign one certificate for host.
// The CA's key is thrown away, so nothing else can ever be signed with it.
func Issue(host string, now time.Time, validity time.Duration) (Issued, error) {
	caKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return Issued{}, err
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return Issued{}, err
	}
	ca := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "lictor-webhook-ca-" + now.UTC().Format("20060102T150405Z")},
		NotBefore: now.Add(-backdate), NotAfter: now.Add(validity),
		IsCA: true, BasicConstraintsValid: true, MaxPathLenZero: true,
		KeyUsage: x509.KeyUsageCertSign,
	}
	if ca, err = sign(ca, ca, caKey, caKey); err != nil {
		return Issued{}, err
	}
	leaf := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "lictor-webhook"},
		NotBefore: ca.NotBefore, NotAfter: ca.NotAfter,
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	if ip := net.ParseIP(host); ip != nil {
		leaf.IPAddresses = []net.IP{ip}
	} else {
		leaf.DNSNames = []string{host}
	}
	if leaf, err = sign(leaf, ca, key, caKey); err != nil {
		return Issued{}, err
	}
	keyPEM, err := keyutil.MarshalPrivateKeyToPEM(key)
	return Issued{CA: Bundle{ca}.PEM(), Cert: Bundle{leaf}.PEM(), Key: keyPEM}, err
}

func sign(template, issuer *x509.Certificate, key, issuerKey *ecdsa.PrivateKey) (*x509.Certificate, error) {
	der, err := x509.CreateCertificate(rand.Reader, template, issuer, key.Public(), issuerKey)
	if err != nil {
		return nil, err
	}
	return x509.ParseCertificate(der)
}
