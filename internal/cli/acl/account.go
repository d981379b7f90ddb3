package acl

import (
	"context"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/login"
)

// makeAccount makes whatever is missing of a ServiceAccount with no rights, and of the operator's right to its tokens.
// They lack Lictor's labels, so that like a token's Secret they outlast an uninstall.
func makeAccount(ctx context.Context, kube client.Client, namespace, name string) (Outcome, error) {
	meta := metav1.ObjectMeta{Namespace: namespace, Name: name}
	parts := []client.Object{
		&corev1.ServiceAccount{ObjectMeta: meta, AutomountServiceAccountToken: new(false)},
		&rbacv1.Role{ObjectMeta: meta, Rules: []rbacv1.PolicyRule{
			{APIGroups: []string{corev1.GroupName}, Resources: []string{"serviceaccounts/token"}, ResourceNames: []string{name}, Verbs: []string{"create"}},
		}},
		&rbacv1.RoleBinding{
			ObjectMeta: meta,
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: name},
			Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: names.Operator}},
		},
	}
	outcome := Unchanged
	for _, part := range parts {
		err := kube.Create(ctx, part)
		if apierrors.IsAlreadyExists(err) {
			continue
		}
		if err != nil {
			return "", fmt.Errorf("making ServiceAccount %s/%s, with its Role and RoleBinding: %w", namespace, name, err)
		}
		outcome = Created
	}
	return outcome, nil
}

// audiencesOf returns the audiences of an identity's tokens. Only a token tells which the API server gives by default.
func audiencesOf(ctx context.Context, kube client.Client, namespace string, identity login.Identity) ([]string, error) {
	if identity.Audience != "" {
		return []string{identity.Audience}, nil
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: identity.ServiceAccount}}
	request := &authenticationv1.TokenRequest{}
	if err := kube.SubResource("token").Create(ctx, account, request); err != nil {
		return nil, fmt.Errorf("asking for a token of ServiceAccount %s/%s: %w", namespace, account.Name, err)
	}
	return request.Spec.Audiences, nil
}
