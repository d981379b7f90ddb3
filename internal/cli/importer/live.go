package importer

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/cli/manifest"
	"lictor.dev/lictor/internal/cli/report"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// liveSource stands where a file's name would.
const liveSource = "Consul"

// OtherKinds are Consul's config entries that Lictor does not manage. They are listed only to say that they stay behind.
var OtherKinds = []string{api.APIGateway, api.HTTPRoute, api.TCPRoute, api.InlineCertificate, api.FileSystemCertificate}

// List reads a kind for a command. One that is no config entry, and that the token has no right to, is only unread.
func List(ctx context.Context, client *consul.Client, kind *kinds.Kind) (listing consul.Listing, unread bool, err error) {
	listing, err = client.List(ctx, kind)
	if err != nil && kind.API != kinds.ConfigAPI && consul.ClassOf(err) == consul.Denied {
		return consul.Listing{}, true, nil
	}
	if err != nil {
		return listing, false, fmt.Errorf("listing %s: %w", kind.ConsulKind, err)
	}
	return listing, false, nil
}

// Listed returns the kinds given, and then the config entries that Lictor lacks.
func Listed(ours []*kinds.Kind) []*kinds.Kind {
	all := slices.Clone(ours)
	for _, name := range OtherKinds {
		all = append(all, &kinds.Kind{ConsulKind: name})
	}
	return all
}

// AddLive imports every entry of those kinds from a live Consul, and calls begin before each kind.
func (i *Import) AddLive(ctx context.Context, client *consul.Client, wanted []*kinds.Kind, begin func(kind string)) error {
	for _, kind := range Listed(wanted) {
		begin(kind.ConsulKind)
		listing, unread, err := List(ctx, client, kind)
		if err != nil {
			return err
		}
		if unread {
			i.Unread = append(i.Unread, kind.ConsulKind)
		}
		if err := i.addListing(kind, listing, client.Namespaced()); err != nil {
			return err
		}
	}
	return CheckSight(ctx, client.API())
}

func (i *Import) addListing(kind *kinds.Kind, listing consul.Listing, namespaced bool) error {
	if listing.Filtered {
		i.note(report.Error, report.Finding{File: liveSource, Object: kind.ConsulKind}, "some entries are missing, because the token may not read them")
	}
	for _, item := range listing.Items {
		place := report.Finding{File: liveSource, Object: kind.ConsulKind + " " + item.Key.QualifiedName()}
		e, err := item.Entry()
		if errors.Is(err, entry.ErrUnknownKind) {
			i.LeftOut++
			i.note(report.Warning, place, "left out, and unchanged in Consul: %v", entry.ErrUnknownKind)
			continue
		} else if err != nil {
			return fmt.Errorf("%s: %w", item.Key, err)
		}
		if !Declarable(e) {
			continue
		}
		if owner := e.Owner(); owner != (entry.Owner{}) {
			i.note(report.Warning, place, "already belongs to Lictor's object %s/%s", owner.Namespace, owner.Name)
		}
		i.addEntry(e, liveProvenance(e, place, namespaced))
	}
	return nil
}

func liveProvenance(e *entry.Entry, place report.Finding, namespaced bool) provenance {
	from := provenanceAt(place, func(string) int { return 0 })
	if namespaced { // each entry then names its namespace, and its references are complete without theirs
		from.written = manifest.NewObject(0).Node.With("Namespace", manifest.NewString(cmp.Or(e.Scope.Namespace, defaultNamespace), 0))
	}
	return from
}

// Declarable reports whether an object could have an entry. The others are Consul's own, or Lictor's.
func Declarable(e *entry.Entry) bool {
	return e.Protected() == "" && !e.ForGateway()
}

// CheckSight fails if Consul hides entries from a caller without a token. Only a caller with one is told that a list
// was filtered.
func CheckSight(ctx context.Context, connection *api.Client) error {
	query := (&api.QueryOptions{}).WithContext(ctx)
	if self, _, err := connection.ACL().TokenReadSelf(query); err == nil && self.AccessorID != anonymousToken {
		return nil
	}
	// No one has such a service, so only a rule for all services, or no ACLs at all, gives "not found".
	_, _, err := connection.ConfigEntries().Get(api.ServiceDefaults, rand.Text(), query)
	if status, ok := errors.AsType[api.StatusError](err); ok && status.Code == http.StatusForbidden {
		return errors.New("without a token, Consul's ACLs hide entries; set CONSUL_HTTP_TOKEN, or give --consul-token-file")
	}
	return nil
}

const anonymousToken = "00000000-0000-0000-0000-000000000002"
