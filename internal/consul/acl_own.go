package consul

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// What Lictor never changes, worded to follow a name.
const (
	builtIn = "is built into Consul"
	ownUse  = "is part of the credentials that Lictor itself uses"
)

const (
	// builtInID begins the ID of each built-in policy and token.
	builtInID = "00000000-0000-0000-0000-"
	selfPath  = "/v1/acl/token/self"
)

// ownCredentials holds the IDs of the client's tokens, their roles and their policies, and the names of those roles.
type ownCredentials map[string]bool

// why says why the object with that ID and description is never changed, if it is not.
func (o ownCredentials) why(id, description string) string {
	if o[id] || strings.HasSuffix(description, MadeByInit) {
		return ownUse
	}
	return ""
}

// readOwnCredentials fails rather than guess, since nothing else keeps Lictor from locking itself out.
func (a *acls) readOwnCredentials(ctx context.Context) (ownCredentials, error) {
	forACLs := WithToken(ctx, a.token)
	aclToken, err := readWhole[*api.ACLToken](forACLs, a.Client, selfPath, api.QueryOptions{})
	if err != nil {
		return nil, a.blameToken(err)
	}
	tokens := []*api.ACLToken{aclToken}
	syncToken, err := readWhole[*api.ACLToken](ctx, a.Client, selfPath, api.QueryOptions{})
	failure, failed := errors.AsType[*Error](err)
	switch {
	case err == nil:
		tokens = append(tokens, syncToken)
	case !failed || failure.Status != http.StatusForbidden || !a.anonymous:
		return nil, err
	}

	own := ownCredentials{}
	for _, token := range tokens {
		own[token.AccessorID] = true
		policies := token.Policies
		for _, link := range token.Roles {
			options := api.QueryOptions{Datacenter: a.datacenter(kinds.ACLRole)}
			role, err := readWhole[*api.ACLRole](forACLs, a.Client, "/v1/acl/role/"+link.ID, options)
			if err != nil {
				return nil, err
			}
			own[role.ID] = true
			own[strings.ToLower(role.Name)] = true
			policies = append(policies, role.Policies...)
		}
		for _, link := range policies {
			own[link.ID] = true
		}
	}
	return own, nil
}
