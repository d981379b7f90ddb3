package main

import (
	"os"
	"path/filepath"
	"strings"

	"lictor.dev/lictor/test/testbed"
)

// secureFile is the secure sample with the demo's addresses. Only a demo that has its Consuls has the file.
const secureFile = "mesh.yaml"

var secureDatacenters = []string{"east", "west"}

const onWest = "CONSUL_HTTP_ADDR=$CONSUL_HTTP_ADDR_2 CONSUL_HTTP_TOKEN=$CONSUL_HTTP_TOKEN_2 "

// secureSteps set up on two Consuls what docs/recipes/secure-mesh.md and the recipes after it explain.
var secureSteps = []step{
	{"lictor acl init --auth-method lictor --allow registrations,peering", false},
	{"lictor acl init --for-acls --secret east-acl-token", false},
	{onWest + "lictor acl init --auth-method lictor --allow peering", false},
	{"consul services register -name api -port 8080", false},
	// The operator is ready before its caches are, and admission answers "not now" until then.
	{"for try in $(seq 60); do kubectl apply --dry-run=server -f .demo/mesh.yaml 2>&1 | grep -q 'consulcluster.*east' && break; sleep 1; done", true},
	{"kubectl apply -f .demo/mesh.yaml", false},
	{"kubectl get lictor -n mesh -o name | xargs kubectl wait -n mesh --for=condition=Ready --timeout=2m", true},
	{"kubectl wait -n mesh peeringdialer/east --timeout=1m --for='jsonpath={.status.clusters[0].peeringState}=ACTIVE'", true},
	{"kubectl get consulclusters", false},
	{"kubectl get lictor -n mesh", false},
	{"lictor inventory --cluster east", false},
}

func (s *servers) startSecure() error {
	sample, err := os.ReadFile(filepath.Join(testbed.Root(), "config", "samples", "secure", "mesh.yaml"))
	if err != nil {
		return err
	}
	text := string(sample)
	for _, datacenter := range secureDatacenters {
		consul, err := testbed.StartConsul(testbed.ConsulOptions{Persistent: true, ACL: true, Peering: true, Datacenter: datacenter, Dir: inDemo()})
		if err != nil {
			return err
		}
		s.consuls = append(s.consuls, consul)
		host := "consul." + datacenter + ".example.com:8501"
		text = strings.NewReplacer("https://"+host, consul.Address, host, strings.TrimPrefix(consul.Address, "http://")).Replace(text)
	}
	return os.WriteFile(inDemo(secureFile), []byte(text), 0o600)
}
