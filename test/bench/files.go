package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/yaml"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/test/examples"
	"lictor.dev/lictor/test/testbed"
)

// The most memory that validate may take for one List of 10,000 entries, in bytes. Only JSON is read one item at a time.
const (
	jsonListBudget = 200e6
	yamlListBudget = 400e6
)

// files measures validate on a mesh in each form that it reads. Linear growth shows as a steady time for each entry.
func files() error {
	folder, err := os.MkdirTemp("", "lictor-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	for _, form := range forms {
		for _, entries := range []int{1000, 10_000, 40_000} {
			if entries > form.most {
				continue
			}
			path := filepath.Join(folder, "mesh"+form.extension)
			size, err := writeMesh(path, form, entries)
			if err != nil {
				return err
			}
			elapsed, peak, err := validateFile(path, entries)
			if err != nil {
				return fmt.Errorf("%s: %w", form.name, err)
			}
			fmt.Printf("validate         %-14s %6d entries, %4.1f MB: %5.2f s, %3d µs each; peak memory %3.0f MB\n",
				form.name, entries, float64(size)/1e6, elapsed.Seconds(), elapsed.Microseconds()/int64(entries), peak/1e6)
			if form.budget > 0 && entries == 10_000 && peak > form.budget {
				return fmt.Errorf("%s is over the budget of %.0f MB", form.name, form.budget/1e6)
			}
		}
	}
	return nil
}

type form struct {
	name, extension string
	// most is the largest size that fits in one file.
	most int
	// budget is the most memory for 10,000 entries, or zero for any.
	budget             float64
	head, between, end string
	entry              func(examples.Example) string
}

var forms = []form{
	{name: "documents", extension: ".yaml", most: 40_000, between: "---\n", entry: asYAML},
	{name: "List in YAML", extension: ".yaml", most: 10_000, budget: yamlListBudget, head: "apiVersion: v1\nitems:\n", end: "kind: List\n",
		entry: func(e examples.Example) string {
			return "- " + strings.ReplaceAll(strings.TrimSpace(asYAML(e)), "\n", "\n  ") + "\n"
		}},
	{name: "List in JSON", extension: ".json", most: 10_000, budget: jsonListBudget,
		head: `{"apiVersion": "v1", "items": [`, between: ",\n", end: `], "kind": "List"}`,
		entry: func(e examples.Example) string {
			text, _ := json.MarshalIndent(dumped(e), "        ", "    ") // an object always encodes
			return string(text)
		}},
	{name: "Consul's JSON", extension: ".json", most: 40_000, head: "[", between: ",\n", end: "]", entry: asConsuls},
	{name: "Terraform", extension: ".tf", most: 10_000, entry: func(e examples.Example) string {
		return fmt.Sprintf("resource \"consul_config_entry\" \"%s-%s\" {\n  kind = %q\n  name = %[2]q\n  config_json = jsonencode(%[4]s)\n}\n",
			e.Kind, e.Name, kinds.ByName(e.Kind).ConsulKind, asConsuls(e))
	}},
}

// dumped returns an object as kubectl get shows it after kubectl apply.
func dumped(e examples.Example) v1beta1.ConfigEntry {
	object, now := e.Object(), metav1.Now()
	object.GetObjectKind().SetGroupVersionKind(v1beta1.GroupVersion.WithKind(e.Kind))
	object.SetNamespace("default")
	applied, _ := json.Marshal(object) // an object always encodes
	object.SetAnnotations(map[string]string{corev1.LastAppliedConfigAnnotation: string(applied) + "\n"})
	object.SetFinalizers([]string{v1beta1.Finalizer})
	object.SetUID(uuid.NewUUID())
	object.SetResourceVersion("123456")
	object.SetGeneration(1)
	object.SetCreationTimestamp(now)
	status := object.GetStatus()
	status.ObservedGeneration = 1
	status.Clusters = []v1beta1.ClusterSync{{Name: v1beta1.DefaultName, Owns: v1beta1.OwnedEntry{Name: e.Name}}}
	for _, condition := range []string{v1beta1.ConditionReady, "Synced"} {
		status.Conditions = append(status.Conditions, metav1.Condition{
			Type: condition, Status: metav1.ConditionTrue, Reason: "Synced", Message: "Consul holds the entry", ObservedGeneration: 1, LastTransitionTime: now,
		})
	}
	return object
}

func asYAML(e examples.Example) string {
	text, _ := yaml.Marshal(dumped(e)) // an object always encodes
	return string(text)
}

func asConsuls(e examples.Example) string {
	text, _ := e.Declared().Encode(nil) // so does an entry
	return string(text)
}

// writeMesh holds little in memory, since Linux counts this process's peak into that of its children.
func writeMesh(path string, f form, entries int) (size int64, err error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	out, before := bufio.NewWriter(file), f.head
	for service := range entries / len(entriesOf("")) {
		for _, e := range entriesOf(fmt.Sprint("service-", service)) {
			fmt.Fprint(out, before, f.entry(e))
			before = f.between
		}
	}
	fmt.Fprint(out, f.end)
	flushed := out.Flush()
	size, err = file.Seek(0, io.SeekCurrent)
	return size, errors.Join(flushed, err, file.Close())
}

func validateFile(path string, entries int) (elapsed time.Duration, peakBytes float64, err error) {
	program, err := testbed.Build("lictor")
	if err != nil {
		return 0, 0, err
	}
	command, began := exec.Command(program, "validate", "-f", path), time.Now()
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	peak, err := runForPeak(command)
	if err != nil || !bytes.HasPrefix(output.Bytes(), fmt.Appendf(nil, "Checked %d objects: 0 errors", entries)) {
		return 0, 0, errors.Join(err, fmt.Errorf("validate said %.500s", &output))
	}
	return time.Since(began), float64(peak), nil
}
