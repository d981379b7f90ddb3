package bundle

import (
	"strconv"
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
)

// MinOpenShift is the first OpenShift with packaging.MinKubeVersion.
const MinOpenShift = "v4.17"

const uninstallMessage = "Do not delete Lictor's objects, or their namespaces, while the operator runs: that removes their entries from Consul. " +
	"Uninstalling leaves the objects and Consul as they are. " +
	"To remove Lictor for good, run `lictor uninstall`, which also releases the objects' finalizers, and delete the objects after that."

// describeForOpenShift adds what OpenShift's console and catalog read.
func describeForOpenShift(csv *olm.ClusterServiceVersion, image string) {
	// The uninstall dialog would otherwise offer to delete every object, with the operator still running.
	csv.Annotations["console.openshift.io/disable-operand-delete"] = "true"
	csv.Annotations["operator.openshift.io/uninstall-message"] = uninstallMessage
	for feature, has := range map[string]bool{
		// A mirror serves only images that are named by digest.
		"disconnected": strings.Contains(image, "@"), "proxy-aware": true,
		"fips-compliant": false, "tls-profiles": false, "cnf": false, "cni": false, "csi": false,
		"token-auth-aws": false, "token-auth-azure": false, "token-auth-gcp": false,
	} {
		csv.Annotations["features.operators.openshift.io/"+feature] = strconv.FormatBool(has)
	}
}
