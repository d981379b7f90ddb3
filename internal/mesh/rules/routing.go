package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
)

var retryConditions = []string{
	"5xx", "gateway-error", "reset", "connect-failure", "envoy-ratelimited", "retriable-4xx", "refused-stream",
	"cancelled", "deadline-exceeded", "internal", "resource-exhausted", "unavailable",
}

func init() {
	register((*checker).router)
	register((*checker).splitter)
}

func (c *checker) router(at *field.Path, body *v1beta1.ServiceRouterEntry) {
	if !c.within(at.Child("routes"), len(body.Routes), MaxRoutes) {
		return
	}
	for i, route := range body.Routes {
		at := at.Child("routes").Index(i)
		match := route.Match.HTTP
		c.routeMatch(at.Child("match", "http"), match)
		c.routeDestination(at.Child("destination"), route.Destination)
		c.forbid(at.Child("destination", "prefixRewrite"),
			route.Destination.PrefixRewrite != "" && match.PathExact == "" && match.PathPrefix == "",
			"needs a match on pathExact or pathPrefix")
	}
}

func (c *checker) routeMatch(at *field.Path, match v1beta1.RouteHTTPMatch) {
	c.pathMatch(at, match.PathMatch)
	c.methods(at.Child("methods"), match.Methods)
	for i, header := range match.Header {
		c.headerMatch(at.Child("header").Index(i), header)
	}
	for i, param := range match.QueryParam {
		at := at.Child("queryParam").Index(i)
		c.require(at.Child("name"), param.Name != "", "")
		c.regex(at.Child("regex"), param.Regex)
		c.exactlyOne(at, choice{"present", param.Present}, choice{"exact", param.Exact != ""}, choice{"regex", param.Regex != ""})
	}
}

func (c *checker) routeDestination(at *field.Path, destination v1beta1.RouteDestination) {
	c.duration(at.Child("idleTimeout"), destination.IdleTimeout)
	c.duration(at.Child("requestTimeout"), destination.RequestTimeout)
	c.count(at.Child("numRetries"), destination.NumRetries)
	for i, condition := range destination.RetryOn {
		if !slices.Contains(retryConditions, condition) {
			c.add(field.NotSupported(at.Child("retryOn").Index(i), condition, retryConditions))
		}
	}
	for i, code := range destination.RetryOnStatusCodes {
		c.count(at.Child("retryOnStatusCodes").Index(i), code)
	}
}

func (c *checker) splitter(at *field.Path, body *v1beta1.ServiceSplitterEntry) {
	at = at.Child("splits")
	if len(body.Splits) == 0 {
		c.add(field.Required(at, ""))
		return
	}
	total, targets := 0, seen{}
	for i, split := range body.Splits {
		if split.Weight < 0 || split.Weight >= 100.005 {
			c.add(field.Invalid(at.Index(i).Child("weight"), split.Weight, "must be between 0 and 100"))
		}
		total += entry.Hundredths(split.Weight)
		// Consul lets a target repeat where the split edits headers.
		if !modifies(split.RequestHeaders) && !modifies(split.ResponseHeaders) {
			parts := []string{split.Partition, split.Namespace, cmp.Or(split.Service, c.name), split.ServiceSubset}
			targets.once(c, at.Index(i), strings.Trim(strings.Join(parts, "/"), "/"))
		}
	}
	if total != 100*100 {
		c.add(field.Invalid(at, field.OmitValueType{}, fmt.Sprintf("the weights must add up to 100, not %g", float64(total)/100)))
	}
}
