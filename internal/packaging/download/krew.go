package download

import (
	"net/url"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
)

const krewDescription = `Lictor keeps Consul's service-mesh configuration equal to what is declared in Kubernetes.
This plugin validates manifests, shows what applying them would change, imports
existing configuration, and checks an installation of the operator.
`

type krewPlugin struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta `json:"metadata"`
	Spec            krewSpec          `json:"spec"`
}

type krewSpec struct {
	Version          string         `json:"version"`
	Homepage         string         `json:"homepage"`
	ShortDescription string         `json:"shortDescription"`
	Description      string         `json:"description"`
	Platforms        []krewPlatform `json:"platforms"`
}

type krewPlatform struct {
	Selector krewSelector `json:"selector"`
	URI      string       `json:"uri"`
	SHA256   string       `json:"sha256"`
	// Bin is the file in the archive that krew links to as kubectl-lictor.
	Bin string `json:"bin"`
}

type krewSelector struct {
	MatchLabels Platform `json:"matchLabels"`
}

func krewManifest(o Options, archives packaging.Files) ([]byte, error) {
	plugin := krewPlugin{
		TypeMeta: metav1.TypeMeta{APIVersion: "krew.googlecontainertools.github.com/v1alpha2", Kind: "Plugin"},
		Metadata: metav1.ObjectMeta{Name: names.Product},
		Spec: krewSpec{
			Version:          "v" + o.Version,
			Homepage:         o.Homepage,
			ShortDescription: "Check and manage Consul mesh configuration",
			Description:      krewDescription,
		},
	}
	for _, platform := range o.Platforms {
		archive := platform.archive(o.Version)
		link, err := url.JoinPath(o.BaseURL, "v"+o.Version, archive)
		if err != nil {
			return nil, err
		}
		plugin.Spec.Platforms = append(plugin.Spec.Platforms, krewPlatform{
			Selector: krewSelector{MatchLabels: platform},
			URI:      link,
			SHA256:   checksum(archives[archive]),
			Bin:      platform.program(),
		})
	}
	return yaml.Marshal(plugin)
}
