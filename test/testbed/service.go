package testbed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"
)

// ServiceOptions shape a service in the mesh.
type ServiceOptions struct {
	// Version, unless empty, is in the meta of the instance and of its sidecar.
	Name, Version string
	Upstreams     []string
}

// Shop is the services of the demo and the tutorial. The first is the one that users call.
var Shop = []ServiceOptions{
	{Name: "storefront", Upstreams: []string{"cart", "stock"}},
	{Name: "cart", Version: "v1", Upstreams: []string{"stock"}},
	{Name: "stock"},
}

// Service is an HTTP server in this process, behind a sidecar that is Consul's built-in proxy. It answers /NAME by
// calling its upstream of that name, and any other path with a greeting.
type Service struct {
	ServiceOptions
	// URL reaches the server past its sidecar. Public is the host and port at which other proxies reach that.
	URL, Public string
	Sidecar     *Process

	server *http.Server
	// upstreams has the sidecar's local port for each.
	upstreams map[string]int
}

// StartService registers a service with the agent, starts it, and waits until its sidecar passes. The Consul must be an open one.
func (c *Consul) StartService(options ServiceOptions) (*Service, error) {
	program, err := Tool("consul")
	if err != nil {
		return nil, err
	}
	var own, public int
	if err := freePorts(&own, &public); err != nil {
		return nil, err
	}
	s := &Service{ServiceOptions: options, URL: "http://" + hostPort(own), Public: hostPort(public), upstreams: map[string]int{}}
	proxy := &api.AgentServiceConnectProxyConfig{}
	for _, name := range options.Upstreams {
		if s.upstreams[name], err = FreePort(); err != nil {
			return nil, err
		}
		proxy.Upstreams = append(proxy.Upstreams, api.Upstream{DestinationName: name, LocalBindPort: s.upstreams[name]})
	}
	registration := &api.AgentServiceRegistration{ID: s.id(), Name: options.Name, Address: loopback, Port: own}
	if options.Version != "" {
		registration.Meta = map[string]string{"version": options.Version}
	}
	registration.Connect = &api.AgentServiceConnect{SidecarService: &api.AgentServiceRegistration{
		Address: loopback,
		Port:    public,
		Proxy:   proxy,
		Check:   &api.AgentServiceCheck{Name: "listening", TCP: s.Public, Interval: "1s"},
	}}
	if err := c.Client.Agent().ServiceRegister(registration); err != nil {
		return nil, err
	}

	listener, err := net.Listen("tcp", hostPort(own))
	if err != nil {
		return nil, err
	}
	s.server = &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }() // it ends only when it is closed
	s.Sidecar = &Process{
		path:    program,
		Args:    []string{"connect", "proxy", "-http-addr", c.Address, "-sidecar-for", s.id(), "-log-level", "err"},
		logFile: filepath.Join(c.Dir, s.id()+".log"),
		ready:   func(ctx context.Context) error { return c.passes(ctx, options.Name, s.id()) },
	}
	if err := s.Sidecar.Start(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Service) id() string { return strings.TrimSuffix(s.Name+"-"+s.Version, "-") }

func (c *Consul) passes(ctx context.Context, service, id string) error {
	sidecars, _, err := c.Client.Health().Connect(service, "", true, (&api.QueryOptions{}).WithContext(ctx))
	for _, sidecar := range sidecars {
		if sidecar.Service.Proxy.DestinationServiceID == id {
			return nil
		}
	}
	return errors.Join(err, errors.New("the sidecar does not pass"))
}

func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	upstream := strings.TrimPrefix(r.URL.Path, "/")
	if _, declared := s.upstreams[upstream]; !declared {
		fmt.Fprintln(w, strings.TrimSpace("hello from "+s.Name+" "+s.Version))
		return
	}
	greeting, err := s.Call(r.Context(), upstream)
	if err != nil {
		http.Error(w, s.Name+" could not call "+upstream, http.StatusBadGateway)
		return
	}
	fmt.Fprintf(w, "%s called %s: %s", s.Name, upstream, greeting)
}

// Call gets an upstream's greeting through the mesh. It uses a new connection, since the proxy checks intentions only as one begins.
func (s *Service) Call(ctx context.Context, upstream string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+hostPort(s.upstreams[upstream]), nil)
	if err != nil {
		return "", err
	}
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 30 * time.Second}).Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	greeting, err := io.ReadAll(response.Body)
	return string(greeting), err
}

// Close ends the server and its sidecar. They stay registered.
func (s *Service) Close() {
	s.Sidecar.Kill()
	_ = s.server.Close()
}
