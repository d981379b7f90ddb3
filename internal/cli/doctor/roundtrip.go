package doctor

import (
	"context"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1alpha1"
	"lictor.dev/lictor/internal/cli/report"
)

// roundTrip has the API server call the webhooks, by a dry run. It finds what settings cannot show, such as a firewall.
func (e *exam) roundTrip(ctx context.Context) error {
	for _, result := range e.results {
		if slices.ContainsFunc(result.Findings, func(f report.Finding) bool { return f.Severity == report.Error }) {
			e.skip("fix the errors above first")
			return nil
		}
	}
	probe := &v1alpha1.ServiceDefaults{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, GenerateName: "lictor-doctor-"}}
	switch err := e.client.Create(ctx, probe, client.DryRunAll); {
	case err == nil || strings.Contains(err.Error(), "denied the request"): // a refusal is an answer too
		return nil
	case strings.Contains(err.Error(), "failed calling webhook") || strings.Contains(err.Error(), "conversion webhook"):
		e.report(report.Error, "the API server cannot call the operator: "+err.Error(),
			"see that the operator runs, and that no firewall or NetworkPolicy keeps the API server from its webhook port")
		return nil
	default:
		return err
	}
}
