package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const tcp = "tcp"

func speaksHTTP(protocol string) bool {
	return protocol == "http" || protocol == "http2" || protocol == "grpc"
}

// target is a place that traffic can end up.
type target struct {
	service
	subset, partition, datacenter, peer string
}

// follow returns where a reference leads from t.
func (t target) follow(ref v1beta1.ResolverTarget) target {
	if ref.Service != "" && ref.Service != t.name {
		t.name, t.subset = ref.Service, ""
	}
	if ref.Namespace != "" {
		t.namespace = entry.NewKey(kinds.ServiceDefaults, ref.Namespace, "").Namespace
	}
	t.subset = cmp.Or(ref.ServiceSubset, t.subset)
	t.partition = cmp.Or(ref.Partition, t.partition)
	t.datacenter = cmp.Or(ref.Datacenter, t.datacenter)
	if t.peer = ref.Peer; t.peer != "" {
		t.datacenter = ""
	}
	return t
}

// link is the place in an entry that leads somewhere.
type link struct {
	from  *entry.Entry
	field string
}

// member is a service in a chain, and the link that first led to it.
type member struct {
	service
	protocol string
	via      link
}

// chain is everything that a request to one service can pass through: Consul's discovery chain.
type chain struct {
	view     View
	start    service
	members  []member
	problems []Problem
	// l7 holds the routers and splitters, each of which needs an HTTP protocol.
	l7 []*entry.Entry
	// exits are the links that leave the partition.
	exits    []link
	ends     map[target]link
	subjects []entry.Key

	read      sets.Set[entry.Key]
	joined    sets.Set[service]
	faulted   sets.Set[fault]
	resolved  map[target]bool
	split     map[service]bool
	splitting []service
}

type fault struct {
	holder  *entry.Entry
	message string
}

func compile(view View, start service) *chain {
	c := &chain{
		view: view, start: start, ends: map[target]link{}, resolved: map[target]bool{}, split: map[service]bool{},
		read: sets.New[entry.Key](), joined: sets.New[service](), faulted: sets.New[fault](),
	}
	self := target{service: start}
	var via link
	if router := c.lookUp(start, kinds.ServiceRouter); router != nil {
		c.l7 = append(c.l7, router)
		via.from = router
		c.join(start, via)
	}
	// The service itself comes first, since a router falls through to it.
	c.enter(self, via)
	if via.from != nil {
		for i, route := range via.from.Body.(*v1beta1.ServiceRouterEntry).Routes {
			to := v1beta1.ResolverTarget{ServiceRef: route.Destination.ServiceRef, Partition: route.Destination.Partition}
			c.enter(self.follow(to), link{via.from, fmt.Sprintf("routes[%d].destination", i)})
		}
	}
	c.checkProtocols()
	for i := range c.problems {
		c.problems[i].Subjects = c.subjects
	}
	return c
}

func (c *chain) lookUp(s service, kind *kinds.Kind) *entry.Entry {
	if subject := s.key(kinds.ServiceDefaults); !c.read.Has(subject) {
		c.read.Insert(subject)
		c.subjects = append(c.subjects, subject)
	}
	return s.entryIn(c.view, kind)
}

func (c *chain) fault(at link, format string, args ...any) {
	c.problems = append(c.problems, Problem{Holder: at.from, Field: at.field, Message: fmt.Sprintf(format, args...)})
}

// outOfSight reports whether the view cannot know about t.
func (c *chain) outOfSight(t target, via link) bool {
	// An exported service may fail over to another partition.
	if t.partition != "" && !strings.HasPrefix(via.field, "failover") {
		c.exits = append(c.exits, via)
	}
	return t.partition != "" || t.namespace != "" && !c.view.Namespaced()
}

// enter goes through t's splitter, unless t names a subset, and on to resolvers.
func (c *chain) enter(t target, via link) {
	if c.outOfSight(t, via) {
		return
	}
	splitter := c.lookUp(t.service, kinds.ServiceSplitter)
	if splitter == nil || t.subset != "" {
		c.resolve(t, via, true)
		return
	}
	if i := slices.Index(c.splitting, t.service); i >= 0 {
		c.fault(via, "splits go in a circle: %s", circle(append(slices.Clone(c.splitting[i:]), t.service)))
		return
	}
	if c.split[t.service] {
		return
	}
	c.split[t.service] = true
	c.l7 = append(c.l7, splitter)
	c.splitting = append(c.splitting, t.service)
	for i, split := range splitter.Body.(*v1beta1.ServiceSplitterEntry).Splits {
		next := t.follow(v1beta1.ResolverTarget{ServiceRef: split.ServiceRef, Partition: split.Partition})
		via := link{splitter, fmt.Sprintf("splits[%d]", i)}
		if next == t {
			c.resolve(next, via, true)
		} else {
			c.enter(next, via)
		}
	}
	c.splitting = c.splitting[:len(c.splitting)-1]
}

// resolve follows redirects and default subsets from t to where traffic ends, and then one step of failover.
func (c *chain) resolve(t target, via link, withFailover bool) {
	var path []target
	for !c.resolved[t] {
		if c.outOfSight(t, via) {
			c.ends[t] = via
			return
		}
		// A peer's service has no protocol here, yet Consul sends it through the local resolver of its name.
		if t.peer == "" {
			c.join(t.service, via)
		}
		if i := slices.Index(path, t); i >= 0 {
			var services []service
			for _, step := range append(path[i:], t) {
				services = append(services, step.service)
			}
			c.fault(via, "redirects go in a circle: %s", circle(services))
			return
		}
		path = append(path, t)

		resolver := c.lookUp(t.service, kinds.ServiceResolver)
		body := &v1beta1.ServiceResolverEntry{}
		if resolver != nil {
			body = resolver.Body.(*v1beta1.ServiceResolverEntry)
		}
		switch {
		case body.Redirect != nil && t.follow(body.Redirect.ResolverTarget) != t:
			t, via = t.follow(body.Redirect.ResolverTarget), link{resolver, "redirect"}
		case t.subset == "" && body.DefaultSubset != "":
			t.subset, t.peer = body.DefaultSubset, ""
		default:
			c.end(t, via, resolver, body)
			if withFailover {
				c.resolved[t] = true
				c.failOver(t, resolver, body)
			}
			return
		}
	}
}

func (c *chain) end(t target, via link, resolver *entry.Entry, body *v1beta1.ServiceResolverEntry) {
	c.ends[t] = via
	if _, defined := body.Subsets[t.subset]; t.subset != "" && !defined {
		c.fault(link{cmp.Or(via.from, resolver), via.field}, "service %s needs subset %s in its ServiceResolver", t.service, t.subset)
	}
	defaults := c.lookUp(t.service, kinds.ServiceDefaults)
	if defaults != nil && defaults.Body.(*v1beta1.ServiceDefaultsEntry).ExternalSNI != "" &&
		(body.Redirect != nil || len(body.Subsets)+len(body.Failover) > 0) {
		c.fault(link{from: resolver}, "service %s cannot have both an externalSNI and subsets, a redirect or failover", t.service)
	}
}

func (c *chain) failOver(t target, resolver *entry.Entry, body *v1beta1.ServiceResolverEntry) {
	subset := t.subset
	if _, own := body.Failover[subset]; !own {
		subset = entry.Wildcard
	}
	failover, set := body.Failover[subset]
	if !set {
		return
	}
	for _, ref := range FailoverTargets(failover) {
		if next := t.follow(ref); next != t {
			c.resolve(next, link{resolver, "failover[" + subset + "]"}, false)
		}
	}
}

func (c *chain) join(s service, via link) {
	if !c.joined.Has(s) {
		c.joined.Insert(s)
		c.members = append(c.members, member{s, protocolBy(c.view, c.lookUp(s, kinds.ServiceDefaults)), via})
	}
}

// Protocol returns that of the service with this subject.
func Protocol(view View, subject entry.Key) string { return protocolBy(view, view.Get(subject)) }

// protocolBy does not fall back to proxy-defaults for a service whose own defaults name no protocol.
func protocolBy(view View, defaults *entry.Entry) string {
	if defaults != nil {
		return cmp.Or(string(defaults.Body.(*v1beta1.ServiceDefaultsEntry).Protocol), tcp)
	}
	return globalProtocol(view)
}

func globalProtocol(view View) string {
	if global := view.Get(entry.NewKey(kinds.ProxyDefaults, "", kinds.ProxyDefaults.FixedName)); global != nil {
		protocol, _ := entry.ConfigProtocol(global.Body.(*v1beta1.ProxyDefaultsEntry).Config)
		return cmp.Or(strings.ToLower(protocol), tcp)
	}
	return tcp
}

func (c *chain) checkProtocols() {
	var first *member
	for _, m := range c.members {
		switch {
		case len(c.l7) > 0 && !speaksHTTP(m.protocol):
			c.faultProtocol(m.via, m.needsHTTP())
			if m.service == c.start {
				for _, e := range c.l7 {
					c.faultProtocol(link{from: e}, m.needsHTTP())
				}
			}
		case first == nil:
			first = &m
		case m.protocol != first.protocol:
			c.faultProtocol(m.via, fmt.Sprintf("services %s (%s) and %s (%s) are linked, and need the same protocol",
				first.service, first.protocol, m.service, m.protocol))
		}
	}
}

func (m member) needsHTTP() string {
	return fmt.Sprintf("service %s needs an HTTP protocol in its ServiceDefaults, not %s", m.service, m.protocol)
}

// faultProtocol reports a problem once for each entry, at the first link that has it.
func (c *chain) faultProtocol(at link, message string) {
	if f := (fault{at.from, message}); !c.faulted.Has(f) {
		c.faulted.Insert(f)
		c.problems = append(c.problems, Problem{Holder: at.from, Field: at.field, Message: message, Protocol: true})
	}
}

// head returns the member that decides the chain's protocol. It is false if all are out of sight.
func (c *chain) head() (member, bool) {
	if len(c.members) == 0 {
		return member{}, false
	}
	return c.members[0], true
}

func circle(services []service) string {
	names := make([]string, len(services))
	for i, s := range services {
		names[i] = s.String()
	}
	return strings.Join(names, " -> ")
}
