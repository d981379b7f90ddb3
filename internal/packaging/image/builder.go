package image

import (
	"bytes"
	"context"
	"debug/elf"
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	roots "golang.org/x/crypto/x509roots/fallback/bundle"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/bundle"
)

var machines = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}

// Programs are those that go into the images.
var Programs = []string{names.Operator, "opm", "grpc-health-probe"}

// Builder makes Lictor's three images. It packs the programs once, however many images it then builds.
type Builder struct {
	// operator and server hold a layer of programs for each architecture.
	operator, server map[string][]v1.Layer
}

// NewBuilder reads dir/ARCH/{lictor-operator,opm,grpc-health-probe}, as scripts/programs.sh leaves them.
func NewBuilder(dir string, architectures []string) (*Builder, error) {
	b := &Builder{operator: map[string][]v1.Layer{}, server: map[string][]v1.Layer{}}
	for _, arch := range architectures {
		programs := packaging.Files{}
		for _, name := range Programs {
			var err error
			if programs[name], err = ReadProgram(filepath.Join(dir, arch, name), arch); err != nil {
				return nil, err
			}
		}
		operator, err := Layer(Contents{
			Programs: packaging.Files{names.Operator: programs[names.Operator]},
			Files:    packaging.Files{"etc/ssl/certs/ca-certificates.crt": publicRoots()},
		})
		if err != nil {
			return nil, err
		}
		// OLM probes a catalog by running this name from PATH.
		server, err := Layer(Contents{
			Programs: packaging.Files{"bin/opm": programs["opm"], "bin/grpc_health_probe": programs["grpc-health-probe"]},
			Folders:  map[string]int64{"tmp": 0o1777},
		})
		if err != nil {
			return nil, err
		}
		b.operator[arch], b.server[arch] = []v1.Layer{operator}, []v1.Layer{server}
	}
	return b, nil
}

// ReadProgram reads a program, and refuses one that could not start in an empty image of that architecture.
func ReadProgram(file, arch string) ([]byte, error) {
	machine, known := machines[arch]
	if !known {
		return nil, fmt.Errorf("architecture %q: must be amd64 or arm64", arch)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	program, err := elf.NewFile(bytes.NewReader(data))
	if err != nil || program.Machine != machine {
		return nil, fmt.Errorf("%s is not a program for linux/%s", file, arch)
	}
	if slices.ContainsFunc(program.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		return nil, fmt.Errorf("%s is not statically linked: build it with CGO_ENABLED=0", file)
	}
	return data, nil
}

// publicRoots lets the operator verify a Consul with a publicly signed certificate.
// They come from a pinned module, not from this machine, to keep the image reproducible.
func publicRoots() []byte {
	var file []byte
	for root := range roots.Roots() {
		// A file of certificates cannot carry a root's constraints.
		if root.Constraint == nil {
			file = append(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return file
}

// PushOperator pushes the operator's image. Like the other two, it returns the reference by digest.
func (b *Builder) PushOperator(ctx context.Context, tag, version string) (string, error) {
	return Push(ctx, tag, v1.Config{
		User:       "65532:65532",
		Entrypoint: []string{packaging.OperatorPath},
		// Go reads only the first file of roots that it finds, and would miss a bundle mounted where OpenShift's guides put it.
		Env: []string{"SSL_CERT_DIR=/etc/ssl/certs:" + packaging.InjectedCADir},
		Labels: map[string]string{
			"org.opencontainers.image.title":    names.Operator,
			"org.opencontainers.image.version":  version,
			"org.opencontainers.image.licenses": "Apache-2.0",
		},
	}, b.operator)
}

// PushBundle pushes a bundle's image.
func (b *Builder) PushBundle(ctx context.Context, tag string, contents *bundle.Bundle) (string, error) {
	files, err := contents.Files()
	if err != nil {
		return "", err
	}
	layer, err := Layer(Contents{Files: files})
	if err != nil {
		return "", err
	}
	layers := map[string][]v1.Layer{}
	for arch := range b.operator {
		layers[arch] = []v1.Layer{layer}
	}
	return Push(ctx, tag, v1.Config{Labels: bundle.Annotations()}, layers)
}

// PushCatalog pushes an image that serves a file-based catalog, with any extra layers on top.
func (b *Builder) PushCatalog(ctx context.Context, tag string, files packaging.Files, extra ...v1.Layer) (string, error) {
	layer, err := Layer(Contents{Files: files.Under("configs"), Folders: map[string]int64{"configs": 0o755}})
	if err != nil {
		return "", err
	}
	layers := map[string][]v1.Layer{}
	for arch, server := range b.server {
		layers[arch] = slices.Concat(server, []v1.Layer{layer}, extra)
	}
	return Push(ctx, tag, v1.Config{
		User:       "1001",
		Env:        []string{"PATH=/bin"},
		Entrypoint: []string{"/bin/opm"},
		Cmd:        []string{"serve", "/configs"},
		Labels:     map[string]string{"operators.operatorframework.io.index.configs.v1": "/configs"},
	}, layers)
}
