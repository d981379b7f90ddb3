package webhookcerts

import (
	"context"

	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
)

// A watch mirrors the objects of one resource. What it returns is shared, and must be copied before it is changed.
type watch[T any] struct {
	store      cache.Store
	controller cache.Controller
}

// A source names what to watch. With a name, RBAC can grant the watch on that one object.
type source struct {
	client                    rest.Interface
	resource, namespace, name string
	transform                 cache.TransformFunc
}

// startWatch runs a watch until ctx ends, and calls changed once it has filled and after every change.
func startWatch[T any, P interface {
	*T
	runtime.Object
}](ctx context.Context, s source, changed func()) *watch[T] {
	selector := fields.Everything()
	if s.name != "" {
		selector = fields.OneTermEqualSelector("metadata.name", s.name)
	}
	store, controller := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(s.client, s.resource, s.namespace, selector),
		ObjectType:    P(new(T)),
		Transform:     s.transform,
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc:    func(any) { changed() },
			UpdateFunc: func(any, any) { changed() },
			DeleteFunc: func(any) { changed() },
		},
	})
	go controller.RunWithContext(ctx)
	go func() {
		cache.WaitForCacheSync(ctx.Done(), controller.HasSynced)
		changed()
	}()
	return &watch[T]{store, controller}
}

func (w *watch[T]) synced() bool { return w.controller.HasSynced() }

func (w *watch[T]) all() []T {
	var objects []T
	for _, object := range w.store.List() {
		objects = append(objects, *object.(*T))
	}
	return objects
}

// one returns the object of a watch by name, or nil.
func (w *watch[T]) one() *T {
	if objects := w.all(); len(objects) > 0 {
		return &objects[0]
	}
	return nil
}
