# The specs that walks start from, where test/examples has none that fits. The names that they refer to are in fixtures_test.go.
# "changes" gives, for a field that cannot change alone, a whole spec in which it has changed.
- kind: ACLPolicy
  name: web
  spec:
    entry: {description: writes web, rules: 'service "web" { policy = "write" }', datacenters: [dc1]}
- kind: ACLRole
  name: web
  spec:
    entry:
      description: runs web
      policies: [{name: reader}]
      serviceIdentities: [{serviceName: web, datacenters: [dc1]}]
      nodeIdentities: [{nodeName: one, datacenter: dc1}]
  changes:
    entry.templatedPolicies[].templateVariables.name:
      entry: {templatedPolicies: [{templateName: builtin/service, templateVariables: {name: web}}]}
    entry.templatedPolicies[].datacenters:
      entry: {templatedPolicies: [{templateName: builtin/dns, datacenters: [dc1]}]}
- kind: ACLAuthMethod
  name: jobs
  spec:
    entry:
      type: jwt
      displayName: Jobs
      description: lets jobs in
      maxTokenTTL: 1h
      config: &jobs
        JWTValidationPubKeys: ["-----BEGIN PUBLIC KEY-----\nMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEnY97LBQHOPErn4DFlr+hzLDeDgH9\nLNEoh42R2JiO/L1APIBTtJ95lBCgOP7uZhqnDCoha/HPzvKsR9JfvhyUwA==\n-----END PUBLIC KEY-----\n"]
  changes:
    entry.config:
      entry: {type: jwt, config: {<<: *jobs, BoundAudiences: [consul.io], ClaimMappings: {team: team}}}
    entry.namespaceRules[].selector:
      entry: {type: jwt, config: {<<: *jobs, ClaimMappings: {team: team}}, namespaceRules: [{selector: value.team == web, bindNamespace: default}]}
- kind: ACLBindingRule
  name: web
  spec:
    entry: {description: logs web in, authMethod: login, selector: value.team == web, bindType: service, bindName: web}
  changes:
    entry.bindVars.name:
      entry: {authMethod: login, selector: value.team == web, bindType: templated-policy, bindName: builtin/service, bindVars: {name: web}}
- kind: ACLToken
  name: web
  spec:
    entry:
      description: for web
      policies: [{name: reader}]
      roles: [{name: team}]
      serviceIdentities: [{serviceName: web}]
      nodeIdentities: [{nodeName: one, datacenter: dc1}]
      expirationTTL: 10h
      secret: {name: credentials, key: token}
      rotation: {id: first, every: 5h, overlap: 0s}
- kind: ACLToken
  name: regional
  spec:
    entry:
      serviceIdentities: [{serviceName: web, datacenters: [dc1]}]
      secret: {name: credentials, key: token}
      rotation: {overlap: 0s}
  changes:
    entry.templatedPolicies[].templateVariables.name:
      entry:
        templatedPolicies: [{templateName: builtin/service, templateVariables: {name: web}}]
        secret: {name: credentials, key: token}
        rotation: {overlap: 0s}
    entry.templatedPolicies[].datacenters:
      entry:
        templatedPolicies: [{templateName: builtin/dns, datacenters: [dc1]}]
        secret: {name: credentials, key: token}
        rotation: {overlap: 0s}
- kind: PeeringAcceptor
  name: west
  spec:
    entry:
      peer: {secret: {name: link, key: token}}
      serverExternalAddresses: ["127.0.0.1:8503"]
- kind: PeeringDialer
  name: east
  spec:
    entry:
      peer: {secret: {name: link, key: token}}
- kind: Registration
  name: db
  spec:
    entry:
      node: outside
      address: 192.0.2.1
      taggedAddresses: {wan: 192.0.2.2}
      nodeMeta: {rack: one}
      service:
        name: db
        id: db-1
        address: 192.0.2.3
        port: 5432
        taggedAddresses: {wan: {address: 192.0.2.4, port: 5433}}
        tags: [primary]
        meta: {version: one}
        weights: {passing: 5, warning: 2}
      check:
        checkId: alive
        name: alive
        status: passing
        definition: {tcp: "192.0.2.3:5432", intervalDuration: 10s, timeoutDuration: 2s}
- kind: Registration
  name: checked
  spec:
    entry:
      node: outside
      address: 192.0.2.1
      service: {name: db, id: db-1, port: 5432, weights: &weights {passing: 5, warning: 2}}
      checks:
      - {checkId: alive, name: alive, status: passing, definition: {tcp: "192.0.2.3:5432", intervalDuration: 10s, timeoutDuration: 2s}}
      - {checkId: up, name: up, status: passing, onNode: true}
  changes:
    entry.service.ports[].name:
      entry: {node: outside, address: 192.0.2.1, service: {name: db, id: db-1, weights: *weights, ports: [{name: sql, port: 5432, default: true}]}}
    entry.service.ports[].port:
      entry: {node: outside, address: 192.0.2.1, service: {name: db, id: db-1, weights: *weights, ports: [{name: sql, port: 5433, default: true}]}}
    entry.service.ports[].default:
      entry: {node: outside, address: 192.0.2.1, service: {name: db, id: db-1, weights: *weights, ports: [{name: sql, port: 1}, {name: admin, port: 2, default: true}]}}
- kind: Registration
  name: socket
  spec:
    entry:
      node: outside
      address: 192.0.2.1
      service: {name: socket, id: socket-1, socketPath: /run/db.sock, weights: {passing: 5, warning: 2}}
- kind: TerminatingGateway
  name: egress
  spec:
    aclRole: gateway
    entry:
      services: [{name: outside, caFile: /ca.pem, certFile: /cert.pem, keyFile: /key.pem, sni: db.example.com}]
- kind: IngressGateway
  name: everything
  spec:
    entry: {listeners: [{port: 8080, protocol: http, services: [{name: "*"}]}]}
  changes:
    entry.listeners[].protocol:
      entry: {listeners: [{port: 8080, protocol: grpc, services: [{name: "*"}]}]}
- kind: ServiceSplitter
  name: halves
  spec:
    entry: {splits: [{weight: 50}, {weight: 50, service: other}]}
  changes:
    entry.splits[].weight:
      entry: {splits: [{weight: 60}, {weight: 40, service: other}]}
- kind: ServiceRouter
  name: probing
  spec:
    entry: {routes: [{match: {http: {header: [{name: a, present: true}], queryParam: [{name: b, present: true}]}}}]}
  changes:
    entry.routes[].match.http.header[].present:
      entry: {routes: [{match: {http: {header: [{name: a, exact: one}], queryParam: [{name: b, present: true}]}}}]}
    entry.routes[].match.http.queryParam[].present:
      entry: {routes: [{match: {http: {header: [{name: a, present: true}], queryParam: [{name: b, exact: two}]}}}]}
- kind: ServiceIntentions
  name: probing
  spec:
    entry:
      destination: {name: probing}
      sources: [{name: web, permissions: [{action: allow, http: {header: [{name: a, present: true}]}}]}]
  changes:
    entry.sources[].permissions[].http.header[].present:
      entry:
        destination: {name: probing}
        sources: [{name: web, permissions: [{action: allow, http: {header: [{name: a, exact: one}]}}]}]
- kind: ServiceDefaults
  name: limited
  spec:
    entry: {protocol: http}
  changes:
    entry.rateLimits.instanceLevel.routes[].pathExact:
      entry: {protocol: http, rateLimits: {instanceLevel: {routes: [{pathExact: /admin, requestsPerSecond: 5}]}}}
    entry.rateLimits.instanceLevel.routes[].pathRegex:
      entry: {protocol: http, rateLimits: {instanceLevel: {routes: [{pathRegex: /a.*, requestsPerSecond: 5}]}}}
