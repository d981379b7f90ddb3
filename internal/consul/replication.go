package consul

import (
	"context"
	"fmt"
	"time"

	"github.com/hashicorp/consul/api"
	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	// A secondary datacenter asks the primary for new tokens about once a second.
	replicationPoll = 100 * time.Millisecond
	replicationWait = 8 * time.Second
)

// PrimaryOf returns the primary datacenter if the addressed one is a secondary, and otherwise nothing. It needs no token.
func PrimaryOf(ctx context.Context, acl *api.ACL) (string, error) {
	status, _, err := acl.Replication((&api.QueryOptions{}).WithContext(ctx))
	if err := classify(err); mayPass(err) {
		return "", err
	}
	if status == nil {
		return "", nil
	}
	return status.SourceDatacenter, nil
}

// AwaitToken returns once the addressed datacenter knows a new token.
func AwaitToken(ctx context.Context, acl *api.ACL, secret string) error {
	var refused error
	err := wait.PollUntilContextTimeout(ctx, replicationPoll, replicationWait, true, func(ctx context.Context) (bool, error) {
		_, _, refused = acl.TokenReadSelf((&api.QueryOptions{Token: secret}).WithContext(WithToken(ctx, secret)))
		return refused == nil, nil
	})
	if err != nil {
		return fmt.Errorf("the new token has not reached this datacenter; see to its ACL replication: %w", classify(refused))
	}
	return nil
}
