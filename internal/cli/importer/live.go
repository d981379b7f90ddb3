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
var OtherKinds = []string{api.APIGateway, api.HTTPRoute, api.TCPRoute, api.InlineCertificate, api.FileSystemCertificate, "inference-gateway"}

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

// AddLive imports the entries of those kinds that a live Consul has, and calls begin before each kind.
func (i *Import) AddLive(ctx context.Context, client *consul.Client, wanted []*kinds.Kind, begin func(kind string)) error {
	var entries []*entry.Entry
	for _, kind := range Listed(wanted) {
		begin(kind.ConsulKind)
		read, err := i.readKind(ctx, client, kind)
		if err != nil {
			return err
		}
		entries = append(entries, read...)
	}
	keepers := Keepers(entries)
	for _, e := range entries {
		place := livePlace(e.Key)
		switch keeper, owner := keepers[e.Key], e.Owner(); {
		case !Declarable(e):
			i.NeverImported = append(i.NeverImported, e.String()+" "+cmp.Or(e.Protected(), "goes with a TerminatingGateway's aclRole"))
			continue
		case keeper != "" && !i.options.IncludeOthers:
			i.stays(place, "%s keeps it; --include-others takes it all the same", keeper)
			continue
		case keeper != "":
			i.advise(place, "%s keeps it. Stop that first, or Lictor undoes what it changes or removes", keeper)
		case isTerraforms(e):
			i.advise(place, "Terraform registered it. Have that forget the resource first, with the removed block that importing its state prints")
		case owner != entry.Owner{}:
			i.advise(place, "already belongs to Lictor's object %s/%s", owner.Namespace, owner.Name)
		}
		i.addEntry(e, liveProvenance(e, place, client.Namespaced()))
	}
	return CheckSight(ctx, client.API())
}

func livePlace(key entry.Key) report.Finding {
	return report.Finding{File: liveSource, Object: key.Kind.ConsulKind + " " + key.QualifiedName()}
}

// readKind returns the entries of a kind, and reports what is left of it.
func (i *Import) readKind(ctx context.Context, client *consul.Client, kind *kinds.Kind) (entries []*entry.Entry, _ error) {
	listing, unread, err := List(ctx, client, kind)
	if err != nil {
		return nil, err
	}
	if unread {
		i.Unread = append(i.Unread, kind.ConsulKind)
		return nil, nil
	}
	if listing.Filtered {
		i.note(report.Error, report.Finding{File: liveSource, Object: kind.ConsulKind}, "some entries are missing, because the token may not read them")
	}
	for _, item := range listing.Items {
		switch e, err := item.Entry(); {
		case errors.Is(err, entry.ErrUnknownKind):
			i.stays(livePlace(item.Key), "%v", entry.ErrUnknownKind)
		case err != nil:
			return nil, fmt.Errorf("%s: %w", item.Key, err)
		default:
			entries = append(entries, e)
		}
	}
	if kind != kinds.Registration {
		return entries, nil
	}
	bare, err := client.BareNodes(ctx, entries)
	for _, node := range bare {
		i.stays(report.Finding{File: liveSource, Object: "node " + node}, "a Registration needs an instance, and it has none")
	}
	return entries, err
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
	if self, _, err := connection.ACL().TokenReadSelf(query); err == nil && self.AccessorID != entry.AnonymousAccessor {
		return nil
	}
	// No one has such a service, so only a rule for all services, or no ACLs at all, gives "not found".
	_, _, err := connection.ConfigEntries().Get(api.ServiceDefaults, rand.Text(), query)
	if status, ok := errors.AsType[api.StatusError](err); ok && status.Code == http.StatusForbidden {
		return errors.New("without a token, Consul's ACLs hide entries; set CONSUL_HTTP_TOKEN, or give --consul-token-file")
	}
	return nil
}
