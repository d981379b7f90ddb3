package access

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/rules"
)

// misplacedOn faults an object that names another partition or datacenter than the cluster's.
func misplacedOn(cluster *v1beta1.ConsulCluster, object v1beta1.ConfigEntry, paths rules.Paths) field.ErrorList {
	partition := cmp.Or(cluster.Spec.Partition, "default")
	switch body := object.GetBody().(type) {
	case *v1beta1.RegistrationEntry:
		return misplacedRegistration(cluster, partition, body, paths.Entry)
	case *v1beta1.ServiceResolverEntry:
		to := body.Redirect
		if to != nil && to.Datacenter != "" && to.Partition != "" && !strings.EqualFold(to.Partition, partition) {
			return field.ErrorList{field.Invalid(paths.Entry.Child("redirect", "partition"), to.Partition,
				fmt.Sprintf("together with datacenter it must be %q, the partition of ConsulCluster %q", partition, cluster.Name))}
		}
	case *v1beta1.ExportedServicesEntry:
		if entry.NameOf(object) != partition {
			return field.ErrorList{field.Invalid(paths.Name(object), entry.NameOf(object),
				fmt.Sprintf("must be %q, the partition of ConsulCluster %q", partition, cluster.Name))}
		}
	}
	return nil
}

func misplacedRegistration(cluster *v1beta1.ConsulCluster, partition string, r *v1beta1.RegistrationEntry, at *field.Path) (errs field.ErrorList) {
	same := func(at *field.Path, given, clusters string) {
		if given != "" && clusters != "" && !strings.EqualFold(given, clusters) {
			errs = append(errs, field.Invalid(at, given, fmt.Sprintf("must be %q, as on ConsulCluster %q, or be left out", clusters, cluster.Name)))
		}
	}
	same(at.Child("datacenter"), r.Datacenter, cluster.Spec.Datacenter)
	same(at.Child("partition"), r.Partition, partition)
	same(at.Child("service", "partition"), r.Service.Partition, partition)
	for at, check := range entry.CheckPaths(r, at) {
		same(at.Child("partition"), check.Partition, partition)
	}
	return errs
}
