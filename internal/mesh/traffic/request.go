package traffic

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
)

// Request is what is known of an HTTP request. The zero value stands for any request, and for a plain connection.
type Request struct {
	// Method is in capitals, and Path may end in a query. Either is empty if it is not known.
	Method, Path string
	// Header holds all that the caller sends, by their names in lower case. It is nil if they are not known.
	Header map[string]string

	// edits are what the way to the destination has done to the headers.
	edits edits
}

// match is the result of a test: yes, no, or a doubt about why it may go either way.
type match struct {
	holds bool
	doubt Doubt
}

var (
	yes = match{holds: true}
	no  = match{}
)

// needs returns the result of a test that an input would settle.
func needs(input Input, text string) match { return match{doubt: Doubt{Text: text, Missing: input}} }

// restsOn returns the result of a test that no input would settle.
func restsOn(text string) match { return needs(NoInput, text) }

func matchIf(holds bool) match {
	if holds {
		return yes
	}
	return no
}

func (a match) and(b match) match {
	if a == yes || b == no {
		return b
	}
	return a
}

func (r Request) path() string {
	path, _, _ := strings.Cut(r.Path, "?")
	return path
}

func (m *Mesh) matchRoute(r Request, test v1beta1.RouteHTTPMatch) match {
	result := m.matchPath(r.path(), test.PathMatch, test.CaseInsensitive).and(r.matchMethod(test.Methods))
	for _, header := range test.Header {
		result = result.and(m.matchHeader(r, v1beta1.PermissionHeader{HeaderMatch: header}))
	}
	for _, param := range test.QueryParam {
		result = result.and(m.matchQuery(r, param))
	}
	return result
}

// respelled finds what a proxy may put in a normal form before it applies permissions: a dot segment, a doubled
// slash, a backslash, and an escape of any of those or of a character that needs none.
var respelled = regexp.MustCompile(`(?i)/\.\.?(/|$)|//|\\|%(2[d-f]|3\d|[46][1-9a-f]|[57][0-9a]|5[cf]|7e)`)

func (m *Mesh) matchPermission(r Request, permission v1beta1.Permission) match {
	test := permission.HTTP
	result := m.matchPath(r.path(), test.PathMatch, false)
	if m.matchPath("", test.PathMatch, false) != yes && respelled.MatchString(r.path()) {
		result = restsOn("whether the proxy normalizes the path, which differs between versions of Consul")
	}
	result = result.and(r.matchMethod(test.Methods))
	for _, header := range test.Header {
		result = result.and(m.matchHeader(r, header))
	}
	if len(permission.JWT.Providers) > 0 {
		result = result.and(restsOn("the request's JWT"))
	}
	return result
}

func (m *Mesh) matchPath(path string, test v1beta1.PathMatch, ignoreCase bool) match {
	switch {
	case test == v1beta1.PathMatch{}, test.PathPrefix == "/":
		return yes
	case path == "":
		return needs(PathInput, "the request's path")
	}
	return m.matchText(path, v1beta1.PermissionHeader{
		HeaderMatch: v1beta1.HeaderMatch{Exact: test.PathExact, Prefix: test.PathPrefix, Regex: test.PathRegex}, IgnoreCase: ignoreCase,
	})
}

func (r Request) matchMethod(methods []v1beta1.HTTPMethod) match {
	switch {
	case len(methods) == 0:
		return yes
	case r.Method == "":
		return needs(MethodInput, "the request's method")
	}
	return matchIf(slices.Contains(methods, v1beta1.HTTPMethod(r.Method)))
}

func (m *Mesh) matchHeader(r Request, test v1beta1.PermissionHeader) match {
	name := strings.ToLower(test.Name)
	value, present := r.header(name)
	switch {
	case present != yes && present != no:
		return present
	case test.Present:
		return matchIf((present == yes) != test.Invert)
	case present == no && test.Invert:
		// Envoy has a setting for it, which is Consul's to choose.
		return restsOn("whether an inverted test matches where the header " + name + " is missing")
	case present == no:
		return no
	}
	result := m.matchText(value, test)
	if test.Invert && (result == yes || result == no) {
		return matchIf(result == no)
	}
	return result
}

// setOnTheWay matches the headers that an HTTP client or a proxy adds unasked.
var setOnTheWay = regexp.MustCompile(`^(:|host$|content-length$|x-request-id$|x-forwarded-|x-envoy-)`)

// header returns a header's value, and whether the request has it.
func (r Request) header(name string) (string, match) {
	value, given := r.Header[name]
	switch name {
	case ":method":
		value, given = r.Method, r.Method != ""
	case ":path":
		value, given = r.Path, r.Path != ""
	case ":authority":
		value, given = r.Header["host"]
	}
	present := matchIf(given)
	if !given && (r.Header == nil || setOnTheWay.MatchString(name)) {
		present = needs(HeaderInput, "the request's header "+name)
	}
	if e, edited := r.edits[name]; edited {
		return e.apply(name, value, present)
	}
	return value, present
}

func (m *Mesh) matchQuery(r Request, test v1beta1.QueryParamMatch) match {
	if r.Path == "" {
		return needs(PathInput, "the request's path")
	}
	_, query, _ := strings.Cut(r.Path, "?")
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		if name != test.Name {
			continue
		}
		if test.Present {
			return yes
		}
		text := v1beta1.PermissionHeader{HeaderMatch: v1beta1.HeaderMatch{Exact: test.Exact, Regex: test.Regex}}
		result := m.matchText(value, text)
		if decoded, err := url.QueryUnescape(value); err == nil && m.matchText(decoded, text) != result {
			return restsOn("whether the proxy decodes the query parameter " + name)
		}
		return result
	}
	return no
}

// matchText applies the one test that is set. A regular expression has to match the whole text.
func (m *Mesh) matchText(text string, test v1beta1.PermissionHeader) match {
	if test.Regex != "" {
		compiled, known := m.regexps[test.Regex]
		if !known {
			if compiled, _ = regexp.Compile(test.Regex); compiled != nil {
				compiled.Longest()
			}
			m.regexps[test.Regex] = compiled
		}
		if compiled == nil {
			return restsOn("the regular expression " + test.Regex + ", which does not compile")
		}
		return matchIf(slices.Equal(compiled.FindStringIndex(text), []int{0, len(text)}))
	}
	fold := func(text string) string { return text }
	if test.IgnoreCase {
		fold = strings.ToLower
	}
	text = fold(text)
	return matchIf((test.Exact == "" || text == fold(test.Exact)) && strings.HasPrefix(text, fold(test.Prefix)) &&
		strings.HasSuffix(text, fold(test.Suffix)) && strings.Contains(text, fold(test.Contains)))
}

// rewritten returns the request as a route that has matched it sends it on.
func (r Request) rewritten(route v1beta1.Route) Request {
	test, to := route.Match.HTTP, route.Destination
	if matched := len(test.PathExact + test.PathPrefix); to.PrefixRewrite != "" && r.Path != "" {
		r.Path = to.PrefixRewrite + r.Path[min(matched, len(r.Path)):]
	}
	return r.edited(editsOf(to.RequestHeaders))
}

func (r Request) edited(more edits) Request {
	r.edits = r.edits.then(more)
	return r
}

func (r Request) String() string {
	parts := []string{r.Method, r.Path}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		parts = append(parts, "with "+name+": "+r.Header[name])
	}
	return words(parts...)
}
