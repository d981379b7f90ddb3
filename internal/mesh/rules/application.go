package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	strictjson "sigs.k8s.io/json"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Embedded is an entry of one of an Application's policies, as the standalone object that it stands for.
type Embedded struct {
	// Object has the Application's namespace, the policy's target, and no name of its own yet.
	Object v1beta1.ConfigEntry
	// Policy is the index of its sync policy.
	Policy int
	// Written is the entry as the Application has it, at Path.
	Written v1beta1.EmbeddedEntry
	Path    *field.Path
}

// Paths returns where the parts of the entry were written.
func (e Embedded) Paths() Paths { return Paths{Entry: e.Path.Child("entry"), Options: e.Path} }

func (e Embedded) key() entry.Key {
	return entry.NewKey(kinds.Of(e.Object), entry.Destination(e.Object).Namespace, entry.NameOf(e.Object))
}

// Application validates an Application, and returns those of its policies' entries that could be read. Each policy has a
// copy of those in spec.entries that it does not replace, and then its own.
func Application(app *v1beta1.Application) ([]Embedded, Findings) {
	var c checker
	spec := field.NewPath("spec")
	if !c.specFits(spec, app) {
		return nil, c.Findings
	}
	c.add(Unknown(app, app.Unknown)...)
	at := spec.Child("syncPolicies")
	c.require(at, len(app.Spec.SyncPolicies) > 0, "")
	c.destinations(app)
	c.oneOf(spec.Child("onFailure"), string(app.Spec.OnFailure), string(v1beta1.FailureHalt), string(v1beta1.FailureRollback))
	count := len(app.Spec.Entries) * max(len(app.Spec.SyncPolicies), 1)
	for _, policy := range app.Spec.SyncPolicies {
		count += len(policy.Entries)
	}
	if count > MaxApplicationEntries {
		c.add(field.Invalid(at, field.OmitValueType{}, fmt.Sprintf("has %d entries in all, and may have at most %d", count, MaxApplicationEntries)))
		return nil, c.Findings
	}

	common := c.embedAll(spec.Child("entries"), app.Spec.Entries)
	var entries []Embedded
	policies := seen{}
	for i, policy := range app.Spec.SyncPolicies {
		at := at.Index(i)
		c.require(at.Child("name"), policy.Name != "", "")
		c.format(at.Child("name"), policy.Name, validation.IsDNS1123Label)
		policies.once(&c, at.Child("name"), policy.Name)
		c.gate(at, &policy)
		ofPolicy := withCommon(c.embedAll(at.Child("entries"), policy.Entries), common)
		for _, embedded := range ofPolicy {
			embedded.Policy = i
			embedded.Object.SetNamespace(app.Namespace)
			embedded.Object.GetOptions().Target = PolicyTarget(app, &policy)
			entries = append(entries, embedded)
		}
		c.checkedSubsets(at, &policy, ofPolicy)
		c.trafficSteps(at, &policy, ofPolicy)
	}
	return entries, c.Findings
}

// embedAll reads and validates one list of entries, and returns those that may be used.
func (c *checker) embedAll(at *field.Path, list []v1beta1.EmbeddedEntry) (entries []Embedded) {
	claims := seen{}
	for i, written := range list {
		embedded := Embedded{Written: written, Path: at.Index(i)}
		if c.embed(&embedded) {
			claims.once(c, embedded.Path, embedded.key().String())
			entries = append(entries, embedded)
		}
	}
	return entries
}

// withCommon returns a policy's own entries, after a copy of each common one that none of them replaces.
func withCommon(own, common []Embedded) (entries []Embedded) {
	replaced := sets.New[entry.Key]()
	for _, embedded := range own {
		replaced.Insert(embedded.key())
	}
	for _, embedded := range common {
		if !replaced.Has(embedded.key()) {
			embedded.Object = embedded.Object.DeepCopyObject().(v1beta1.ConfigEntry)
			entries = append(entries, embedded)
		}
	}
	return append(entries, own...)
}

// embed reads and validates one entry. It reports whether embedded.Object may be used.
func (c *checker) embed(embedded *Embedded) bool {
	at, written := embedded.Path, embedded.Written
	kind := kinds.ByName(written.Kind)
	if kind == nil {
		var names []string
		for _, kind := range kinds.All() {
			names = append(names, kind.Name)
		}
		c.add(field.NotSupported(at.Child("kind"), written.Kind, names))
		return false
	}
	if written.Entry == nil {
		c.add(field.Required(at.Child("entry"), ""))
		return false
	}
	body := kind.NewBody()
	errs, readable := DecodeStrict(written.Entry.Raw, body, at.Child("entry"))
	if c.add(errs...); !readable {
		return false
	}
	intentions, isIntentions := body.(*v1beta1.ServiceIntentionsEntry)
	if isIntentions {
		intentions.Destination.Name = cmp.Or(intentions.Destination.Name, written.Name)
	}
	object := kind.New()
	object.SetBody(body)
	*object.GetOptions() = v1beta1.EntryOptions{
		Name:           cmp.Or(written.Name, kind.FixedName),
		Adopt:          cmp.Or(written.Adopt, v1beta1.AdoptNever),
		DeletionPolicy: cmp.Or(written.DeletionPolicy, v1beta1.DeletionDelete),
	}
	if gateway, ok := object.(*v1beta1.TerminatingGateway); ok {
		gateway.Spec.ACLRole = written.ACLRole
	} else {
		c.forbid(at.Child("aclRole"), written.ACLRole != "", "is for a TerminatingGateway")
	}
	if kind == kinds.Registration {
		// Here a name is only a label, as every other entry has one.
		object.GetOptions().Name = ""
	} else if !isIntentions && object.GetOptions().Name == "" {
		c.add(field.Required(at.Child("name"), "the entry's name in Consul"))
		// The stand-in lets the rest of the entry be checked in the same answer.
		object.SetName("unnamed")
	}
	embedded.Object = object
	found := checkEntry(object, embedded.Paths(), c.budget())
	c.add(found.Errors...)
	c.Warnings = append(c.Warnings, found.Warnings...)
	return !found.TooLarge
}

// DecodeStrict reads JSON into a pointer to an API type as the API server would, and faults unknown
// fields. It reports whether the value is usable despite the errors.
func DecodeStrict[T any](data []byte, into T, at *field.Path) (errs field.ErrorList, readable bool) {
	strictErrs, err := strictjson.UnmarshalStrict(data, into, strictjson.DisallowUnknownFields)
	if err != nil {
		// The standard decoder's error is the one that tells the field.
		var mismatch *json.UnmarshalTypeError
		if errors.As(json.Unmarshal(data, into), &mismatch) {
			for step := range strings.SplitSeq(mismatch.Field, ".") {
				// Steps with a capital are inlined Go structs, which users do not write.
				if step != "" && step[:1] == strings.ToLower(step[:1]) {
					at = at.Child(step)
				}
			}
			return field.ErrorList{field.TypeInvalid(at, field.OmitValueType{}, "cannot be a JSON "+mismatch.Value)}, false
		}
		return field.ErrorList{field.Invalid(at, field.OmitValueType{}, err.Error())}, false
	}
	for _, strictErr := range strictErrs {
		if unknown, ok := errors.AsType[strictjson.FieldError](strictErr); ok {
			errs = append(errs, unknownField(reflect.TypeOf(into), at, unknown.FieldPath()))
		}
	}
	return errs, true
}

// FleetOf returns the fleet of a valid Application, or nothing for the default cluster.
func FleetOf(app *v1beta1.Application) string {
	fleet := fleetIn(app.Spec.Destination)
	for _, policy := range app.Spec.SyncPolicies {
		fleet = cmp.Or(fleet, fleetIn(policy.Destination))
	}
	return fleet
}

// PolicyTarget returns where a policy's entries go. Nil is the default cluster.
func PolicyTarget(app *v1beta1.Application, policy *v1beta1.SyncPolicy) *v1beta1.Target {
	target := &v1beta1.Target{Fleet: FleetOf(app)}
	if target.Fleet == "" {
		return nil
	}
	for _, destination := range []*v1beta1.Destination{app.Spec.Destination, policy.Destination} {
		if destination != nil && destination.ClusterSelector != nil {
			target.ClusterSelector = destination.ClusterSelector.DeepCopy()
		}
	}
	return target
}

func fleetIn(destination *v1beta1.Destination) string {
	if destination == nil {
		return ""
	}
	return destination.Fleet
}

func (c *checker) destinations(app *v1beta1.Application) {
	fleet := FleetOf(app)
	check := func(at *field.Path, destination *v1beta1.Destination) {
		if destination == nil {
			return
		}
		c.fleetName(at.Child("fleet"), destination.Fleet)
		if destination.Fleet != "" && destination.Fleet != fleet {
			c.add(field.Invalid(at.Child("fleet"), destination.Fleet, "an Application has one fleet throughout, here "+fleet))
		}
		c.selector(at.Child("clusterSelector"), destination.ClusterSelector)
		c.forbid(at.Child("clusterSelector"), destination.ClusterSelector != nil && fleet == "", "needs a fleet")
	}
	check(field.NewPath("spec", "destination"), app.Spec.Destination)
	for i, policy := range app.Spec.SyncPolicies {
		at := field.NewPath("spec", "syncPolicies").Index(i).Child("destination")
		check(at, policy.Destination)
		c.require(at.Child("fleet"), fleet == "" || fleetIn(app.Spec.Destination) != "" || fleetIn(policy.Destination) != "",
			"another stage names a fleet, so every stage or the Application must")
	}
}
