package faults_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/test/rig"
	. "lictor.dev/lictor/test/suite"
)

// The model's releases are those of one Application with health gates, whose canary is cluster a. Revision n has
// service-defaults/release with n in it, and intentions for release-n.
const (
	releaseName     = "release"
	releaseDefaults = "service-defaults/release"
	canary          = "a"
)

// The services that a release's checks can watch, named for where they are healthy.
const everywhere, canaryOnly, nowhere = "everywhere", "canary-only", "nowhere"

func (s *server) addInstances() {
	for service, healthy := range map[string]bool{everywhere: true, canaryOnly: s.name == canary, nowhere: false} {
		state := api.HealthCritical
		if healthy {
			state = api.HealthPassing
		}
		Expect(s.SetInstance(service, "1", "v1", state)).To(Succeed())
	}
}

func releaseManifest(n int, service string) *unstructured.Unstructured {
	stage := fmt.Sprintf(`minReadySeconds: 1, toleranceSeconds: 1, healthChecks: [{consul: {service: %s}}], entries: [
		{kind: ServiceDefaults, name: release, entry: {maxInboundConnections: %[2]d}},
		{kind: ServiceIntentions, name: release-%[2]d, entry: {sources: [{name: a, action: deny}]}}]`, service, n)
	return manifest("Application", guestNamespace, releaseName, `onFailure: Rollback, destination: {fleet: prod}, syncPolicies: [
		{name: canary, destination: {clusterSelector: {matchLabels: {canary: "true"}}}, %[1]s},
		{name: rest, destination: {clusterSelector: {matchLabels: {canary: "false"}}}, %[1]s}]`, stage)
}

// release applies the next revision, however far the last has come.
func (m *model) release(service string) {
	m.mu.Lock()
	m.releases = append(m.releases, service)
	object := releaseManifest(len(m.releases), service)
	m.mu.Unlock()
	m.made["release, healthy "+service]++
	m.each([]*unstructured.Unstructured{object}, m.post)
	m.each([]*unstructured.Unstructured{object}, m.replaceSpec)
}

func (m *model) endReleases() {
	m.mu.Lock()
	m.releases = nil
	m.mu.Unlock()
	m.each([]*unstructured.Unstructured{releaseManifest(1, everywhere)}, m.remove)
}

var revisionIn = regexp.MustCompile(`(?:"MaxInboundConnections":|^service-intentions/release-)(\d+)`)

// revisionOf finds the number in the defaults' JSON, or in the name of the intentions.
func revisionOf(text string) int {
	if match := revisionIn.FindStringSubmatch(text); match != nil {
		return Must(strconv.Atoi(match[1]))
	}
	return 0
}

func ofRelease(entry string) bool { return strings.Contains(entry, "/"+releaseName) }

// breach says what is wrong with a write of a release's entry, if anything. The caller holds the lock.
func (m *model) breach(cluster string, write rig.Write) string {
	n := max(revisionOf(write.Entry), revisionOf(write.Body))
	switch {
	case len(m.releases) == 0:
	case write.Method == http.MethodDelete && write.Entry == releaseDefaults:
		return fmt.Sprintf("%s, which every revision has, was deleted from %s", write.Entry, cluster)
	case write.Method == http.MethodDelete && n == len(m.releases) && m.releases[n-1] == everywhere:
		return fmt.Sprintf("the healthy revision %d was rolled back on %s", n, cluster)
	case write.Method == http.MethodPut && cluster != canary && m.releases[n-1] == nowhere:
		return fmt.Sprintf("revision %d got past its canary, to %s", n, cluster)
	}
	return ""
}

// releaseIsSettled checks that every cluster has just one healthy revision: the last, unless that failed. It takes
// that revision's entries out of stored.
func (m *model) releaseIsSettled(g Gomega, stored map[place]string) {
	app := &v1beta1.Application{}
	err := m.kube.Client.Get(ctx, client.ObjectKey{Namespace: guestNamespace, Name: releaseName}, app)
	if len(m.releases) == 0 {
		g.Expect(err).To(MatchError(ContainSubstring("not found")))
		return
	}
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(app.Status.ObservedGeneration).To(Equal(app.Generation))
	// A healthy revision that was superseded may or may not have completed first.
	n, reason, least := revisionOf(stored[place{cluster: canary, entry: releaseDefaults}]), v1beta1.ReasonRolledBack, m.completed
	if m.releases[len(m.releases)-1] == everywhere {
		reason, least = v1beta1.ReasonSynced, len(m.releases)
	}
	g.Expect(conditions.Ready(app.Status.Observation)).To(HaveField("Reason", BeEquivalentTo(reason)))
	g.Expect(n).To(BeNumerically(">=", max(least, 1)))
	g.Expect(m.releases[n-1]).To(Equal(everywhere), "revision %d is in force", n)
	for _, s := range m.servers {
		defaults, own := place{cluster: s.name, entry: releaseDefaults}, place{cluster: s.name, entry: fmt.Sprint(intentions, "/release-", n)}
		g.Expect(revisionOf(stored[defaults])).To(Equal(n), s.name)
		g.Expect(stored).To(HaveKey(own))
		delete(stored, defaults)
		delete(stored, own)
	}
	m.completed = n
}
