package download

import (
	"fmt"
	"slices"
	"strings"

	"lictor.dev/lictor/internal/kube/names"
)

const windows = "windows"

// Platforms are those that the CLI is released for. The Makefile has the same list.
var Platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

// Platform is a system and an architecture, as Go and krew both name them.
type Platform struct {
	OS   string `json:"os"`
	Arch string `json:"arch"`
}

// ParsePlatforms reads a choice from Platforms. The result depends on neither their order nor repeats.
func ParsePlatforms(chosen []string) ([]Platform, error) {
	var platforms []Platform
	for _, name := range slices.Compact(slices.Sorted(slices.Values(chosen))) {
		if !slices.Contains(Platforms, name) {
			return nil, fmt.Errorf("platform %q: must be one of %s", name, strings.Join(Platforms, ", "))
		}
		system, arch, _ := strings.Cut(name, "/")
		platforms = append(platforms, Platform{OS: system, Arch: arch})
	}
	return platforms, nil
}

func (p Platform) program() string {
	if p.OS == windows {
		return names.Product + ".exe"
	}
	return names.Product
}

func (p Platform) archive(version string) string {
	extension := "tar.gz"
	if p.OS == windows {
		extension = "zip"
	}
	return fmt.Sprintf("%s_%s_%s_%s.%s", names.Product, version, p.OS, p.Arch, extension)
}
