// Package health judges the readings of an Application's health checks. It has no I/O and no clock.
package health

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"lictor.dev/lictor/apis/v1beta1"
)

// Reading is what one look at a check found.
type Reading struct {
	State   v1beta1.CheckState
	Message string
}

// NoData returns a reading that neither passes nor fails.
func NoData(why string) Reading { return Reading{v1beta1.CheckNoData, why} }

// The types of check, as the API spells them.
const (
	Consul     = "consul"
	Prometheus = "prometheus"
)

// TypeOf returns the type of a valid check.
func TypeOf(check v1beta1.HealthCheck) string {
	if check.Consul != nil {
		return Consul
	}
	return Prometheus
}

// Name describes a valid check in a few words.
func Name(check v1beta1.HealthCheck) string {
	switch consul := check.Consul; {
	case consul == nil:
		return Prometheus + " " + clip(strings.Join(strings.Fields(check.Prometheus.Query), " "))
	case consul.Subset != "":
		return Consul + " " + consul.Service + " subset " + consul.Subset
	}
	return Consul + " " + check.Consul.Service
}

// clip keeps a status small that has a row for each check on each cluster.
func clip(text string) string {
	const most = 100
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// Count is how many of some instances pass every check.
type Count struct {
	Passing, Total int
	// Sidecars is set if the service has any. Only instances with one are then counted.
	Sidecars bool
}

func (c Count) String() string {
	text := fmt.Sprintf("%d of %d instances pass", c.Passing, c.Total)
	if c.Sidecars && c.Total == 0 {
		text += ", since the filter matches none of the service's sidecars"
	}
	return text
}

// Instances judges a count of a service's instances.
func Instances(check *v1beta1.ConsulCheck, count Count) Reading {
	switch least := int(ptr.Deref(check.MinPassing, 1)); {
	case count.Passing < least:
		return Reading{v1beta1.CheckFailing, fmt.Sprintf("%s, and minPassing is %d", count, least)}
	case 100*count.Passing < count.Total*int(check.MinPassingPercent):
		return Reading{v1beta1.CheckFailing, fmt.Sprintf("%s, and minPassingPercent is %d", count, check.MinPassingPercent)}
	}
	return Reading{v1beta1.CheckPassing, count.String()}
}

// Sample is one value of a query's answer.
type Sample struct {
	// Series has its labels, and is empty if it has none.
	Series string
	Value  float64
}

func (s Sample) String() string {
	value := strconv.FormatFloat(s.Value, 'g', -1, 64)
	if s.Series == "" {
		return "the value is " + value
	}
	return "the value of " + clip(s.Series) + " is " + value
}

// Bound reads a check's min or max, which is open where that is not set. It reports whether the text is valid.
func Bound(text string, open float64) (float64, bool) {
	if text == "" {
		return open, true
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

// Samples judges the answer to a valid check's query. One value out of bounds fails it, even beside a NaN.
func Samples(check *v1beta1.PrometheusCheck, samples []Sample) Reading {
	if len(samples) == 0 {
		return NoData("the query returns nothing")
	}
	least, _ := Bound(check.Min, math.Inf(-1))
	most, _ := Bound(check.Max, math.Inf(1))
	reading := Reading{v1beta1.CheckPassing, samples[0].String()}
	if len(samples) > 1 {
		reading.Message = fmt.Sprintf("all %d values are within bounds", len(samples))
	}
	for _, sample := range samples {
		switch {
		case sample.Value < least:
			return Reading{v1beta1.CheckFailing, fmt.Sprintf("%s, and min is %s", sample, check.Min)}
		case sample.Value > most:
			return Reading{v1beta1.CheckFailing, fmt.Sprintf("%s, and max is %s", sample, check.Max)}
		case math.IsNaN(sample.Value):
			reading = NoData(sample.String())
		}
	}
	return reading
}
