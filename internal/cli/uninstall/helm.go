package uninstall

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/names"
)

// helm deletes Helm's record of the release, so that its name can be installed again. A release of another chart,
// which has Lictor's as a dependency, keeps its record.
func (f *finder) helm(ctx context.Context) error {
	// The ServiceAccount names the release, and is still there if someone has deleted the Deployment.
	accounts, err := f.list(ctx, "v1", "ServiceAccount", ourLabel)
	if err != nil {
		return err
	}
	for _, account := range accounts {
		release := account.GetAnnotations()["meta.helm.sh/release-name"]
		if release == "" {
			continue
		}
		var records corev1.SecretList
		err := f.client.List(ctx, &records, client.InNamespace(account.GetAnnotations()["meta.helm.sh/release-namespace"]),
			client.MatchingLabels{"owner": "helm", "name": release})
		if err != nil {
			return fmt.Errorf("looking for Helm's record of release %s: %w", release, err)
		}
		for _, record := range records.Items {
			if chartOf(record) == names.Product {
				f.delete("v1", "Secret", record.Namespace, record.Name)
			}
		}
	}
	return nil
}

// chartOf returns the name of a release's chart, or "" if the record cannot be read.
func chartOf(record corev1.Secret) string {
	unzipped, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(record.Data["release"])))
	if err != nil {
		return ""
	}
	var release struct {
		Chart struct{ Metadata struct{ Name string } }
	}
	_ = json.NewDecoder(unzipped).Decode(&release)
	return release.Chart.Metadata.Name
}
