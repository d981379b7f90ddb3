package protection

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
)

const (
	// examples is how many dependents of one sort a refusal names.
	examples = 3
	pageSize = 100
)

// holders describes what depends on the target. With an error the list may be incomplete.
func (g Guard) holders(ctx context.Context, t target) ([]string, error) {
	switch resource := (schema.GroupResource{Group: t.resource.Group, Resource: t.resource.Resource}); resource.String() {
	case "deployments.apps", "replicasets.apps", "statefulsets.apps":
		return replicas(t.json)
	case "namespaces":
		return g.namespaceContents(ctx, t.meta.Name)
	case "customresourcedefinitions.apiextensions.k8s.io":
		return g.crdObjects(ctx, t.meta.Name)
	}
	if kind := kinds.ByName(t.kind.Kind); kind != nil && t.kind.Group == v1beta1.GroupVersion.Group {
		return g.entryDependents(ctx, kind, t.json)
	}
	return nil, fmt.Errorf("there is no telling what depends on a %s", t.kind.Kind)
}

func replicas(object []byte) ([]string, error) {
	var workload struct {
		Spec struct {
			Replicas *int32 `json:"replicas"`
		} `json:"spec"`
	}
	if err := json.Unmarshal(object, &workload); err != nil {
		return nil, fmt.Errorf("its replicas cannot be read: %w", err)
	}
	if count := ptr.Deref(workload.Spec.Replicas, 1); count > 0 {
		return []string{fmt.Sprintf("replicas (spec.replicas is %d)", count)}, nil
	}
	return nil, nil
}

func (g Guard) entryDependents(ctx context.Context, kind *kinds.Kind, object []byte) ([]string, error) {
	entry := kind.New()
	if err := json.Unmarshal(object, entry); err != nil {
		return nil, fmt.Errorf("it cannot be read: %w", err)
	}
	dependents, err := g.Dependents(ctx, entry)
	if err != nil {
		return nil, fmt.Errorf("its dependents cannot be listed: %w", err)
	}
	return describe("dependent entries", dependents), nil
}

func (g Guard) crdObjects(ctx context.Context, name string) ([]string, error) {
	for _, resource := range kinds.Resources() {
		if resource.CRDName() == name {
			return g.find(ctx, ownObjects(resource), "")
		}
	}
	return nil, errors.New("the operator may list the objects of its own CRDs only")
}

func (g Guard) namespaceContents(ctx context.Context, namespace string) ([]string, error) {
	searches := []search{
		{what: "active pods", newList: metadataList(corev1.SchemeGroupVersion, "Pod"), fields: fields.AndSelectors(
			fields.OneTermNotEqualSelector("status.phase", string(corev1.PodSucceeded)),
			fields.OneTermNotEqualSelector("status.phase", string(corev1.PodFailed)),
		)},
		{what: "bound PersistentVolumeClaims", newList: func() client.ObjectList { return &corev1.PersistentVolumeClaimList{} }},
	}
	for _, resource := range kinds.Resources() {
		if resource.Namespaced {
			searches = append(searches, ownObjects(resource))
		}
	}
	found := make([][]string, len(searches))
	var group errgroup.Group
	for i, s := range searches {
		group.Go(func() (err error) {
			found[i], err = g.find(ctx, s, namespace)
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(found...), err
}

// A search looks for one sort of dependent.
type search struct {
	what    string
	newList func() client.ObjectList
	fields  fields.Selector
}

func ownObjects(resource kinds.Resource) search {
	return search{what: resource.Name + " objects", newList: metadataList(v1beta1.GroupVersion, resource.Name)}
}

func metadataList(version schema.GroupVersion, kind string) func() client.ObjectList {
	return func() client.ObjectList {
		return &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: version.String(), Kind: kind + "List"}}
	}
}

// find reads pages only until it has enough to refuse with.
func (g Guard) find(ctx context.Context, s search, namespace string) ([]string, error) {
	options := &client.ListOptions{Namespace: namespace, FieldSelector: s.fields, Limit: pageSize}
	for {
		list := s.newList()
		err := g.Reader.List(ctx, list, options)
		if apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
			return nil, nil // Its CRD is gone.
		}
		if err != nil {
			return nil, fmt.Errorf("its %s cannot be listed: %w", s.what, err)
		}
		items, err := meta.ExtractList(list)
		if err != nil {
			return nil, err
		}
		var names []string
		for _, item := range items {
			if object := item.(client.Object); holds(object) {
				name := object.GetName()
				if object.GetNamespace() != namespace {
					name = object.GetNamespace() + "/" + name
				}
				names = append(names, name)
			}
		}
		if options.Continue = list.GetContinue(); len(names) > 0 || options.Continue == "" {
			return describe(s.what, names), nil
		}
	}
}

func holds(object client.Object) bool {
	if claim, ok := object.(*corev1.PersistentVolumeClaim); ok && claim.Status.Phase != corev1.ClaimBound {
		return false
	}
	return object.GetDeletionTimestamp() == nil
}

func describe(what string, names []string) []string {
	if len(names) == 0 {
		return nil
	}
	if len(names) > examples {
		names = append(names[:examples:examples], "more")
	}
	return []string{fmt.Sprintf("%s (%s)", what, strings.Join(names, ", "))}
}
