package cli

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// runs gives a service an instance, which is the only way that files can.
func runs(service string) string {
	return object("Registration", "instance-of-"+service, fmt.Sprintf("entry: {node: one, address: 10.0.0.1, service: {name: %s, port: 80}}", service))
}

// These go through the operator's own decisions, by way of diff --base.
func TestARenameIsHeldForAServiceThatOthersServe(t *testing.T) {
	const deny = `{name: "*", action: deny}`
	redirect := func(from, to string) string {
		return object("ServiceResolver", from, "entry: {redirect: {service: "+to+"}}")
	}
	virtual := func(name string) string {
		return object("ServiceResolver", "virtual", "name: "+name+", entry: {redirect: {service: api}}")
	}
	outside := func(linked string) string {
		return object("ServiceDefaults", "bank", "entry: {destination: {addresses: [bank.example.com], port: 443}}") +
			object("TerminatingGateway", "egress", "entry: {services: [{name: '"+linked+"'}]}")
	}
	denied := func(service string) string { return intentions("denial", "", service, deny) }
	for name, c := range map[string]struct {
		rest, base, next string
		// entry is the one that the change takes back.
		entry string
		held  bool
	}{
		"a virtual service that leads to instances": {runs("api"), virtual("shop"), virtual("shpo"), "service-resolver/shop", true},
		"one that does so through another":          {runs("backend") + redirect("api", "backend"), virtual("shop"), virtual("shpo"), "service-resolver/shop", true},
		"one that leads to none":                    {runs("other"), virtual("shop"), virtual("shpo"), "service-resolver/shop", false},

		"a destination behind a running gateway": {outside("bank") + runs("egress"), denied("bank"), denied("bnak"), "service-intentions/bank", true},
		"one behind its wildcard":                {outside("*") + runs("egress"), denied("bank"), denied("bnak"), "service-intentions/bank", true},
		"one whose gateway does not run":         {outside("bank"), denied("bank"), denied("bnak"), "service-intentions/bank", false},
		"a stopped service behind a wildcard":    {outside("*") + runs("egress"), denied("old"), denied("new"), "service-intentions/old", false},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			_, stdout, stderr := reviewOf(t, c.rest+c.base, c.rest+c.next)
			_, removal, found := strings.Cut(stdout, "- "+c.entry+" ")
			removal, _, _ = strings.Cut(removal, "\n")
			g.Expect(found).To(BeTrue(), stdout+stderr)
			g.Expect(strings.Contains(removal, "held back, RemovalHeld")).To(Equal(c.held), stdout)
		})
	}
}
