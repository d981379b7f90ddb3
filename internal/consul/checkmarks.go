package consul

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/mesh/entry"
)

// A check has no metadata, so its instance notes which checks are Lictor's, and the status that each was declared with.
// The status in the check itself may have moved since. A value has room for only 512 bytes, so a check's mark is a digest
// of its ID and one letter.

const (
	// checksKey and a number make the keys that hold the marks.
	checksKey = entry.CatalogMetaPrefix + "checks-"
	// retired is in the place of the status for a check that is no longer declared. It is to go, if it is still there.
	retired = "retired"
)

// Release 0.2.0 noted its one check under these keys.
const (
	oldCheckKey   = entry.CatalogMetaPrefix + "check"
	oldStatusKey  = entry.CatalogMetaPrefix + "status"
	oldRetiredKey = entry.CatalogMetaPrefix + "retired-check"
)

var statusByLetter = map[string]string{"p": api.HealthPassing, "w": api.HealthWarning, "c": api.HealthCritical, "r": retired}

// checkMarks holds the status of each of Lictor's checks, by the digest of its ID.
type checkMarks map[string]string

func digestOfCheck(id string) string {
	sum := sha256.Sum256([]byte(strings.ToLower(id)))
	return hex.EncodeToString(sum[:4])
}

// of returns nothing for a check that is not Lictor's.
func (m checkMarks) of(id string) string { return m[digestOfCheck(id)] }

func (m checkMarks) set(id, status string) { m[digestOfCheck(id)] = status }

// declares reports whether the instance's object has that check.
func (m checkMarks) declares(id string) bool { return m.of(id) != "" && m.of(id) != retired }

// checkMarksOf reads the marks of an instance, which may be nil.
func checkMarksOf(service *api.AgentService) checkMarks {
	marks := checkMarks{}
	if service == nil {
		return marks
	}
	if id := service.Meta[oldRetiredKey]; id != "" {
		marks.set(id, retired)
	}
	if id := service.Meta[oldCheckKey]; id != "" {
		marks.set(id, service.Meta[oldStatusKey])
	}
	for key, value := range service.Meta {
		if !strings.HasPrefix(key, checksKey) {
			continue
		}
		for mark := range strings.FieldsSeq(value) {
			last := len(mark) - 1
			marks[mark[:last]] = statusByLetter[mark[last:]]
		}
	}
	return marks
}

// withOwner returns Lictor's keys for the metadata of an instance. Without an owner there are none.
func (m checkMarks) withOwner(owner string) map[string]string {
	if owner == "" {
		return nil
	}
	var marks []string
	for _, digest := range slices.Sorted(maps.Keys(m)) {
		marks = append(marks, digest+m[digest][:1])
	}
	meta := map[string]string{ownerKey: owner}
	for chunk := range slices.Chunk(marks, entry.ChecksPerMetaKey) {
		meta[checksKey+strconv.Itoa(len(meta))] = strings.Join(chunk, " ")
	}
	return meta
}
