package consul

// Policy is the least ACL policy with which Lictor can write every kind that the community edition has.
// The agent rule only lets it report Consul's version, and the node rule count instances for health checks.
const Policy = `mesh = "write"
service_prefix "" {
  policy     = "write"
  intentions = "write"
}
agent_prefix "" {
  policy = "read"
}
node_prefix "" {
  policy = "read"
}
`

// The further rules that registrations and peerings take, and those of the token for ACLs.
const (
	CatalogRules = `node_prefix "" {
  policy = "write"
}
`
	PeeringRules = `peering = "write"
`
	ACLRules = `acl = "write"
`
)

// On Consul Enterprise, Policy covers only the default namespace. These rules cover the others, and let Lictor create them.
// That takes the operator's right in the default partition, and a right of its own in any other.
const (
	NamespaceRules          = "operator = \"write\"\nnamespace_prefix \"\" {\n" + inEachNamespace
	PartitionNamespaceRules = "namespace_prefix \"\" {\n  policy = \"write\"\n" + inEachNamespace

	inEachNamespace = `  service_prefix "" {
    policy     = "write"
    intentions = "write"
  }
  node_prefix "" {
    policy = "read"
  }
}
`
)

// MadeByInit ends the description of all that `lictor acl init` makes.
const MadeByInit = "Made by lictor acl init."
