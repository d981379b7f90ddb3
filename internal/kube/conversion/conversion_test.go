package conversion_test

import (
	"bytes"
	"encoding/json"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/randfill"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const alpha, beta = "lictor.dev/v1alpha1", "lictor.dev/v1beta1"

func filler(seed int64) *randfill.Filler {
	return randfill.NewWithSeed(seed).NilChance(0.3).NumElements(0, 2).Funcs(
		func(raw *runtime.RawExtension, c randfill.Continue) {
			raw.Raw, _ = json.Marshal(map[string]uint64{c.String(0): c.Uint64()})
		},
		func(meta *metav1.ObjectMeta, c randfill.Continue) {
			meta.Name = c.String(0)
			c.Fill(&meta.Labels)
			c.Fill(&meta.Annotations)
		},
		func(condition *metav1.Condition, c randfill.Continue) {
			condition.Type, condition.Message = []string{"Ready", "Synced", "Stalled"}[c.Intn(3)], c.String(0)
		},
		func(status *v1alpha1.EntryStatus, c randfill.Continue) { c.Fill(&status.EntryStatus) },
		func(options *v1beta1.EntryOptions, c randfill.Continue) {
			c.FillNoCustom(options)
			// Schema defaults are the API server's to put back.
			options.Adopt = []v1beta1.AdoptPolicy{"", v1beta1.AdoptIfEqual}[c.Intn(2)]
			options.DeletionPolicy = []v1beta1.DeletionPolicy{"", v1beta1.DeletionOrphan}[c.Intn(2)]
		},
	)
}

func convert(g *WithT, object []byte, to string) []byte {
	converted, err := conversion.Convert(object, to)
	g.Expect(err).NotTo(HaveOccurred())
	return converted
}

func TestRoundTrips(t *testing.T) {
	g, scheme := NewWithT(t), runtime.NewScheme()
	g.Expect(v1alpha1.AddToScheme(scheme)).To(Succeed())
	g.Expect(v1beta1.AddToScheme(scheme)).To(Succeed())
	for _, kind := range kinds.WithV1alpha1() {
		for seed := range int64(60) {
			from, to := v1beta1.GroupVersion.WithKind(kind.Name), v1alpha1.GroupVersion.WithKind(kind.Name)
			if seed%2 == 0 {
				from, to = to, from
			}
			original, err := scheme.New(from)
			g.Expect(err).NotTo(HaveOccurred())
			filler(seed).Fill(original)
			original.GetObjectKind().SetGroupVersionKind(from)
			data, err := json.Marshal(original)
			g.Expect(err).NotTo(HaveOccurred())

			there := convert(g, data, to.GroupVersion().String())
			other, err := scheme.New(to)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(yaml.UnmarshalStrict(there, other)).To(Succeed(), "%s seed %d does not fit the other version", kind.Name, seed)

			g.Expect(convert(g, there, from.GroupVersion().String())).To(MatchJSON(data), "%s seed %d", kind.Name, seed)
		}
	}
}

func TestShapes(t *testing.T) {
	for _, c := range []struct{ name, alpha, beta string }{
		{"zeros and large numbers stay", "metadata: {}, spec: {a: 0, b: [], c: false, d: 9007199254740993}", "metadata: {}, spec: {entry: {a: 0, b: [], c: false, d: 9007199254740993}}"},
		{
			"other fields are carried, and listed in the status",
			`metadata: {annotations: {a: b, lictor.dev/v1beta1-fields: '{"suspend":true,"target":{"fleet":"a"}}'}}, spec: {},
				status: {v1beta1Fields: {suspend: true, target: true, target.fleet: true}}`,
			"metadata: {annotations: {a: b}}, spec: {entry: {}, suspend: true, target: {fleet: a}}, status: {}",
		},
		{
			"unknown fields are carried with the rest",
			`metadata: {annotations: {lictor.dev/v1beta1-fields: '{"deletionPolicy":"Orphan","traget":{"fleet":"a"}}'}}, spec: {}`,
			"metadata: {}, spec: {entry: {}, deletionPolicy: Orphan, traget: {fleet: a}}",
		},
		{"an absent entry stays absent", `metadata: {annotations: {lictor.dev/v1beta1-fields: '{"entry":null}'}}`, "metadata: {}, spec: {}"},
		{
			"a malformed annotation is kept for validation to find",
			`metadata: {annotations: {lictor.dev/v1beta1-fields: '{"suspend":1}'}}, spec: {}`,
			`metadata: {annotations: {lictor.dev/v1beta1-fields: '{"suspend":1}'}}, spec: {entry: {}}`,
		},
		{"the condition is renamed", "metadata: {}, spec: {}, status: {conditions: [{type: Synced}]}", "metadata: {}, spec: {entry: {}}, status: {conditions: [{type: Ready}]}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := NewWithT(t)
			document := func(version, fields string) []byte {
				data, err := yaml.YAMLToJSON([]byte("{apiVersion: " + version + ", kind: ServiceDefaults, " + fields + "}"))
				g.Expect(err).NotTo(HaveOccurred())
				return data
			}
			g.Expect(string(convert(g, document(alpha, c.alpha), beta))).To(Equal(string(document(beta, c.beta))))
			g.Expect(string(convert(g, document(beta, c.beta), alpha))).To(Equal(string(document(alpha, c.alpha))))
		})
	}
}

func TestAnObjectWithoutASpecGetsAnEntry(t *testing.T) {
	g := NewWithT(t)
	g.Expect(convert(g, []byte(`{"apiVersion":"`+alpha+`","kind":"Mesh"}`), beta)).To(ContainSubstring(`"entry":{}`))
}

func TestRefusals(t *testing.T) {
	for _, object := range []string{`[]`, `null`, `{"apiVersion":"` + alpha + `","kind":"Fleet"}`, `{"apiVersion":"lictor.dev/v9","kind":"Mesh"}`} {
		NewWithT(t).Expect(conversion.Convert([]byte(object), beta)).Error().To(HaveOccurred(), object)
	}
}

// FuzzConvert holds the cutting and joining of JSON against encoding/json.
func FuzzConvert(f *testing.F) {
	f.Add(`{"annotations":{"a\"}":"\u00e9\\"}}`, ` { "entry" : { "a" : [ 1e3, "}" ] }, "name" : "<\ud83d\ude00>", "target":{"fleet":"a"} } `, `{"conditions":[{"type":"Ready"},null]}`)
	f.Add(`null`, `{"entry":null}`, `{"conditions":[]}`)
	f.Add(`{}`, `[]`, `{`)
	f.Fuzz(func(t *testing.T, metadata, spec, status string) {
		g := NewWithT(t)
		object := []byte(`{"apiVersion":"` + beta + `","kind":"Mesh","metadata":` + metadata + `,"spec":` + spec + `,"status":` + status + `}`)
		converted, err := conversion.Convert(object, alpha)
		if err != nil {
			return
		}
		var before, after map[string]json.RawMessage
		g.Expect(json.Unmarshal(object, &before)).To(Succeed())
		g.Expect(json.Unmarshal(converted, &after)).To(Succeed())
		var fields map[string]json.RawMessage
		if json.Unmarshal(before["spec"], &fields) == nil && fields["entry"] != nil && string(fields["entry"]) != "null" && !bytes.Equal(object, converted) {
			g.Expect(after["spec"]).To(Equal(fields["entry"]))
		}
	})
}

func TestTheLastAppliedManifestFollowsTheVersion(t *testing.T) {
	const annotated = `metadata: {annotations: {lictor.dev/v1beta1-fields: '{ "name": "a" }'}}`
	for _, c := range []struct{ name, alpha, beta string }{
		{"an entry", "spec: {protocol: http}", "spec: {entry: {protocol: http}}"},
		{"no spec", "metadata: {}", "metadata: {}, spec: {}"},
		{"options from v1alpha1", annotated + ", spec: {}", annotated + ", spec: {entry: {}, name: a}"},
		{"options from v1beta1", "spec: {}, v1beta1Options: {suspend: false}", "spec: {entry: {}, suspend: false}"},
	} {
		g := NewWithT(t)
		applied := func(version, fields string) string {
			data, err := yaml.YAMLToJSON([]byte("{apiVersion: " + version + ", kind: ServiceDefaults, " + fields + "}"))
			g.Expect(err).NotTo(HaveOccurred())
			return string(data) + "\n"
		}
		converted := func(text, to string) string {
			text, _ = conversion.ConvertApplied(text, to)
			return text
		}
		g.Expect(converted(applied(alpha, c.alpha), beta)).To(Equal(applied(beta, c.beta)), c.name)
		g.Expect(converted(applied(beta, c.beta), alpha)).To(Equal(applied(alpha, c.alpha)), c.name)
	}
	for _, text := range []string{"", "{", `{"apiVersion":"consul.hashicorp.com/v1alpha1","kind":"Mesh"}`, `{"apiVersion":"` + beta + `","kind":"Mesh","spec":[]}`} {
		if converted, changed := conversion.ConvertApplied(text, alpha); changed || converted != text {
			t.Errorf("%q became %q", text, converted)
		}
	}
}
