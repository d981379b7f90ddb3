package cli

import (
	"fmt"
	"regexp"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rules"
	"lictor.dev/lictor/internal/mesh/traffic"
)

func parseService(argument, text string) (traffic.Service, error) {
	if text == entry.Wildcard {
		return traffic.Other, nil
	}
	namespace, name, qualified := strings.Cut(text, "/")
	if !qualified {
		namespace, name = "", text
	}
	if name == "" || qualified && namespace == "" || name == entry.Wildcard || namespace == entry.Wildcard {
		return traffic.Service{}, fmt.Errorf("%s %q: must name one service, as NAME or NAMESPACE/NAME, or be *", argument, text)
	}
	// A name that no entry can have cannot be looked up either.
	probe := kinds.ServiceDefaults.New()
	probe.SetBody(&v1beta1.ServiceDefaultsEntry{})
	probe.GetOptions().Name = name
	if errs := rules.Entry(probe, placement.StoredPaths).Errors; len(errs) > 0 {
		return traffic.Service{}, fmt.Errorf("%s %q: %s", argument, text, errs[0].Detail)
	}
	return traffic.Service{Namespace: entry.NewKey(kinds.ServiceDefaults, namespace, name).Namespace, Name: name}, nil
}

var (
	methodSyntax = regexp.MustCompile(`^[A-Za-z-]*$`)
	pathSyntax   = regexp.MustCompile(`^(/[^\s#]*)?$`)
	headerSyntax = regexp.MustCompile("^([\\w!#$%&'*+.^`|~-]+)[:=][ \t]*(.*?)[ \t]*$")
)

// parseRequest takes a request of which anything is said to have just the headers given.
func parseRequest(method, path string, headers []string) (traffic.Request, error) {
	request := traffic.Request{Method: strings.ToUpper(method), Path: path}
	switch {
	case !methodSyntax.MatchString(method):
		return request, fmt.Errorf("--method %q: must be one method, such as GET", method)
	case !pathSyntax.MatchString(path):
		return request, fmt.Errorf("--path %q: must begin with / and have no space or #", path)
	case method != "" || path != "" || len(headers) > 0:
		request.Header = map[string]string{}
	}
	for _, header := range headers {
		match := headerSyntax.FindStringSubmatch(header)
		if match == nil {
			return request, fmt.Errorf(`--header %q: must be like "name: value" or name=value`, header)
		}
		name, value := strings.ToLower(match[1]), match[2]
		// Envoy matches a repeated header as one, joined with commas.
		if earlier, repeated := request.Header[name]; repeated {
			value = earlier + "," + value
		}
		request.Header[name] = value
	}
	return request, nil
}
