# Spellings of some releases of consul-k8s.
- kind: ServiceDefaults
  name: snake
  at: upstreamConfig.defaults.passiveHealthCheck.enforcing_consecutive_5xx
  entry: {upstreamConfig: {defaults: {passiveHealthCheck: {maxFailures: 9, enforcing_consecutive_5xx: 0}}}}
  means: {upstreamConfig: {defaults: {passiveHealthCheck: {maxFailures: 9, enforcingConsecutive5xx: 0}}}}
- kind: ServiceDefaults
  name: twice
  at: upstreamConfig.overrides[0].passiveHealthCheck.enforcing_consecutive_5xx
  entry: {upstreamConfig: {overrides: [{name: db, passiveHealthCheck: {enforcing_consecutive_5xx: 40, enforcingConsecutive5xx: 40}}]}}
  means: {upstreamConfig: {overrides: [{name: db, passiveHealthCheck: {enforcingConsecutive5xx: 40}}]}}
- kind: ControlPlaneRequestLimit
  name: controlplanerequestlimit
  lacks: ControlPlaneRequestLimit
  at: perparedQuery
  entry: {mode: permissive, perparedQuery: {readRate: 1, writeRate: 2}}
  means: {mode: permissive, preparedQuery: {readRate: 1, writeRate: 2}}
- kind: JWTProvider
  name: sni
  lacks: JWTProvider
  entry: {jsonWebKeySet: {remote: {uri: "https://example.com", useSNI: true}}}
  means: {jsonWebKeySet: {remote: {uri: "https://example.com", UseSNI: true}}}
# What its webhook demands where partitions are on.
- kind: ServiceResolver
  name: abroad
  entry: {redirect: {service: far, datacenter: dc2, partition: default}}
  means: {redirect: {service: far, datacenter: dc2}}
# What its webhooks fill in: the Consul namespace, and each zero that Go does not leave out.
- kind: ServiceDefaults
  name: filled
  entry:
    protocol: http
    expose: {}
    meshGateway: {}
    upstreamConfig: {defaults: {meshGateway: {}, passiveHealthCheck: {interval: 0s, maxFailures: 1}}}
  means: {protocol: http, upstreamConfig: {defaults: {passiveHealthCheck: {maxFailures: 1}}}}
- kind: ServiceResolver
  name: filled
  entry:
    connectTimeout: 0s
    requestTimeout: 0s
    loadBalancer: {policy: maglev, hashPolicies: [{field: cookie, fieldValue: id, cookieConfig: {session: true, ttl: 0s}}]}
  means: {loadBalancer: {policy: maglev, hashPolicies: [{field: cookie, fieldValue: id, cookieConfig: {session: true}}]}}
- kind: ServiceRouter
  name: filled
  entry: {routes: [{destination: {namespace: default, idleTimeout: 0s, requestTimeout: 3m0s}}]}
  means: {routes: [{destination: {requestTimeout: 180s}}]}
- kind: ServiceIntentions
  name: filled
  entry: {destination: {name: filled, namespace: default}, sources: [{name: web, action: allow}]}
  means: {destination: {name: filled}, sources: [{name: web, action: allow}]}
- kind: IngressGateway
  name: entrance
  entry: {tls: {enabled: false}, listeners: [{port: 80, protocol: http, services: [{name: filled, namespace: default}]}]}
  means: {listeners: [{port: 80, protocol: http, services: [{name: filled}]}]}
- kind: TerminatingGateway
  name: exit
  entry: {deployment: {resources: {}, serviceAccount: {}}, services: [{name: outside, namespace: default}]}
  means: {services: [{name: outside}]}
- kind: Mesh
  name: mesh
  entry: {transparentProxy: {meshDestinationsOnly: false}, http: {sanitizeXForwardedClientCert: false}}
  means: {}
- kind: JWTProvider
  name: filled
  lacks: JWTProvider
  entry:
    jsonWebKeySet:
      remote:
        uri: https://example.com
        cacheDuration: 0s
        jwksCluster: {discoveryType: STRICT_DNS, connectTimeout: 0s}
        retryPolicy: {retryPolicyBackOff: {baseInterval: 1s, maxInterval: 0s}}
  means:
    jsonWebKeySet:
      remote: {uri: "https://example.com", jwksCluster: {discoveryType: STRICT_DNS}, retryPolicy: {retryPolicyBackOff: {baseInterval: 1s}}}
