package lifecycle_test

import (
	"cmp"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
)

// holdings is all that a server has, by kind and name. It is read without Lictor's client, so that a fault there shows.
type holdings map[string]tree

// nodePrefix begins the keys of the catalog's nodes, which are no entries but must not be left behind either.
const nodePrefix = "node/"

func query[T any](m *member, path string) T {
	var answer T
	Must(m.Client.Raw().Query(path, &answer, nil))
	return answer
}

// lacks reports whether the server refuses a kind of config entry.
func (m *member) lacks(kind *kinds.Kind) bool {
	if kind.API != kinds.ConfigAPI {
		return false
	}
	var entries []tree
	_, err := m.Client.Raw().Query("/v1/config/"+kind.ConsulKind, &entries, nil)
	if err != nil {
		Expect(err).To(MatchError(ContainSubstring("invalid config entry kind")))
	}
	return err != nil
}

func (m *member) read() holdings {
	h := holdings{}
	for _, kind := range kinds.ConfigEntries() {
		if lackingKinds[kind] {
			continue
		}
		for _, stored := range query[[]tree](m, "/v1/config/"+kind.ConsulKind) {
			h[kind.ConsulKind+"/"+cmp.Or(text(stored, "Name"), kind.FixedName)] = stored
		}
	}
	m.readACLs(h)
	m.readCatalog(h)
	m.readPeerings(h)
	for _, stored := range h {
		dropBookkeeping(stored)
	}
	return h
}

// dropBookkeeping removes what differs between two writes of the same content.
func dropBookkeeping(stored tree) {
	for _, key := range []string{"CreateIndex", "ModifyIndex", "Hash"} {
		delete(stored, key)
	}
}

func (m *member) readACLs(h holdings) {
	for _, policy := range query[[]tree](m, "/v1/acl/policies") {
		key := "acl-policy/" + text(policy, "Name")
		// Only a request for one policy gives its rules. The hash covers them, so those that have not changed are not read.
		if m.baseline[key] == nil && m.baseline != nil {
			policy = m.reread(policy, "/v1/acl/policy/"+text(policy, "ID"))
		}
		policy["Digest"] = policy["Hash"]
		h[key] = policy
	}
	for _, role := range query[[]tree](m, "/v1/acl/roles") {
		h["acl-role/"+text(role, "Name")] = role
	}
	for _, method := range query[[]tree](m, "/v1/acl/auth-methods") {
		key := "acl-auth-method/" + text(method, "Name")
		// Only a request for one method gives its config.
		if m.baseline[key] == nil && m.baseline != nil {
			method = m.reread(method, "/v1/acl/auth-method/"+text(method, "Name"))
		}
		h[key] = method
	}
	for _, rule := range query[[]tree](m, "/v1/acl/binding-rules") {
		key := "acl-binding-rule/" + markedName(rule, "ID")
		if h[key] != nil {
			key += " again"
		}
		h[key] = rule
	}
	// A replaced token lasts for its overlap. The newest of a name stands for them all, and any of them keeps the name there.
	for _, token := range query[[]tree](m, "/v1/acl/tokens") {
		key := "acl-token/" + markedName(token, "AccessorID")
		if h[key] == nil || token["CreateIndex"].(float64) > h[key]["CreateIndex"].(float64) {
			h[key] = token
		}
	}
}

// reread returns the whole of something that was listed. If that has been deleted since, the next look will tell.
func (m *member) reread(listed tree, path string) tree {
	var whole tree
	_, err := m.Client.Raw().Query(path, &whole, nil)
	if err != nil {
		return listed
	}
	return whole
}

func markOf(stored tree) entry.ACLMark {
	_, mark := entry.CutACLMark(text(stored, "Description"))
	return mark
}

func markedName(stored tree, idField string) string {
	return cmp.Or(markOf(stored).Name, text(stored, idField))
}

func (m *member) readCatalog(h holdings) {
	for _, node := range query[[]tree](m, "/v1/catalog/nodes") {
		// The server registers its own node a moment after it starts.
		if !strings.HasPrefix(text(node, "Node"), "consul-") {
			h[nodePrefix+text(node, "Node")] = tree{}
		}
	}
	for service := range query[tree](m, "/v1/catalog/services") {
		if service == "consul" {
			continue
		}
		for _, instance := range query[[]tree](m, "/v1/health/service/"+service) {
			dropBookkeeping(instance["Node"].(tree))
			dropBookkeeping(instance["Service"].(tree))
			for _, check := range list(instance, "Checks") {
				dropBookkeeping(check.(tree))
			}
			h["registration/"+service+"/"+text(instance, "Node.Node")+"/"+text(instance, "Service.ID")] = instance
		}
	}
}

// readPeerings leaves out a peering's state and statistics, which move by themselves.
func (m *member) readPeerings(h holdings) {
	for _, peering := range query[[]tree](m, "/v1/peerings") {
		if peering["DeletedAt"] != nil {
			continue
		}
		kind := kinds.PeeringAcceptor
		if len(list(peering, "PeerServerAddresses")) > 0 {
			kind = kinds.PeeringDialer
		}
		h[kind.ConsulKind+"/"+text(peering, "Name")] = tree{"ID": peering["ID"], "PeerID": peering["PeerID"]}
	}
}

// asBody rearranges an ACL object or an instance so that it reads into the body of its kind.
func asBody(d declaration, stored tree) tree {
	if d.kind() == kinds.Registration {
		return instanceAsBody(stored, text(d.Spec, "entry.check.checkId"))
	}
	description, _ := entry.CutACLMark(text(stored, "Description"))
	body := withText(stored, "Description", description)
	if d.kind() == kinds.ACLToken {
		body["TokenName"] = stored["Name"]
	}
	if stored["ExpirationTime"] != nil {
		created := Must(time.Parse(time.RFC3339, text(stored, "CreateTime")))
		expires := Must(time.Parse(time.RFC3339, text(stored, "ExpirationTime")))
		body["ExpirationTTL"] = expires.Sub(created).Round(time.Second).String()
	}
	return body
}

// instanceAsBody puts the check with the ID single in the field check, and the others in the list.
func instanceAsBody(instance tree, single string) tree {
	body := withText(instance["Node"].(tree), "Datacenter", "")
	body["NodeMeta"] = withoutLictorKeys(body["Meta"])
	service := withText(instance["Service"].(tree), "Name", text(instance, "Service.Service"))
	service["Meta"] = withoutLictorKeys(service["Meta"])
	// Consul gives an instance in the mesh a virtual address by itself.
	body["Service"] = put(service, position{"TaggedAddresses", "consul-virtual"}, nil)
	byID := func(a, b any) int { return cmp.Compare(text(a, "CheckID"), text(b, "CheckID")) }
	for _, stored := range slices.SortedFunc(slices.Values(list(instance, "Checks")), byID) {
		check := stored.(tree)
		for _, name := range []string{"Interval", "Timeout", "DeregisterCriticalServiceAfter"} {
			check = withText(check, "Definition."+name+"Duration", text(check, "Definition."+name))
		}
		check["OnNode"] = text(check, "ServiceID") == ""
		if text(check, "CheckID") == single {
			body["Check"] = check
		} else {
			body["Checks"] = append(list(body, "Checks"), check)
		}
	}
	return body
}

func withoutLictorKeys(meta any) tree {
	stored, _ := meta.(tree)
	kept := tree{}
	for key, value := range stored {
		if !strings.HasPrefix(key, entry.CatalogMetaPrefix) {
			kept[key] = value
		}
	}
	return kept
}
