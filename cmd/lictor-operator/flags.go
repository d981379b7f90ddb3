package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/webhooks"
)

const minCertificateValidity = time.Minute

type options struct {
	kubeconfig string
	namespace  string
	logLevel   string
	ownerID    string

	leaderElect    bool
	metricsAddress string
	metricsSecure  bool
	probeAddress   string
	pprofAddress   string

	enableWebhooks      bool
	webhookHost         string
	webhookPort         int
	certDir             string
	certSecret          string
	manageCertificates  bool
	certificateValidity time.Duration
	policyDefaults      string
	shutdownDelay       time.Duration

	// variables has the environment variable of each flag that was read from one.
	variables map[string]string
}

func (o *options) bindGlobal(flags *pflag.FlagSet) {
	flags.StringVar(&o.kubeconfig, "kubeconfig", "", "kubeconfig file (default: $KUBECONFIG, ~/.kube/config, then the pod's service account)")
	flags.StringVar(&o.logLevel, "log-level", "info", "debug, info, warn or error")
}

func (o *options) bind(flags *pflag.FlagSet) {
	flags.StringVar(&o.namespace, "namespace", "", "namespace of the operator's Secrets and lease (default: the pod's, or the kubeconfig context's)")
	flags.StringVar(&o.ownerID, "owner-id", "", "name of this installation in Consul's owner mark (default: the UID of kube-system)")

	flags.BoolVar(&o.leaderElect, "leader-elect", false, "run controllers on one replica at a time; every replica serves webhooks")
	flags.StringVar(&o.metricsAddress, "metrics-bind-address", ":8443", "address of /metrics, or 0 for none")
	flags.BoolVar(&o.metricsSecure, "metrics-secure", true, "serve metrics over HTTPS, to callers whom RBAC lets get /metrics")
	flags.StringVar(&o.probeAddress, "health-probe-bind-address", ":8081", "address of /healthz and /readyz, or 0 for none")
	flags.StringVar(&o.pprofAddress, "pprof-bind-address", "0", "loopback address of /debug/pprof, or 0 for none")

	flags.BoolVar(&o.enableWebhooks, "enable-webhooks", true, "serve admission, conversion and deletion protection")
	flags.StringVar(&o.webhookHost, "webhook-host", "", "address that the webhook server listens on (default: all)")
	flags.IntVar(&o.webhookPort, "webhook-port", webhooks.Port, "port that the webhook server listens on")
	flags.StringVar(&o.certDir, "webhook-cert-dir", webhooks.CertDir, "folder with tls.crt and tls.key, reloaded when they change")
	flags.StringVar(&o.certSecret, "webhook-cert-secret", "", "Secret that the folder is mounted from, watched so that a change is served at once")
	flags.BoolVar(&o.manageCertificates, "manage-certificates", false, "issue and renew the certificate in that Secret, and keep every caBundle in step")
	flags.DurationVar(&o.certificateValidity, "certificate-validity", 365*24*time.Hour, "lifetime of a certificate that the operator issues")
	flags.StringVar(&o.policyDefaults, "webhook-policy-defaults", "", "a WebhookPolicy spec, as JSON or YAML, for whatever the WebhookPolicy leaves unset")

	// Only a pod has a Service to be taken out of.
	var delay time.Duration
	if os.Getenv("KUBERNETES_SERVICE_HOST") != "" {
		delay = 5 * time.Second
	}
	flags.DurationVar(&o.shutdownDelay, "shutdown-delay", delay, "how long webhooks keep answering after SIGTERM (default: 5s in a pod, else none)")
}

func (o *options) validate() error {
	var errs []error
	fault := func(flag, why string) { errs = append(errs, fmt.Errorf("%s: %s", o.origin(flag), why)) }
	if o.webhookPort < 1 || o.webhookPort > 65535 {
		fault("webhook-port", fmt.Sprintf("%d is not between 1 and 65535", o.webhookPort))
	}
	if problems := validation.IsDNS1123Label(o.namespace); o.namespace != "" && len(problems) > 0 {
		fault("namespace", strings.Join(problems, "; "))
	}
	if o.ownerID != "" && !entry.ValidInstallation(o.ownerID) {
		fault("owner-id", fmt.Sprintf("%q %s", o.ownerID, entry.InstallationRule))
	}
	if problems := validation.IsDNS1123Subdomain(o.certSecret); o.certSecret != "" && len(problems) > 0 {
		fault("webhook-cert-secret", strings.Join(problems, "; "))
	}
	if o.manageCertificates && o.certSecret == "" {
		fault("manage-certificates", "needs --webhook-cert-secret")
	}
	if o.certificateValidity < minCertificateValidity {
		fault("certificate-validity", fmt.Sprintf("%s is less than %s", o.certificateValidity, minCertificateValidity))
	}
	if o.shutdownDelay < 0 {
		fault("shutdown-delay", fmt.Sprintf("%s is negative", o.shutdownDelay))
	}
	for flag, address := range map[string]string{"metrics-bind-address": o.metricsAddress, "health-probe-bind-address": o.probeAddress} {
		if address != "0" && address != "" && !hasPort(address) {
			fault(flag, fmt.Sprintf("%q is not an address and port, such as :8443, or 0", address))
		}
	}
	if o.pprofAddress != "0" && !onLoopback(o.pprofAddress) {
		fault("pprof-bind-address", fmt.Sprintf("%q is not a loopback address and port; profiles are served with no authentication", o.pprofAddress))
	}
	return errors.Join(errs...)
}

func hasPort(address string) bool {
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = net.DefaultResolver.LookupPort(context.Background(), "tcp", port)
	}
	return err == nil
}

func onLoopback(address string) bool {
	parsed, err := netip.ParseAddrPort(address)
	return err == nil && parsed.Addr().IsLoopback()
}

func (o *options) level() (slog.Level, error) {
	var level slog.Level
	if err := level.UnmarshalText([]byte(o.logLevel)); err != nil {
		return 0, fmt.Errorf("%s: %q is not debug, info, warn or error", o.origin("log-level"), o.logLevel)
	}
	return level, nil
}

// connect finds the API server, and the operator's namespace if no flag gave it.
func (o *options) connect() (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = o.kubeconfig
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{})
	config, err := loader.ClientConfig()
	if err == nil && o.namespace == "" {
		o.namespace, _, err = loader.Namespace()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.origin("kubeconfig"), err)
	}
	// The API server's priority and fairness does the limiting.
	config.QPS = -1
	return config, nil
}
