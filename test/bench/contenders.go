package main

import (
	"fmt"
	"path/filepath"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/test/testbed"
)

// contender is one way to get objects into Consul.
type contender struct {
	name string
	// writes is the API version that clients create objects in, and stored the one that the clock watches.
	writes, stored schema.GroupVersion
	options        testbed.KubernetesOptions
	consulOptions  testbed.ConsulOptions
	start          func(*stage) error
	// byHand is set where no controller runs, and the clients write to Consul themselves.
	byHand bool
}

// stage is a fresh API server and Consul, with a contender running between them.
type stage struct {
	contender
	kube     *testbed.Kubernetes
	client   dynamic.Interface
	consul   *testbed.Consul
	operator *testbed.Operator
	// metricsURL and pprofURL are the controller's.
	metricsURL, pprofURL string
	// pid is the controller's, if there is one.
	pid  int
	stop func()
}

func (c contender) onStage(run func(*stage) error) (err error) {
	s := &stage{contender: c, stop: func() {}}
	defer func() {
		s.stop()
		s.kube.Close()
		s.consul.Close()
	}()
	if s.kube, err = testbed.StartKubernetes(c.options); err != nil {
		return err
	}
	if s.consul, err = testbed.StartConsul(c.consulOptions); err != nil {
		return err
	}
	if s.client, err = dynamic.NewForConfig(s.kube.Config); err != nil {
		return err
	}
	if err := c.start(s); err != nil {
		return err
	}
	return run(s)
}

func (s *stage) say(format string, args ...any) {
	fmt.Printf("%-16s %s\n", s.name, fmt.Sprintf(format, args...))
}

// floor is a plain client, with no webhook and no controller.
var floor = contender{
	name: "floor", byHand: true, writes: v1beta1.GroupVersion, stored: v1beta1.GroupVersion, options: testbed.KubernetesOptions{NoCRDs: true},
	start: func(s *stage) error {
		crds, err := testbed.ReadCRDs(filepath.Join(testbed.Root(), "config", "crd"))
		if err != nil {
			return err
		}
		for _, crd := range crds {
			crd.Spec.Conversion, crd.Spec.Versions = nil, crd.Spec.Versions[len(crd.Spec.Versions)-1:]
		}
		return s.kube.CreateCRDs(crds)
	},
}

// hookedFloor is the floor with Lictor's two API versions and its webhooks. Since another holds the lease, the
// operator runs no controller.
func hookedFloor() contender {
	c := lictor("v1beta1", "--leader-elect")
	start := c.start
	c.name, c.byHand, c.start = "floor, webhooks", true, func(s *stage) error {
		if err := s.kube.Client.Create(ctx, &coordinationv1.Lease{
			ObjectMeta: metav1.ObjectMeta{Namespace: testbed.Namespace, Name: "lictor-operator"},
			Spec:       coordinationv1.LeaseSpec{HolderIdentity: new("bench"), LeaseDurationSeconds: new(int32(3600))},
		}); err != nil {
			return err
		}
		return start(s)
	}
	return c
}

func lictor(version string, flags ...string) contender {
	return contender{
		name: "lictor " + version, writes: schema.GroupVersion{Group: v1beta1.GroupVersion.Group, Version: version},
		stored: v1beta1.GroupVersion, options: testbed.KubernetesOptions{Admission: true},
		start: func(s *stage) error {
			port, err := testbed.FreePort()
			if err != nil {
				return err
			}
			pprof := fmt.Sprint("127.0.0.1:", port)
			options := testbed.OperatorOptions{ShippedRBAC: true, Flags: append(flags, "--pprof-bind-address="+pprof)}
			if s.operator, err = testbed.StartOperator(s.kube, options); err != nil {
				return err
			}
			s.pid, s.metricsURL, s.pprofURL = s.operator.PID(), s.operator.MetricsURL, "http://"+pprof
			return s.join(v1beta1.DefaultName, s.consul)
		},
	}
}

func (s *stage) join(name string, consul *testbed.Consul) error {
	spec := v1beta1.ConsulClusterSpec{Address: consul.Address, AllowedNamespaces: &metav1.LabelSelector{}}
	if consul.Token != "" {
		if err := s.setSecret(testbed.Namespace, name, consul.Token); err != nil {
			return err
		}
		spec.TokenSecretRef = &v1beta1.SecretKeyRef{Name: name}
		spec.ACL = &v1beta1.ClusterACL{TokenSecretRef: spec.TokenSecretRef, Namespaces: &metav1.LabelSelector{}}
	}
	return s.kube.Client.Create(ctx, &v1beta1.ConsulCluster{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec})
}
