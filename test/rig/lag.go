package rig

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"sync"
	"time"
)

// Lag is $LAG: the longest that the operator is kept from news of a change, in Kubernetes or in Consul.
// A test that passes only because the operator hears at once then fails, as it some day would on a busy machine.
var Lag = sync.OnceValue(func() time.Duration {
	text := os.Getenv("LAG")
	if text == "" {
		return 0
	}
	lag, err := time.ParseDuration(text)
	if err != nil || lag < 0 {
		panic(fmt.Sprintf("LAG is %q: want a duration, such as 200ms", text))
	}
	return lag
})

// delayWatches holds back each part of the answer to a watch or a blocking query, by a random share of Lag.
func delayWatches(response *http.Response) error {
	if query := response.Request.URL.Query(); Lag() > 0 && (query.Has("watch") || query.Has("index")) {
		response.Body = delayed(response.Body)
	}
	return nil
}

func delayed(source io.ReadCloser) io.ReadCloser {
	type part struct {
		data []byte
		err  error
		due  time.Time
	}
	// Reading goes on during a wait, so that the delays of a burst do not add up.
	parts := make(chan part, 1<<12)
	go func() {
		defer close(parts)
		buffer := make([]byte, 32<<10)
		for err := error(nil); err == nil; {
			var n int
			n, err = source.Read(buffer)
			parts <- part{bytes.Clone(buffer[:n]), err, time.Now().Add(rand.N(Lag()))}
		}
	}()
	reader, writer := io.Pipe()
	go func() {
		for p := range parts {
			time.Sleep(time.Until(p.due))
			if _, err := writer.Write(p.data); err != nil || p.err != nil {
				_ = source.Close()
				_ = writer.CloseWithError(p.err)
			}
		}
	}()
	return reader
}
