package server

import (
	"fmt"
	"net/http"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// A Converter turns one object, as JSON, into another API version.
type Converter func(object []byte, toAPIVersion string) ([]byte, error)

// ServeHTTP answers a ConversionReview.
func (convert Converter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var asked review[apiextensionsv1.ConversionRequest, apiextensionsv1.ConversionResponse]
	if !asked.read(w, r, conversionReview) {
		return
	}
	request := asked.Request
	if request.UID == "" {
		http.Error(w, "request.uid is missing", http.StatusBadRequest)
		return
	}
	response := &apiextensionsv1.ConversionResponse{UID: request.UID, Result: metav1.Status{Status: metav1.StatusSuccess}}
	for i, object := range request.Objects {
		converted, err := convert(object.Raw, request.DesiredAPIVersion)
		if err != nil {
			log.Log.WithName("webhooks").Error(err, "Cannot convert an object", "to", request.DesiredAPIVersion)
			response.ConvertedObjects = nil
			response.Result = metav1.Status{Status: metav1.StatusFailure, Message: fmt.Sprintf("request.objects[%d]: %v", i, err)}
			break
		}
		response.ConvertedObjects = append(response.ConvertedObjects, runtime.RawExtension{Raw: converted})
	}
	asked.answer(w, r, response)
}
