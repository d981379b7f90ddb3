package reach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/rules"
)

// ByCluster connects as the operator does to a ConsulCluster, as far as the user may read its Secrets. It uses no CONSUL_*
// variable, and fails if another Consul answers.
func ByCluster(ctx context.Context, options Options, kubernetes client.Client, stored *source.Set, name string) (*Consul, error) {
	cluster, err := Find(stored, name)
	if err != nil {
		return nil, err
	}
	d := &dialing{Options: options, kubernetes: kubernetes, cluster: cluster.DeepCopy()}
	if err := d.settleAddress(); err != nil {
		return nil, err
	}
	config, err := d.config(ctx)
	if err != nil {
		return nil, fmt.Errorf("ConsulCluster %s: %w", name, err)
	}
	c := &Consul{Address: config.Address, Notes: d.notes}
	withNotes := func(err error) error {
		return errors.New(strings.Join(append([]string{err.Error()}, d.notes...), "\n"))
	}
	if err := c.recognize(ctx, config, cluster); err != nil {
		return nil, withNotes(err)
	}
	connection, err := consul.Connect(config, lookup.Bearers(kubernetes, d.OperatorNamespace))
	if err != nil {
		return nil, err
	}
	c.close = connection.Close
	if err := c.meet(ctx, connection, config.Partition, stored); err != nil {
		return nil, withNotes(err)
	}
	if err := c.Expect(name); err != nil {
		c.Close()
		return nil, err
	}
	// Federated datacenters have one ID, but each has its own instances.
	if expected := cluster.Status.Datacenter; options.Datacenter == "" && expected != "" && cmp.Or(c.Datacenter, expected) != expected {
		c.Close()
		return nil, fmt.Errorf("the Consul at %s is not ConsulCluster %s: it is in datacenter %s, not %s", c.Address, name, c.Datacenter, expected)
	}
	return c, nil
}

// Find returns the ConsulCluster of that name. For a user who may read none, it is a stand-in without an address.
func Find(stored *source.Set, name string) (*v1beta1.ConsulCluster, error) {
	if i := slices.IndexFunc(stored.Clusters, func(cluster *v1beta1.ConsulCluster) bool { return cluster.Name == name }); i >= 0 {
		return stored.Clusters[i], nil
	}
	if stored.Sight.NoClusters {
		return source.NewStandIn(name, nil), nil
	}
	return nil, fmt.Errorf("there is no ConsulCluster %q; the cluster has [%s]", name, strings.Join(NamesOf(stored.Clusters), ", "))
}

// recognize makes sure of the Consul without a token, so that none is sent to another.
func (c *Consul) recognize(ctx context.Context, config consul.Config, cluster *v1beta1.ConsulCluster) error {
	config.Token = ""
	config.ACLToken = ""
	config.Login = consul.Login{}
	anonymous, err := consul.Connect(config, nil)
	if err != nil {
		return err
	}
	defer anonymous.Close()
	domain, err := anonymous.TrustDomain(ctx)
	if err != nil {
		return fmt.Errorf("%w. If only the operator can reach that address, forward a port and give it with --consul-address", c.Explain(err))
	}
	if differs(idOf(domain, config.Partition), cluster) {
		return notTheCluster(c.Address, cluster.Name)
	}
	return nil
}

// dialing turns a copy of a ConsulCluster into what this user can connect with.
type dialing struct {
	Options
	kubernetes client.Client
	cluster    *v1beta1.ConsulCluster
	notes      []string
}

// settleAddress puts a forwarded address in place of the cluster's. The certificate must still be for the cluster's host.
func (d *dialing) settleAddress() error {
	spec := &d.cluster.Spec
	spec.Datacenter = cmp.Or(d.Datacenter, spec.Datacenter)
	if d.Address == "" && spec.Address == "" {
		return fmt.Errorf("you may not read ConsulCluster %s, so give its address with --consul-address", d.cluster.Name)
	}
	if d.Address == "" {
		return nil
	}
	own, err := url.Parse(spec.Address)
	if err != nil {
		return fmt.Errorf("the address of ConsulCluster %s is no URL", d.cluster.Name)
	}
	spec.Address = d.Address
	if !strings.Contains(d.Address, "://") {
		spec.Address = cmp.Or(own.Scheme, "http") + "://" + d.Address
	}
	switch {
	case !strings.HasPrefix(strings.ToLower(spec.Address), "https://"):
		spec.TLS = nil
	case own.Scheme == "https":
		spec.TLS = cmp.Or(spec.TLS, &v1beta1.ClusterTLS{})
		spec.TLS.ServerName = cmp.Or(spec.TLS.ServerName, own.Hostname())
	}
	return nil
}

func (d *dialing) config(ctx context.Context) (consul.Config, error) {
	token, tokenErr := readFlagFile("--consul-token-file", d.TokenFile)
	ca, caErr := readFlagFile("--consul-ca-file", d.CAFile)
	if err := errors.Join(tokenErr, caErr); err != nil {
		return consul.Config{}, err
	}
	spec := &d.cluster.Spec
	spec.Prometheus = nil
	if token != "" || spec.ACL != nil && spec.ACL.TokenSecretRef == nil {
		spec.ACL = nil
	}
	if d.ForACLs && token == "" && spec.ACL == nil {
		return consul.Config{}, errors.New(`it has no token for ACLs, so give one with acl = "write" by --consul-token-file`)
	}
	if token != "" || d.ForACLs {
		spec.TokenSecretRef = nil
		spec.Login = nil
	}
	if ca != "" && spec.TLS != nil {
		spec.TLS.CASecretRef = nil
	}
	if err := d.dropForbidden(ctx); err != nil {
		return consul.Config{}, err
	}
	// These rules also keep the operator's token from going to a forwarded address in the clear.
	if errs := rules.Cluster(d.cluster).Errors; len(errs) > 0 {
		return consul.Config{}, errs.ToAggregate()
	}
	config, err := consul.ConfigFor(spec, lookup.Secrets(ctx, d.kubernetes, d.OperatorNamespace))
	if d.ForACLs {
		config.Token = config.ACLToken
	}
	config.Token = cmp.Or(token, config.Token)
	config.CA = cmp.Or(ca, config.CA)
	// Whether the server has namespaces is found out later.
	config.Namespaced = true
	return config, err
}

// dropForbidden takes out of the spec each credential that the user may not have.
func (d *dialing) dropForbidden(ctx context.Context) error {
	spec := &d.cluster.Spec
	if len(rules.SecretsOf(spec)) == 0 && spec.Login == nil {
		return nil
	}
	if err := d.findOperator(ctx); err != nil {
		return err
	}
	forbidden := func(secret, remedy string) bool {
		_, err := lookup.Secrets(ctx, d.kubernetes, d.OperatorNamespace)(secret)
		if apierrors.IsForbidden(err) && remedy != "" {
			d.notes = append(d.notes, fmt.Sprintf("You may not read Secret %s/%s, so %s.", d.OperatorNamespace, secret, remedy))
		}
		return apierrors.IsForbidden(err)
	}
	const ownToken = "no token is sent; give your own with --consul-token-file"
	if ref := spec.TokenSecretRef; ref != nil && forbidden(ref.Name, ownToken) {
		spec.TokenSecretRef = nil
	}
	if spec.ACL != nil && forbidden(spec.ACL.TokenSecretRef.Name, "") {
		spec.ACL = nil
	}
	if tls := spec.TLS; tls != nil {
		if tls.CASecretRef != nil && forbidden(tls.CASecretRef.Name, "the system's authorities are trusted; give Consul's with --consul-ca-file") {
			tls.CASecretRef = nil
		}
		if tls.ClientCertSecretRef != nil && forbidden(tls.ClientCertSecretRef.Name, "no client certificate is sent") {
			tls.ClientCertSecretRef = nil
		}
	}
	if login := spec.Login; login != nil {
		account := cmp.Or(login.ServiceAccountName, v1beta1.DefaultLoginAccount)
		if _, err := lookup.Bearers(d.kubernetes, d.OperatorNamespace)(ctx, account, login.Audience); apierrors.IsForbidden(err) {
			d.notes = append(d.notes, fmt.Sprintf("You may not log in as ServiceAccount %s/%s, so %s.", d.OperatorNamespace, account, ownToken))
			spec.Login = nil
		}
	}
	return nil
}

func (d *dialing) findOperator(ctx context.Context) (err error) {
	if d.OperatorNamespace != "" {
		return nil
	}
	d.OperatorNamespace, err = installation.Namespace(ctx, d.kubernetes)
	if apierrors.IsForbidden(err) {
		d.OperatorNamespace = names.SuggestedNamespace
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; name its namespace with --operator-namespace", err)
	}
	return nil
}
