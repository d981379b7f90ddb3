// Package doctor examines an installation of Lictor and gives the cause of each fault and its fix. It changes nothing.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/report"
)

// Result is the outcome of one check. It passed if it has no findings and was not skipped.
type Result struct {
	Check    string           `json:"check"`
	Findings []report.Finding `json:"findings"`
	// Skipped says why the check was not made.
	Skipped string `json:"skipped,omitempty"`
	// Notes are worth knowing, and no fault.
	Notes []string `json:"notes,omitempty"`
}

// Options tune the checks.
type Options struct {
	// StuckAfter is how long an object may wait before it counts as stuck.
	StuckAfter time.Duration
	// Namespace, unless empty, is the only one whose entries are checked. Home is that for a user who may not read the installation.
	Namespace, Home string
}

// exam holds what several checks look at, and their results so far.
type exam struct {
	Options
	client         client.Client
	crds           []*apiextensionsv1.CustomResourceDefinition
	missingCRDs    []string
	configurations []installation.Configuration
	deployments    []appsv1.Deployment
	servers        []*server
	results        []Result
}

// Examine runs every check, and calls begin before each. Its error means that the cluster could not be read at all.
func Examine(ctx context.Context, c client.Client, options Options, begin func(check string)) ([]Result, error) {
	e := &exam{Options: options, client: c}
	if err := e.readInstallation(ctx); apierrors.IsForbidden(err) {
		return e.examineHome(ctx)
	} else if err != nil {
		return nil, err
	}
	e.servers = findServers(e.crds, e.configurations)

	for _, check := range []struct {
		name string
		run  func(context.Context) error
	}{
		{"definitions", e.definitions},
		{"stored-versions", e.storedVersions},
		{"operator", e.operator},
		{"registration", e.registration},
		{"service", e.services},
		{"ports", e.ports},
		{"endpoints", e.endpoints},
		{"certificate", e.certificates},
		{"expiry", e.expiry},
		{"round-trip", e.roundTrip},
		{"policy", e.policy},
		{"enforcement", e.enforcement},
		{"logins", e.logins},
		{"clusters", e.clusters},
		{"consul-versions", e.versions},
		{"entries", e.entries},
		{"rights", e.rights},
	} {
		begin(check.name)
		e.results = append(e.results, Result{Check: check.name, Findings: []report.Finding{}})
		if err := check.run(ctx); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			e.report(report.Warning, "could not check: "+err.Error(), "fix the faults above, or run as a user who may read that")
		}
		if len(e.crds)+len(e.configurations)+len(e.deployments) == 0 {
			break // Lictor is not installed, which the first check has said
		}
	}
	return e.results, nil
}

func (e *exam) readInstallation(ctx context.Context) (err error) {
	if e.crds, e.missingCRDs, err = installation.CRDs(ctx, e.client); err != nil {
		return err
	}
	if e.configurations, err = installation.Configurations(ctx, e.client); err != nil {
		return err
	}
	e.deployments, err = installation.Deployments(ctx, e.client)
	return err
}

// examineHome makes the one check that a tenant has the rights for.
func (e *exam) examineHome(ctx context.Context) ([]Result, error) {
	e.Namespace = e.Home
	why := "you may not read it, so only the entries in namespace " + e.Home + " are checked"
	e.results = []Result{{Check: "installation", Findings: []report.Finding{}, Skipped: why}, {Check: "entries", Findings: []report.Finding{}}}
	if err := e.entries(ctx); err != nil {
		return nil, fmt.Errorf("%w; name your namespace with -n", err)
	}
	return e.results, nil
}

func (e *exam) report(severity report.Severity, cause, fix string) {
	result := &e.results[len(e.results)-1]
	if finding := (report.Finding{Severity: severity, Message: cause, Fix: fix}); !slices.Contains(result.Findings, finding) {
		result.Findings = append(result.Findings, finding)
	}
}

func (e *exam) skip(why string) { e.results[len(e.results)-1].Skipped = why }

// several names the first few of a list and counts the rest.
func several(names []string) string {
	const shown = 3
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
