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
	var listed []api.ACLBindingRule
	if err := json.Unmarshal(raw, &listed); err != nil {
		return nil, err
	}
	return b.entries(listed, own), nil
}

func (b bindingRules) get(ctx context.Context, name string, own ownCredentials) (*entry.Entry, error) {
	found, err := findNamed(b.index, name, func(id string) (*api.ACLBindingRule, error) {
		return findACL[api.ACLBindingRule](ctx, b.acls, kinds.ACLBindingRule, "/v1/acl/binding-rule/"+id)
	})
	return named(b.entries(found, own), name), err
}

func (b bindingRules) entries(rules []api.ACLBindingRule, own ownCredentials) (entries []*entry.Entry) {
	slices.SortFunc(rules, func(x, y api.ACLBindingRule) int { return cmp.Compare(x.CreateIndex, y.CreateIndex) })
	for _, rule := range rules {
		description, mark := entry.CutACLMark(rule.Description)
		live := entry.Live{ID: rule.ID, Protected: own.why(rule.ID, rule.Description)}
		if strings.EqualFold(rule.AuthMethod, b.config.Login.AuthMethod) {
			live.Protected = own.why(strings.ToLower(rule.BindName), rule.Description)
		}
		body := &v1beta1.ACLBindingRuleEntry{
			Description: description,
			AuthMethod:  rule.AuthMethod,
			Selector:    rule.Selector,
			BindType:    string(rule.BindType),
			BindName:    rule.BindName,
		}
		e := entry.New(b.index.nameOf(rule.ID, mark), entry.Scope{}, body)
		entries = append(entries, asRead(e, mark.Owner, rule.ModifyIndex, live))
	}
	return newestOfEach(entries)
}

func (b bindingRules) put(ctx context.Context, w Write, stored *entry.Entry) error {
	body := w.Entry.Body.(*v1beta1.ACLBindingRuleEntry)
	mark := entry.ACLMark{Owner: w.mark(), Name: w.Entry.Name}
	rule := &api.ACLBindingRule{
		Description: mark.After(body.Description),
		AuthMethod:  body.AuthMethod,
		Selector:    body.Selector,
		BindType:    api.BindingRuleBindType(body.BindType),
		BindName:    body.BindName,
	}
	// Its auth method cannot change, so a new rule then retires the old.
	if stored != nil && stored.Body.(*v1beta1.ACLBindingRuleEntry).AuthMethod == body.AuthMethod {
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
