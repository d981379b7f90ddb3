package certs

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"slices"

	"k8s.io/client-go/util/cert"
)

// A Bundle is a set of CA certificates, in order.
type Bundle []*x509.Certificate

// ParseBundle returns the distinct certificates in some PEM texts. It skips a text that it cannot parse.
func ParseBundle(texts ...[]byte) Bundle {
	var bundle Bundle
	for _, text := range texts {
		parsed, _ := cert.ParseCertsPEM(text)
		for _, certificate := range parsed {
			if !slices.ContainsFunc(bundle, certificate.Equal) {
				bundle = append(bundle, certificate)
			}
		}
	}
	return bundle
}

// PEM encodes the bundle.
func (b Bundle) PEM() []byte {
	var blocks [][]byte
	for _, certificate := range b {
		blocks = append(blocks, pem.EncodeToMemory(&pem.Block{Type: cert.CertificateBlockType, Bytes: certificate.Raw}))
	}
	return bytes.Join(blocks, nil)
}

// Covers reports whether the bundle has every certificate of another.
func (b Bundle) Covers(other Bundle) bool {
	return !slices.ContainsFunc(other, func(c *x509.Certificate) bool { return !slices.ContainsFunc(b, c.Equal) })
}
