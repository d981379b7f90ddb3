package sharing

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/internal/mesh/entry"
)

// Consul takes 64 keys of Meta, with 512 bytes each. So a note has a short hash for each part, under several keys.
const (
	hashesPerKey = 56
	keysPerNote  = 48
	noParts      = "none"
)

// Note returns the Meta that says which parts of an entry are not in its owner's own. It is empty if they are too many.
func Note(whole, own *entry.Entry) map[string]string {
	owned := ByKey(own)
	var hashes []string
	for _, part := range PartsOf(whole) {
		if _, isOwn := owned[part.Key()]; !isOwn {
			hashes = append(hashes, part.hash())
		}
	}
	switch {
	case len(hashes) == 0:
		return map[string]string{noteKey(0): noParts}
	case len(hashes) > hashesPerKey*keysPerNote:
		return nil
	}
	slices.Sort(hashes)
	note := map[string]string{}
	for some := range slices.Chunk(hashes, hashesPerKey) {
		note[noteKey(len(note))] = strings.Join(some, " ")
	}
	return note
}

// Noted returns a test of whether an entry's Meta has a part as a contribution. Without a note, any part may be one.
func Noted(meta map[string]string) func(Part) bool {
	hashes := sets.New[string]()
	for i := 0; meta[noteKey(i)] != ""; i++ {
		hashes.Insert(strings.Fields(meta[noteKey(i)])...)
	}
	return func(part Part) bool { return len(hashes) == 0 || hashes.Has(part.hash()) }
}

func noteKey(i int) string {
	if i == 0 {
		return entry.ContributedMeta
	}
	return fmt.Sprint(entry.ContributedMeta, "-", i)
}

func (p Part) hash() string {
	sum := sha256.Sum256([]byte(p.Key()))
	return base64.RawURLEncoding.EncodeToString(sum[:6])
}
