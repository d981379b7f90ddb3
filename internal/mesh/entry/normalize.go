package entry

import (
	"cmp"
	"math"
	"reflect"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"lictor.dev/lictor/apis/v1beta1"
)

// normalize respells body in place as Consul would, and clears what says nothing. It runs on both what is
// declared and what is read, so that the two compare without any field being ignored.
func normalize(body v1beta1.Body, scope Scope) {
	normalizeValue(reflect.ValueOf(body).Elem(), scope)
	switch body := body.(type) {
	case *v1beta1.ACLPolicyEntry:
		body.Datacenters = asSet(body.Datacenters)
	case *v1beta1.ACLRoleEntry:
		normalizeRights(&body.ACLRights)
	case *v1beta1.ACLTokenEntry:
		normalizeRights(&body.ACLRights)
		body.Roles = normalizeLinks(body.Roles)
		// Consul gives only two times, and a difference from their precision would issue tokens without end.
		body.ExpirationTTL = respell(v1beta1.Duration(Duration(body.ExpirationTTL).Round(time.Second).String()))
	case *v1beta1.RegistrationEntry:
		normalizeRegistration(body)
	}
}

func normalizeValue(v reflect.Value, scope Scope) {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return
		}
		switch target := v.Interface().(type) {
		case *runtime.RawExtension:
			if tree, isMap := parseFreeForm(target).(map[string]jsonTree); len(target.Raw) == 0 || isMap && len(tree) == 0 {
				v.SetZero()
			}
		case *v1beta1.Duration:
			// Behind a pointer, zero is a setting of its own.
			*target = cmp.Or(respell(*target), "0s")
		default:
			normalizeValue(v.Elem(), scope)
		}
		return
	case reflect.Slice:
		if v.Len() == 0 {
			v.SetZero()
		}
		for i := range v.Len() {
			normalizeValue(v.Index(i), scope)
		}
	case reflect.Map:
		if v.Len() == 0 {
			v.SetZero()
		}
		for _, key := range v.MapKeys() {
			element := reflect.New(v.Type().Elem()).Elem()
			element.Set(v.MapIndex(key))
			normalizeValue(element, scope)
			v.SetMapIndex(key, element)
		}
	case reflect.Struct:
		for _, f := range fieldsOf(v.Type()) {
			normalizeValue(v.FieldByIndex(f.index), scope)
		}
	default:
	}
	mergeSpellings(v)
	applyConsulDefaults(v, scope)
}

// mergeSpellings moves a value from consul-k8s's other spelling of a field to the usual one.
func mergeSpellings(v reflect.Value) {
	switch value := v.Addr().Interface().(type) {
	case *v1beta1.PassiveHealthCheck:
		value.EnforcingConsecutive5xx, value.OldEnforcingConsecutive5xx = cmp.Or(value.EnforcingConsecutive5xx, value.OldEnforcingConsecutive5xx), nil
	case *v1beta1.RemoteJWKS:
		value.UseSNI, value.LowerUseSNI = value.UseSNI || ptr.Deref(value.LowerUseSNI, false), nil
	case *v1beta1.ControlPlaneRequestLimitEntry:
		value.PreparedQuery, value.OldPreparedQuery = cmp.Or(value.PreparedQuery, value.OldPreparedQuery), nil
	}
}

func applyConsulDefaults(v reflect.Value, scope Scope) {
	switch value := v.Addr().Interface().(type) {
	case *v1beta1.Duration:
		*value = respell(*value)
	case *v1beta1.Protocol:
		*value = v1beta1.Protocol(strings.ToLower(string(*value)))
	case *v1beta1.HTTPMethod:
		*value = v1beta1.HTTPMethod(strings.ToUpper(string(*value)))
	case *v1beta1.Upstream:
		value.ConnectTimeoutMs = max(value.ConnectTimeoutMs, 0)
		scope.dropOwn(&value.Namespace, &value.Partition)
	case *v1beta1.Redirect:
		scope.of(value.Peer).dropOwn(&value.Namespace, &value.Partition)
	case *v1beta1.ResolverTarget:
		scope.of(value.Peer).dropOwn(&value.Namespace, &value.Partition)
	case *v1beta1.Failover:
		// On its own, the namespace is all that keeps the failover from being empty.
		if value.Service != "" || value.ServiceSubset != "" || len(value.Datacenters)+len(value.Targets) > 0 {
			scope.dropOwn(&value.Namespace, new(string))
		}
	case *v1beta1.RouteDestination:
		scope.dropOwn(&value.Namespace, &value.Partition)
	case *v1beta1.Split:
		value.Weight = float64(Hundredths(value.Weight)) / 100
		scope.dropOwn(&value.Namespace, &value.Partition)
	case *v1beta1.ServiceIntentionsEntry:
		// Consul has the destination as the entry's name and namespace.
		value.Destination = v1beta1.IntentionDestination{}
	case *v1beta1.IntentionSource:
		scope.of(value.Peer+value.SamenessGroup).dropOwn(&value.Namespace, &value.Partition)
	case *v1beta1.IngressListener:
		value.Protocol = cmp.Or(value.Protocol, "tcp")
	case *v1beta1.IngressLimits:
		dropZeroLimits(&value.ConnectionLimits)
	case *v1beta1.IngressService:
		dropZeroLimits(&value.ConnectionLimits)
		scope.dropOwn(&value.Namespace, &value.Partition)
	case *v1beta1.TerminatingGatewayEntry:
		value.Deployment = nil
	case *v1beta1.LinkedService:
		value.SecretRef = nil
		scope.dropOwn(&value.Namespace, new(string))
	case *v1beta1.ExportedService:
		scope.dropOwn(&value.Namespace, new(string))
	case *v1beta1.JWTProviderEntry:
		if value.ClockSkewSeconds == 30 {
			value.ClockSkewSeconds = 0
		}
	}
}

// dropZeroLimits is for ingress gateways, where Consul stores an unset limit as zero.
func dropZeroLimits(limits *v1beta1.ConnectionLimits) {
	for _, limit := range []**int64{&limits.MaxConnections, &limits.MaxPendingRequests, &limits.MaxConcurrentRequests} {
		if *limit != nil && **limit == 0 {
			*limit = nil
		}
	}
}

// Hundredths rounds a split's weight as Consul does, in single precision.
func Hundredths(weight float64) int {
	return int(math.Round(float64(float32(weight) * 100)))
}

// respell returns Go's spelling of a duration, and nothing for zero.
func respell(text v1beta1.Duration) v1beta1.Duration {
	duration, err := time.ParseDuration(string(text))
	switch {
	case err != nil:
		return text
	case duration == 0:
		return ""
	}
	return v1beta1.Duration(duration.String())
}

// of returns the scope that a reference inherits. One to a peer, or a source in a sameness group, starts
// from the default namespace.
func (s Scope) of(peer string) Scope {
	if peer != "" {
		s.Namespace = ""
	}
	return s
}

// dropOwn clears a namespace or partition that only repeats what is inherited, as Consul Enterprise fills
// those in. A wildcard is never inherited.
func (s Scope) dropOwn(namespace, partition *string) {
	if s.Namespace == Wildcard {
		s.Namespace = ""
	}
	if tenancy(*namespace) == s.Namespace {
		*namespace = ""
	}
	if tenancy(*partition) == s.Partition {
		*partition = ""
	}
}
