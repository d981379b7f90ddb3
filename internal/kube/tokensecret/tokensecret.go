// Package tokensecret keeps the Secrets in which Lictor hands out ACL tokens and peering tokens.
//
// They have no owner reference: Kubernetes would collect them with an orphaned object or a deleted CRD, while the
// token is still in use.
package tokensecret

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/names"
)

// Origin is whom a key is for: an object, as kind/name, and its entry on one cluster.
type Origin struct {
	Object  string `json:"object"`
	Cluster string `json:"cluster"`
	Entry   string `json:"entry"`
}

// Record says what Lictor has put under a key.
type Record struct {
	Origin
	ID    string    `json:"id"`
	Since time.Time `json:"since"`
	// Digest tells whether someone has changed the value since.
	Digest string `json:"digest"`
}

// Secret is one as it was read, which need not exist.
type Secret struct {
	object *corev1.Secret
	// records is nil unless Lictor made the Secret, or would.
	records map[string]Record
}

// Read gets a Secret.
func Read(ctx context.Context, live client.Reader, key client.ObjectKey) (*Secret, error) {
	s := &Secret{object: &corev1.Secret{}}
	switch err := live.Get(ctx, key, s.object); {
	case apierrors.IsNotFound(err):
		labels := map[string]string{"app.kubernetes.io/managed-by": names.Product}
		s.object, s.records = &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name, Labels: labels}}, map[string]Record{}
	case err != nil:
		return nil, err
	case json.Unmarshal([]byte(s.object.Annotations[v1beta1.IssuedAnnotation]), &s.records) != nil:
		s.records = nil
	}
	return s, nil
}

// Value returns what a key holds.
func (s *Secret) Value(key string) string { return string(s.object.Data[key]) }

// Taken says why a key is not for that origin to write, or nothing if it is. It may take over a key of the objects that
// it replaces, given as kind/name.
func (s *Secret) Taken(key string, by Origin, replaced []string) string {
	record, recorded := s.records[key]
	sameObject := record.Object == by.Object || slices.Contains(replaced, record.Object)
	sameEntry := record.Cluster == by.Cluster && record.Entry == by.Entry
	switch {
	case s.records == nil:
		return fmt.Sprintf("Secret %s was not made by Lictor, which never writes over such a one: delete it, or name another", s.object.Name)
	case !recorded && s.Value(key) != "":
		return fmt.Sprintf("key %s of Secret %s was not written by Lictor: remove it, or name another", key, s.object.Name)
	case recorded && s.Value(key) != "" && !sameObject && !sameEntry:
		return fmt.Sprintf("key %s of Secret %s is for %s on cluster %s: remove it, or name another", key, s.object.Name, record.Object, record.Cluster)
	}
	return ""
}

// Holding returns the record of a key, or a zero one unless the key is as Lictor wrote it.
func (s *Secret) Holding(key string) Record {
	if record := s.records[key]; record.Digest == digest(s.Value(key)) {
		return record
	}
	return Record{}
}

func digest(value string) string {
	sum := sha256.Sum256([]byte(value))
	return fmt.Sprintf("%x", sum[:8])
}

// Put writes a key that is not Taken. It fails if the Secret has changed since it was read.
func (s *Secret) Put(ctx context.Context, c client.Writer, key string, by Origin, id, value string) error {
	if s.object.Data == nil {
		s.object.Data = map[string][]byte{}
	}
	since := time.Now().UTC()
	if before := s.Holding(key); before.ID == id {
		since = before.Since
	}
	s.object.Data[key], s.records[key] = []byte(value), Record{by, id, since, digest(value)}
	return s.write(ctx, c)
}

// Rehearse finds out whether the Secret could be written.
func (s *Secret) Rehearse(ctx context.Context, c client.Client) error {
	return (&Secret{s.object.DeepCopy(), s.records}).write(ctx, client.NewDryRunClient(c))
}

// Records yields each key that Lictor has written, with its record.
func (s *Secret) Records() iter.Seq2[string, Record] { return maps.All(s.records) }

// Drop removes those of Lictor's keys that are stale, and the Secret with its last key.
func (s *Secret) Drop(ctx context.Context, c client.Writer, stale func(key string, record Record) bool) error {
	before := len(s.records)
	for key, record := range s.records {
		if stale(key, record) {
			delete(s.records, key)
			delete(s.object.Data, key)
		}
	}
	switch {
	case len(s.records) == before:
		return nil
	case len(s.object.Data) == 0:
		return client.IgnoreNotFound(c.Delete(ctx, s.object, client.Preconditions{ResourceVersion: &s.object.ResourceVersion}))
	}
	return s.write(ctx, c)
}

func (s *Secret) write(ctx context.Context, c client.Writer) error {
	records, err := json.Marshal(s.records)
	if err != nil {
		return err
	}
	metav1.SetMetaDataAnnotation(&s.object.ObjectMeta, v1beta1.IssuedAnnotation, string(records))
	if s.object.ResourceVersion == "" {
		return c.Create(ctx, s.object)
	}
	return c.Update(ctx, s.object)
}

// Again reads the Secret afresh.
func (s *Secret) Again(ctx context.Context, live client.Reader) (*Secret, error) {
	return Read(ctx, live, client.ObjectKeyFromObject(s.object))
}
