package lifecycle_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"

	"github.com/hashicorp/consul/api"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/mesh/kinds"
	. "lictor.dev/lictor/test/suite"
	"lictor.dev/lictor/test/testbed"
)

// The names that the seeds refer to. Each also exists with an "x" at its end, since that is the first change that the
// generator tries on a word.
var (
	fixturePolicies    = []string{"reader", "readerx"}
	fixtureRoles       = []string{"team", "teamx", "gateway", "gatewayx"}
	fixtureAuthMethods = []string{"login", "loginx"}
)

func addFixtures(server *testbed.Consul) {
	acl := server.Client.ACL()
	key := Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	publicKey := pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: Must(x509.MarshalPKIXPublicKey(&key.PublicKey))})
	login := tree{"JWTValidationPubKeys": []string{string(publicKey)}, "ClaimMappings": tree{"team": "team"}}
	for _, name := range fixturePolicies {
		_, _, err := acl.PolicyCreate(&api.ACLPolicy{Name: name}, nil)
		Expect(err).NotTo(HaveOccurred())
	}
	for _, name := range fixtureRoles {
		_, _, err := acl.RoleCreate(&api.ACLRole{Name: name}, nil)
		Expect(err).NotTo(HaveOccurred())
	}
	for _, name := range fixtureAuthMethods {
		_, _, err := acl.AuthMethodCreate(&api.ACLAuthMethod{Name: name, Type: "jwt", Config: login}, nil)
		Expect(err).NotTo(HaveOccurred())
	}
}

// fixtureManifests stand for the fixtures on both sides of diff --base, which takes its files for the whole mesh.
func (w *walk) fixtureManifests() []tree {
	if w.seed.kind().API != kinds.ACLAPI && w.seed.kind() != kinds.TerminatingGateway {
		return nil
	}
	var objects []tree
	spec := tree{"target": tree{"fleet": w.lane.fleet}, "entry": tree{}}
	for _, name := range fixturePolicies {
		objects = append(objects, manifest(kinds.ACLPolicy.Name, tree{"namespace": w.namespace, "name": name}, spec))
	}
	for _, name := range fixtureRoles {
		objects = append(objects, manifest(kinds.ACLRole.Name, tree{"namespace": w.namespace, "name": name}, spec))
	}
	return objects
}
