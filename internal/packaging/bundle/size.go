package bundle

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"

	"lictor.dev/lictor/internal/packaging"
)

// SizeLimit is the most that OLM can unpack: a bundle must fit in one ConfigMap.
const SizeLimit = 1 << 20

// Size returns what the files take in that ConfigMap, where each is compressed and then encoded.
func Size(files packaging.Files) int {
	total := 0
	for _, data := range files {
		var packed bytes.Buffer
		compressor := gzip.NewWriter(&packed)
		// Writing to memory cannot fail.
		_, _ = compressor.Write(data)
		_ = compressor.Close()
		total += base64.StdEncoding.EncodedLen(packed.Len())
	}
	return total
}
