package doctor

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/url"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/webhooks"
)

const renew = "delete the certificate's Secret, and OLM or the operator issues a new one with its caBundle; " +
	"if you supply the certificate, replace it and set caBundle to its CA"

func (e *exam) certificates(ctx context.Context) error {
	for _, s := range e.servers {
		authorities, err := cert.ParseCertsPEM(s.CABundle)
		if err != nil {
			e.report(report.Error, "the caBundle is empty or holds no certificate in "+several(s.users),
				"a running operator restores it within seconds, so restart its pods; if you supply the certificate, set caBundle to its CA")
		}
		if err := e.fetchChain(ctx, s); err != nil {
			return err
		}
		if len(s.chain) == 0 || len(authorities) == 0 {
			continue
		}
		if leaf := s.chain[0]; leaf.VerifyHostname(s.Host()) != nil {
			e.report(report.Error, fmt.Sprintf("the certificate %s is not for %s, but for %s", s.source, s.Host(), several(leaf.DNSNames)), renew)
		} else if !signed(s.chain, authorities) {
			e.report(report.Error, fmt.Sprintf("the CA does not match: the certificate %s was not signed by the caBundle of %s", s.source, several(s.users)), renew)
		}
	}
	if len(e.results[len(e.results)-1].Findings) == 0 && !slices.ContainsFunc(e.servers, func(s *server) bool { return len(s.chain) > 0 }) {
		e.skip("the serving certificate was not found")
	}
	return nil
}

// signed looks at signatures only. Dates have a check of their own.
func signed(chain, authorities []*x509.Certificate) bool {
	for i, link := range chain {
		if slices.ContainsFunc(authorities, func(a *x509.Certificate) bool { return link.Equal(a) || link.CheckSignatureFrom(a) == nil }) {
			return true
		}
		if i+1 < len(chain) && link.CheckSignatureFrom(chain[i+1]) != nil {
			break
		}
	}
	return false
}

// fetchChain finds what the server presents: by a handshake if it has a URL, else in its pods' Secret.
func (e *exam) fetchChain(ctx context.Context, s *server) error {
	if s.URL != "" {
		s.chain, s.source = handshake(ctx, s.URL), "served at "+s.URL
		return nil
	}
	d := e.deployment(s)
	if d == nil || s.service == nil {
		return nil
	}
	key := client.ObjectKey{Namespace: d.Namespace, Name: certificateSecret(d.Spec.Template.Spec)}
	if key.Name == "" {
		return nil
	}
	secret := &corev1.Secret{}
	if err := e.client.Get(ctx, key, secret); client.IgnoreNotFound(err) != nil {
		return err
	}
	s.source = "in Secret " + key.String()
	if s.chain, _ = cert.ParseCertsPEM(secret.Data[corev1.TLSCertKey]); len(s.chain) == 0 {
		e.report(report.Error, fmt.Sprintf("Secret %s is missing or holds no certificate", key),
			"OLM or a running operator issues it again, so restart the operator's pods; if you supply the certificate, create the Secret")
	}
	return nil
}

func certificateSecret(pod corev1.PodSpec) string {
	if name := installation.Flag(pod, "webhook-cert-secret"); name != "" {
		return name
	}
	folder := cmp.Or(installation.Flag(pod, "webhook-cert-dir"), webhooks.CertDir)
	for _, container := range pod.Containers {
		for _, mount := range container.VolumeMounts {
			for _, volume := range pod.Volumes {
				if mount.MountPath == folder && mount.Name == volume.Name && volume.Secret != nil {
					return volume.Secret.SecretName
				}
			}
		}
	}
	return ""
}

// handshake returns nothing if the server cannot be reached from here, which does not show that the API server cannot.
func handshake(ctx context.Context, address string) []*x509.Certificate {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	// Nothing is sent, and the point is to see a certificate that may be wrong.
	dialer := tls.Dialer{Config: &tls.Config{InsecureSkipVerify: true}}
	connection, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(parsed.Hostname(), cmp.Or(parsed.Port(), "443")))
	if err != nil {
		return nil
	}
	defer connection.Close()
	return connection.(*tls.Conn).ConnectionState().PeerCertificates
}

func (e *exam) expiry(context.Context) error {
	notice := 14 * 24 * time.Hour
	if slices.ContainsFunc(e.configurations, func(c installation.Configuration) bool { return c.Labels["olm.owner"] != "" }) {
		notice = 12 * time.Hour // OLM renews only in the last day
	}
	for _, s := range e.servers {
		if len(s.chain) > 0 {
			e.checkDates("the certificate "+s.source, s.chain[0], notice)
		}
		// An old CA may stay in a bundle beside the new one.
		if authorities, err := cert.ParseCertsPEM(s.CABundle); err == nil {
			latest := slices.MaxFunc(authorities, func(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
			e.checkDates("the CA of "+several(s.users), latest, notice)
		}
	}
	return nil
}

func (e *exam) checkDates(name string, c *x509.Certificate, notice time.Duration) {
	switch left, end := time.Until(c.NotAfter), c.NotAfter.UTC().Format(time.RFC3339); {
	case left <= 0:
		e.report(report.Error, name+" expired at "+end, renew)
	case time.Until(c.NotBefore) > time.Minute:
		e.report(report.Error, name+" is not valid until "+c.NotBefore.UTC().Format(time.RFC3339), "correct the clock of this machine or of its issuer")
	case left < min(notice, c.NotAfter.Sub(c.NotBefore)/10):
		e.report(report.Warning, name+" expires at "+end+" and has not been renewed", renew)
	}
}
