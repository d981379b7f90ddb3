package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"

	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

var peerVersion = schema.GroupVersion{Group: "consul.hashicorp.com", Version: "v1alpha1"}

// peers returns consul-k8s v0.49.8 with its webhooks on and off, if PEER names its binary. It needs ports 8080 and 9443,
// and has no flag to move them.
func peers() []contender {
	if os.Getenv("PEER") == "" {
		return nil
	}
	return []contender{peer("consul-k8s", true), peer("consul-k8s, bare", false)}
}

func peer(name string, webhooks bool) contender {
	start := func(s *stage) error {
		crds, err := testbed.ReadCRDs(os.Getenv("PEER_CRDS"))
		if err != nil {
			return fmt.Errorf("PEER_CRDS: %w", err)
		}
		if err := s.kube.CreateCRDs(crds); err != nil {
			return err
		}
		command := exec.Command(os.Getenv("PEER"), "controller", "-datacenter=dc1", "-consul-api-timeout=5s", "-log-level=error",
			"-http-addr="+strings.TrimPrefix(s.consul.Address, "http://"),
			fmt.Sprint("-enable-webhooks=", webhooks), "-webhook-tls-cert-dir="+s.kube.WebhookCertDir)
		command.Env = append(os.Environ(), "KUBECONFIG="+s.kube.Kubeconfig)
		if err := command.Start(); err != nil {
			return fmt.Errorf("PEER: %w", err)
		}
		s.pid = command.Process.Pid
		s.metricsURL = "http://127.0.0.1:8080/metrics"
		s.stop = func() {
			_ = command.Process.Kill()
			_ = command.Wait()
		}
		if !webhooks {
			return nil
		}
		return s.registerPeerWebhooks()
	}
	return contender{name: name, writes: peerVersion, stored: peerVersion, options: testbed.KubernetesOptions{NoCRDs: true}, start: start}
}

// registerPeerWebhooks has the API server call the peer for the workload's kinds, and returns once it does.
func (s *stage) registerPeerWebhooks() error {
	configuration := &admissionv1.MutatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "peer"}}
	for _, e := range entriesOf("") {
		kind := strings.ToLower(e.Kind)
		configuration.Webhooks = append(configuration.Webhooks, admissionv1.MutatingWebhook{
			Name:                    kind + "." + peerVersion.Group,
			ClientConfig:            admissionv1.WebhookClientConfig{URL: new("https://127.0.0.1:9443/mutate-v1alpha1-" + kind), CABundle: s.kube.Authority.PEM},
			SideEffects:             new(admissionv1.SideEffectClassNone),
			AdmissionReviewVersions: []string{"v1beta1", "v1"},
			Rules: []admissionv1.RuleWithOperations{{
				Operations: []admissionv1.OperationType{admissionv1.Create, admissionv1.Update},
				Rule:       admissionv1.Rule{APIGroups: []string{peerVersion.Group}, APIVersions: []string{"*"}, Resources: []string{kinds.ByName(e.Kind).Plural}},
			}},
		})
	}
	if err := s.kube.Client.Create(ctx, configuration); err != nil {
		return err
	}
	mistake := examples.Of(kinds.ServiceDefaults, "probe", "protocol: htpp")
	return wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		_, err := s.resource(mistake.Kind).Create(ctx, s.object(mistake), metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return err != nil && strings.Contains(err.Error(), "denied the request"), nil
	})
}
