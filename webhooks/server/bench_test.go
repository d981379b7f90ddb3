package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"lictor.dev/lictor/internal/kube/conversion"
	"lictor.dev/lictor/webhooks"
	"lictor.dev/lictor/webhooks/server"
)

// BenchmarkConversion times the request that the API server makes most: one stored object, for its v1alpha1 cache.
func BenchmarkConversion(b *testing.B) {
	const review = `{"kind":"ConversionReview","apiVersion":"apiextensions.k8s.io/v1","request":{"uid":"1","desiredAPIVersion":"lictor.dev/v1alpha1","objects":[{
"apiVersion":"lictor.dev/v1beta1","kind":"ServiceSplitter","metadata":{"creationTimestamp":"2026-01-01T00:00:00Z","finalizers":["lictor.dev/finalizer"],"generation":1,
"managedFields":[{"apiVersion":"lictor.dev/v1beta1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{".":{},"f:adopt":{},"f:deletionPolicy":{},"f:entry":{".":{},"f:splits":{}},"f:suspend":{}}},
"manager":"kubectl","operation":"Update","time":"2026-01-01T00:00:00Z"},{"apiVersion":"lictor.dev/v1beta1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:clusters":{},"f:conditions":{".":{},
"k:{\"type\":\"Ready\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:observedGeneration":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:lastSyncedTime":{},"f:observedGeneration":{}}},
"manager":"lictor-operator","operation":"Update","subresource":"status","time":"2026-01-01T00:00:00Z"}],"name":"web","namespace":"default","uid":"0f6c1d8e-5a53-4a0c-9d0e-3a1b2c3d4e5f"},
"spec":{"adopt":"Never","deletionPolicy":"Delete","entry":{"splits":[{"serviceSubset":"v1","weight":90},{"serviceSubset":"v2","weight":10}]},"suspend":false},
"status":{"clusters":[{"name":"default","owns":{"name":"web","store":"0f6c1d8e-5a53-4a0c-9d0e-3a1b2c3d4e5f.consul"},"ready":true,"reason":"Synced"}],"conditions":[{"lastTransitionTime":"2026-01-01T00:00:00Z",
"message":"Consul holds the entry","observedGeneration":1,"reason":"Synced","status":"True","type":"Ready"}],"lastSyncedTime":"2026-01-01T00:00:00Z","observedGeneration":1}}]}}`
	b.ReportAllocs()
	for b.Loop() {
		request, answer := httptest.NewRequest(http.MethodPost, webhooks.ConvertPath, strings.NewReader(review)), httptest.NewRecorder()
		request.Header.Set("Content-Type", "application/json")
		if server.Converter(conversion.Convert).ServeHTTP(answer, request); !strings.Contains(answer.Body.String(), `"Success"`) {
			b.Fatal(answer.Body)
		}
	}
}
