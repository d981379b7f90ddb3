package rig

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"strings"
)

// Later is a stand-in for a later Consul, in front of a real one. It keeps the fields that the real one lacks in a field
// that it has, so that the real one still stores, indexes and watches them.
func Later(address string) http.Handler {
	proxy := Forward(address)
	delay := proxy.ModifyResponse
	proxy.ModifyResponse = func(response *http.Response) error {
		response.Body, response.ContentLength = rewrite(response.Body, unpack)
		response.Header.Del("Content-Length")
		return delay(response)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Accept-Encoding")
		if r.Method != http.MethodGet {
			r.Body, r.ContentLength = rewrite(r.Body, pack)
		}
		proxy.ServeHTTP(w, r)
	})
}

// rewrite applies a change to each object in a body, if that is JSON.
func rewrite(body io.ReadCloser, change func(object)) (io.ReadCloser, int64) {
	defer body.Close()
	data, _ := io.ReadAll(body)
	var tree any
	if json.Unmarshal(data, &tree) == nil {
		eachObject(tree, change)
		data, _ = json.Marshal(tree)
	}
	return io.NopCloser(bytes.NewReader(data)), int64(len(data))
}

func eachObject(tree any, change func(object)) {
	switch tree := tree.(type) {
	case object:
		change(tree)
		for _, value := range tree {
			eachObject(value, change)
		}
	case []any:
		for _, value := range tree {
			eachObject(value, change)
		}
	}
}

// packedKey is the key in Meta, or the start of a description, under which later fields are kept.
const packedKey = "stand-in"

func pack(o object) {
	keys := []string{"TemplatedPolicies", "BindVars", "TokenNameFormat", "Ports"}
	switch {
	case o["AccessorID"] != nil:
		keys = append(keys, "Name")
	case o["BindType"] == "templated-policy":
		keys = append(keys, "BindType", "BindName")
	case o["Kind"] == "mesh":
		keys = append(keys, "TLS")
	}
	later := object{}
	for _, key := range keys {
		if o[key] != nil {
			later[key] = o[key]
			delete(o, key)
		}
	}
	if len(later) == 0 {
		return
	}
	if later["BindType"] != nil {
		o["BindType"], o["BindName"] = "role", packedKey
	}
	data, _ := json.Marshal(later)
	packed := base64.StdEncoding.EncodeToString(data)
	if meta, hasMeta := o["Meta"].(object); hasMeta {
		meta[packedKey] = packed
	} else {
		description, _ := o["Description"].(string)
		o["Description"] = packedKey + packed + " " + description
	}
}

func unpack(o object) {
	meta, _ := o["Meta"].(object)
	packed, _ := meta[packedKey].(string)
	delete(meta, packedKey)
	description, _ := o["Description"].(string)
	if rest, found := strings.CutPrefix(description, packedKey); found {
		packed, o["Description"], _ = strings.Cut(rest, " ")
	}
	if data, err := base64.StdEncoding.DecodeString(packed); err == nil && packed != "" {
		_ = json.Unmarshal(data, &o)
	}
	// Consul 2.1 may add curves of its own to a mesh that demands TLS 1.3.
	if _, given := o["ECDHCurves"]; o["TLSMinVersion"] == "TLSv1_3" && !given {
		o["ECDHCurves"] = []any{"X25519MLKEM768", "X25519"}
	}
}

// Without forwards requests to address, and drops a header from its answers.
func Without(address, header string) http.Handler {
	proxy := Forward(address)
	delay := proxy.ModifyResponse
	proxy.ModifyResponse = func(response *http.Response) error {
		response.Header.Del(header)
		return delay(response)
	}
	return proxy
}
