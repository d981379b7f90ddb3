package consul

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/hashicorp/consul/api"
	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
)

// SurveyAll reads every instance in the survey's datacenters. Only a failure in the first of them is an error.
// progress may be called from several goroutines.
func (c *Client) SurveyAll(ctx context.Context, survey *census.Survey, progress func(datacenter string, done, all int)) error {
	namespaces, hidden := c.namespaceNames(ctx)
	survey.Filtered = hidden
	for _, datacenter := range survey.Datacenters {
		err := c.surveyDatacenter(ctx, survey, datacenter, namespaces, progress)
		if err != nil && datacenter == survey.Home() {
			return fmt.Errorf("reading the catalog: %w", err)
		}
		if err != nil {
			survey.Unanswered = append(survey.Unanswered, datacenter)
		}
	}
	survey.Close()
	return nil
}

// namespaceNames returns the Consul namespaces that the client covers. hidden is set if there may be more.
func (c *Client) namespaceNames(ctx context.Context) (names []string, hidden bool) {
	found := sets.New("")
	if !c.config.Namespaced {
		return sets.List(found), false
	}
	listed, meta, err := read[[]struct{ Name string }](ctx, c, "/v1/namespaces", api.QueryOptions{})
	for _, namespace := range listed {
		found.Insert(plainNamespace(namespace.Name))
	}
	return sets.List(found), err != nil || c.mayHide(meta)
}

func (c *Client) surveyDatacenter(
	ctx context.Context, survey *census.Survey, datacenter string, namespaces []string, progress func(string, int, int),
) error {
	places := sets.New[census.Place]()
	for _, namespace := range namespaces {
		tags, meta, err := read[map[string][]string](ctx, c, servicesPath, c.catalogOptions(namespace, datacenter))
		if err != nil {
			return err
		}
		survey.Filtered = survey.Filtered || c.mayHide(meta)
		for name := range tags {
			if entry.Addressable(name) {
				places.Insert(census.PlaceOf(namespace, name, datacenter))
			} else {
				survey.Skipped = append(survey.Skipped, name)
			}
		}
	}

	sorted := slices.SortedFunc(maps.Keys(places), func(a, b census.Place) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	// The first failure ends the rest, each of which could otherwise wait out its own timeout.
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	groups := make([]census.Group, len(sorted))
	var done atomic.Int64
	errs := inParallel(len(sorted), func(i int) (err error) {
		groups[i].Own, groups[i].Hidden, err = c.listInstances(ctx, servicePath, census.Selection{Place: sorted[i]})
		if err != nil {
			abandon(err)
		}
		progress(datacenter, int(done.Add(1)), len(sorted))
		return nil
	})
	if err := errors.Join(append(errs, context.Cause(ctx))...); err != nil {
		return err
	}
	for _, group := range groups {
		survey.Instances = append(survey.Instances, group.Own...)
		survey.Filtered = survey.Filtered || group.Hidden
	}
	return nil
}

// SurveySome reads what the survey lacks for a tally of each selection. What cannot be read counts as hidden.
func (c *Client) SurveySome(ctx context.Context, survey *census.Survey, selections []census.Selection) {
	var services []census.Selection
	for _, selection := range selections {
		services = append(services, selection.Whole())
	}
	// The whole service goes first, since it tells to which of the two lists a filter applies.
	for _, wanted := range [][]census.Selection{services, selections} {
		lacking := slices.DeleteFunc(sets.New(wanted...).UnsortedList(), func(selection census.Selection) bool {
			_, known := survey.Group(selection)
			return known
		})
		groups := slices.Repeat([]census.Group{{Hidden: true}}, len(lacking))
		inParallel(len(lacking), func(i int) error {
			groups[i] = c.readGroup(ctx, survey, lacking[i])
			return nil
		})
		for i, group := range groups {
			survey.Add(lacking[i], group)
		}
	}
}

func (c *Client) readGroup(ctx context.Context, survey *census.Survey, selection census.Selection) (group census.Group) {
	list := func(path string) []census.Instance {
		instances, hidden, err := c.listInstances(ctx, path, selection)
		if selection.Filter != "" && ClassOf(err) == Invalid {
			group.Refusal = err.Error()
		} else if hidden || err != nil {
			group.Hidden = true
		}
		return instances
	}
	whole, _ := survey.Group(selection.Whole())
	if selection.Filter == "" || len(whole.Mesh) == 0 {
		group.Own = list(servicePath)
	}
	if selection.Filter == "" || len(whole.Mesh) > 0 {
		group.Mesh = list(connectPath)
	}
	return group
}

// QueryService returns the service that a prepared query leads to.
func (c *Client) QueryService(ctx context.Context, name, datacenter string) (namespace, service string, _ error) {
	type explained struct {
		Query struct {
			Service struct{ Service, Namespace string }
		}
	}
	answer, _, err := read[explained](ctx, c, "/v1/query/"+name+"/explain", api.QueryOptions{Datacenter: datacenter})
	return plainNamespace(answer.Query.Service.Namespace), answer.Query.Service.Service, err
}
