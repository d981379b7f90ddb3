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
        description: |-
          ConsulCluster connects Lictor to one Consul cluster, and says which namespaces may write to it. An object without a
          target goes to the ConsulCluster named "default".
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
            description: spec says how to reach Consul and who may write to it.
            properties:
              acl:
                description: acl lets some namespaces manage Consul's ACLs. Without
                  it, objects of the ACL kinds are rejected.
                properties:
                  namespaces:
                    description: |-
                      namespaces selects the allowed namespaces that may have objects of the ACL kinds, or a gateway with aclRole. Whoever
                      may write those can give themselves any right in Consul.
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
                    description: |-
                      tokenSecretRef names the Secret that holds a token with acl = "write", which Lictor uses only for ACLs. The default
                      key is "token".
                    properties:
                      key:
                        description: key is the key of the value in the Secret. The
                          field that names the Secret has a default for it.
                        type: string
                      name:
                        description: name is the name of the Secret, which must be
                          in the operator's namespace.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  wildcardGateways:
                    description: |-
                      wildcardGateways names the terminating gateways that may have both aclRole and the service "*". The role of such a
                      gateway gets service:write on every service.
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
                  adminNamespaces selects the allowed namespaces whose editors are admins. Only an admin may write mesh-wide entries
                  or raw Envoy configuration, or adopt any entry. Without this field, an admin is a user who has the right create on
                  consulclusters/admin.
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
                description: allowTokenOverHTTP lets Lictor send tokens unencrypted
                  to an http address other than loopback. The default is false.
                type: boolean
              allowedNamespaces:
                description: |-
                  allowedNamespaces selects the Kubernetes namespaces whose objects may write to this cluster. The empty selector {}
                  selects all.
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
                description: datacenter is the Consul datacenter that Lictor addresses.
                  The default is that of the agent at address.
                type: string
              login:
                description: |-
                  login makes Lictor get its ACL token from one of Consul's auth methods, so that no token is stored. It cannot be set
                  together with tokenSecretRef.
                properties:
                  audience:
                    description: |-
                      audience is the audience of the ServiceAccount token that Consul is sent; "lictor acl init" prints the value to use.
                      The default is the API server's own audience, which a method of the type kubernetes needs. ConsulClusters at
                      different addresses must differ in audience or in serviceAccountName.
                    type: string
                  authMethod:
                    description: authMethod names the auth method in Consul, which
                      must be of the type kubernetes or jwt.
                    type: string
                  serviceAccountName:
                    description: |-
                      serviceAccountName names the ServiceAccount, in the operator's namespace, that Lictor logs in as. The default is
                      lictor-login. Give it no rights in Kubernetes, since Consul is sent its token.
                    type: string
                required:
                - authMethod
                type: object
                x-kubernetes-preserve-unknown-fields: true
              namespaces:
                description: namespaces says which Consul namespace each entry goes
                  to. It needs Consul Enterprise.
                properties:
                  crossNamespacePolicy:
                    description: crossNamespacePolicy names an ACL policy that every
                      token gets in each Consul namespace that Lictor creates.
                    type: string
                  destination:
                    description: |-
                      destination is the one Consul namespace that gets all entries. The default is "default". It cannot be set together
                      with mirror.
                    type: string
                  mirror:
                    description: |-
                      mirror puts each entry in the Consul namespace that has the name of its object's namespace. Lictor creates the
                      Consul namespaces that are missing.
                    type: boolean
                  prefix:
                    description: prefix is put before the name of each mirrored namespace,
                      such as "k8s-". It needs mirror.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
              partition:
                description: partition is the admin partition that Lictor writes to.
                  It needs Consul Enterprise.
                type: string
              prometheus:
                description: prometheus names the server that answers the Prometheus
                  health checks of Applications on this cluster.
                properties:
                  address:
                    description: address is the server's URL without /api/v1, such
                      as https://prometheus.example.com.
                    type: string
                  allowTokenOverHTTP:
                    description: |-
                      allowTokenOverHTTP lets Lictor send the token or password unencrypted to an http address other than loopback. The
                      default is false.
                    type: boolean
                  basicAuthSecretRef:
                    description: |-
                      basicAuthSecretRef names a Secret in the operator's namespace that has the keys "username" and "password". It cannot
                      be set together with tokenSecretRef.
                    properties:
                      name:
                        description: name is the name of the Secret.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  tenantSecretRef:
                    description: |-
                      tenantSecretRef names the Secret that holds the value of the header X-Scope-OrgID, for a server such as Mimir. The
                      default key is "tenant".
                    properties:
                      key:
                        description: key is the key of the value in the Secret. The
                          field that names the Secret has a default for it.
                        type: string
                      name:
                        description: name is the name of the Secret, which must be
                          in the operator's namespace.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  tls:
                    description: tls holds the certificates for an https address.
                    properties:
                      caSecretRef:
                        description: |-
                          caSecretRef names the Secret that holds the PEM certificates which verify the server. The default key is "ca.crt".
                          Without this field, Lictor trusts the system's certificates.
                        properties:
                          key:
                            description: key is the key of the value in the Secret.
                              The field that names the Secret has a default for it.
                            type: string
                          name:
                            description: name is the name of the Secret, which must
                              be in the operator's namespace.
                            type: string
                        required:
                        - name
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      clientCertSecretRef:
                        description: |-
                          clientCertSecretRef names a Secret in the operator's namespace that has the keys "tls.crt" and "tls.key". Set it if
                          the server verifies its clients.
                        properties:
                          name:
                            description: name is the name of the Secret.
                            type: string
                        required:
                        - name
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      serverName:
                        description: serverName is the name that Lictor expects in
                          the server's certificate. The default is the host in address.
                        type: string
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  tokenSecretRef:
                    description: tokenSecretRef names the Secret that holds a bearer
                      token for the server. The default key is "token".
                    properties:
                      key:
                        description: key is the key of the value in the Secret. The
                          field that names the Secret has a default for it.
                        type: string
                      name:
                        description: name is the name of the Secret, which must be
                          in the operator's namespace.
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
                description: |-
                  removalGuard changes how many entries may be removed at once without an approval. Without it, Lictor holds more than
                  10 removals for services that have instances. With any of its fields set, Lictor also holds removals that exceed
                  both maxEntries and maxPercent, whether or not the services have instances.
                properties:
                  deletedObjects:
                    description: |-
                      deletedObjects says whether the entries of deleted objects, Applications and namespaces count towards the limits. If
                      it is unset, only those of services with instances count. With true all count, together with those of the last five
                      minutes, and with false none do.
                    type: boolean
                  maxEntries:
                    description: |-
                      maxEntries is how many entries may be removed at once without an approval. If it is unset, that is 10, but a
                      relabelled cluster loses no entry of a service with instances.
                    format: int32
                    type: integer
                  maxPercent:
                    description: |-
                      maxPercent is the percentage of Lictor's entries on the cluster that may be removed at once, even for services that
                      have instances. If it is unset, the limit on all removals is 50 percent, and only maxEntries limits those for
                      services with instances. With 100, no removal is held for the number of entries.
                    format: int32
                    type: integer
                type: object
                x-kubernetes-preserve-unknown-fields: true
              serviceOwners:
                description: |-
                  serviceOwners says which namespaces own which services. Only a service owner, or a namespace that adminNamespaces
                  selects, may write the entries of a listed service. If a ConsulCluster and its Fleet both list a service, a
                  namespace must satisfy both.
                items:
                  description: ServiceOwner gives some services to some namespaces.
                  properties:
                    namespaceSelector:
                      description: namespaceSelector selects the Kubernetes namespaces
                        that own these services.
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
                      description: |-
                        services lists names of services, or patterns with one "*", such as "pay-*". Case is ignored. If several items match
                        a service, the narrowest one decides.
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
                description: suspend stops Lictor from writing, repairing or removing
                  any entry on this cluster. The default is false.
                type: boolean
              tls:
                description: tls holds the certificates for an https address.
                properties:
                  caSecretRef:
                    description: |-
                      caSecretRef names the Secret that holds the PEM certificates which verify the server. The default key is "ca.crt".
                      Without this field, Lictor trusts the system's certificates.
                    properties:
                      key:
                        description: key is the key of the value in the Secret. The
                          field that names the Secret has a default for it.
                        type: string
                      name:
                        description: name is the name of the Secret, which must be
                          in the operator's namespace.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  clientCertSecretRef:
                    description: |-
                      clientCertSecretRef names a Secret in the operator's namespace that has the keys "tls.crt" and "tls.key". Set it if
                      the server verifies its clients.
                    properties:
                      name:
                        description: name is the name of the Secret.
                        type: string
                    required:
                    - name
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  serverName:
                    description: serverName is the name that Lictor expects in the
                      server's certificate. The default is the host in address.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
              tokenSecretRef:
                description: |-
                  tokenSecretRef names the Secret that holds Lictor's ACL token. The default key is "token". It cannot be set together
                  with login.
                properties:
                  key:
                    description: key is the key of the value in the Secret. The field
                      that names the Secret has a default for it.
                    type: string
                  name:
                    description: name is the name of the Secret, which must be in
                      the operator's namespace.
                    type: string
                required:
                - name
                type: object
                x-kubernetes-preserve-unknown-fields: true
              unlistedServices:
                description: |-
                  unlistedServices says who may write the entries of a service that serviceOwners does not list. FirstClaim gives the
                  service to the namespace of its oldest object, PerKind gives each kind of entry to whoever declares it first, and
                  Refuse leaves the service to adminNamespaces. The default is FirstClaim. If a ConsulCluster and its Fleet both set
                  it, the stricter value applies.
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
            description: status reports the health of the connection, and any hold
              that waits for an approval.
            properties:
              conditions:
                description: |-
                  conditions holds the condition Ready. While that is false, it also holds Stalled if someone has to act, and
                  otherwise Reconciling. An object that declares an entry repeats Ready as Synced.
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
                description: datacenter is the Consul datacenter that Lictor addresses.
                type: string
              fleet:
                description: |-
                  fleet is a copy of the limits that the cluster's Fleet sets. They still apply if the Fleet is deleted or the
                  cluster's label is mistyped, so that neither lets anyone in.
                properties:
                  allowedNamespaces:
                    description: |-
                      allowedNamespaces selects the Kubernetes namespaces that may write to the fleet's members, even by naming one
                      directly. A namespace must also be in the member's own allowedNamespaces. Without this field, the fleet sets no such
                      limit.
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
                    description: name is the name of the Fleet that the limits were
                      copied from.
                    type: string
                  serviceOwners:
                    description: |-
                      serviceOwners says which namespaces own which services. Only a service owner, or a namespace that adminNamespaces
                      selects, may write the entries of a listed service. If a ConsulCluster and its Fleet both list a service, a
                      namespace must satisfy both.
                    items:
                      description: ServiceOwner gives some services to some namespaces.
                      properties:
                        namespaceSelector:
                          description: namespaceSelector selects the Kubernetes namespaces
                            that own these services.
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
                          description: |-
                            services lists names of services, or patterns with one "*", such as "pay-*". Case is ignored. If several items match
                            a service, the narrowest one decides.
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
                      unlistedServices says who may write the entries of a service that serviceOwners does not list. FirstClaim gives the
                      service to the namespace of its oldest object, PerKind gives each kind of entry to whoever declares it first, and
                      Refuse leaves the service to adminNamespaces. The default is FirstClaim. If a ConsulCluster and its Fleet both set
                      it, the stricter value applies.
                    enum:
                    - PerKind
                    - FirstClaim
                    - Refuse
                    type: string
                type: object
              heldRemoval:
                description: heldRemoval describes the hold that waits for an approval,
                  or that was approved and is still being carried out.
                properties:
                  approved:
                    description: approved is true once the hold has been approved.
                    type: boolean
                  cause:
                    description: cause says which change would remove the entries.
                    type: string
                  count:
                    description: count is how many entries would be removed, or be
                      left behind in another Consul.
                    format: int32
                    type: integer
                  earlier:
                    description: earlier is how many entries of deleted objects were
                      removed just before the hold, and count towards its limits.
                    format: int32
                    type: integer
                  entries:
                    description: entries names the first few of the entries that are
                      held.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  id:
                    description: |-
                      id identifies exactly this set of entries, and changes when the set does. To approve it, run "lictor approve", or
                      put the id in the ConsulCluster's annotation lictor.dev/approve-removal.
                    type: string
                  namespaces:
                    description: namespaces lists the namespaces whose removals for
                      services with instances are held.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  reasons:
                    description: |-
                      reasons lists why the removals are held: RunningServices, MostEntries, EmptiedCluster, NoClusterLeft,
                      StillRunning, UnknownService, DeclaredTokens, LostRights, Contributions or OtherConsul.
                    items:
                      description: HoldReason says why something waits for an approval.
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  running:
                    description: |-
                      running is the highest number of removals for services with instances that this hold has counted. Lictor keeps it so
                      that the rest stay held when some of them end.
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
                  status describes. It is -1 until Lictor has seen the object.
                format: int64
                type: integer
              store:
                description: store identifies the set of config entries behind this
                  address. Federated datacenters share one store.
                type: string
              storeAt:
                description: |-
                  storeAt is the address, datacenter and partition at which Lictor saw the store. Lictor uses it to tell an edit that
                  leads to another Consul from a restart of the same one.
                type: string
              version:
                description: version is the version of Consul. It is empty if Lictor's
                  token may not read the agent.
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
