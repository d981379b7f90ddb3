package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/testbed"
)

// lockDescriptor is the locked pidFile, which the supervisor inherits.
const lockDescriptor = 3

type servers struct {
	kubernetes *testbed.Kubernetes
	consuls    []*testbed.Consul
	services   []*testbed.Service
}

// serve is the supervisor. It runs the servers until it is told to stop, and on SIGHUP starts those that have ended.
func serve(ctx context.Context, chosen settings) error {
	syscall.CloseOnExec(lockDescriptor)
	revive := make(chan os.Signal, 1)
	signal.Notify(revive, syscall.SIGHUP)
	home, err := os.Stat(inDemo(pidFile))
	if err != nil {
		return err
	}

	s := &servers{}
	defer s.close()
	if err := s.start(ctx, chosen); err != nil {
		return err
	}
	for check := time.Tick(2 * time.Second); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-revive:
			if err := s.revive(); err != nil {
				return err
			}
		case <-check:
			if now, _ := os.Stat(inDemo(pidFile)); !os.SameFile(home, now) {
				return errors.New(".demo was removed, so nothing could stop the servers later")
			}
		}
	}
}

func (s *servers) start(ctx context.Context, chosen settings) (err error) {
	options := testbed.KubernetesOptions{Admission: true, GarbageCollector: hasControllerManager(), Dir: inDemo()}
	if s.kubernetes, err = testbed.StartKubernetes(options); err != nil {
		return err
	}
	if _, err := testbed.StartOperator(s.kubernetes, testbed.OperatorOptions{ShippedRBAC: true}); err != nil {
		return err
	}
	if !options.GarbageCollector {
		if err := aggregateRoles(ctx, s.kubernetes.Client); err != nil {
			return err
		}
	}
	if chosen.secure {
		err = s.startSecure()
	} else {
		err = s.startOpen(ctx, max(chosen.consuls, 1))
	}
	if err != nil {
		return err
	}
	if err := s.kubernetes.AwaitAdmissionPolicies(); err != nil {
		return err
	}
	return s.announce()
}

func (s *servers) startOpen(ctx context.Context, consuls int) error {
	for n := 1; n <= consuls; n++ {
		consul, err := testbed.StartConsul(testbed.ConsulOptions{Persistent: true, Datacenter: fmt.Sprint("dc", n), Dir: inDemo()})
		if err != nil {
			return err
		}
		s.consuls = append(s.consuls, consul)
		if err := s.register(ctx, n, consul); err != nil {
			return err
		}
	}
	return nil
}

// hasControllerManager reports whether it came with kube-apiserver. It lets a deleted namespace or Application go.
func hasControllerManager() bool {
	link, _ := testbed.Tool("kube-apiserver")
	program, _ := filepath.EvalSymlinks(link)
	_, err := os.Stat(filepath.Join(filepath.Dir(program), "kube-controller-manager"))
	return err == nil
}

func (s *servers) register(ctx context.Context, n int, consul *testbed.Consul) error {
	cluster := &v1beta1.ConsulCluster{
		ObjectMeta: metav1.ObjectMeta{Name: v1beta1.DefaultName},
		Spec:       v1beta1.ConsulClusterSpec{Address: consul.Address, AllowedNamespaces: &metav1.LabelSelector{}},
	}
	if n > 1 {
		cluster.Name = fmt.Sprint("consul-", n)
	}
	// The operator is ready before its caches are, and admission answers "not now" until then.
	var refusal error
	err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		refusal = s.kubernetes.Client.Create(ctx, cluster)
		return refusal == nil, nil
	})
	return errors.Join(err, refusal)
}

func (s *servers) environment() string {
	text := "export KUBECONFIG=" + shellWord(s.kubernetes.Kubeconfig) + "\n"
	for i, consul := range s.consuls {
		suffix := ""
		if i > 0 {
			suffix = fmt.Sprint("_", i+1)
		}
		text += "export CONSUL_HTTP_ADDR" + suffix + "=" + consul.Address + "\n"
		if consul.Token != "" {
			text += "export CONSUL_HTTP_TOKEN" + suffix + "=" + consul.Token + "\n"
		}
	}
	if len(s.services) > 0 {
		text += "export STOREFRONT=" + s.services[0].URL + "\n"
	}
	return text + "export PATH=" + shellWord(inDemo(binFolder)) + `:"$PATH"` + "\n"
}

var plainWord = regexp.MustCompile(`^[\w./-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func (s *servers) revive() error {
	for _, consul := range s.consuls {
		if err := consul.Start(); err != nil {
			return err
		}
	}
	if err := s.kubernetes.Revive(); err != nil {
		return err
	}
	if err := s.startServices(); err != nil {
		return err
	}
	return s.announce()
}

func (s *servers) announce() error {
	if err := os.WriteFile(inDemo(envFile), []byte(s.environment()), 0o600); err != nil {
		return err
	}
	return os.WriteFile(inDemo(readyFile), []byte(strconv.Itoa(len(s.consuls))), 0o600)
}

func (s *servers) close() {
	s.kubernetes.Close()
	for _, service := range s.services {
		service.Close()
	}
	for _, consul := range s.consuls {
		consul.Close()
	}
}
