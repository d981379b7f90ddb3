# Spelled, where there is a choice, in a way that Consul does not give back.
- kind: Mesh
  name: mesh
  entry:
    transparentProxy: {meshDestinationsOnly: true}
    tls:
      incoming: {tlsMinVersion: TLSv1_0, tlsMaxVersion: TLSv1_2, cipherSuites: [TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256]}
      outgoing: {tlsMinVersion: TLSv1_0, tlsMaxVersion: TLSv1_2, cipherSuites: [TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384]}
    http: {sanitizeXForwardedClientCert: true}
    peering: {peerThroughMeshGateways: true}
- kind: ProxyDefaults
  name: global
  entry:
    mode: transparent
    transparentProxy: {outboundListenerPort: 15001, dialedDirectly: true}
    config:
      protocol: HTTP
      local_connect_timeout_ms: 1000
      ratio: 0.25
      envoy_stats_tags: [only=one]
      nested: {list: [a, b], single: [{deep: [c]}], enabled: false, markup: <b>&</b>}
    meshGateway: {mode: local}
    expose:
      checks: true
      paths: [{listenerPort: 21500, path: /metrics, localPathPort: 9102, protocol: http}]
- kind: ServiceDefaults
  name: full
  entry:
    protocol: GRPC
    mode: direct
    transparentProxy: {outboundListenerPort: 15002, dialedDirectly: true}
    meshGateway: {mode: remote}
    expose:
      checks: true
      paths: [{listenerPort: 21501, path: /health, localPathPort: 8080, protocol: http2}]
    externalSNI: full.example.com
    maxInboundConnections: 100
    localConnectTimeoutMs: 2000
    localRequestTimeoutMs: 3000
    balanceInboundConnections: exact_balance
    upstreamConfig:
      defaults:
        protocol: HTTP
        connectTimeoutMs: 500
        limits: {maxConnections: 0, maxPendingRequests: 20, maxConcurrentRequests: 30}
        passiveHealthCheck: {interval: 90s, maxFailures: 3, enforcingConsecutive5xx: 0, maxEjectionPercent: 50, baseEjectionTime: 120s}
        meshGateway: {mode: local}
        balanceOutboundConnections: exact_balance
      overrides:
      - {name: db, envoyListenerJSON: '{"a":1}', envoyClusterJSON: '{"b":2}', protocol: Tcp}
      - {name: cache, passiveHealthCheck: {baseEjectionTime: 0ms}}
- kind: ServiceDefaults
  name: outside
  entry:
    protocol: tcp
    destination: {addresses: [db.example.com, 192.0.2.7], port: 5432}
- {kind: ServiceDefaults, name: bare, entry: {}}
- kind: ServiceDefaults
  name: hollow
  entry: {transparentProxy: {}, meshGateway: {}, expose: {paths: []}, upstreamConfig: {defaults: {limits: {}}}, rateLimits: {}, envoyExtensions: []}
- kind: ServiceResolver
  name: api
  entry:
    defaultSubset: v1
    subsets:
      v1: {filter: Service.Meta.version == v1, onlyPassing: true}
      v2: {}
    connectTimeout: 180s
    requestTimeout: 1500ms
    loadBalancer:
      policy: ring_hash
      ringHashConfig: {minimumRingSize: 1024, maximumRingSize: 8388608}
      hashPolicies:
      - {field: cookie, fieldValue: id, cookieConfig: {ttl: 3600s, path: /cart}, terminal: true}
      - {field: cookie, fieldValue: visit, cookieConfig: {session: true}}
      - {field: query_parameter, fieldValue: user}
      - {sourceIP: true}
- kind: ServiceResolver
  name: backup
  entry:
    subsets: {v1: {}, v2: {}}
    failover:
      v1: {service: api, serviceSubset: v2, datacenters: [dc2, dc3]}
      "*":
        targets: [{service: api, serviceSubset: v1, datacenter: dc2}, {service: far, peer: east}]
    loadBalancer: {policy: least_request, leastRequestConfig: {choiceCount: 4}}
- {kind: ServiceResolver, name: hashed, entry: {loadBalancer: {policy: maglev}}}
- {kind: ServiceResolver, name: alias, entry: {redirect: {service: api, serviceSubset: v2, datacenter: dc2}}}
- {kind: ServiceResolver, name: abroad, entry: {redirect: {service: far, peer: east}, connectTimeout: 0s}}
- kind: ServiceSplitter
  name: web
  entry:
    splits:
    - {weight: 33.333, service: api, serviceSubset: v1}
    - {weight: 33.333, service: other}
    - weight: 33.34
      requestHeaders: {add: {x-a: "1"}, set: {x-b: "2"}, remove: [x-c]}
      responseHeaders: {add: {x-d: "3"}, set: {x-e: "4"}, remove: [x-f]}
    - {weight: 0, service: spare}
- kind: ServiceRouter
  name: web
  entry:
    routes:
    - match:
        http:
          pathPrefix: /v1
          methods: [get, Post]
          header:
          - {name: a, present: true, invert: true}
          - {name: b, exact: one}
          - {name: c, prefix: two}
          - {name: d, suffix: three}
          - {name: e, regex: "f.*r"}
          queryParam: [{name: f, present: true}, {name: g, exact: five}, {name: h, regex: "s.x"}]
      destination:
        service: api
        serviceSubset: v1
        prefixRewrite: /
        idleTimeout: 120s
        requestTimeout: 180s
        numRetries: 3
        retryOnConnectFailure: true
        retryOn: [5xx]
        retryOnStatusCodes: [503]
        requestHeaders: {set: {x-a: "1"}}
        responseHeaders: {remove: [server]}
    - {match: {http: {pathExact: /health}}, destination: {service: monitor}}
    - {match: {http: {pathRegex: "/v[0-9]+"}}, destination: {}}
    - {}
- kind: IngressGateway
  name: edge
  entry:
    tls:
      enabled: true
      sds: {clusterName: sds, certResource: edge}
      tlsMinVersion: TLSv1_0
      tlsMaxVersion: TLSv1_2
      cipherSuites: [TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256]
    defaults: {maxConnections: 10, maxConcurrentRequests: 0}
    listeners:
    - port: 8080
      protocol: HTTP
      tls: {enabled: true, sds: {clusterName: other, certResource: port}}
      services:
      - name: shop
        hosts: ["*.example.com"]
        tls: {sds: {clusterName: third, certResource: shop}}
        requestHeaders: {add: {x-a: "1"}}
        responseHeaders: {add: {x-b: "2"}}
        maxConnections: 5
    - {port: 5432, services: [{name: bare}]}
- kind: TerminatingGateway
  name: egress
  entry:
    services: [{name: outside, caFile: /ca.pem, certFile: /cert.pem, keyFile: /key.pem, sni: db.example.com}]
- kind: ExportedServices
  name: default
  entry:
    services: [{name: shop, consumers: [{peer: east}]}]
- kind: ServiceIntentions
  name: web
  entry:
    destination: {name: web}
    sources:
    - {name: "*", action: deny}
    - {name: monitor, peer: east, action: allow, description: scrapes it}
    - name: shop
      permissions:
      - action: allow
        http:
          pathPrefix: /cart
          methods: [get]
          header:
          - {name: a, present: true, invert: true}
          - {name: b, exact: one}
          - {name: c, prefix: two}
          - {name: d, suffix: three}
          - {name: e, regex: "f.*r"}
      - {action: deny, http: {pathExact: /admin}}
      - {action: deny, http: {pathRegex: "/v[0-9]+"}}
