package testbed

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/packaging"
	"lictor.dev/lictor/test/rig"
)

// OperatorOptions shape a run of the operator.
type OperatorOptions struct {
	// Flags follow the test bed's own, and so override them.
	Flags []string
	// Env is added to its environment.
	Env []string
	// User defaults to the administrator.
	User *User
	// ShippedRBAC runs it as a user with just the rights that the packages give it, and adds their roles for users.
	ShippedRBAC bool
	// Race builds it with the race detector, which needs a C compiler. Its reports are in Logs.
	Race bool
	// WebhookPort defaults to the one that the API server calls. A second replica needs another, from FreePort.
	WebhookPort int
}

// Operator is a running lictor-operator.
type Operator struct {
	*Process
	// MetricsURL serves its metrics with no authentication. ProbeURL is the base of /healthz and /readyz.
	MetricsURL, ProbeURL string
}

// StartOperator builds and starts the operator, and waits until it is ready. Closing k ends it too.
func StartOperator(k *Kubernetes, options OperatorOptions) (*Operator, error) {
	program, err := operatorProgram(options.Race)
	if err != nil {
		return nil, err
	}
	if options.ShippedRBAC {
		if options.User, err = k.operatorUser(); err != nil {
			return nil, err
		}
	}
	kubeconfig := cmp.Or(options.User, k.User).Kubeconfig
	if rig.Lag() > 0 {
		if kubeconfig, err = k.lagging(cmp.Or(options.User, k.User)); err != nil {
			return nil, err
		}
	}
	var metrics, probe int
	if err := freePorts(&metrics, &probe); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(k.Dir, "operator-")
	if err != nil {
		return nil, err
	}
	o := &Operator{MetricsURL: "http://" + hostPort(metrics) + "/metrics", ProbeURL: "http://" + hostPort(probe)}
	o.Process = &Process{
		path:    program,
		logFile: filepath.Join(folder, "operator.log"),
		ready:   answers(http.DefaultClient, o.ProbeURL+"/readyz"),
		Env:     options.Env,
		Args: append([]string{
			"--kubeconfig=" + kubeconfig,
			"--namespace=" + Namespace,
			"--webhook-host=" + loopback,
			"--webhook-port=" + strconv.Itoa(cmp.Or(options.WebhookPort, k.WebhookPort)),
			"--webhook-cert-dir=" + k.WebhookCertDir,
			"--metrics-bind-address=" + hostPort(metrics), "--metrics-secure=false",
			"--health-probe-bind-address=" + hostPort(probe),
		}, options.Flags...),
	}
	k.adopt(o.Process)
	return o, o.Start()
}

// operatorProgram is $OPERATOR, so that a suite can show what another build does, or else this checkout's.
func operatorProgram(race bool) (string, error) {
	if program := os.Getenv("OPERATOR"); program != "" {
		return program, nil
	}
	return build("lictor-operator", race)
}

func (k *Kubernetes) operatorUser() (*User, error) {
	role, binding := packaging.Role(packaging.NamespaceRules()), packaging.RoleBinding()
	role.Namespace, binding.Namespace = Namespace, Namespace
	clusterBinding := &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: names.Operator},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: names.Operator},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: Namespace, Name: names.Operator}},
	}
	account := packaging.LoginAccount()
	account.Namespace = Namespace
	view, edit := packaging.UserRoles()
	shipped := []client.Object{packaging.ClusterRole(packaging.ClusterRules()), clusterBinding, role, binding, account, view, edit, packaging.AdminRole()}
	for _, object := range shipped {
		if err := k.Client.Create(context.Background(), object); client.IgnoreAlreadyExists(err) != nil {
			return nil, err
		}
	}
	user, err := k.NewUser("system:serviceaccount:" + Namespace + ":" + names.Operator)
	if err != nil {
		return nil, err
	}
	// The authorizer learns of a binding a moment after it is made.
	return user, poll(func(ctx context.Context) error {
		return errors.Join(user.Client.List(ctx, &corev1.NamespaceList{}), user.Client.List(ctx, &corev1.SecretList{}, client.InNamespace(Namespace)))
	})
}

// Leads reports whether it knows that it holds the lease, which is a moment after the Lease says so.
func (o *Operator) Leads() bool {
	page, _ := o.Metrics() // one that does not answer does not lead
	return strings.Contains(page, `leader_election_master_status{name="lictor-operator"} 1`)
}

// Metrics returns the text of its metrics page.
func (o *Operator) Metrics() (string, error) {
	response, err := http.Get(o.MetricsURL)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	return string(text), err
}
