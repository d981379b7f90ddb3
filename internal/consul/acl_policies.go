package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// policies is the aclKind of policies.
type policies struct {
	*acls

	mu sync.Mutex
	// known holds each policy as it was last read, by ID, since the list leaves the rules out.
	known map[string]*whole[api.ACLPolicy]
}

func (*policies) listPath() string { return "/v1/acl/policies" }

func (p *policies) parseList(ctx context.Context, raw json.RawMessage, index uint64, own ownCredentials) ([]*entry.Entry, error) {
	var stubs []api.ACLPolicyListEntry
	if err := json.Unmarshal(raw, &stubs); err != nil {
		return nil, err
	}
	all, unknown := p.recall(stubs, index)
	errs := inParallel(len(unknown), func(i int) (err error) {
		all[unknown[i]], err = p.find(ctx, "/v1/acl/policy/"+stubs[unknown[i]].ID)
		return err
	})
	var entries []*entry.Entry
	for _, policy := range all {
		// One may have gone since it was listed.
		if policy != nil {
			entries = append(entries, fromPolicy(policy, own))
		}
	}
	return entries, cmp.Or(errs...)
}

// recall returns the policy of each stub, and the positions of those that have yet to be read. It forgets the policies
// that had gone by the list's index.
func (p *policies) recall(stubs []api.ACLPolicyListEntry, index uint64) (all []*whole[api.ACLPolicy], unknown []int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	all = make([]*whole[api.ACLPolicy], len(stubs))
	listed := make(map[string]bool, len(stubs))
	for i, stub := range stubs {
		listed[stub.ID] = true
		policy := p.known[stub.ID]
		if policy != nil && policy.typed.ModifyIndex == stub.ModifyIndex && slices.Equal(policy.typed.Hash, stub.Hash) {
			all[i] = policy
		} else {
			unknown = append(unknown, i)
		}
	}
	maps.DeleteFunc(p.known, func(id string, policy *whole[api.ACLPolicy]) bool {
		return !listed[id] && policy.typed.ModifyIndex <= index
	})
	return all, unknown
}

func (p *policies) find(ctx context.Context, path string) (*whole[api.ACLPolicy], error) {
	policy, err := findACL[whole[api.ACLPolicy]](ctx, p.acls, kinds.ACLPolicy, path)
	if err != nil || policy == nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.known[policy.typed.ID] = policy
	return policy, nil
}

func (p *policies) get(ctx context.Context, name string, own ownCredentials) (*entry.Entry, error) {
	policy, err := p.find(ctx, "/v1/acl/policy/name/"+name)
	if policy == nil {
		return nil, err
	}
	return fromPolicy(policy, own), nil
}

func fromPolicy(read *whole[api.ACLPolicy], own ownCredentials) *entry.Entry {
	policy := &read.typed
	description, mark := entry.CutACLMark(policy.Description)
	live := entry.Live{ID: policy.ID, Protected: own.why(policy.ID, policy.Description)}
	if entry.BuiltInPolicy(policy.Name) || strings.HasPrefix(policy.ID, builtInID) {
		live.Protected = builtIn
	}
	body := &v1beta1.ACLPolicyEntry{}
	unknown := decodeACL(read.json, body)
	body.Description = description
	return asRead(entry.NewLacking(policy.Name, entry.Scope{}, body, unknown), mark.Owner, policy.ModifyIndex, live)
}

func (p *policies) put(ctx context.Context, w Write, stored *entry.Entry) error {
	body := w.Entry.Body.(*v1beta1.ACLPolicyEntry)
	policy := &api.ACLPolicy{
		ID:          stored.ID(),
		Name:        w.Entry.Name,
		Description: entry.ACLMark{Owner: w.mark()}.After(body.Description),
		Rules:       body.Rules,
		Datacenters: body.Datacenters,
	}
	_, err := upsert(policy.ID, p.api.ACL().PolicyCreate, p.api.ACL().PolicyUpdate, policy, p.options(ctx, kinds.ACLPolicy))
	return err
}

func (p *policies) remove(id string, options *api.WriteOptions) error {
	_, err := p.api.ACL().PolicyDelete(id, options)
	return err
}
