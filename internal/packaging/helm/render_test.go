package helm_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/helm"
	"lictor.dev/lictor/test/testbed"
)

var (
	crdDir   = filepath.Join(testbed.Root(), packaging.CRDDir)
	defaults = packaging.DefaultOptions("1.2.3")
)

// writeChart generates the chart into a folder. With oneCRD it renders several times faster.
func writeChart(t *testing.T, oneCRD bool) string {
	g := NewWithT(t)
	files, err := helm.Files(crdDir, defaults)
	g.Expect(err).NotTo(HaveOccurred())
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		return oneCRD && strings.Contains(name, "/crds/") && !strings.Contains(name, "/servicesplitters.")
	})
	templates, err := packaging.ReadFiles(filepath.Join(testbed.Root(), helm.Dir, "templates"))
	g.Expect(err).NotTo(HaveOccurred())
	maps.Copy(files, templates.Under("templates"))
	dir := t.TempDir()
	g.Expect(files.Write(dir)).To(Succeed())
	return dir
}

func run(tool string, args ...string) (string, error) {
	program, err := testbed.Tool(tool)
	if err != nil {
		return "", err
	}
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", tool, err, &stderr)
	}
	return string(out), nil
}

// template renders the chart with values given as path=JSON.
func template(chart string, values ...string) (string, error) {
	args := []string{"template", "lictor", chart, "--namespace", names.SuggestedNamespace, "--kube-version", packaging.MinKubeVersion}
	for _, value := range values {
		args = append(args, "--set-json", value)
	}
	return run("helm", args...)
}

// manifests holds objects by "Kind/name".
type manifests map[string]*unstructured.Unstructured

func parse(g Gomega, text string, err error) manifests {
	g.Expect(err).NotTo(HaveOccurred())
	all := manifests{}
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(text)); ; {
		var object *unstructured.Unstructured
		if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
			return all
		} else {
			g.Expect(err).NotTo(HaveOccurred())
		}
		if object != nil {
			all[object.GetKind()+"/"+object.GetName()] = object
		}
	}
}

func rendered(g Gomega, chart string, values ...string) manifests {
	text, err := template(chart, values...)
	return parse(g, text, err)
}

// get decodes one object, refusing unknown fields.
func get[T any](g Gomega, from manifests, key string) *T {
	g.Expect(from).To(HaveKey(key))
	object := new(T)
	g.Expect(runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(from[key].Object, object, true)).To(Succeed())
	return object
}
