package faults_test

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// entryKind has a body with a revision in it, and what Consul's JSON then shows.
type entryKind struct{ name, consul, body, shows string }

const (
	intentions     = "service-intentions"
	guestNamespace = "default"
	guestSource    = `"Name":"guest"`
)

var entryKinds = []entryKind{
	{"ServiceDefaults", "service-defaults", "protocol: http, maxInboundConnections: %d", `"MaxInboundConnections":%d,`},
	{"ServiceResolver", "service-resolver", "subsets: {v1: {}, v2: {}}, connectTimeout: %ds", `"ConnectTimeout":"%ds"`},
	{"ServiceRouter", "service-router", "routes: [{destination: {serviceSubset: v2, numRetries: %d}}]", `"NumRetries":%d}`},
	{"ServiceIntentions", intentions, "sources: [{name: a, permissions: [{action: allow, http: {pathExact: /%d}}]}]", `"PathExact":"/%d"`},
}

// The mistakes that a service's manifests can have.
const (
	wrongSelector = "selector"
	wrongCluster  = "cluster"
	// wrongName is one that someone else has in Consul.
	wrongName = "name"
	// wrongOwner is in the contribution only.
	wrongOwner = "owner"
)

func manifest(kind, namespace, name, spec string, args ...any) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	text := fmt.Sprintf("{apiVersion: lictor.dev/v1beta1, kind: %s, metadata: {namespace: %s, name: %s}, spec: {%s}}", kind, namespace, name, fmt.Sprintf(spec, args...))
	if err := yaml.Unmarshal([]byte(text), object); err != nil {
		panic(err)
	}
	return object
}

func selector(ring string) string { return "clusterSelector: {matchLabels: {ring: " + ring + "}}" }

func (s *service) manifests() (objects []*unstructured.Unstructured) {
	if s.application {
		return append(objects, s.applicationManifest())
	}
	name, owner, target := s.name, s.object, "cluster: "+s.target
	switch {
	case s.mistake == wrongSelector:
		target = "fleet: prod, " + selector("bleu")
	case s.mistake == wrongCluster:
		target = "cluster: nowhere"
	case s.target == "all":
		target = "fleet: prod"
	case s.target == blue || s.target == green:
		target = "fleet: prod, " + selector(s.target)
	}
	switch s.mistake {
	case wrongName:
		name = foreign
	case wrongOwner:
		owner = "nobody"
	}
	options := fmt.Sprintf("target: {%s}, suspend: %t", target, s.suspended)
	if s.orphan {
		// It may come back to an orphan that an object of another name left.
		options += ", deletionPolicy: Orphan, adopt: Overwrite"
	}
	for _, kind := range entryKinds {
		spec := "name: %s, entry: {" + kind.body + "}, %s"
		if kind.consul == intentions {
			spec = "shareWith: {namespaceSelector: {}}, entry: {destination: {name: %s}, " + kind.body + "}, %s"
		}
		objects = append(objects, manifest(kind.name, s.namespace, s.object, spec, name, s.revision, options))
	}
	if s.guest {
		objects = append(objects, manifest("ServiceIntentions", guestNamespace, s.guestName,
			"contributeTo: {namespace: %s, name: %s}, entry: {destination: {name: %s}, sources: [{name: guest, action: allow}]}, %s", s.namespace, owner, name, options))
	}
	return objects
}

func (s *service) applicationManifest() *unstructured.Unstructured {
	var entries []string
	for _, kind := range entryKinds {
		if kind.consul != intentions || !s.dropped {
			entries = append(entries, fmt.Sprintf("{kind: %s, name: %s, entry: {"+kind.body+"}}", kind.name, s.name, s.revision))
		}
	}
	first := blue
	if s.mistake != "" {
		first = "bleu"
	}
	return manifest("Application", s.namespace, s.object, `destination: {fleet: prod}, syncPolicies: [
		{name: %[1]s-blue, destination: {%[2]s}, entries: [%[4]s]}, {name: %[1]s-green, destination: {%[3]s}, entries: [%[4]s], suspend: %[5]t}]`,
		s.policies, selector(first), selector(green), strings.Join(entries, ", "), s.suspended)
}
