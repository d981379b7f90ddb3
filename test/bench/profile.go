package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"
)

// profile starts saving a pprof profile of each process, if -profiles is set, and returns a wait for them.
// A CPU profile covers the span that follows, and a heap profile takes none.
func (s *stage) profile(moment, kind string, span time.Duration) (wait func() error) {
	var group errgroup.Group
	if *profiles == "" {
		return group.Wait
	}
	query := "?gc=1"
	if span > 0 {
		query = fmt.Sprint("?seconds=", int(span.Seconds()))
	}
	save := func(process, base string, web *http.Client) error {
		name := strings.NewReplacer(",", "", " ", "-").Replace(fmt.Sprintf("%s %s %s %s", s.name, moment, process, kind))
		return download(web, base+"/debug/pprof/"+kind+query, filepath.Join(*profiles, name+".prof"))
	}
	group.Go(func() error {
		admin, err := rest.HTTPClientFor(s.kube.Config)
		if err != nil {
			return err
		}
		return save("apiserver", s.kube.Config.Host, admin)
	})
	group.Go(func() error { return save("consul", s.consul.Address, http.DefaultClient) })
	if s.operator != nil {
		group.Go(func() error { return save("operator", s.pprofURL, http.DefaultClient) })
	}
	return group.Wait
}

func download(web *http.Client, url, path string) error {
	response, err := web.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s: %s", url, response.Status, body)
	}
	return errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, body, 0o644))
}
