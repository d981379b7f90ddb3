package bundle

import (
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"net/mail"
	"net/url"
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
)

var (
	//go:embed description.md
	description string
	//go:embed icon.svg
	icon []byte
)

// Listing is what a catalog's page says about the publisher.
type Listing struct {
	Maintainer, Email string
	// Repository is the address of the source; Docs is that of the manual.
	Repository, Docs string
}

// ExampleListing stands in until Lictor is published.
var ExampleListing = Listing{
	Maintainer: "Lictor maintainers",
	Email:      "lictor@example.com",
	Repository: "https://example.com/lictor",
	Docs:       "https://example.com/lictor/docs",
}

func (l Listing) validate() error {
	var errs []error
	if strings.TrimSpace(l.Maintainer) == "" {
		errs = append(errs, errors.New("maintainer: must not be empty"))
	}
	if address, err := mail.ParseAddress(l.Email); err != nil || address.Address != l.Email {
		errs = append(errs, fmt.Errorf("maintainer's email %q: must be a bare address", l.Email))
	}
	for _, link := range l.links() {
		if parsed, err := url.Parse(link.URL); err != nil || parsed.Host == "" || !strings.HasPrefix(parsed.Scheme, "http") {
			errs = append(errs, fmt.Errorf("%s link %q: must be an http or https URL", strings.ToLower(link.Name), link.URL))
		}
	}
	return errors.Join(errs...)
}

func (l Listing) links() []olm.AppLink {
	return []olm.AppLink{{Name: "Source", URL: l.Repository}, {Name: "Documentation", URL: l.Docs}}
}

func (l Listing) describe(csv *olm.ClusterServiceVersion) {
	csv.Annotations["description"] = "Keeps Consul's service-mesh configuration equal to what is declared in Kubernetes."
	// The higher levels are about running an operand, and Lictor does not run Consul.
	csv.Annotations["capabilities"] = "Seamless Upgrades"
	csv.Annotations["categories"] = "Networking,Security"
	csv.Annotations["repository"] = l.Repository
	csv.Annotations["support"] = l.Maintainer
	csv.Spec.DisplayName = "Lictor"
	csv.Spec.Description = description
	csv.Spec.Maturity = "alpha"
	csv.Spec.Keywords = []string{"consul", "service mesh", "config entries", "intentions", "gitops"}
	csv.Spec.Icon = []olm.Icon{{Data: base64.StdEncoding.EncodeToString(icon), MediaType: "image/svg+xml"}}
	csv.Spec.Provider = olm.AppLink{Name: l.Maintainer, URL: l.Repository}
	csv.Spec.Maintainers = []olm.Maintainer{{Name: l.Maintainer, Email: l.Email}}
	csv.Spec.Links = l.links()
}
