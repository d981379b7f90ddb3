package certs

import (
	"crypto/tls"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

const host = "lictor.example.svc"

func secret(g Gomega, host string, now time.Time, validity time.Duration) map[string][]byte {
	issued, err := Issue(host, now, validity)
	g.Expect(err).NotTo(HaveOccurred())
	return map[string][]byte{CAKey: issued.CA, "tls.crt": issued.Cert, "tls.key": issued.Key}
}

// Replicas and API servers may each be one step behind, so neighbouring states must accept each other.
func TestRenewalNeverBreaksTrust(t *testing.T) {
	g := NewWithT(t)
	random := rand.New(rand.NewPCG(1, 2))
	r := Renewal{Host: host, Validity: time.Hour, Now: time.Now()}
	data, renewals := secret(g, host, r.Now, r.Validity), 0
	for end := r.Now.Add(5 * r.Validity); r.Now.Before(end); {
		elapsed := time.Duration(random.Int64N(int64(2 * time.Minute)))
		r.Now, r.TrustedFor = r.Now.Add(elapsed), r.TrustedFor+elapsed
		next, why, err := r.Step(data)
		g.Expect(err).NotTo(HaveOccurred())
		if next == nil {
			continue
		}
		for _, pair := range [][2]map[string][]byte{{data, next}, {next, data}, {next, next}} {
			g.Expect(r.usable(ParseBundle(pair[0][CAKey]), pair[1]["tls.crt"], pair[1]["tls.key"])).NotTo(BeNil(), why)
		}
		g.Expect(len(ParseBundle(next[CAKey]))).To(BeNumerically("<=", 2))
		if string(next["tls.crt"]) != string(data["tls.crt"]) {
			renewals++
		}
		data, r.TrustedFor = next, 0
	}
	g.Expect(renewals).To(Equal(7), "one every two thirds of a lifetime")
}

func TestASuccessorWaitsUntilItIsTrustedOrNeeded(t *testing.T) {
	g := NewWithT(t)
	now := time.Now()
	r := Renewal{Host: host, Validity: time.Hour, Now: now, TrustedFor: Settle - 1}
	staged, _, err := r.Step(secret(g, host, now, time.Minute))
	g.Expect(err).NotTo(HaveOccurred())
	next, _, _ := r.Step(staged)
	g.Expect(next).To(BeNil())

	r.Now = now.Add(2 * time.Minute)
	next, _, _ = r.Step(staged)
	g.Expect(next).To(HaveKeyWithValue("tls.crt", staged[nextCertKey]))
}

func TestAnUnusableCertificateIsReplacedAtOnce(t *testing.T) {
	g := NewWithT(t)
	r := Renewal{Host: host, Validity: time.Hour, Now: time.Now()}
	with := func(key string, value []byte) map[string][]byte {
		data := secret(g, host, r.Now, time.Hour)
		data[key] = value
		return data
	}
	other := secret(g, host, r.Now, time.Hour)
	for name, data := range map[string]map[string][]byte{
		"empty":         nil,
		"expired":       secret(g, host, r.Now.Add(-2*time.Hour), time.Hour),
		"not yet valid": secret(g, host, r.Now.Add(2*time.Hour), time.Hour),
		"another host":  secret(g, "127.0.0.1", r.Now, time.Hour),
		"another key":   with("tls.key", other["tls.key"]),
		"another CA":    with(CAKey, other[CAKey]),
		"garbage":       with("tls.crt", []byte("x")),
	} {
		next, _, err := r.Step(data)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(r.usable(ParseBundle(next[CAKey]), next["tls.crt"], next["tls.key"])).NotTo(BeNil(), name)
		again, _, _ := r.Step(next)
		g.Expect(again).To(BeNil(), name)
	}
}

func TestHolderKeepsTheBestCertificateItWasGiven(t *testing.T) {
	g := NewWithT(t)
	var holder Holder
	serves := func(data map[string][]byte) {
		t.Helper()
		g.Expect(holder.Certificate(&tls.ClientHelloInfo{})).To(HaveField("Leaf.Raw", ParseBundle(data["tls.crt"])[0].Raw))
	}
	dir := t.TempDir()
	g.Expect(holder.LoadDir(dir)).To(MatchError(ContainSubstring(dir)))
	g.Expect(holder.Certificate(nil)).Error().To(HaveOccurred())

	mounted, watched := secret(g, host, time.Now(), time.Hour), secret(g, host, time.Now(), time.Hour)
	for name, data := range mounted {
		g.Expect(os.WriteFile(filepath.Join(dir, name), data, 0o600)).To(Succeed())
	}
	g.Expect(holder.LoadDir(dir)).To(Succeed())
	g.Expect(holder.LoadSecret(map[string][]byte{"tls.crt": watched["tls.crt"], "tls.key": mounted["tls.key"]})).NotTo(Succeed())
	serves(mounted)

	g.Expect(holder.LoadSecret(watched)).To(Succeed())
	g.Expect(holder.LoadDir(dir)).To(Succeed())
	serves(watched)
}
