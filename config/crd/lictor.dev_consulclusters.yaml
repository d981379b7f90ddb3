---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: consulclusters.lictor.dev
spec:
  group: lictor.dev
  names:
    categories:
    - lictor-all
    kind: ConsulCluster
    listKind: ConsulClusterList
    plural: consulclusters
    singular: consulcluster
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.labels.lictor\.dev/fleet
      name: Fleet
      type: string
    - jsonPath: .status.datacenter
      name: Datacenter
      type: string
    - jsonPath: .status.version
      name: Version
      type: string
    - jsonPath: .spec.address
      name: Address
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: ConsulCluster connects Lictor to one Consul cluster, and says
          which namespaces may write to it.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: spec says how to reach Consul and who may use it.
            properties:
              acl:
                description: acl lets some namespaces manage Consul's ACLs. Without
                  it, no ACL kind is synced.
                properties:
                  namespaces:
                    description: |-
                      namespaces selects, among the allowed ones, the Kubernetes namespaces that may have ACL kinds and a gateway's
                      aclRole. They can give themselves any right in Consul.
                    properties:
                      matchExpressions:
                        description: matchExpressions is a list of label selector
                          requirements. The requirements are ANDed.
                        items:
                          description: |-
                            A label selector requirement is a selector that contains values, a key, and an operator that
                            relates the key and values.
                          properties:
                            key:
                              description: key is the label key that the selector
                                applies to.
                              type: string
                            operator:
                              description: |-
                                operator represents a key's relationship to a set of values.
                                Valid operators are In, NotIn, Exists and DoesNotExist.
                              type: string
                            values:
                              description: |-
                                values is an array of string values. If the operator is In or NotIn,
                                the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                the values array must be empty. This array is replaced during a strategic
                                merge patch.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                        x-kubernetes-list-type: atomic
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: |-
                          matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                          map is equivalent to an element of matchExpressions, whose key field is "key", the
                          operator is "In", and the values array contains only "value". The requirements are ANDed.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                    x-kubernetes-preserve-unknown-fields: true
                  tokenSecretRef:
                    description: tokenSecretRef locates a token with acl = "write",
                      used for nothing else. The key is "token" by default.
                    properties:
                      key:
                        description: key is the value's key in the Secret.
                        type: string
                      name:
                        description: name is the Secret's, in the operator's namespace.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  wildcardGateways:
                    description: wildcardGateways names the terminating gateways whose
                      aclRole may get service:write on every service.
                    items:
                      type: string
                    type: array
                required:
                - namespaces
                - tokenSecretRef
                type: object
                x-kubernetes-preserve-unknown-fields: true
              address:
                description: address is the URL of Consul's HTTP API, such as https://consul.example.com:8501.
                type: string
              adminNamespaces:
                description: |-
                  adminNamespaces selects, among those, the ones that may write what is mesh-wide or raw Envoy configuration, and
                  adopt any entry. By default that goes by user instead, and takes create on consulclusters/admin.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-preserve-unknown-fields: true
              allowTokenOverHTTP:
                description: allowTokenOverHTTP permits sending tokens unencrypted
                  to an address other than loopback.
                type: boolean
              allowedNamespaces:
                description: allowedNamespaces selects the Kubernetes namespaces whose
                  entries may go to this cluster. {} selects all.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-preserve-unknown-fields: true
              datacenter:
                description: datacenter is the datacenter to address, by default that
                  of the agent at address.
                type: string
              login:
                description: login gets the ACL token from one of Consul's auth methods.
                  It excludes tokenSecretRef.
                properties:
                  audience:
                    description: |-
                      audience is that token's, by default the API server's own, which a method of type kubernetes needs.
                      ConsulClusters at different addresses must differ in audience or in serviceAccountName. Use what lictor acl init prints.
                    type: string
                  authMethod:
                    description: authMethod names an auth method of type kubernetes
                      or jwt.
                    type: string
                  serviceAccountName:
                    description: |-
                      serviceAccountName is the account to log in as, in the operator's namespace, by default lictor-login. It should
                      have no rights in Kubernetes, since Consul gets a token of it.
                    type: string
                required:
                - authMethod
                type: object
                x-kubernetes-preserve-unknown-fields: true
              namespaces:
                description: namespaces maps Kubernetes namespaces to Consul's. It
                  needs Consul Enterprise.
                properties:
                  crossNamespacePolicy:
                    description: crossNamespacePolicy names an ACL policy that becomes
                      a default of each namespace that Lictor creates.
                    type: string
                  destination:
                    description: destination is the one Consul namespace for all entries,
                      by default "default". It excludes mirror.
                    type: string
                  mirror:
                    description: mirror puts each entry in the Consul namespace named
                      like its Kubernetes namespace.
                    type: boolean
                  prefix:
                    description: prefix goes before each mirrored name.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
              partition:
                description: partition is the admin partition to write to. It needs
                  Consul Enterprise.
                type: string
              prometheus:
                description: prometheus answers the queries of Applications' health
                  checks for this cluster.
                properties:
                  address:
                    description: address is its URL, without /api/v1, such as https://prometheus.example.com.
                    type: string
                  allowTokenOverHTTP:
                    description: allowTokenOverHTTP permits sending the token or password
                      unencrypted to an address other than loopback.
                    type: boolean
                  basicAuthSecretRef:
                    description: basicAuthSecretRef names a Secret with the keys "username"
                      and "password". It excludes tokenSecretRef.
                    properties:
                      name:
                        description: name is the Secret's.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  tenantSecretRef:
                    description: tenantSecretRef locates the value of the header X-Scope-OrgID.
                      The key is "tenant" by default.
                    properties:
                      key:
                        description: key is the value's key in the Secret.
                        type: string
                      name:
                        description: name is the Secret's, in the operator's namespace.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  tls:
                    description: tls configures an https address.
                    properties:
                      caSecretRef:
                        description: |-
                          caSecretRef locates the PEM certificates that verify the server, by default the system's. The key is
                          "ca.crt" by default.
                        properties:
                          key:
                            description: key is the value's key in the Secret.
                            type: string
                          name:
                            description: name is the Secret's, in the operator's namespace.
                            type: string
                        required:
                        - name
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      clientCertSecretRef:
                        description: clientCertSecretRef names a Secret in the operator's
                          namespace with the keys tls.crt and tls.key.
                        properties:
                          name:
                            description: name is the Secret's.
                            type: string
                        required:
                        - name
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      serverName:
                        description: serverName is the name to expect in the server's
                          certificate, by default the host of address.
                        type: string
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  tokenSecretRef:
                    description: tokenSecretRef locates a bearer token. The key is
                      "token" by default.
                    properties:
                      key:
                        description: key is the value's key in the Secret.
                        type: string
                      name:
                        description: name is the Secret's, in the operator's namespace.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                required:
                - address
                type: object
                x-kubernetes-preserve-unknown-fields: true
              removalGuard:
                description: removalGuard changes how many entries may go at once
                  without an approval. The guard is on without it.
                properties:
                  deletedObjects:
                    description: |-
                      deletedObjects says whether the entries of deleted objects, Applications and namespaces count. By default only
                      those of running services do. With true all do, together with those that went so in the five minutes before.
                    type: boolean
                  maxEntries:
                    description: maxEntries is how many entries may go at once, by
                      default 10.
                    format: int32
                    type: integer
                  maxPercent:
                    description: |-
                      maxPercent is the share of Lictor's entries on the cluster that may go at once. By default that is 50 for the
                      count of all removals, and none for those of running services. 100 turns the guard off.
                    format: int32
                    type: integer
                type: object
                x-kubernetes-preserve-unknown-fields: true
              serviceOwners:
                description: |-
                  serviceOwners gives services to namespaces. Only those, and the ones that adminNamespaces selects, may then write
                  or adopt the service's entries. On a Fleet's member it can only narrow the Fleet's.
                items:
                  description: ServiceOwner gives some services to some namespaces.
                  properties:
                    namespaceSelector:
                      description: namespaceSelector selects their owners.
                      properties:
                        matchExpressions:
                          description: matchExpressions is a list of label selector
                            requirements. The requirements are ANDed.
                          items:
                            description: |-
                              A label selector requirement is a selector that contains values, a key, and an operator that
                              relates the key and values.
                            properties:
                              key:
                                description: key is the label key that the selector
                                  applies to.
                                type: string
                              operator:
                                description: |-
                                  operator represents a key's relationship to a set of values.
                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                type: string
                              values:
                                description: |-
                                  values is an array of string values. If the operator is In or NotIn,
                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                  the values array must be empty. This array is replaced during a strategic
                                  merge patch.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          type: array
                          x-kubernetes-list-type: atomic
                        matchLabels:
                          additionalProperties:
                            type: string
                          description: |-
                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                            operator is "In", and the values array contains only "value". The requirements are ANDed.
                          type: object
                      type: object
                      x-kubernetes-map-type: atomic
                      x-kubernetes-preserve-unknown-fields: true
                    services:
                      description: services are names, or patterns with one "*", in
                        any letter case. The most specific match decides.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - namespaceSelector
                  - services
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
                x-kubernetes-list-type: atomic
              suspend:
                description: suspend stops every write and delete on this cluster.
                type: boolean
              tls:
                description: tls configures an https address.
                properties:
                  caSecretRef:
                    description: |-
                      caSecretRef locates the PEM certificates that verify the server, by default the system's. The key is
                      "ca.crt" by default.
                    properties:
                      key:
                        description: key is the value's key in the Secret.
                        type: string
                      name:
                        description: name is the Secret's, in the operator's namespace.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  clientCertSecretRef:
                    description: clientCertSecretRef names a Secret in the operator's
                      namespace with the keys tls.crt and tls.key.
                    properties:
                      name:
                        description: name is the Secret's.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  serverName:
                    description: serverName is the name to expect in the server's
                      certificate, by default the host of address.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
              tokenSecretRef:
                description: tokenSecretRef locates the ACL token. The key is "token"
                  by default.
                properties:
                  key:
                    description: key is the value's key in the Secret.
                    type: string
                  name:
                    description: name is the Secret's, in the operator's namespace.
                    type: string
                required:
                - name
                type: object
                x-kubernetes-preserve-unknown-fields: true
              unlistedServices:
                description: |-
                  unlistedServices says who may write the entries of other services: the namespace of the service's oldest entry
                  (FirstClaim, the default), whoever claims that kind first (PerKind), or only adminNamespaces (Refuse).
                  Where a Fleet and its member both set it, the stricter holds.
                enum:
                - PerKind
                - FirstClaim
                - Refuse
                type: string
            required:
            - address
            - allowedNamespaces
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            default:
              observedGeneration: -1
            description: status reports the connection's health.
            properties:
              conditions:
                description: |-
                  conditions holds Ready, which a config entry repeats as Synced. While that is false it also holds Stalled, if
                  someone has to act, or else Reconciling.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              datacenter:
                description: datacenter is the datacenter addressed.
                type: string
              fleet:
                description: |-
                  fleet is a copy of the limits that the cluster's Fleet sets. They go on binding the cluster while it has no Fleet,
                  so that neither a deletion nor a mistyped label lets anyone in.
                properties:
                  allowedNamespaces:
                    description: allowedNamespaces narrows each member's own allowedNamespaces,
                      however the member is targeted.
                    properties:
                      matchExpressions:
                        description: matchExpressions is a list of label selector
                          requirements. The requirements are ANDed.
                        items:
                          description: |-
                            A label selector requirement is a selector that contains values, a key, and an operator that
                            relates the key and values.
                          properties:
                            key:
                              description: key is the label key that the selector
                                applies to.
                              type: string
                            operator:
                              description: |-
                                operator represents a key's relationship to a set of values.
                                Valid operators are In, NotIn, Exists and DoesNotExist.
                              type: string
                            values:
                              description: |-
                                values is an array of string values. If the operator is In or NotIn,
                                the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                the values array must be empty. This array is replaced during a strategic
                                merge patch.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: |-
                          matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                          map is equivalent to an element of matchExpressions, whose key field is "key", the
                          operator is "In", and the values array contains only "value". The requirements are ANDed.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                  name:
                    description: name is the Fleet's.
                    type: string
                  serviceOwners:
                    description: |-
                      serviceOwners gives services to namespaces. Only those, and the ones that adminNamespaces selects, may then write
                      or adopt the service's entries. On a Fleet's member it can only narrow the Fleet's.
                    items:
                      description: ServiceOwner gives some services to some namespaces.
                      properties:
                        namespaceSelector:
                          description: namespaceSelector selects their owners.
                          properties:
                            matchExpressions:
                              description: matchExpressions is a list of label selector
                                requirements. The requirements are ANDed.
                              items:
                                description: |-
                                  A label selector requirement is a selector that contains values, a key, and an operator that
                                  relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector
                                      applies to.
                                    type: string
                                  operator:
                                    description: |-
                                      operator represents a key's relationship to a set of values.
                                      Valid operators are In, NotIn, Exists and DoesNotExist.
                                    type: string
                                  values:
                                    description: |-
                                      values is an array of string values. If the operator is In or NotIn,
                                      the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                      the values array must be empty. This array is replaced during a strategic
                                      merge patch.
                                    items:
                                      type: string
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                              x-kubernetes-list-type: atomic
                            matchLabels:
                              additionalProperties:
                                type: string
                              description: |-
                                matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                map is equivalent to an element of matchExpressions, whose key field is "key", the
                                operator is "In", and the values array contains only "value". The requirements are ANDed.
                              type: object
                          type: object
                          x-kubernetes-map-type: atomic
                        services:
                          description: services are names, or patterns with one "*",
                            in any letter case. The most specific match decides.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - namespaceSelector
                      - services
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  unlistedServices:
                    description: |-
                      unlistedServices says who may write the entries of other services: the namespace of the service's oldest entry
                      (FirstClaim, the default), whoever claims that kind first (PerKind), or only adminNamespaces (Refuse).
                      Where a Fleet and its member both set it, the stricter holds.
                    enum:
                    - PerKind
                    - FirstClaim
                    - Refuse
                    type: string
                type: object
              heldRemoval:
                description: heldRemoval is what the removal guard holds, or has yet
                  to carry out since it was approved.
                properties:
                  approved:
                    description: approved is set once the annotation has the id.
                    type: boolean
                  cause:
                    description: cause says why they would go.
                    type: string
                  count:
                    description: count is how many entries would go, or be left behind
                      in another Consul.
                    format: int32
                    type: integer
                  earlier:
                    description: earlier is how many deleted objects' entries had
                      gone just before, and count with them.
                    format: int32
                    type: integer
                  entries:
                    description: entries names the first few.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  id:
                    description: id stands for exactly this set. To carry it out,
                      put it in the annotation lictor.dev/approve-removal.
                    type: string
                  namespaces:
                    description: namespaces are those whose removals for running services
                      are held.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  reasons:
                    description: |-
                      reasons say why they wait: RunningServices, MostEntries, EmptiedCluster, NoClusterLeft, UnknownService,
                      DeclaredTokens, LostRights, Contributions or OtherConsul.
                    items:
                      description: HoldReason says why something waits for an approval.
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  running:
                    description: running is the most removals for running services
                      that the hold has counted. The rest stay held as others end.
                    format: int32
                    type: integer
                  since:
                    description: since is when the hold began.
                    format: date-time
                    type: string
                  total:
                    description: total is how many entries Lictor had on the cluster
                      when the hold began.
                    format: int32
                    type: integer
                type: object
              observedGeneration:
                description: observedGeneration is the metadata.generation that this
                  status describes.
                format: int64
                type: integer
              store:
                description: store identifies the set of config entries behind this
                  address. Federated datacenters share one.
                type: string
              storeAt:
                description: |-
                  storeAt is the address, datacenter and partition at which store was seen. It tells an edit that leads to another
                  Consul from a restart of the same one.
                type: string
              version:
                description: version is Consul's. It is empty if the token may not
                  read the agent.
                type: string
            type: object
        required:
        - spec
        type: object
        x-kubernetes-preserve-unknown-fields: true
    served: true
    storage: true
    subresources:
      status: {}
