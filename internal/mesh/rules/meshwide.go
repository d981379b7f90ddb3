package rules

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

func init() {
	register((*checker).mesh)
	register((*checker).exportedServices)
	register((*checker).samenessGroup)
	register((*checker).controlPlaneRequestLimit)
	register((*checker).rateLimit)
}

func (c *checker) mesh(at *field.Path, body *v1beta1.MeshEntry) {
	c.tlsParameters(at.Child("tls", "incoming"), body.TLS.Incoming.TLSParameters)
	c.tlsParameters(at.Child("tls", "outgoing"), body.TLS.Outgoing.TLSParameters)
	normalization, at := body.HTTP.Incoming.RequestNormalization, at.Child("http", "incoming", "requestNormalization")
	c.oneOf(at.Child("pathWithEscapedSlashesAction"), normalization.PathWithEscapedSlashesAction,
		"IMPLEMENTATION_SPECIFIC_DEFAULT", "KEEP_UNCHANGED", "REJECT_REQUEST", "UNESCAPE_AND_REDIRECT", "UNESCAPE_AND_FORWARD")
	c.oneOf(at.Child("headersWithUnderscoresAction"), normalization.HeadersWithUnderscoresAction,
		"ALLOW", "REJECT_REQUEST", "DROP_HEADER")
}

func (c *checker) exportedServices(at *field.Path, body *v1beta1.ExportedServicesEntry) {
	for i, service := range body.Services {
		at := at.Child("services").Index(i)
		c.require(at.Child("name"), service.Name != "", "")
		if service.Namespace == entry.Wildcard && service.Name != entry.Wildcard {
			c.add(field.Invalid(at.Child("name"), service.Name, `must be "*" where namespace is "*"`))
		}
		c.require(at.Child("consumers"), len(service.Consumers) > 0, "")
		for j, consumer := range service.Consumers {
			at := at.Child("consumers").Index(j)
			c.require(at, consumer != v1beta1.ServiceConsumer{}, "needs one of peer, partition, samenessGroup")
			c.tenant(at, consumer.Peer, consumer.Partition, consumer.SamenessGroup)
		}
	}
}

func (c *checker) samenessGroup(at *field.Path, body *v1beta1.SamenessGroupEntry) {
	at = at.Child("members")
	c.require(at, len(body.Members) > 0, "")
	listed := seen{}
	for i, member := range body.Members {
		c.exactlyOne(at.Index(i), choice{"partition", member.Partition != ""}, choice{"peer", member.Peer != ""})
		id := "partition " + member.Partition
		if member.Peer != "" {
			id = "peer " + member.Peer
		}
		listed.once(c, at.Index(i), id)
	}
}

func (c *checker) controlPlaneRequestLimit(at *field.Path, body *v1beta1.ControlPlaneRequestLimitEntry) {
	c.require(at.Child("mode"), body.Mode != "", "")
	c.oneOf(at.Child("mode"), body.Mode, "enforcing", "permissive", "disabled")
	c.rates(at, &body.ReadRate, &body.WriteRate)
	outdated(c, at, "perparedQuery", "preparedQuery", body.OldPreparedQuery, body.PreparedQuery)
	for category, value := range reflect.ValueOf(body).Elem().Fields() {
		if rates, _ := value.Interface().(*v1beta1.Rates); rates != nil {
			name, _, _ := strings.Cut(category.Tag.Get("json"), ",")
			c.rates(at.Child(name), &rates.ReadRate, &rates.WriteRate)
		}
	}
}

func (c *checker) rateLimit(at *field.Path, body *v1beta1.RateLimitEntry) {
	at = at.Child("config")
	if body.Config == nil {
		c.add(field.Required(at, ""))
		return
	}
	c.rates(at, body.Config.ReadRate, body.Config.WriteRate)
	for i, endpoint := range body.Config.ExcludeEndpoints {
		c.require(at.Child("excludeEndpoints").Index(i), endpoint != "", "")
	}
	if body.Config.Priority {
		c.wayBack(at.Child("readRate"), body.Config.ReadRate, body.Config.ExcludeEndpoints, readsOfLictor)
		c.wayBack(at.Child("writeRate"), body.Config.WriteRate, body.Config.ExcludeEndpoints, writesOfLictor)
	}
}

// These are the calls that Lictor makes to connect and to read an entry before it changes one. Consul itself never
// limits the write or the deletion of a config entry.
var (
	readsOfLictor  = []string{"ACL.ReplicationStatus", "ACL.TokenRead", "ConfigEntry.Get", "ConfigEntry.List", "ConnectCA.Roots", "DiscoveryChain.Get"}
	writesOfLictor = []string{"ACL.Login"}
)

// wayBack refuses a rate that stops the calls which Lictor needs in order to lift the limit again.
func (c *checker) wayBack(at *field.Path, rate *float64, excluded, needed []string) {
	if rate == nil || *rate < 0 || *rate >= 1 {
		return
	}
	missing := slices.DeleteFunc(slices.Clone(needed), func(endpoint string) bool { return slices.Contains(excluded, endpoint) })
	if len(missing) > 0 {
		c.add(field.Invalid(at, *rate, "with priority, a rate below 1 would shut Lictor out, so that it could not lift the limit again: "+
			"raise it, or add to excludeEndpoints "+strings.Join(missing, ", ")))
	}
}

func (c *checker) rates(at *field.Path, read, write *float64) {
	if read != nil && *read < 0 {
		c.add(field.Invalid(at.Child("readRate"), *read, "must not be negative"))
	}
	if write != nil && *write < 0 {
		c.add(field.Invalid(at.Child("writeRate"), *write, "must not be negative"))
	}
}
