package census

// Role is the part that an instance plays in the mesh.
type Role int

// The roles. Plain needs a sidecar or a terminating gateway to be in the mesh, and Native needs neither.
const (
	Plain Role = iota
	Native
	Sidecar
	IngressGateway
	APIGateway
	TerminatingGateway
	MeshGateway
)

// Health is the worst status among the checks of an instance and its node.
type Health int

// The statuses, from the best to the worst.
const (
	Passing Health = iota
	Warning
	Critical
)

// Instance is what the catalog says of one.
type Instance struct {
	Datacenter, Node, ID string
	// Namespace is empty for Consul's default one. Name is as spelled, and for a sidecar is that of the service behind it.
	Namespace, Name string
	Role            Role
	Health          Health

	// The rest is set for a sidecar.

	// Behind is the ID of its service's instance, on the same node.
	Behind    string
	Upstreams []Upstream
	// Mode is direct or transparent, or empty where it is left to the config entries.
	Mode string
	// BuiltIn is set if it shows itself to be Consul's built-in proxy, and TCP if it has been told to read no HTTP.
	BuiltIn, TCP bool
	// Listens is set if a check has connected to it.
	Listens bool
}

// Upstream is a call that a sidecar declares.
type Upstream struct {
	// Name is a service's, or with Query that of a prepared query.
	Namespace, Name string
	Query           bool
	// Datacenter is empty for the sidecar's own. Elsewhere is set for a service of a peer or of another partition.
	Datacenter string
	Elsewhere  bool
}

// Usable counts the instances whose health is no worse than worst. A sidecar counts only together with its own
// instance, if that is among behind.
func Usable(instances, behind []Instance, worst Health) (usable int) {
	type place struct{ node, id string }
	health := map[place]Health{}
	for _, instance := range behind {
		health[place{instance.Node, instance.ID}] = instance.Health
	}
	for _, instance := range instances {
		if max(instance.Health, health[place{instance.Node, instance.Behind}]) <= worst {
			usable++
		}
	}
	return usable
}
