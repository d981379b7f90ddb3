package testbed

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
)

// StartPrometheus starts a Prometheus that scrapes the operator and evaluates a rule file, several times a second.
// It also returns its URL.
func StartPrometheus(k *Kubernetes, operator *Operator, rules string) (*Process, string, error) {
	target, err := url.Parse(operator.MetricsURL)
	if err != nil {
		return nil, "", err
	}
	program, err := Tool("prometheus")
	if err != nil {
		return nil, "", err
	}
	port, err := FreePort()
	if err != nil {
		return nil, "", err
	}
	folder, err := os.MkdirTemp(k.Dir, "prometheus-")
	if err != nil {
		return nil, "", err
	}
	config := fmt.Appendf(nil, `
global: {scrape_interval: 500ms, evaluation_interval: 500ms}
rule_files: [%q]
scrape_configs: [{job_name: lictor, static_configs: [{targets: [%q]}]}]
`, rules, target.Host)
	if err := writeFiles(folder, map[string][]byte{"prometheus.yaml": config}); err != nil {
		return nil, "", err
	}
	address := "http://" + hostPort(port)
	p := &Process{
		path: program, logFile: filepath.Join(folder, "prometheus.log"), ready: answers(http.DefaultClient, address+"/-/ready"),
		Args: []string{
			"--config.file=" + filepath.Join(folder, "prometheus.yaml"),
			"--storage.tsdb.path=" + filepath.Join(folder, "data"),
			"--web.listen-address=" + hostPort(port),
		},
	}
	return p, address, p.Start()
}
