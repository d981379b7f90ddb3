package sync_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"lictor.dev/lictor/test/testbed"
)

var _ = It("serves each metric that the alerts, the dashboard and the docs name", func() {
	defaults("web", "{}").create().synced()
	Expect(defaults("bad", "protocol: htpp").try()).NotTo(Succeed())
	page, err := operator.Metrics()
	Expect(err).NotTo(HaveOccurred())
	for _, file := range []string{"config/monitoring/alerts.yaml", "config/monitoring/dashboard.json", "docs/monitoring.md", "docs/webhooks.md"} {
		text, err := os.ReadFile(filepath.Join(testbed.Root(), file))
		Expect(err).NotTo(HaveOccurred())
		Expect(filepath.Ext(file) != ".json" || json.Valid(text)).To(BeTrue())
		names := regexp.MustCompile(`\blictor_\w+`).FindAllString(string(text), -1)
		Expect(names).NotTo(BeEmpty(), file)
		for _, name := range names {
			Expect(regexp.MatchString(`(?m)^`+name+`(_count)?[ {]`, page)).To(BeTrue(), "%s names %s", file, name)
		}
	}
})
