package uninstall

import (
	"errors"
	"syscall"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

var errOLMv1 = errors.New("OLM v1 manages Lictor here, and would put it back. Delete its ClusterExtension, " +
	"which also deletes Lictor's CRDs and objects but nothing in Consul, then run this again to release them")

// lasting reports whether trying again cannot help.
func lasting(err error) bool {
	return errors.Is(err, errOLMv1) || errors.Is(err, syscall.ECONNREFUSED) || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err)
}
