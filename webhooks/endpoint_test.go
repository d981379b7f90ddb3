package webhooks_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/webhooks"
)

func TestAnchorsAreOursAndNewestFirst(t *testing.T) {
	g := NewWithT(t)
	at := func(name string, second int64, endpoint webhooks.Endpoint) admissionv1.ValidatingWebhookConfiguration {
		configuration, _ := webhooks.Configurations(endpoint, admissionv1.Fail)
		configuration.Name, configuration.CreationTimestamp = name, metav1.NewTime(time.Unix(second, 0))
		return *configuration
	}
	service := webhooks.Endpoint{Namespace: "ours", Service: "hooks", Port: 8443, CABundle: []byte("ca")}
	url := webhooks.Endpoint{URL: "https://[::1]:9443"}
	unrelated, leaving := at("unrelated", 5, service), at("leaving", 6, service)
	unrelated.Webhooks = unrelated.Webhooks[:1]
	leaving.DeletionTimestamp = new(metav1.Now())

	anchors := webhooks.Anchors([]admissionv1.ValidatingWebhookConfiguration{
		at("old", 1, service), at("theirs", 3, webhooks.Endpoint{Namespace: "theirs", Service: "hooks"}), at("new", 2, url), unrelated, leaving,
	}, "ours")

	g.Expect(anchors).To(HaveExactElements(HaveField("Endpoint", url), HaveField("Endpoint", service)))
	g.Expect(anchors[0].Endpoint.Host()).To(Equal("::1"))
	g.Expect(anchors[1].Endpoint.Host()).To(Equal("hooks.ours.svc"))
}
