package rules

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/internal/mesh/entry"
)

// setting is the type that Consul expects of one key. It has fields, or else it is a scalar.
type setting struct {
	want string
	// parses says which strings Consul can convert.
	parses func(string) bool
	fields map[string]setting
}

var (
	textSetting   = setting{want: "a string", parses: func(string) bool { return true }}
	numberSetting = setting{want: "a number", parses: func(text string) bool {
		_, err := strconv.ParseUint(text, 0, 31)
		return text == "" || err == nil
	}}
	durationSetting = setting{want: `a duration, such as "2s"`, parses: func(text string) bool {
		_, err := time.ParseDuration(text)
		return err == nil
	}}
)

func objectSetting(fields map[string]setting) setting {
	return setting{want: "an object", fields: fields}
}

// upstreamSettings are the keys of ProxyDefaults' config, folded, that Consul also reads as defaults for upstreams.
// It stores any value, but with one of the wrong type it can work out the configuration of no proxy.
var upstreamSettings = objectSetting(map[string]setting{
	"name": textSetting, "protocol": textSetting, "envoylistenerjson": textSetting, "envoyclusterjson": textSetting,
	"balanceoutboundconnections": textSetting, "connecttimeoutms": numberSetting,
	"meshgateway": objectSetting(map[string]setting{"mode": textSetting}),
	"limits": objectSetting(map[string]setting{
		"maxconnections": numberSetting, "maxpendingrequests": numberSetting, "maxconcurrentrequests": numberSetting,
	}),
	"passivehealthcheck": objectSetting(map[string]setting{
		"interval": durationSetting, "baseejectiontime": durationSetting,
		"maxfailures": numberSetting, "enforcingconsecutive5xx": numberSetting, "maxejectionpercent": numberSetting,
	}),
})

func (c *checker) setting(at *field.Path, value jsonTree, s setting) {
	fits := s.fields == nil
	switch value := value.(type) {
	case nil:
		return
	case []jsonTree:
		// Consul takes a list of one for its item, for HCL's sake.
		if fits = len(value) == 1; fits {
			c.setting(at, value[0], s)
		}
	case map[string]jsonTree:
		fits = !fits
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if inner, read := s.fields[entry.Fold(key)]; read {
				c.setting(at.Child(key), value[key], inner)
			}
		}
	case string:
		fits = fits && s.parses(value)
	}
	if !fits {
		c.add(field.TypeInvalid(at, field.OmitValueType{}, "must be "+s.want+", or Consul could configure no proxy"))
	}
}
