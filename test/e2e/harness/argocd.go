package harness

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"

	"lictor.dev/lictor/internal/packaging"
	. "lictor.dev/lictor/test/suite"
)

const (
	argoNamespace = "argocd"
	argoApps      = "applications.argoproj.io"
	// The sealed cluster has a network of its own, so these ports are free.
	redisAddress = "127.0.0.1:16379"
	repoPort     = "18081"
)

// argoSetup is the least that Argo CD's controller needs. It reads its own kinds without a schema.
const argoSetup = `---
{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, labels: {app.kubernetes.io/part-of: argocd}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: argocd-secret, labels: {app.kubernetes.io/part-of: argocd}}, stringData: {server.secretkey: test}}
---
{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: default},
  spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}], clusterResourceWhitelist: [{group: "*", kind: "*"}]}}
`

const argoCRD = `---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[1]s.argoproj.io},
  spec: {group: argoproj.io, scope: Namespaced, names: {plural: %[1]s, kind: %[2]s}, versions: [{name: v1alpha1, served: true, storage: true,
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}
`

// ArgoCD is Argo CD's own controller and repository server, run beside the cluster, and a Git repository for them.
type ArgoCD struct {
	cluster *Cluster
	// Repo is the repository's folder.
	Repo string
}

// StartArgoCD starts one with Lictor's health checks and no other setting. It needs the sealed cluster, since the
// controller listens on every interface.
func (c *Cluster) StartArgoCD() *ArgoCD {
	GinkgoHelper()
	dir := GinkgoT().TempDir()
	a := &ArgoCD{c, filepath.Join(dir, "repo")}
	c.Must("git", "init", "--quiet", "--initial-branch=main", a.Repo)
	c.Namespace(argoNamespace)
	Must(c.Apply(argoNamespace, fmt.Sprintf(argoCRD, "applications", "Application")+fmt.Sprintf(argoCRD, "appprojects", "AppProject")))
	DeferCleanup(a.removeCRDs)
	Eventually(func() (string, error) { return c.Apply(argoNamespace, argoSetup) }).ShouldNot(BeEmpty())
	c.Must("kubectl", "patch", "--namespace", argoNamespace, "configmap", "argocd-cm", "--patch-file", "config/monitoring/argocd-health.yaml")

	kubeconfig := filepath.Join(dir, "kubeconfig")
	Expect(os.WriteFile(kubeconfig, Must(os.ReadFile(os.Getenv("KUBECONFIG"))), 0o600)).To(Succeed())
	c.Must("kubectl", "--kubeconfig", kubeconfig, "config", "set-context", "--current", "--namespace", argoNamespace)
	Expect(os.Symlink(Must(exec.LookPath("helm3")), filepath.Join(dir, "helm"))).To(Succeed())
	env := []string{"KUBECONFIG=" + kubeconfig, "ARGOCD_FAKE_IN_CLUSTER=true", "ARGOCD_GPG_ENABLED=false", "PATH=" + dir + ":" + os.Getenv("PATH")}
	for _, variable := range []string{"ARGOCD_APP_CONF_PATH", "ARGOCD_SSH_DATA_PATH", "ARGOCD_TLS_DATA_PATH", "ARGOCD_PLUGINSOCKFILEPATH", "TMPDIR"} {
		env = append(env, variable+"="+GinkgoT().TempDir())
	}

	host, port, _ := strings.Cut(redisAddress, ":")
	background(dir, nil, "redis-server", "--bind", host, "--port", port, "--save", "")
	background(dir, append(env, "ARGOCD_BINARY_NAME=argocd-repo-server"), "argocd",
		"--address", host, "--port", repoPort, "--metrics-address", host, "--metrics-port", "18084", "--redis", redisAddress, "--disable-tls")
	background(dir, append(env, "ARGOCD_BINARY_NAME=argocd-application-controller"), "argocd",
		"--kubeconfig", kubeconfig, "--namespace", argoNamespace, "--redis", redisAddress, "--repo-server", host+":"+repoPort,
		"--repo-server-plaintext", "--commit-server", host+":1", "--metrics-port", "18082", "--persist-resource-health")
	return a
}

// background runs a program until the running container ends.
func background(dir string, env []string, program string, args ...string) {
	GinkgoHelper()
	log := Must(os.CreateTemp(dir, program+"-*.log"))
	command := exec.Command(program, args...)
	command.Dir = dir
	command.Env = append(os.Environ(), env...)
	command.Stdout = log
	command.Stderr = log
	Expect(command.Start()).To(Succeed())
	DeferCleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
		_ = log.Close()
	})
}

func (a *ArgoCD) removeCRDs() {
	for app := range strings.FieldsSeq(a.kubectl("get", argoApps, "--output=name")) {
		a.kubectl("patch", app, "--type=merge", `--patch={"metadata": {"finalizers": null}}`)
	}
	a.kubectl("delete", "crd", argoApps, "appprojects.argoproj.io")
}

func (a *ArgoCD) kubectl(args ...string) string {
	GinkgoHelper()
	return a.cluster.Must("kubectl", append([]string{"--namespace", argoNamespace}, args...)...)
}

// App is one of Argo CD's, for one folder of the repository.
type App struct {
	*ArgoCD
	name, namespace string
	created         bool
}

// App returns one that syncs and prunes by itself, with no sync option. Its first commit creates it.
func (a *ArgoCD) App(name, namespace string) *App {
	return &App{ArgoCD: a, name: name, namespace: namespace}
}

// Dir is the app's folder.
func (a *App) Dir() string { return filepath.Join(a.Repo, a.name) }

// Push commits these files, and has Argo CD look at once. An empty text deletes a file.
func (a *App) Push(files map[string]string) {
	GinkgoHelper()
	for name, text := range files {
		if text == "" {
			Expect(os.Remove(filepath.Join(a.Dir(), name))).To(Succeed())
		} else {
			Expect(packaging.Files{name: []byte(text)}.Write(a.Dir())).To(Succeed())
		}
	}
	a.git("add", "--all")
	a.git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=test")
	if !a.created {
		Must(a.cluster.Apply(argoNamespace, fmt.Sprintf(`---
{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: %[1]s, finalizers: [resources-finalizer.argocd.argoproj.io]},
  spec: {project: default, source: {repoURL: "file://%[2]s", path: %[1]s, targetRevision: main},
    destination: {server: "https://kubernetes.default.svc", namespace: %[3]s}, syncPolicy: {automated: {prune: true}}}}`, a.name, a.Repo, a.namespace)))
		a.created = true
	}
	a.kubectl("annotate", "--overwrite", argoApps, a.name, "argocd.argoproj.io/refresh=normal")
}

func (a *App) git(args ...string) string {
	GinkgoHelper()
	return strings.TrimSpace(a.cluster.Must("git", append([]string{"-C", a.Repo}, args...)...))
}

// Commit is Push, and then waits until the app is Synced and Healthy.
func (a *App) Commit(files map[string]string) {
	GinkgoHelper()
	a.Push(files)
	Eventually(a.State).Should(HavePrefix("Synced Healthy Succeeded"))
}

// State has the app's sync status, its health and the phase of its last operation, and then what explains them.
func (a *App) State() string {
	GinkgoHelper()
	app := gjson.Parse(a.kubectl("get", argoApps, a.name, "--output=json"))
	status := app.Get("status")
	if status.Get("sync.revision").Str != a.git("rev-parse", "HEAD") {
		return "behind: " + status.Get("conditions").Raw
	}
	phase := status.Get("operationState.phase").Str
	if app.Get("operation").Exists() {
		phase = "Running"
	}
	return strings.Join([]string{
		status.Get("sync.status").Str, status.Get("health.status").Str, phase, status.Get("operationState.message").Str,
		status.Get(`resources.#(status!="Synced")#.name`).Raw, status.Get(`resources.#(health.status%"*g*")#.health.message`).Raw,
	}, " ")
}

// EndSync ends an operation that is being retried, as `argocd app terminate-op` does.
func (a *App) EndSync() {
	GinkgoHelper()
	a.kubectl("patch", argoApps, a.name, "--type=merge", `--patch={"status": {"operationState": {"phase": "Terminating"}}}`)
}

// Delete deletes the app with all that it holds, and waits until it has gone.
func (a *App) Delete() {
	GinkgoHelper()
	a.kubectl("delete", argoApps, a.name, "--timeout", Timeout.String())
}
