package helm

import (
	"maps"
	"slices"
	"strconv"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/policy"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/webhooks"
)

type (
	schema     = apiextensionsv1.JSONSchemaProps
	properties = map[string]schema
)

const dnsName = `[a-z0-9]([-a-z0-9.]*[a-z0-9])?`

// valuesSchema refuses unknown keys as well as wrong values, so that no setting can be silently ignored.
func valuesSchema(crds []*apiextensionsv1.CustomResourceDefinition) schema {
	anyObject, text := schema{Type: "object"}, schema{Type: "string"}
	textMap := schema{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Schema: &text}}
	boolean, named := schema{Type: "boolean"}, listOf(requiring(anyObject, "name"))
	peers := listOf(optional(properties{"ipBlock": anyObject, "namespaceSelector": anyObject, "podSelector": anyObject}))
	port := between(1024, 65535)
	port.Not = &schema{Enum: []apiextensionsv1.JSON{number(packaging.MetricsPort), number(packaging.HealthPort)}}
	versions := listOf(oneOf(webhooks.ReviewVersions()...))
	versions.MinItems, versions.UniqueItems = new(int64(1)), true

	settings := schema{Ref: new("#/definitions/settings")}
	failurePolicies, resources := properties{"lictor": oneOf("Ignore", "Fail")}, properties{}
	for _, resource := range webhooks.ProtectedResources() {
		failurePolicies[resource.Resource], resources[resource.Resource] = failurePolicies["lictor"], settings
	}
	guard := settingsSchema(crds, versions)
	eviction := *guard.DeepCopy()
	delete(eviction.Properties, "objectSelector")
	eviction.Properties["enforcement"] = oneOf(string(v1beta1.EnforceByWebhook))
	resources[webhooks.Eviction] = eviction

	root := optional(properties{
		"global": anyObject,
		"image": complete(properties{
			"repository": matching(`^\S+$`), "tag": matching(`^(\w[\w.-]{0,127})?$`), "digest": matching(`^(sha256:[0-9a-f]{64})?$`),
			"pullPolicy": oneOf("Always", "IfNotPresent", "Never"),
		}),
		"imagePullSecrets": listOf(complete(properties{"name": matching("^" + dnsName + "$")})),
		"replicas":         {Type: "integer", Minimum: new(0.0)},
		"logLevel":         oneOf("debug", "info", "warn", "error"),
		"ownerID":          text,
		"extraArgs":        listOf(matching(`^--`)),
		"extraEnv":         named, "extraVolumes": named, "extraVolumeMounts": listOf(requiring(anyObject, "name", "mountPath")),
		"topologySpreadConstraints": listOf(requiring(anyObject, "maxSkew", "topologyKey", "whenUnsatisfiable")),
		"consulCluster": optional(properties{
			"enabled": boolean, "name": matching("^" + dnsName + "$"), "labels": textMap, "spec": {Ref: new("#/definitions/consulCluster")},
		}),
		"podMonitor":     optional(properties{"enabled": boolean, "labels": textMap, "interval": matching(`^[1-9][0-9]*[smh]$`)}),
		"prometheusRule": optional(properties{"enabled": boolean, "labels": textMap}),
		"networkPolicy": optional(properties{"enabled": boolean, "webhookFrom": peers, "metricsFrom": peers,
			"egress": listOf(optional(properties{"to": peers, "ports": listOf(anyObject)}))}),
		"resources":          optional(properties{"requests": anyObject, "limits": anyObject}),
		"nodeSelector":       textMap,
		"tolerations":        listOf(anyObject),
		"affinity":           anyObject,
		"priorityClassName":  matching("^(" + dnsName + ")?$"),
		"podLabels":          textMap,
		"podAnnotations":     textMap,
		"aggregateUserRoles": boolean,
		"webhook": complete(properties{
			"port":    port,
			"certDir": matching(`^(/\.*[^/.][^/]*)+$`),
			"certificate": complete(properties{
				"validity":       matching(`^[1-9][0-9]{0,5}[hm]$`),
				"existingSecret": matching("^(" + dnsName + ")?$"),
				"caBundle":       matching(`^$|-----BEGIN CERTIFICATE-----`),
				"annotations":    textMap,
			}),
		}),
		"webhookConfiguration": complete(properties{
			"failurePolicy":            requiring(optional(failurePolicies), "lictor"),
			"timeoutSeconds":           between(1, policy.MaxTimeoutSeconds),
			"admissionReviewVersions":  versions,
			"conversionReviewVersions": versions,
			"protection":               optional(properties{"defaults": settings, "resources": optional(resources)}),
		}),
	})
	root.Schema = "http://json-schema.org/draft-07/schema#"
	root.Definitions = apiextensionsv1.JSONSchemaDefinitions{"settings": guard, "consulCluster": requiring(tighten(specOf(crds, kinds.ConsulCluster.CRDName())))}
	return requiring(root, "image", "replicas", "logLevel", "webhook", "webhookConfiguration")
}

// settingsSchema is the WebhookPolicy's, less failurePolicy, which has its own value.
func settingsSchema(crds []*apiextensionsv1.CustomResourceDefinition, versions schema) schema {
	settings := tighten(specOf(crds, kinds.WebhookPolicy.CRDName()).Properties["defaults"])
	delete(settings.Properties, "failurePolicy")
	settings.Properties["admissionReviewVersions"] = versions
	for _, selector := range []string{"namespaceSelector", "objectSelector"} {
		requirement := settings.Properties[selector].Properties["matchExpressions"].Items.Schema
		requirement.Properties["operator"] = oneOf("In", "NotIn", "Exists", "DoesNotExist")
	}
	return settings
}

func specOf(crds []*apiextensionsv1.CustomResourceDefinition, name string) schema {
	at := slices.IndexFunc(crds, func(crd *apiextensionsv1.CustomResourceDefinition) bool { return crd.Name == name })
	return crds[at].Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]
}

// tighten copies a CRD's schema without its prose, and closes every object.
func tighten(s schema) schema {
	s = *s.DeepCopy()
	s.Description, s.Nullable, s.XListType, s.XListMapKeys, s.XMapType = "", false, nil, nil, nil
	for key, property := range s.Properties {
		s.Properties[key] = tighten(property)
		s.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{}
	}
	if s.Items != nil {
		s.Items.Schema = new(tighten(*s.Items.Schema))
	}
	return s
}

func optional(fields properties) schema {
	return schema{Type: "object", Properties: fields, AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{}}
}

func complete(fields properties) schema {
	return requiring(optional(fields), slices.Sorted(maps.Keys(fields))...)
}

func requiring(s schema, keys ...string) schema {
	s.Required = keys
	return s
}

func listOf(item schema) schema {
	return schema{Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}}
}

func matching(pattern string) schema { return schema{Type: "string", Pattern: pattern} }

func between(least, most float64) schema {
	return schema{Type: "integer", Minimum: &least, Maximum: &most}
}

func oneOf(values ...string) schema {
	s := schema{Type: "string"}
	for _, value := range values {
		s.Enum = append(s.Enum, apiextensionsv1.JSON{Raw: []byte(strconv.Quote(value))})
	}
	return s
}

func number(value int) apiextensionsv1.JSON {
	return apiextensionsv1.JSON{Raw: []byte(strconv.Itoa(value))}
}
