package entry

import (
	"cmp"

	"lictor.dev/lictor/apis/v1beta1"
)

// defaultEjectionTime is Envoy's. consul-k8s spells it out in each passive health check that gives none.
const defaultEjectionTime v1beta1.Duration = "30s"

// StandsFor reports whether a stored entry is what its writer would make of declared, so that declared can take its
// place and no proxy notices.
func (e *Entry) StandsFor(declared *Entry) bool {
	if e.Equal(declared) {
		return true
	}
	if !e.FromConsulK8s() {
		return false
	}
	body := declared.Body.DeepCopyBody()
	switch body := body.(type) {
	case *v1beta1.ServiceDefaultsEntry:
		fillEjectionTime(body.UpstreamConfig.Defaults.PassiveHealthCheck, nil)
		for _, override := range body.UpstreamConfig.Overrides {
			fillEjectionTime(override.PassiveHealthCheck, nil)
		}
	case *v1beta1.IngressGatewayEntry:
		fillEjectionTime(body.Defaults.PassiveHealthCheck, nil)
		for _, listener := range body.Listeners {
			for _, service := range listener.Services {
				fillEjectionTime(service.PassiveHealthCheck, body.Defaults.PassiveHealthCheck)
			}
		}
	}
	return e.Equal(declared.With(body))
}

// fillEjectionTime spells out the time that is in effect. A gateway's services inherit it from its defaults.
func fillEjectionTime(check, inherited *v1beta1.PassiveHealthCheck) {
	if check == nil {
		return
	}
	if inherited != nil {
		check.BaseEjectionTime = cmp.Or(check.BaseEjectionTime, inherited.BaseEjectionTime)
	}
	check.BaseEjectionTime = cmp.Or(check.BaseEjectionTime, new(defaultEjectionTime))
}
