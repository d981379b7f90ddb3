// Package acl gives the operator its way into a Consul that has ACLs: a policy, with a token in a Secret or an auth method.
package acl

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/consul/api"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/consul"
)

// policyDescription marks a policy as one that Init may rewrite.
const policyDescription = "Lets Lictor manage config entries. " + consul.MadeByInit

// Options name what Init makes.
type Options struct {
	Policy string
	// Rules are the policy's. Optional rules are added if asked for in Allow, and stay once they are there.
	Rules  string
	Allow  []string
	Secret client.ObjectKey
	Key    string
	// Replace allows a policy or a token of someone else's making to be overwritten.
	Replace bool
	// Rotate puts a new token in the Secret, even if the one there works.
	Rotate bool
	DryRun bool
	// Partition is Consul Enterprise's, or empty.
	Partition string
	Federation
}

// Outcome is what Init did to one thing, or would do.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "created"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
)

// Result says what happened. It holds nothing secret.
type Result struct {
	Policy Outcome `json:"policy"`
	Token  Outcome `json:"token"`
	Secret Outcome `json:"secret"`
	// AccessorID is the token's public name in Consul.
	AccessorID string `json:"accessorID,omitempty"`
	// Replaced lists the accessors of the tokens that were made for the Secret before this one.
	Replaced []string `json:"replaced,omitempty"`
}

// state is what exists of the three. Each is nil if absent.
type state struct {
	policy *api.ACLPolicy
	token  *api.ACLToken
	secret *corev1.Secret
	// others are the accessors of further tokens for the Secret, which a rotation has yet to revoke.
	others []string
}

// Init makes whatever is missing. It decides everything before its first write, and a later run finishes an
// interrupted one with the same token.
func Init(ctx context.Context, acl *api.ACL, kube client.Client, o Options) (Result, error) {
	found, err := read(ctx, acl, kube, o)
	if err != nil {
		return Result{}, err
	}
	result, err := found.plan(o)
	if err != nil {
		return Result{}, err
	}
	// No token should be made that cannot then be stored.
	if err := found.writeSecret(ctx, client.NewDryRunClient(kube), o, result.Secret, "-"); err != nil || o.DryRun {
		return result, err
	}

	options := o.write(ctx)
	if err := write("policy", result.Policy, acl.PolicyCreate, acl.PolicyUpdate, o.policy(found.policy), options); err != nil {
		return Result{}, err
	}

	links := []*api.ACLTokenPolicyLink{{Name: o.Policy}}
	switch result.Token {
	case Created:
		found.token, _, err = acl.TokenCreate(&api.ACLToken{Description: tokenDescription(o), Policies: links}, options)
	case Updated:
		found.token.Policies = links
		found.token, _, err = acl.TokenUpdate(found.token, options)
	}
	if err != nil {
		return Result{}, fmt.Errorf("writing the token: %w", err)
	}
	if o.Primary != "" {
		if err := consul.AwaitToken(ctx, acl, found.token.SecretID); err != nil {
			return Result{}, err
		}
	}
	result.AccessorID = found.token.AccessorID
	return result, found.writeSecret(ctx, kube, o, result.Secret, found.token.SecretID)
}

func tokenDescription(o Options) string {
	return fmt.Sprintf("Lictor's token, kept in key %s of Secret %s. %s", o.Key, o.Secret, consul.MadeByInit)
}

type aclWrite[T any] func(*T, *api.WriteOptions) (*T, *api.WriteMeta, error)

// write carries an outcome out.
func write[T any](what string, outcome Outcome, create, update aclWrite[T], value *T, options *api.WriteOptions) (err error) {
	switch outcome {
	case Created:
		_, _, err = create(value, options)
	case Updated:
		_, _, err = update(value, options)
	}
	if err != nil {
		return fmt.Errorf("writing the %s: %w", what, err)
	}
	return nil
}

func read(ctx context.Context, acl *api.ACL, kube client.Client, o Options) (s state, err error) {
	query := o.query(ctx)
	tokens, _, err := acl.TokenList(query)
	if err != nil {
		return s, fmt.Errorf("listing Consul's tokens, which needs ACLs turned on and a CONSUL_HTTP_TOKEN with acl = \"write\": %w", err)
	}
	if s.policy, err = readPolicy(acl, o.Policy, query); err != nil {
		return s, err
	}
	secret := &corev1.Secret{}
	if err := kube.Get(ctx, o.Secret, secret); client.IgnoreNotFound(err) != nil {
		return s, fmt.Errorf("reading Secret %s: %w", o.Secret, err)
	} else if err == nil {
		s.secret = secret
	}

	// The token is the one that the Secret holds, or else the newest.
	tokens = slices.DeleteFunc(tokens, func(t *api.ACLTokenListEntry) bool { return t.Description != tokenDescription(o) })
	slices.SortFunc(tokens, func(a, b *api.ACLTokenListEntry) int { return cmp.Compare(b.CreateIndex, a.CreateIndex) })
	for _, listed := range tokens {
		token, _, err := acl.TokenRead(listed.AccessorID, query)
		if err != nil {
			return s, fmt.Errorf("reading token %s: %w", listed.AccessorID, err)
		}
		if token.SecretID == "<hidden>" {
			return s, fmt.Errorf("CONSUL_HTTP_TOKEN needs acl = \"write\" to see token %s", token.AccessorID)
		}
		if s.token == nil || token.SecretID == s.held(o) {
			s.token = token
		}
		s.others = append(s.others, token.AccessorID)
	}
	s.others = slices.DeleteFunc(s.others, func(accessor string) bool { return accessor == s.token.AccessorID })
	return s, nil
}

// held returns the token in the Secret, or nothing.
func (s state) held(o Options) string {
	if s.secret == nil {
		return ""
	}
	return string(bytes.TrimSpace(s.secret.Data[o.Key]))
}

func (s state) plan(o Options) (result Result, err error) {
	result = Result{Token: Created, Secret: Created, Replaced: s.others}
	if result.Policy, err = o.planPolicy(s.policy); err != nil {
		return result, err
	}
	if s.token != nil && o.Rotate {
		result.Replaced = append(result.Replaced, s.token.AccessorID)
	} else if s.token != nil {
		result.Token, result.AccessorID = Updated, s.token.AccessorID
		if s.policy != nil && slices.ContainsFunc(s.token.Policies, func(l *api.ACLTokenPolicyLink) bool { return l.ID == s.policy.ID }) {
			result.Token = Unchanged
		}
	}

	if s.secret == nil {
		return result, nil
	}
	switch ours := s.token != nil && s.held(o) == s.token.SecretID; {
	case ours && !o.Rotate:
		result.Secret = Unchanged
	case ours, s.held(o) == "", o.Replace:
		result.Secret = Updated
	default:
		return result, fmt.Errorf("the Secret %s holds another token, perhaps another cluster's or a revoked one; "+
			"choose another Secret with --secret, or overwrite it with --replace", o.Secret)
	}
	return result, nil
}

func (s state) writeSecret(ctx context.Context, kube client.Client, o Options, outcome Outcome, token string) (err error) {
	switch outcome {
	case Created:
		err = kube.Create(ctx, &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: o.Secret.Namespace, Name: o.Secret.Name},
			Data:       map[string][]byte{o.Key: []byte(token)},
		})
	case Updated:
		secret := s.secret.DeepCopy()
		if secret.Data == nil {
			secret.Data = map[string][]byte{}
		}
		secret.Data[o.Key] = []byte(token)
		err = kube.Update(ctx, secret)
	}
	if err != nil {
		return fmt.Errorf("writing Secret %s: %w", o.Secret, err)
	}
	return nil
}
