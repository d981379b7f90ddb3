package rig

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/mesh/kinds"
)

// Enterprise is a stand-in for Consul Enterprise, in front of a real community-edition server. It folds
// partitions and namespaces into names, so that the real server still validates, stores and watches. Like
// Enterprise, it fills in namespaces and partitions on the way back. Only the list of namespaces is its own.
type Enterprise struct {
	Next http.Handler

	mu         sync.Mutex
	namespaces map[string]api.Namespace
}

type object = map[string]any

// separator joins a partition, a namespace and a name.
const separator = "~"

type tenant struct{ partition, namespace string }

func (t tenant) fold(name string) string {
	return t.partition + separator + t.namespace + separator + name
}

// Namespaces returns the namespaces that were created, by partition/name.
func (e *Enterprise) Namespaces() map[string]api.Namespace {
	e.mu.Lock()
	defer e.mu.Unlock()
	return maps.Clone(e.namespaces)
}

func (e *Enterprise) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Consul-Default-Acl-Policy", "allow")
	query := r.URL.Query()
	own := tenant{cmp.Or(query.Get("partition"), "default"), cmp.Or(query.Get("ns"), "default")}
	query.Del("partition")
	query.Del("ns")
	r.URL.RawQuery = query.Encode()
	rest, isConfig := strings.CutPrefix(r.URL.Path, "/v1/config")
	switch {
	case strings.HasPrefix(r.URL.Path, "/v1/namespace"):
		e.serveNamespace(w, r, own.partition)
	case !isConfig:
		e.Next.ServeHTTP(w, r)
	case r.Method == http.MethodPut:
		e.put(w, r, own)
	default:
		kindName, name, single := strings.Cut(strings.TrimPrefix(rest, "/"), "/")
		if kind := kinds.ByConsulKind(kindName); kind == nil || kind.Global {
			e.Next.ServeHTTP(w, r)
			return
		}
		if single {
			r.URL.Path = "/v1/config/" + kindName + "/" + own.fold(name)
		}
		e.read(w, r, own)
	}
}

func (e *Enterprise) serveNamespace(w http.ResponseWriter, r *http.Request, partition string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if r.URL.Path == "/v1/namespaces" {
		all := []api.Namespace{{Name: "default"}}
		for key, namespace := range e.namespaces {
			if strings.HasPrefix(key, partition+"/") {
				all = append(all, namespace)
			}
		}
		_ = json.NewEncoder(w).Encode(all)
		return
	}
	namespace, found := e.namespaces[partition+"/"+strings.TrimPrefix(r.URL.Path, "/v1/namespace/")]
	if r.Method == http.MethodPut && json.NewDecoder(r.Body).Decode(&namespace) == nil {
		if e.namespaces == nil {
			e.namespaces = map[string]api.Namespace{}
		}
		e.namespaces[partition+"/"+namespace.Name], found = namespace, true
	}
	if !found {
		http.NotFound(w, r)
		return
	}
	_ = json.NewEncoder(w).Encode(namespace)
}

func (e *Enterprise) put(w http.ResponseWriter, r *http.Request, own tenant) {
	var document object
	if err := json.NewDecoder(r.Body).Decode(&document); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if _, exists := e.Namespaces()[own.partition+"/"+own.namespace]; !exists && own.namespace != "default" {
		http.Error(w, "namespace "+own.namespace+" does not exist", http.StatusInternalServerError)
		return
	}
	if !kinds.ByConsulKind(document["Kind"].(string)).Global {
		references(document, func(ref object, key string) {
			partition, _ := ref["Partition"].(string)
			namespace, _ := ref["Namespace"].(string)
			inherited := own.namespace
			if ref["Peer"] != nil || ref["SamenessGroup"] != nil {
				inherited = "default"
			}
			ref[key] = tenant{cmp.Or(partition, own.partition), cmp.Or(namespace, inherited)}.fold(ref[key].(string))
			delete(ref, "Partition")
			delete(ref, "Namespace")
		})
	}
	body, _ := json.Marshal(document)
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	e.Next.ServeHTTP(w, r)
}

func (e *Enterprise) read(w http.ResponseWriter, r *http.Request, own tenant) {
	answer := httptest.NewRecorder()
	e.Next.ServeHTTP(answer, r)
	unfold := func(document object) {
		references(document, func(ref object, key string) {
			if parts := strings.SplitN(ref[key].(string), separator, 3); len(parts) == 3 {
				ref["Partition"], ref["Namespace"], ref[key] = parts[0], parts[1], parts[2]
			}
		})
	}
	body := answer.Body.Bytes()
	var one object
	var many []object
	if r.Method == http.MethodGet && json.Unmarshal(body, &one) == nil {
		unfold(one)
		body, _ = json.Marshal(one)
	} else if json.Unmarshal(body, &many) == nil {
		body, _ = json.Marshal(slices.DeleteFunc(many, func(document object) bool {
			unfold(document)
			return document["Partition"] != own.partition || own.namespace != "*" && document["Namespace"] != own.namespace
		}))
	}
	maps.Copy(w.Header(), answer.Header())
	w.Header().Del("Content-Length")
	w.WriteHeader(answer.Code)
	_, _ = w.Write(body)
}

// references visits each place in an entry that names a service, with the key that holds the name.
func references(document object, visit func(ref object, key string)) {
	var walk func(value any, named bool)
	walk = func(value any, named bool) {
		switch value := value.(type) {
		case []any:
			for _, element := range value {
				walk(element, named)
			}
		case object:
			if name, _ := value["Name"].(string); named && name != "" && name != "*" {
				visit(value, "Name")
			} else if service, _ := value["Service"].(string); service != "" {
				visit(value, "Service")
			}
			for key, element := range value {
				walk(element, key == "Sources" || key == "Services" || key == "Overrides")
			}
		}
	}
	walk(document, true)
}
