// Package certs issues, renews and holds the webhook server's certificate.
package certs

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// A vector without labels has no sample until there is a certificate, so no alert sees an expiry in 1970.
var expiry = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
	Name: "lictor_certificate_expiry_timestamp_seconds",
	Help: "When the certificate that the webhook server presents expires.",
}, nil)

const secretSource = "the Secret"

// Holder holds the certificate being served. It takes it from a folder, until it is given one from a
// Secret: the kubelet needs up to a minute to bring a mounted folder level with its Secret.
// A pair that cannot be used never displaces one that can.
type Holder struct {
	mu         sync.RWMutex
	current    *tls.Certificate
	fromSecret bool
}

// Certificate is a tls.Config's GetCertificate.
func (h *Holder) Certificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if h.current == nil {
		return nil, errors.New("the webhook server has no certificate yet")
	}
	return h.current, nil
}

// LoadSecret serves the pair in a Secret's data.
func (h *Holder) LoadSecret(data map[string][]byte) error {
	pair, err := tls.X509KeyPair(data[corev1.TLSCertKey], data[corev1.TLSPrivateKeyKey])
	if err != nil {
		return err
	}
	h.set(&pair, secretSource)
	return nil
}

// LoadDir serves the tls.crt and tls.key in a folder.
func (h *Holder) LoadDir(dir string) error {
	pair, err := tls.LoadX509KeyPair(filepath.Join(dir, corev1.TLSCertKey), filepath.Join(dir, corev1.TLSPrivateKeyKey))
	if err != nil {
		return fmt.Errorf("certificate in %s: %w", dir, err)
	}
	h.set(&pair, dir)
	return nil
}

// FollowDir reloads a folder each second until ctx ends.
// Polling copes alike with renames, swapped links and files that appear later.
func (h *Holder) FollowDir(ctx context.Context, dir string) {
	var reported string
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		h.mu.RLock()
		superseded := h.fromSecret
		h.mu.RUnlock()
		if superseded {
			return
		}
		err := h.LoadDir(dir)
		if err == nil {
			reported = ""
		} else if err.Error() != reported {
			reported = err.Error()
			log.FromContext(ctx).Info("Cannot load the webhook certificate from its folder", "reason", reported)
		}
	}, time.Second)
}

func (h *Holder) set(pair *tls.Certificate, source string) {
	fromSecret := source == secretSource
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.fromSecret && !fromSecret {
		return
	}
	if h.current == nil || !bytes.Equal(h.current.Leaf.Raw, pair.Leaf.Raw) {
		log.Log.WithName("certificates").Info("Serving a certificate",
			"from", source, "serial", pair.Leaf.SerialNumber.Text(16), "expires", pair.Leaf.NotAfter)
	}
	h.current, h.fromSecret = pair, fromSecret
	expiry.WithLabelValues().Set(float64(pair.Leaf.NotAfter.Unix()))
}
