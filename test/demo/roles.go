package main

import (
	"context"

	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// aggregateRoles gives view, edit and admin their rules once, as kube-controller-manager would. Each includes the one before.
func aggregateRoles(ctx context.Context, c client.Client) error {
	for _, name := range []string{"view", "edit", "admin"} {
		var parts rbacv1.ClusterRoleList
		if err := c.List(ctx, &parts, client.MatchingLabels{"rbac.authorization.k8s.io/aggregate-to-" + name: "true"}); err != nil {
			return err
		}
		var role rbacv1.ClusterRole
		if err := c.Get(ctx, client.ObjectKey{Name: name}, &role); err != nil {
			return err
		}
		for _, part := range parts.Items {
			role.Rules = append(role.Rules, part.Rules...)
		}
		if err := c.Update(ctx, &role); err != nil {
			return err
		}
	}
	return nil
}
