package e2e

import (
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	corev1 "k8s.io/api/core/v1"

	"lictor.dev/lictor/internal/kube/names"
)

var _ = It("A rebuilt cluster takes its entries back by the setting that 'lictor doctor' prints, under any user ID", Label("recovery"), func() {
	DeferCleanup(cluster.Reset)
	stored, release := newEstate(), cluster.Bundle("0.0.1", "")
	// As OpenShift assigns them.
	security := release.CSV.Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Spec.Template.Spec.SecurityContext
	security.RunAsUser, security.RunAsGroup, security.FSGroup = new(int64(1000670000)), new(int64(0)), new(int64(1000670000))
	// kube-system outlives the loss here, so the first installation is told apart by a name.
	cluster.SubscribeWith(&olm.SubscriptionConfig{Env: []corev1.EnvVar{{Name: names.Variable("owner-id"), Value: "lost"}}}, "lictor-e2e-lost", release)
	stored.store()
	entries, writes := stored.entries(), stored.consuls[0].Writes()+stored.consuls[1].Writes()
	Expect(entries).To(HaveEach(ContainSubstring(`"lost/lictor-e2e-`)))

	cluster.LoseAllButConsul()
	lictor := cluster.Subscribe("lictor-e2e-rebuilt", release)
	Expect(lictor.Pods()).To(HaveEach(HaveField("Spec.SecurityContext.RunAsUser", security.RunAsUser)))
	stored.apply(cluster.Namespace(betaNamespace))
	stored.connect()
	command := regexp.MustCompile(`kubectl -n \S+ create configmap lictor-settings .*`)
	Eventually(diagnosis).Should(ContainElement(MatchRegexp(command.String())))
	cluster.Must("sh", "-c", command.FindString(strings.Join(diagnosis(), "")))

	By("restoring the owner of shared intentions before its contributor")
	Eventually(diagnosis).Should(ContainElement(ContainSubstring("keeps sources that no object declares: guest")))
	stored.apply(cluster.Namespace(guestNamespace))
	stored.apply(cluster.Namespace(alphaNamespace))
	stored.settle()
	stored.expectEntries(entries)
	Expect(stored.consuls[0].Writes() + stored.consuls[1].Writes()).To(Equal(writes))
})
