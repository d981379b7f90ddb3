package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// bindingRules is the aclKind of binding rules.
type bindingRules struct {
	*acls
	index *nameIndex
}

func (bindingRules) listPath() string { return "/v1/acl/binding-rules" }

func (b bindingRules) parseList(_ context.Context, raw json.RawMessage, _ uint64, own ownCredentials) ([]*entry.Entry, error) {
	var listed []whole[api.ACLBindingRule]
	if err := json.Unmarshal(raw, &listed); err != nil {
		return nil, err
	}
	return b.entries(listed, own), nil
}

func (b bindingRules) get(ctx context.Context, name string, own ownCredentials) (*entry.Entry, error) {
	found, err := findNamed(b.index, name, func(id string) (*whole[api.ACLBindingRule], error) {
		return findACL[whole[api.ACLBindingRule]](ctx, b.acls, kinds.ACLBindingRule, "/v1/acl/binding-rule/"+id)
	})
	return named(b.entries(found, own), name), err
}

func (b bindingRules) entries(rules []whole[api.ACLBindingRule], own ownCredentials) (entries []*entry.Entry) {
	slices.SortFunc(rules, func(x, y whole[api.ACLBindingRule]) int { return cmp.Compare(x.typed.CreateIndex, y.typed.CreateIndex) })
	for _, read := range rules {
		rule := read.typed
		description, mark := entry.CutACLMark(rule.Description)
		live := entry.Live{ID: rule.ID, Protected: own.why(rule.ID, rule.Description)}
		if strings.EqualFold(rule.AuthMethod, b.config.Login.AuthMethod) {
			live.Protected = own.why(strings.ToLower(rule.BindName), rule.Description)
		}
		body := &v1beta1.ACLBindingRuleEntry{}
		unknown := decodeACL(read.json, body)
		body.Description = description
		e := entry.NewLacking(b.index.nameOf(rule.ID, mark), entry.Scope{}, body, unknown)
		entries = append(entries, asRead(e, mark.Owner, rule.ModifyIndex, live))
	}
	return newestOfEach(entries)
}

func (b bindingRules) put(ctx context.Context, w Write, stored *entry.Entry) error {
	rule, err := inLibraryType[api.ACLBindingRule](w.Entry.Body)
	if err != nil {
		return err
	}
	mark := entry.ACLMark{Owner: w.mark(), Name: w.Entry.Name}
	rule.Description = mark.After(rule.Description)
	// Its auth method cannot change, so a new rule then retires the old.
	if stored != nil && stored.Body.(*v1beta1.ACLBindingRuleEntry).AuthMethod == rule.AuthMethod {
		rule.ID = stored.Live.ID
	}
	written, err := upsert(rule.ID, b.api.ACL().BindingRuleCreate, b.api.ACL().BindingRuleUpdate, rule, b.options(ctx, kinds.ACLBindingRule))
	if err != nil {
		// Consul chooses the ID. A rule whose answer was lost is found by its mark, in the next list.
		return err
	}
	b.index.noteMark(written.ID, mark)
	return nil
}

func (b bindingRules) remove(id string, options *api.WriteOptions) error {
	if _, err := b.api.ACL().BindingRuleDelete(id, options); err != nil {
		return err
	}
	b.index.set(id, "")
	return nil
}
