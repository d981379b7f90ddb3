package testbed

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"time"
)

// Authority is a throwaway certificate authority.
type Authority struct {
	// PEM is its certificate.
	PEM []byte

	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

// KeyPair is a certificate and its key, in PEM.
type KeyPair struct{ Cert, Key []byte }

// Subject describes a certificate to issue. Each is good for a client, and for a server on loopback.
type Subject struct {
	Name     string
	Groups   []string
	DNSNames []string
	// NotAfter defaults to a year from now.
	NotAfter time.Time
}

// NewAuthority makes an authority that lasts ten years.
func NewAuthority() (*Authority, error) {
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "lictor-testbed-" + rand.Text()},
		NotAfter:              time.Now().AddDate(10, 0, 0),
		IsCA:                  true,
		BasicConstraintsValid: true,
		KeyUsage:              x509.KeyUsageCertSign,
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	a := &Authority{certificate: template, key: key}
	if a.PEM, err = a.sign(template, key); err != nil {
		return nil, err
	}
	block, _ := pem.Decode(a.PEM)
	a.certificate, err = x509.ParseCertificate(block.Bytes)
	return a, err
}

// Issue signs a new certificate.
func (a *Authority) Issue(subject Subject) (KeyPair, error) {
	if subject.NotAfter.IsZero() {
		subject.NotAfter = time.Now().AddDate(1, 0, 0)
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return KeyPair{}, err
	}
	cert, err := a.sign(&x509.Certificate{
		Subject:     pkix.Name{CommonName: subject.Name, Organization: subject.Groups},
		DNSNames:    append([]string{"localhost"}, subject.DNSNames...),
		IPAddresses: []net.IP{net.ParseIP(loopback)},
		NotAfter:    subject.NotAfter,
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}, key)
	if err != nil {
		return KeyPair{}, err
	}
	der, err := x509.MarshalECPrivateKey(key)
	return KeyPair{Cert: cert, Key: pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der})}, err
}

func (a *Authority) sign(template *x509.Certificate, key *ecdsa.PrivateKey) ([]byte, error) {
	template.NotBefore = time.Now().AddDate(0, -1, 0) // leaves room for a certificate that has already expired
	der, err := x509.CreateCertificate(rand.Reader, template, a.certificate, key.Public(), a.key)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), err
}

// WriteServing issues a certificate and writes ca.crt, tls.crt and tls.key to folder.
func (a *Authority) WriteServing(folder string, subject Subject) error {
	pair, err := a.Issue(subject)
	if err != nil {
		return err
	}
	return writeFiles(folder, map[string][]byte{"ca.crt": a.PEM, "tls.crt": pair.Cert, "tls.key": pair.Key})
}
