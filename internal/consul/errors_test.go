package consul

import (
	"testing"

	"github.com/hashicorp/consul/api"
)

// These are the answers that a single healthy server cannot be made to give. The rest are met in test/sync.
func TestClassify(t *testing.T) {
	for _, c := range []struct {
		code int
		body string
		want Class
	}{
		{500, "No cluster leader", Unavailable},
		{500, "rpc error making call: leadership lost while committing log", Unavailable},
		{500, "rpc error making call: EOF", Unavailable},
		{500, "snapshot restored while committing log", Unavailable},
		{429, "", Unavailable},
		{502, "<html>Enterprise gateway</html>", Unavailable},
		{403, "ACL not found", Unavailable},
		{403, "rpc error making call: Permission denied: token lacks permission 'mesh:write'", Denied},
		{500, `rpc error making call: service "timed out" does not have a subset named "eof"`, Inconsistent},
		{500, `Sources[1] defines "enterprise" more than once`, Invalid},
		{500, "referenced jwt provider does not exist: enterprise-sso", Inconsistent},
		{500, "cannot delete jwt provider config entry referenced by an intention. Provider name: consul enterprise", Inconsistent},
		{500, "cannot set MutualTLSMode=permissive because AllowEnablingPermissiveMutualTLS=false in the mesh config entry", Inconsistent},
		{500, "members can only belong to a single sameness group", Inconsistent},
		{400, "Invalid query parameter: Namespaces are a Consul Enterprise feature", Unsupported},
	} {
		if got := ClassOf(classify(api.StatusError{Code: c.code, Body: c.body})); got != c.want {
			t.Errorf("%d %q has class %d, want %d", c.code, c.body, got, c.want)
		}
	}
}
