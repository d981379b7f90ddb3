package main

import (
	"archive/tar"
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/internal/packaging/download"
	"lictor.dev/lictor/internal/packaging/image"
	"lictor.dev/lictor/internal/packaging/release"
	"lictor.dev/lictor/internal/packaging/sign"
)

// publisher is a copy of the repository's inputs, and a registry on loopback.
type publisher struct {
	*WithT
	root, registry string
	requests       *atomic.Int64
	// refused makes the registry refuse each request whose path holds this text.
	refused *atomic.Pointer[string]
	output  *bytes.Buffer
}

func newPublisher(t *testing.T) publisher {
	t.Setenv(sign.KeyVariable, "")
	t.Setenv(sign.PasswordVariable, "")
	p := publisher{WithT: NewWithT(t), requests: &atomic.Int64{}, refused: &atomic.Pointer[string]{}, output: &bytes.Buffer{}}
	handler := registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.requests.Add(1)
		if refused := p.refused.Load(); refused != nil && strings.Contains(r.URL.Path, *refused) {
			http.Error(w, "the registry refuses", http.StatusForbidden)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p.registry = server.Listener.Addr().String() + "/team"
	return p.in(filepath.Join(t.TempDir(), "a [clone]"))
}

// in returns a publisher with a fresh checkout, and the same registry.
func (p publisher) in(root string) publisher {
	p.root = root
	p.Expect(os.CopyFS(filepath.Join(root, "config"), os.DirFS("../../config"))).To(Succeed())
	files := packaging.Files{release.VersionFile: []byte("0.1.0\n"), "LICENSE": []byte("the license\n")}
	for _, arch := range []string{"amd64", "arm64"} {
		for _, name := range image.Programs {
			files["programs/"+arch+"/"+name] = p.standIn(name, "linux", arch)
		}
	}
	for _, platform := range download.Platforms {
		system, arch, _ := strings.Cut(platform, "/")
		name := "lictor"
		if system == "windows" {
			name += ".exe"
		}
		files["programs/"+system+"_"+arch+"/"+name] = p.standIn(name, system, arch)
	}
	p.Expect(files.Write(root)).To(Succeed())
	return p
}

// standIn stands for a Go program that depends on one module, which is named after it. It cannot be run: it is an ELF
// file with nothing but the build information, laid out as debug/buildinfo reads it.
func (p publisher) standIn(name, system, arch string) []byte {
	const headerSize, segmentHeaderSize = 64, 56
	frame := strings.Repeat("-", 16)
	modules := fmt.Sprintf("dep\texample.com/%s\tv1.2.3\t\nbuild\tGOOS=%s\nbuild\tGOARCH=%s\n", name, system, arch)
	info := append([]byte("\xff Go buildinf:\x08\x02"), make([]byte, 16)...)
	for _, text := range []string{"go1.26.0", frame + modules + frame} {
		info = binary.AppendUvarint(info, uint64(len(text)))
		info = append(info, text...)
	}

	machine := map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}[arch]
	headers, err := binary.Append(nil, binary.LittleEndian, struct {
		elf.Header64
		elf.Prog64
	}{
		elf.Header64{
			Ident:   [16]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), 1},
			Machine: uint16(machine), Version: 1, Phoff: headerSize, Phentsize: segmentHeaderSize, Phnum: 1,
		},
		elf.Prog64{
			Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_W), Off: headerSize + segmentHeaderSize, Vaddr: 0x1000,
			Filesz: uint64(len(info)), Memsz: uint64(len(info)),
		},
	})
	p.Expect(err).NotTo(HaveOccurred())
	return append(headers, info...)
}

func (p publisher) run(args ...string) error {
	command := newCommand()
	command.SetOut(p.output)
	command.SetArgs(append([]string{"--root", p.root, "--registry", p.registry}, args...))
	return command.Execute()
}

func (p publisher) push(subcommand, version string, args ...string) error {
	return p.run(append([]string{subcommand, "--version", version, "--programs", filepath.Join(p.root, "programs")}, args...)...)
}

func (p publisher) cut(version string, args ...string) error {
	return p.push("release", version, append(args, "--created-at=1700000000")...)
}

func (p publisher) files(dir string) packaging.Files {
	files, err := packaging.ReadFiles(filepath.Join(p.root, dir))
	p.Expect(err).NotTo(HaveOccurred())
	return files
}

// expectSame names the files that differ, where Equal would print them all.
func (p publisher) expectSame(got, want packaging.Files) {
	p.Expect(len(got) == len(want) && len(want) > 0).To(BeTrue(), "%d files, not %d", len(got), len(want))
	for name := range want {
		p.Expect(bytes.Equal(got[name], want[name])).To(BeTrue(), "%s differs", name)
	}
}

// pull returns an image's files for one architecture.
func (p publisher) pull(ref, arch string) packaging.Files {
	img, err := crane.Pull(ref, crane.WithPlatform(&v1.Platform{OS: "linux", Architecture: arch}))
	p.Expect(err).NotTo(HaveOccurred())
	var flattened bytes.Buffer
	p.Expect(crane.Export(img, &flattened)).To(Succeed())
	files := packaging.Files{}
	archive := tar.NewReader(&flattened)
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		if header.Typeflag == tar.TypeReg {
			files[header.Name], _ = io.ReadAll(archive)
		}
	}
	return files
}
