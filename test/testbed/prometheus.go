package testbed

import (
	"net/http"
	"path/filepath"
)

// StartPrometheus starts a Prometheus with a configuration file, beside which it keeps its data. It also returns its URL.
func StartPrometheus(config string) (*Process, string, error) {
	program, err := Tool("prometheus")
	if err != nil {
		return nil, "", err
	}
	port, err := FreePort()
	if err != nil {
		return nil, "", err
	}
	folder, address := filepath.Dir(config), "http://"+hostPort(port)
	p := &Process{
		path: program, logFile: filepath.Join(folder, "prometheus.log"), ready: answers(http.DefaultClient, address+"/-/ready"),
		Args: []string{"--config.file=" + config, "--storage.tsdb.path=" + filepath.Join(folder, "data"), "--web.listen-address=" + hostPort(port)},
	}
	return p, address, p.Start()
}
