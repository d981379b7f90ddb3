package testbed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/hashicorp/consul/api"
	"k8s.io/apimachinery/pkg/util/uuid"
)

// ConsulOptions shape a Consul server. The zero value is an open one that forgets everything when it stops.
type ConsulOptions struct {
	// Persistent keeps its data across Stop and Start. It takes a second or two longer to start.
	Persistent bool
	// Datacenter defaults to dc1.
	Datacenter string
	// WANPort, unless zero, is where servers of other datacenters can join it.
	WANPort int
	// ACL turns on default-deny ACLs.
	ACL bool
	// PrimaryToken, with ACL, makes it a secondary datacenter that replicates tokens. It is the primary's Token.
	PrimaryToken string
	// TLS serves HTTPS only. MutualTLS also demands a client certificate.
	TLS, MutualTLS bool
	// Peering opens the gRPC port that peers dial.
	Peering bool
	// HCL is further agent configuration.
	HCL string
	// Dir is where its folder is made; the default is the system's temporary folder.
	Dir string
}

// Consul is a running single-server Consul.
type Consul struct {
	*Process
	// Address is its URL, such as http://127.0.0.1:12345.
	Address string
	// Client may do anything.
	Client *api.Client
	// Token is the management token, with ACLs.
	Token string
	// Authority signs its certificate and ClientCert, with TLS.
	Authority  *Authority
	ClientCert KeyPair
	// Dir holds its files: with TLS, ca.crt, client.crt and client.key among them.
	Dir string
}

// ConsulProgram returns the path of Consul. It is $CONSUL, so that a user can test their own, or else the pinned one.
func ConsulProgram() (string, error) {
	if program := os.Getenv("CONSUL"); program != "" {
		return exec.LookPath(program)
	}
	return Tool("consul")
}

// StartConsul starts a server and waits until it takes requests.
func StartConsul(options ConsulOptions) (_ *Consul, err error) {
	program, err := ConsulProgram()
	if err != nil {
		return nil, err
	}
	c := &Consul{}
	if c.Dir, err = workFolder(options.Dir, "consul"); err != nil {
		return nil, err
	}
	c.Process = &Process{path: program, logFile: filepath.Join(c.Dir, "consul.log"), ready: c.ready}
	defer func() {
		if err != nil {
			c.Close()
		}
	}()
	if err := c.configure(options); err != nil {
		return nil, err
	}
	return c, c.Start()
}

func (c *Consul) configure(options ConsulOptions) error {
	var web, rpc, serf, grpc int
	if err := freePorts(&web, &rpc, &serf, &grpc); err != nil {
		return err
	}
	if !options.Peering {
		grpc = -1
	}
	c.Args = []string{"agent", "-config-file", filepath.Join(c.Dir, "agent.hcl")}
	if options.Persistent {
		c.Args = append(c.Args, "-server", "-bootstrap", "-data-dir", filepath.Join(c.Dir, "data"))
	} else {
		c.Args = append(c.Args, "-dev")
	}
	config := fmt.Sprintf(`
		datacenter = %q
		node_name = "consul-%d"
		bind_addr = %[3]q
		client_addr = %[3]q
		log_level = "info"
		disable_update_check = true
		leave_on_terminate = false
		connect { enabled = true }
		peering { enabled = true }
		performance { raft_multiplier = 1 }
		# It has no one to gossip with, and in development mode would try ten times a second.
		gossip_lan { gossip_interval = "10s", probe_interval = "10s" }
	`, cmp.Or(options.Datacenter, "dc1"), web, loopback)

	// The transport is ours, so that the user's CONSUL_* variables cannot reach this client.
	transport := &http.Transport{MaxIdleConnsPerHost: 64}
	scheme, unused := "http", "https"
	if options.TLS || options.MutualTLS {
		scheme, unused = unused, scheme
		stanza, err := c.configureTLS(transport, options.MutualTLS)
		if err != nil {
			return err
		}
		config += stanza
	}
	config += fmt.Sprintf("ports { %s = %d, %s = -1, server = %d, serf_lan = %d, serf_wan = %d, dns = -1, grpc = -1, grpc_tls = %d }\n",
		scheme, web, unused, rpc, serf, cmp.Or(options.WANPort, -1), grpc)
	if options.PrimaryToken != "" {
		c.Token = options.PrimaryToken
		config += fmt.Sprintf(`acl { enabled = true, default_policy = "deny", enable_token_replication = true,
			tokens { replication = %[1]q, agent = %[1]q } }`+"\n", c.Token)
	} else if options.ACL {
		c.Token = string(uuid.NewUUID())
		config += fmt.Sprintf(`acl { enabled = true, default_policy = "deny", tokens { initial_management = %[1]q, agent = %[1]q } }`+"\n", c.Token)
	}

	c.Address = scheme + "://" + hostPort(web)
	var err error
	if c.Client, err = api.NewClient(&api.Config{Address: c.Address, Token: c.Token, HttpClient: &http.Client{Transport: transport}}); err != nil {
		return err
	}
	return writeFiles(c.Dir, map[string][]byte{"agent.hcl": []byte(config + options.HCL)})
}

// configureTLS makes the certificates, has transport use them, and returns the agent's tls stanza.
func (c *Consul) configureTLS(transport *http.Transport, mutual bool) (_ string, err error) {
	if c.Authority, err = NewAuthority(); err != nil {
		return "", err
	}
	if err := c.Authority.WriteServing(c.Dir, Subject{Name: "consul", DNSNames: []string{"consul.test"}}); err != nil {
		return "", err
	}
	if c.ClientCert, err = c.Authority.Issue(Subject{Name: "client"}); err != nil {
		return "", err
	}
	transport.TLSClientConfig, err = api.SetupTLSConfig(&api.TLSConfig{CAPem: c.Authority.PEM, CertPEM: c.ClientCert.Cert, KeyPEM: c.ClientCert.Key})
	if err != nil {
		return "", err
	}
	stanza := fmt.Sprintf("tls { https { ca_file = %q, cert_file = %q, key_file = %q, verify_incoming = %t } }\n",
		filepath.Join(c.Dir, "ca.crt"), filepath.Join(c.Dir, "tls.crt"), filepath.Join(c.Dir, "tls.key"), mutual)
	return stanza, writeFiles(c.Dir, map[string][]byte{"client.crt": c.ClientCert.Cert, "client.key": c.ClientCert.Key})
}

// ready waits for the leader's last start-up steps: until then it refuses tokens and intentions entries.
func (c *Consul) ready(ctx context.Context) error {
	query := (&api.QueryOptions{RequireConsistent: true}).WithContext(ctx)
	roots, _, err := c.Client.Connect().CARoots(query)
	if err != nil {
		return err
	}
	if len(roots.Roots) == 0 {
		return errors.New("the mesh has no certificate authority yet")
	}
	// Deleting an absent entry passes the checks of a write and changes nothing.
	_, err = c.Client.ConfigEntries().Delete(api.ServiceIntentions, "testbed-probe", (&api.WriteOptions{}).WithContext(ctx))
	return err
}

// NewToken creates a policy with these rules and a token that has it, and returns the token's secret.
func (c *Consul) NewToken(rules string) (string, error) {
	policy, _, err := c.Client.ACL().PolicyCreate(&api.ACLPolicy{Name: string(uuid.NewUUID()), Rules: rules}, nil)
	if err != nil {
		return "", err
	}
	token, _, err := c.Client.ACL().TokenCreate(&api.ACLToken{Policies: []*api.ACLTokenPolicyLink{{ID: policy.ID}}}, nil)
	if err != nil {
		return "", err
	}
	return token.SecretID, nil
}

// SaveSnapshot returns a snapshot of the server's state.
func (c *Consul) SaveSnapshot() ([]byte, error) {
	stream, _, err := c.Client.Snapshot().Save(nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }()
	return io.ReadAll(stream)
}

// Close ends the server and removes its files. It may be called on nil.
func (c *Consul) Close() {
	if c != nil {
		c.Kill()
		_ = os.RemoveAll(c.Dir)
	}
}
