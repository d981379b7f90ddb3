// Package tombstones keeps the engine's list of recent removals in a ConfigMap, so that it outlasts the operator's process.
package tombstones

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/names"
)

const (
	// dataKey has a line of JSON for each removal, newest first.
	dataKey = "removals.jsonl"
	// maxBytes keeps the ConfigMap within its limit, however long the names are.
	maxBytes = 1_000_000
	// pause is the least time between two writes, and so how much a crash may lose.
	pause = time.Second
	// lastWrite is how long the write on the way out may take.
	lastWrite = 2 * time.Second
)

// Keeper is a manager.Runnable for the leader.
type Keeper struct {
	list    *engine.Tombstones
	live    client.Reader
	writer  client.Writer
	meta    metav1.ObjectMeta
	changed chan struct{}
	// stored is what the ConfigMap is known to hold.
	stored string
}

// NewKeeper returns one for a list that is not in use yet. The ConfigMap is in the given namespace.
func NewKeeper(list *engine.Tombstones, live client.Reader, writer client.Writer, namespace string) *Keeper {
	meta := metav1.ObjectMeta{Namespace: namespace, Name: names.Removals, Labels: names.Labels()}
	k := &Keeper{list: list, live: live, writer: writer, meta: meta, changed: make(chan struct{}, 1)}
	list.OnChange = func() {
		select {
		case k.changed <- struct{}{}:
		default:
		}
	}
	return k
}

// Start loads the list, and then stores it after each change.
func (k *Keeper) Start(ctx context.Context) error {
	if loaded := persist(ctx, k.load); !loaded {
		return nil
	}
	for ctx.Err() == nil {
		select {
		case <-k.changed:
			persist(ctx, k.store)
			time.Sleep(pause)
		case <-ctx.Done():
		}
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWrite)
	defer cancel()
	persist(last, k.store)
	return nil
}

// persist repeats a step until it succeeds or ctx ends, and reports whether it has succeeded.
func persist(ctx context.Context, step func(context.Context) error) bool {
	err := wait.PollUntilContextCancel(ctx, 5*pause, true, func(ctx context.Context) (bool, error) {
		err := step(ctx)
		if err != nil && ctx.Err() == nil {
			slog.Warn("Cannot keep the list of recent removals", "configMap", names.Removals, "error", err)
		}
		return err == nil, nil
	})
	return err == nil
}

func (k *Keeper) load(ctx context.Context) error {
	var stored corev1.ConfigMap
	if err := k.live.Get(ctx, client.ObjectKey{Namespace: k.meta.Namespace, Name: k.meta.Name}, &stored); err != nil {
		return client.IgnoreNotFound(err)
	}
	k.stored = stored.Data[dataKey]
	for line := range strings.Lines(k.stored) {
		var tombstone engine.Tombstone
		if err := json.Unmarshal([]byte(line), &tombstone); err != nil {
			slog.Warn("Skipping a line of the list of recent removals", "configMap", names.Removals, "error", err)
			continue
		}
		k.list.Add(tombstone)
	}
	return nil
}

func (k *Keeper) store(ctx context.Context) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	for _, tombstone := range k.list.Trim() {
		if text.Len() > maxBytes {
			break
		}
		if err := encoder.Encode(tombstone); err != nil {
			return err
		}
	}
	if text.String() == k.stored {
		return nil
	}
	next := &corev1.ConfigMap{ObjectMeta: *k.meta.DeepCopy(), Data: map[string]string{dataKey: text.String()}}
	err := k.writer.Update(ctx, next)
	if apierrors.IsNotFound(err) {
		err = k.writer.Create(ctx, next)
	}
	if err == nil {
		k.stored = text.String()
	}
	return err
}
