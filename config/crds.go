// Package config carries the generated CRDs into programs that run outside the checkout.
package config

import "embed"

// CRDs holds crd/<group>_<plural>.yaml for each of Lictor's kinds.
//
//go:embed crd/*_*.yaml
var CRDs embed.FS
