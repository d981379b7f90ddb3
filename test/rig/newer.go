package rig

import (
	"bytes"
	"io"
	"net/http"
)

// Renaming forwards requests to address, and gives a key of its answers another name. That makes a real server look
// like a newer one, with a field that Lictor lacks.
func Renaming(address, key, newKey string) http.Handler {
	proxy := Forward(address)
	delay := proxy.ModifyResponse
	proxy.ModifyResponse = func(response *http.Response) error {
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if err != nil {
			return err
		}
		response.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(body, []byte(`"`+key+`"`), []byte(`"`+newKey+`"`))))
		response.Header.Del("Content-Length")
		return delay(response)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Accept-Encoding")
		proxy.ServeHTTP(w, r)
	})
}
