package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/cli/terraform"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// typed is one of Terraform's resources for an ACL object, an instance or a peering, on its way to Consul's form.
type typed struct {
	*terraform.Resource
	related *related
	// root is the entry so far, which entry.Decode reads whatever the case of its keys.
	root       *manifest.Node
	objectName string
	problems   []manifest.Problem
	// needsState is set if a problem is only that the files do not tell.
	needsState bool
}

// typedKinds holds the kind that each such type of resource becomes, and how it is respelled for that.
var typedKinds = map[string]struct {
	kind    *kinds.Kind
	respell func(*typed)
}{
	terraform.Policy:      {kinds.ACLPolicy, func(*typed) {}},
	terraform.Role:        {kinds.ACLRole, (*typed).role},
	terraform.AuthMethod:  {kinds.ACLAuthMethod, (*typed).authMethod},
	terraform.BindingRule: {kinds.ACLBindingRule, (*typed).bindingRule},
	terraform.Token:       {kinds.ACLToken, (*typed).token},
	terraform.Service:     {kinds.Registration, (*typed).service},
	terraform.Acceptor:    {kinds.PeeringAcceptor, (*typed).peering},
	terraform.Dialer:      {kinds.PeeringDialer, (*typed).peering},
}

// addTypedResource imports a resource together with its parts. Terraform may forget them only all together.
func (i *Import) addTypedResource(r *terraform.Resource, all *related, place report.Finding) error {
	becomes, whole := typedKinds[r.Type]
	if !whole {
		i.notePart(r, all, place)
		return nil
	}
	t := &typed{Resource: r, related: all, root: withoutEmpty(r.Values).Without("id")}
	var handovers []*removedBlock
	for _, piece := range append([]*terraform.Resource{r}, all.parts[r]...) {
		handovers = append(handovers, i.handoverOf(piece.Block))
		t.problems = slices.Concat(t.problems, piece.Problems, piece.Values.Doubts())
		t.needsState = t.needsState || piece.Unknown
	}
	if namespace := r.Values.Get("namespace").String(); becomes.kind.API == kinds.ACLAPI && cmp.Or(namespace, defaultNamespace) != defaultNamespace {
		t.fault("namespace", "Lictor keeps ACL objects only in the default namespace")
	}
	if len(t.problems) == 0 {
		becomes.respell(t)
	}
	i.NeedsState = i.NeedsState || t.needsState
	return i.forHandover(func() error { return i.addTyped(t, becomes.kind, place) }, handovers...)
}

// notePart reports an attachment or a node that belongs to no resource which is imported.
func (i *Import) notePart(r *terraform.Resource, all *related, place report.Finding) {
	if all.isPart[r] {
		return
	}
	i.handoverOf(r.Block).failed = true
	i.NeedsState = i.NeedsState || r.Unknown
	switch {
	case len(r.Problems) > 0 && !i.options.Checking:
		i.leaveOut(place, r.Problems...)
	case r.Type == terraform.Node:
		i.stays(place, "a Registration needs an instance, and no consul_service here is on this node")
	default:
		i.stays(place, "what it attaches to is no resource here; --from-consul imports that with all its links")
	}
}

func (i *Import) addTyped(t *typed, kind *kinds.Kind, place report.Finding) error {
	if len(t.problems) > 0 {
		if i.options.Checking && t.needsState {
			i.Skipped++
		} else {
			i.leaveOut(place, t.problems...)
		}
		if kind.API == kinds.ACLAPI {
			i.remember(kind, t.Values.Get("name").String(), "", place)
		}
		return nil
	}
	e, err := entry.Decode(t.root.With("kind", t.text(kind.ConsulKind)).JSON())
	if err != nil {
		return fmt.Errorf("%s:%d: %w", place.File, place.Line, err)
	}
	// These are Lictor's alone, so Consul's form has no place for them.
	switch body := e.Body.(type) {
	case *v1beta1.RegistrationEntry:
		body.Datacenter = t.Values.Get("datacenter").String()
		body.SkipNodeUpdate = body.Address == ""
	case *v1beta1.PeeringAcceptorEntry:
		for _, address := range t.Values.Get("server_external_addresses").List() {
			body.ServerExternalAddresses = append(body.ServerExternalAddresses, address.Text)
		}
	}
	from := provenanceAt(place, t.Values.LineOf)
	from.objectName = t.objectName
	i.addEntry(e, from)
	return nil
}

func (t *typed) text(value string) *manifest.Node { return manifest.NewString(value, t.Values.Line) }

func (t *typed) fault(attribute, message string) {
	t.problems = append(t.problems, manifest.Problem{Line: t.Values.LineOf(attribute), Field: attribute, Message: message})
}

// leavesOpen faults an attribute that only a state has.
func (t *typed) leavesOpen(attribute, message string) {
	t.needsState = true
	t.fault(attribute, message)
}

// label returns a name made of the resource's address, without its type.
func (t *typed) label() string {
	return plainName(strings.NewReplacer(t.Type+".", "", "module.", "").Replace(t.Address))
}

// withoutEmpty drops the nulls and empty lists that a state has for what is not set.
func withoutEmpty(node *manifest.Node) *manifest.Node {
	rest := &manifest.Node{Type: node.Type, Line: node.Line, Text: node.Text}
	for _, item := range node.Items {
		if item.Type != manifest.Null {
			rest.Items = append(rest.Items, withoutEmpty(item))
		}
	}
	for _, f := range node.Fields {
		if f.Key != terraform.ConfigJSON {
			f.Value = withoutEmpty(f.Value)
		}
		if f.Value.Type != manifest.Null && (f.Value.Type != manifest.List || len(f.Value.Items) > 0) {
			rest.Fields = append(rest.Fields, f)
		}
	}
	return rest
}

// renamed returns an object in which a key, if it is there, has another name.
func renamed(object *manifest.Node, from, to string) *manifest.Node {
	if value := object.Get(from); value != nil {
		return object.Without(from).With(to, value)
	}
	return object
}

// only returns those of an object's fields that have one of some keys.
func only(object *manifest.Node, keys ...string) *manifest.Node {
	rest := object.Without()
	rest.Fields = slices.DeleteFunc(rest.Fields, func(f manifest.Field) bool { return !slices.Contains(keys, f.Key) })
	return rest
}

// withDefault returns an object that has the value under key, unless it has another there.
func withDefault(object *manifest.Node, key, value string) *manifest.Node {
	if object.Get(key) != nil {
		return object
	}
	return object.With(key, manifest.NewString(value, object.Line))
}
