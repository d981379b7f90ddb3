- {kind: ServiceDefaults, name: a, lacks: mutualTLSMode, entry: {mutualTLSMode: permissive}}
- kind: ServiceDefaults
  name: b
  lacks: rateLimits
  entry:
    rateLimits:
      instanceLevel:
        requestsPerSecond: 100
        requestsMaxBurst: 200
        routes: [{pathPrefix: /admin, requestsPerSecond: 5, requestsMaxBurst: 6}]
- kind: ServiceDefaults
  name: c
  lacks: envoyExtensions
  entry:
    envoyExtensions: [{name: builtin/lua, required: true, arguments: {ProxyType: connect-proxy}, consulVersion: '>= 1.16', envoyVersion: '< 2'}]
- {kind: ServiceDefaults, name: headers, lacks: maxRequestHeadersKB, entry: {maxRequestHeadersKB: 96}}
- kind: ServiceDefaults
  name: ejecting
  lacks: upstreamConfig.defaults.passiveHealthCheck.consecutive5xx
  entry:
    upstreamConfig: {defaults: {passiveHealthCheck: {consecutive5xx: 4, consecutiveGatewayFailure: 5, enforcingConsecutiveGatewayFailure: 0}}}
- {kind: ServiceDefaults, name: limited, lacks: upstreamConfig.defaults.limits.passiveHealthCheck, entry: {upstreamConfig: {defaults: {limits: {passiveHealthCheck: {maxFailures: 2}}}}}}
- {kind: ServiceDefaults, name: d, lacks: "upstreamConfig.overrides[0].namespace", entry: {upstreamConfig: {overrides: [{name: db, namespace: data, partition: ops}, {name: far, peer: east}]}}}
- kind: ProxyDefaults
  name: global
  lacks: accessLogs
  entry:
    mutualTLSMode: strict
    accessLogs: {enabled: true, disableListenerLogs: true, type: file, path: /log, jsonFormat: '{"a":"%START_TIME%"}'}
    envoyExtensions: [{name: builtin/lua}]
    failoverPolicy: {mode: order-by-locality, regions: [north]}
    prioritizeByLocality: {mode: failover}
- {kind: ProxyDefaults, name: global, lacks: accessLogs, entry: {accessLogs: {textFormat: "%START_TIME%"}}}
- {kind: ServiceResolver, name: e, lacks: prioritizeByLocality, entry: {prioritizeByLocality: {mode: failover}}}
- {kind: ServiceResolver, name: f, lacks: samenessGroup, entry: {redirect: {samenessGroup: europe}}}
- {kind: ServiceResolver, name: g, lacks: samenessGroup, entry: {failover: {"*": {samenessGroup: europe, policy: {mode: sequential}}}}}
- {kind: ServiceResolver, name: h, lacks: Enterprise, entry: {redirect: {service: x, namespace: data, partition: ops}}}
- kind: ServiceRouter
  name: i
  lacks: routes[0].match.http.caseInsensitive
  entry:
    routes: [{match: {http: {pathPrefix: /a, caseInsensitive: true}}, destination: {service: x, namespace: data, partition: ops}}]
- {kind: ServiceSplitter, name: j, entry: {splits: [{weight: 100, service: x, namespace: data, partition: ops}]}}
- kind: ServiceIntentions
  name: k
  lacks: jwt
  entry:
    destination: {name: k}
    jwt: {providers: [{name: login, verifyClaims: [{path: [role], value: admin}]}]}
    sources: [{name: a, permissions: [{action: allow, http: {pathPrefix: /}, jwt: {providers: [{name: login}]}}]}]
- kind: ServiceIntentions
  name: l
  lacks: sources[0].permissions[0].http.header[0].contains
  entry:
    destination: {name: l}
    sources: [{name: a, permissions: [{action: allow, http: {header: [{name: a, contains: b, ignoreCase: true}]}}]}]
- {kind: ServiceIntentions, name: m, lacks: samenessGroup, entry: {destination: {name: m}, sources: [{name: a, samenessGroup: europe, action: allow}]}}
- {kind: ServiceIntentions, name: o, lacks: "sources[0].namespace", entry: {destination: {name: o}, sources: [{name: a, namespace: data, partition: ops, action: allow}]}}
- {kind: ServiceIntentions, name: p, lacks: destination.namespace, entry: {destination: {name: p, namespace: data}, sources: [{name: a, action: allow}]}}
- kind: IngressGateway
  name: q
  lacks: defaults.passiveHealthCheck
  entry:
    defaults: {passiveHealthCheck: {interval: 5s}}
    listeners: [{port: 80, protocol: http, services: [{name: a, namespace: data, partition: ops}]}]
- kind: TerminatingGateway
  name: r
  lacks: services[0].disableAutoHostRewrite
  entry:
    deployment: {replicas: 2}
    services: [{name: a, namespace: data, disableAutoHostRewrite: true, secretRef: {name: certs}}]
- kind: Mesh
  name: mesh
  lacks: http.incoming
  entry:
    allowEnablingPermissiveMutualTLS: true
    validateClusters: true
    http:
      incoming:
        requestNormalization:
          {insecureDisablePathNormalization: true, mergeSlashes: true, pathWithEscapedSlashesAction: REJECT_REQUEST, headersWithUnderscoresAction: DROP_HEADER}
- {kind: ExportedServices, name: default, lacks: samenessGroup, entry: {services: [{name: a, namespace: data, consumers: [{samenessGroup: europe}, {partition: ops}]}]}}
- kind: JWTProvider
  name: login
  lacks: JWTProvider
  entry:
    issuer: https://login.example.com
    audiences: [shop]
    clockSkewSeconds: 10
    cacheConfig: {size: 100}
    forwarding: {headerName: x-jwt, padForwardPayloadHeader: true}
    locations: [{header: {name: Authorization, valuePrefix: "Bearer ", forward: true}}, {queryParam: {name: token}}, {cookie: {name: session}}]
    jsonWebKeySet:
      remote:
        uri: https://login.example.com/jwks.json
        requestTimeoutMs: 500
        cacheDuration: 300s
        fetchAsynchronously: true
        UseSNI: true
        retryPolicy: {numRetries: 3, retryPolicyBackOff: {baseInterval: 1s, maxInterval: 90s}}
        jwksCluster:
          discoveryType: LOGICAL_DNS
          connectTimeout: 2s
          tlsCertificates: {caCertificateProviderInstance: {instanceName: files, certificateName: root}}
- {kind: JWTProvider, name: s, lacks: JWTProvider, entry: {jsonWebKeySet: {local: {jwks: e30=}}}}
- {kind: JWTProvider, name: t, lacks: JWTProvider, entry: {jsonWebKeySet: {local: {filename: /jwks.json}}}}
- {kind: JWTProvider, name: u, lacks: JWTProvider, entry: {jsonWebKeySet: {remote: {uri: "https://example.com", jwksCluster: {tlsCertificates: {trustedCA: {filename: /ca.pem}}}}}}}
- {kind: JWTProvider, name: v, lacks: JWTProvider, entry: {jsonWebKeySet: {remote: {uri: "https://example.com", jwksCluster: {tlsCertificates: {trustedCA: {environmentVariable: CA}}}}}}}
- {kind: JWTProvider, name: w, lacks: JWTProvider, entry: {jsonWebKeySet: {remote: {uri: "https://example.com", jwksCluster: {tlsCertificates: {trustedCA: {inlineString: pem}}}}}}}
- {kind: JWTProvider, name: x, lacks: JWTProvider, entry: {jsonWebKeySet: {remote: {uri: "https://example.com", jwksCluster: {tlsCertificates: {trustedCA: {inlineBytes: cGVt}}}}}}}
- {kind: SamenessGroup, name: europe, lacks: SamenessGroup, entry: {defaultForFailover: true, includeLocal: true, members: [{partition: ops}, {peer: east}]}}
- kind: ControlPlaneRequestLimit
  name: clients
  lacks: ControlPlaneRequestLimit
  entry:
    mode: enforcing
    readRate: 100.5
    writeRate: 50
    acl: {readRate: 1, writeRate: 2}
    catalog: {readRate: 3}
    configEntry: {readRate: 4}
    connectCA: {readRate: 5}
    coordinate: {readRate: 6}
    discoveryChain: {readRate: 7}
    health: {readRate: 8}
    intention: {readRate: 9}
    kv: {readRate: 10}
    tenancy: {readRate: 11}
    preparedQuery: {readRate: 12}
    session: {readRate: 13}
    txn: {readRate: 14}
    serverDiscovery: {readRate: 15}
    autoConfig: {readRate: 16}
    federationState: {readRate: 17}
    internal: {readRate: 18}
    peerStream: {readRate: 19}
    peering: {readRate: 20}
    dataPlane: {readRate: 21}
    dns: {readRate: 22}
    subscribe: {readRate: 23}
    resource: {readRate: 24}
- {kind: RateLimit, name: global, lacks: RateLimit, entry: {config: {readRate: 0, writeRate: 10, priority: true, excludeEndpoints: [ACL.ReplicationStatus, ACL.TokenRead, ConfigEntry.Get, ConfigEntry.List, ConnectCA.Roots, DiscoveryChain.Get]}}}
- {kind: Mesh, name: mesh, lacks: tls.incoming.ecdhCurves, newerThanClient: true, entry: {tls: {incoming: {ecdhCurves: [X25519]}}}}
- kind: TerminatingGateway
  name: injecting
  lacks: credentialInjection
  newerThanClient: true
  entry:
    credentialInjection: {udsPath: /run/credentials.sock, messageTimeout: 250ms}
    services: [{name: model, credential: {mode: inject, bindingID: model}}]
