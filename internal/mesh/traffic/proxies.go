package traffic

// Proxies tells which services are known to have a proxy that does less than Envoy.
type Proxies interface {
	// IgnoresRoutes reports whether a service's proxies dial an upstream by its name, past any router, splitter or resolver.
	IgnoresRoutes(Service) bool
	// DeniesPermissions reports whether a service's proxies read no HTTP, and so deny a source that has permissions.
	DeniesPermissions(Service) bool
}

// envoy takes every proxy to be one.
type envoy struct{}

func (envoy) IgnoresRoutes(Service) bool     { return false }
func (envoy) DeniesPermissions(Service) bool { return false }

// Behind has the mesh go by what is known of its proxies, and returns it.
func (m *Mesh) Behind(proxies Proxies) *Mesh {
	m.proxies = proxies
	return m
}
