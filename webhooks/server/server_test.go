package server

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"lictor.dev/lictor/internal/kube/certs"
	"lictor.dev/lictor/webhooks"
)

type running struct {
	*Server
	Gomega
	client *http.Client
	stop   context.CancelFunc
	done   chan error
}

func start(t *testing.T) *running {
	g := NewWithT(t)
	issued, err := certs.Issue("127.0.0.1", time.Now(), time.Hour)
	g.Expect(err).NotTo(HaveOccurred())
	var holder certs.Holder
	g.Expect(holder.LoadSecret(map[string][]byte{"tls.crt": issued.Cert, "tls.key": issued.Key})).To(Succeed())
	ctx, stop := context.WithCancel(t.Context())
	s, err := Listen(ctx, Options{Address: "127.0.0.1:0", Certificate: holder.Certificate, Convert: func(object []byte, to string) ([]byte, error) {
		if string(object) == `{"bad":true}` {
			return nil, errors.New("no good")
		}
		return fmt.Appendf(nil, `{"apiVersion":%q}`, to), nil
	}})
	g.Expect(err).NotTo(HaveOccurred())
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(issued.CA)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, ExpectContinueTimeout: time.Minute}
	r := &running{Server: s, Gomega: g, client: &http.Client{Transport: transport}, stop: stop, done: make(chan error, 1)}
	go func() { r.done <- s.Run(ctx) }()
	return r
}

func (r *running) handle(handler admission.HandlerFunc) {
	for _, path := range webhooks.AdmissionPaths() {
		r.Expect(r.Install(map[string]admission.Handler{path: handler})).To(Succeed())
	}
}

func (r *running) request(method, path, contentType string, body io.Reader) *http.Request {
	request, err := http.NewRequestWithContext(context.Background(), method, "https://"+r.listener.Addr().String()+path, body)
	r.Expect(err).NotTo(HaveOccurred())
	request.Header.Set("Content-Type", contentType)
	return request
}

// do returns the status code and the body, as one text.
func (r *running) do(request *http.Request) string {
	response, err := r.client.Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", string(body))
}

func (r *running) post(path, body string) string {
	return r.do(r.request(http.MethodPost, path, "application/json", strings.NewReader(body)))
}

func admissionBody(version, name string) string {
	return fmt.Sprintf(`{"apiVersion":"admission.k8s.io/%s","kind":"AdmissionReview","request":{"uid":"u","name":%q}}`, version, name)
}

func byName(_ context.Context, request admission.Request) admission.Response {
	switch request.Name {
	case "refuse":
		return admission.Denied("no")
	case "unsure":
		return admission.Errored(http.StatusServiceUnavailable, errors.New("cannot tell"))
	case "panic":
		panic("broken")
	}
	return admission.Allowed("")
}

func TestEveryPathAnswersInTheVersionAsked(t *testing.T) {
	r := start(t)
	r.handle(byName)
	for _, version := range webhooks.ReviewVersions() {
		for _, path := range webhooks.AdmissionPaths() {
			r.Expect(r.post(path, admissionBody(version, "web"))).To(HavePrefix(
				`200 {"kind":"AdmissionReview","apiVersion":"admission.k8s.io/` + version + `","response":{"uid":"u","allowed":true`))
		}
		review := `{"apiVersion":"apiextensions.k8s.io/` + version + `","kind":"ConversionReview","request":{"uid":"u","desiredAPIVersion":"g/v","objects":[{},%s]}}`
		head := `200 {"kind":"ConversionReview","apiVersion":"apiextensions.k8s.io/` + version + `","response":{"uid":"u","convertedObjects":`
		r.Expect(r.post(webhooks.ConvertPath, fmt.Sprintf(review, `{}`))).To(And(
			HavePrefix(head+`[{"apiVersion":"g/v"},{"apiVersion":"g/v"}]`), ContainSubstring(`"Success"`)))
		r.Expect(r.post(webhooks.ConvertPath, fmt.Sprintf(review, `{"bad":true}`))).To(And(
			HavePrefix(head+`null`), ContainSubstring(`"Failure","message":"request.objects[1]: no good"`)))
	}
}

func TestMalformedRequestsAreRefusedClearly(t *testing.T) {
	r := start(t)
	r.handle(byName)
	for path, format := range map[string]reviewFormat{webhooks.DeletePath: admissionReview, webhooks.ConvertPath: conversionReview} {
		typed := fmt.Sprintf(`{"apiVersion":"%s/v1","kind":%q`, format.group, format.kind)
		for body, want := range map[string]string{
			``:                          "400 the body is not a JSON " + format.kind,
			`[`:                         "400 the body is not a JSON " + format.kind,
			typed + `,"request":7}`:     "400 the body is not a JSON " + format.kind,
			strings.Repeat("[", 100000): "400 the body is not a JSON " + format.kind,
			`null`:                      `400 kind is "", want ` + format.kind,
			`{"kind":"Pod"}`:            `400 kind is "Pod", want ` + format.kind,
			typed + `}`:                 "400 the " + format.kind + " has no request",
			typed + `,"request":{}}`:    "400 request.uid is missing",

			strings.Replace(typed, "/v1", "/v2", 1) + `}`: fmt.Sprintf(`400 apiVersion is "%[1]s/v2", want %[1]s/v1 or %[1]s/v1beta1`, format.group),
		} {
			r.Expect(r.post(path, body)).To(HavePrefix(want))
		}
		r.Expect(r.do(r.request(http.MethodPost, path, "text/plain", nil))).To(HavePrefix(`415 header Content-Type is "text/plain"`))
		r.Expect(r.do(r.request(http.MethodGet, path, "", nil))).To(HavePrefix("405"))

		// The body never comes, so only a refusal from the header alone can answer.
		never, _ := io.Pipe()
		announced := r.request(http.MethodPost, path, "application/json", never)
		announced.ContentLength = format.maxBytes + 1
		announced.Header.Set("Expect", "100-continue")
		r.Expect(r.do(announced)).To(HavePrefix("413 the " + format.kind + " is larger than"))
	}
	unannounced := io.MultiReader(strings.NewReader(strings.Repeat(" ", int(admissionReview.maxBytes)+1)))
	r.Expect(r.do(r.request(http.MethodPost, webhooks.DeletePath, "application/json", unannounced))).To(HavePrefix("413"))
	r.Expect(r.post("/nothing", "{}")).To(HavePrefix("404"))
}

func TestRefusalsAreCountedAndFailuresLeftToThePolicy(t *testing.T) {
	r := start(t)
	r.Expect(r.post(webhooks.DeletePath+"?timeout=10ms", admissionBody("v1", "web"))).To(HavePrefix("500 lictor-operator is still starting"))
	r.handle(byName)
	before := testutil.ToFloat64(refusals.WithLabelValues(webhooks.DeletePath))
	r.Expect(r.post(webhooks.DeletePath, admissionBody("v1", "refuse"))).To(And(HavePrefix("200"), ContainSubstring(`"allowed":false`)))
	r.Expect(r.post(webhooks.DeletePath, admissionBody("v1", "panic"))).To(And(HavePrefix("200"), ContainSubstring(`"allowed":false`)))
	r.Expect(r.post(webhooks.DeletePath, admissionBody("v1", "unsure"))).To(HavePrefix("500 cannot tell"))
	r.Expect(r.post(webhooks.DeletePath, admissionBody("v1", "web"))).To(ContainSubstring(`"allowed":true`))
	r.Expect(testutil.ToFloat64(refusals.WithLabelValues(webhooks.DeletePath)) - before).To(BeEquivalentTo(2))
}

func TestHandlersEndBeforeTheAPIServerGivesUp(t *testing.T) {
	r := start(t)
	left := make(chan time.Duration, 1)
	r.handle(func(ctx context.Context, _ admission.Request) admission.Response {
		deadline, _ := ctx.Deadline()
		left <- time.Until(deadline)
		return admission.Allowed("")
	})
	r.Expect(r.post(webhooks.DeletePath+"?timeout=5s", admissionBody("v1", "web"))).To(HavePrefix("200"))
	r.Expect(<-left).To(BeNumerically("<=", 4*time.Second))
}

func TestShutdownAnswersTheRequestsUnderWay(t *testing.T) {
	r := start(t)
	entered, release := make(chan struct{}), make(chan struct{})
	r.handle(func(context.Context, admission.Request) admission.Response {
		close(entered)
		<-release
		return admission.Allowed("")
	})
	r.Expect(r.Answers(t.Context())).To(Succeed())
	answer := make(chan string)
	go func() { answer <- r.post(webhooks.DeletePath, admissionBody("v1", "web")) }()
	<-entered
	r.stop()
	r.Eventually(r.Answers, time.Minute).WithContext(t.Context()).Should(MatchError(ContainSubstring("shutting down")))
	r.Expect(r.done).NotTo(Receive())
	close(release)
	r.Expect(<-answer).To(ContainSubstring(`"allowed":true`))
	r.Expect(<-r.done).To(Succeed())
}
