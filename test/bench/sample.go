package main

import (
	"fmt"
	"net/http"
	"os/exec"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/prometheus/procfs"

	"lictor.dev/lictor/webhooks"
)

// sample is the counters of every process at one moment. What cannot be read is zero.
type sample struct {
	controllerCPU, apiServerCPU, consulCPU time.Duration
	peakMemory                             uint64
	// metrics are the controller's.
	metrics map[string]*dto.MetricFamily
}

func cpuTime(pid int) time.Duration {
	process, _ := procfs.NewProc(pid)
	stat, _ := process.Stat()
	return time.Duration(stat.CPUTime() * float64(time.Second))
}

func peakMemory(pid int) uint64 {
	process, _ := procfs.NewProc(pid)
	status, _ := process.NewStatus()
	return status.VmHWM
}

// runForPeak runs a command and returns its peak memory. It samples, since the peak that Linux reports at a child's
// exit is at least that of its parent.
func runForPeak(command *exec.Cmd) (peak uint64, err error) {
	if err := command.Start(); err != nil {
		return 0, err
	}
	exited := make(chan error)
	go func() { exited <- command.Wait() }()
	for tick := time.Tick(2 * time.Millisecond); ; {
		select {
		case err := <-exited:
			return peak, err
		case <-tick:
			peak = max(peak, peakMemory(command.Process.Pid))
		}
	}
}

func (s *stage) sample() sample {
	now := sample{apiServerCPU: cpuTime(s.kube.APIServer.PID()), consulCPU: cpuTime(s.consul.PID())}
	if s.pid != 0 {
		now.controllerCPU, now.peakMemory = cpuTime(s.pid), peakMemory(s.pid)
	}
	if response, err := http.Get(s.metricsURL); err == nil {
		defer response.Body.Close()
		parser := expfmt.NewTextParser(model.UTF8Validation)
		now.metrics, _ = parser.TextToMetricFamilies(response.Body)
	}
	return now
}

// series returns those of a metric's series that have a label with this value, or all for none.
func (s sample) series(name, value string) []*dto.Metric {
	var found []*dto.Metric
	for _, metric := range s.metrics[name].GetMetric() {
		matches := value == ""
		for _, label := range metric.GetLabel() {
			matches = matches || label.GetValue() == value
		}
		if matches {
			found = append(found, metric)
		}
	}
	return found
}

func (s sample) count(name, value string) (total float64) {
	for _, metric := range s.series(name, value) {
		total += metric.GetCounter().GetValue()
	}
	return total
}

const (
	consulWrites = "lictor_consul_writes_total"
	apiRequests  = "rest_client_requests_total"
	reviews      = "lictor_webhook_reviews_total"
)

func (s sample) since(before sample, entries int) string {
	text := fmt.Sprintf("CPU: API server %.2f s, Consul %.2f s", (s.apiServerCPU - before.apiServerCPU).Seconds(), (s.consulCPU - before.consulCPU).Seconds())
	if s.peakMemory > 0 {
		text += fmt.Sprintf(", controller %.2f s; peak memory %d MB", (s.controllerCPU - before.controllerCPU).Seconds(), s.peakMemory>>20)
	}
	if s.metrics == nil {
		return text
	}
	grew := func(name, value string) float64 { return s.count(name, value) - before.count(name, value) }
	text += fmt.Sprintf("; %.0f failed reconciles; for each entry %.2f API requests",
		grew("controller_runtime_reconcile_errors_total", ""), grew(apiRequests, "")/float64(entries))
	if s.metrics[consulWrites] == nil {
		return text
	}
	return text + fmt.Sprintf(", %.2f reconciles and %.2f webhook calls; %.0f writes to Consul, %.0f refused",
		grew("controller_runtime_reconcile_total", "configentry")/float64(entries), grew(reviews, "")/float64(entries), grew(consulWrites, ""), grew(consulWrites, "refused"))
}

// admissionSince returns the mean time in the validating handler, and the bucket that holds its 99th percentile.
func (s sample) admissionSince(before sample) string {
	histogram := func(s sample) *dto.Histogram {
		return s.series("lictor_admission_duration_seconds", webhooks.EntryPath)[0].GetHistogram()
	}
	now, then := histogram(s), histogram(before)
	requests := float64(now.GetSampleCount() - then.GetSampleCount())
	text := fmt.Sprintf("mean %.2f ms", 1000*(now.GetSampleSum()-then.GetSampleSum())/requests)
	for i, bucket := range now.GetBucket() {
		if float64(bucket.GetCumulativeCount()-then.GetBucket()[i].GetCumulativeCount()) >= 0.99*requests {
			return text + fmt.Sprintf(", p99 at most %g ms", 1000*bucket.GetUpperBound())
		}
	}
	return text + ", p99 beyond the last bucket"
}
