package lookup

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Secrets returns a function that reads the data of a namespace's Secrets by name.
func Secrets(ctx context.Context, reader client.Reader, namespace string) func(name string) (map[string][]byte, error) {
	return func(name string) (map[string][]byte, error) {
		var secret corev1.Secret
		err := reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &secret)
		if apierrors.IsNotFound(err) {
			err = fmt.Errorf("there is no Secret %q in namespace %q", name, namespace)
		}
		return secret.Data, err
	}
}
