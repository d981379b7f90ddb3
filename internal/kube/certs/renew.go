package certs

import (
	"crypto/tls"
	"crypto/x509"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// The keys of the Secret, beside tls.crt and tls.key.
const (
	// CAKey holds every CA that the API server should trust.
	CAKey = "ca.crt"
	// The certificate that will be served once its CA is trusted everywhere.
	nextCertKey = "next.crt"
	nextKeyKey  = "next.key"
)

// Settle is how long a CA must have been in every caBundle before its certificate is served.
// Each API server follows the registrations through a watch of its own.
const Settle = 5 * time.Second

// Renewal is what decides the next step for the data of a certificate Secret.
type Renewal struct {
	Host     string
	Validity time.Duration
	Now      time.Time
	// TrustedFor is how long every caBundle has held all of the Secret's CAs.
	TrustedFor time.Duration
}

// Step returns what the Secret should hold next, and why. It returns nil if nothing is due.
//
// With a third of its lifetime left, a certificate gets a successor whose CA is published first.
// The successor is served when that CA has settled, and the old CA is trusted until it expires.
func (r Renewal) Step(data map[string][]byte) (next map[string][]byte, why string, err error) {
	all := ParseBundle(data[CAKey])
	cas := slices.DeleteFunc(slices.Clone(all), func(ca *x509.Certificate) bool { return r.Now.After(ca.NotAfter) })
	current := r.usable(cas, data[corev1.TLSCertKey], data[corev1.TLSPrivateKeyKey])
	successor := r.usable(cas, data[nextCertKey], data[nextKeyKey])
	serve := func(ca, cert, key []byte) map[string][]byte {
		return map[string][]byte{CAKey: ca, corev1.TLSCertKey: cert, corev1.TLSPrivateKeyKey: key}
	}

	switch {
	case successor != nil && (current == nil || r.TrustedFor >= Settle):
		return serve(cas.PEM(), data[nextCertKey], data[nextKeyKey]), "serve the renewed certificate", nil
	case current == nil:
		issued, err := Issue(r.Host, r.Now, r.Validity)
		return serve(issued.CA, issued.Cert, issued.Key), "replace a missing, expired or unusable certificate", err
	case successor != nil:
		return nil, "", nil
	case current.NotAfter.Sub(r.Now) < r.Validity/3:
		issued, err := Issue(r.Host, r.Now, r.Validity)
		next = serve(append(cas.PEM(), issued.CA...), data[corev1.TLSCertKey], data[corev1.TLSPrivateKeyKey])
		next[nextCertKey], next[nextKeyKey] = issued.Cert, issued.Key
		return next, "publish the CA of a renewed certificate", err
	case len(cas) < len(all):
		return serve(cas.PEM(), data[corev1.TLSCertKey], data[corev1.TLSPrivateKeyKey]), "drop an expired CA", nil
	}
	return nil, "", nil
}

// usable returns the certificate if an API server that trusts cas would accept it now.
func (r Renewal) usable(cas Bundle, cert, key []byte) *x509.Certificate {
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return nil
	}
	roots := x509.NewCertPool()
	for _, ca := range cas {
		roots.AddCert(ca)
	}
	if _, err := pair.Leaf.Verify(x509.VerifyOptions{DNSName: r.Host, Roots: roots, CurrentTime: r.Now}); err != nil {
		return nil
	}
	return pair.Leaf
}
