apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: ingressgateways.lictor.dev
spec:
  conversion:
    strategy: Webhook
    webhook:
      clientConfig:
        service:
          name: lictor-operator-service
          namespace: placeholder
          path: /convert
          port: 443
      conversionReviewVersions:
      - v1
      - v1beta1
  group: lictor.dev
  names:
    categories:
    - lictor
    - lictor-all
    kind: IngressGateway
    listKind: IngressGatewayList
    plural: ingressgateways
    shortNames:
    - ingress-gateway
    singular: ingressgateway
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Synced")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Synced")].reason
      name: Reason
      type: string
    - jsonPath: .status.target
      name: Target
      type: string
    - jsonPath: .status.lastSyncedTime
      name: Last Synced
      type: date
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Synced")].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: IngressGateway opens ports on an ingress gateway and connects
          them to services in the mesh.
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
            description: spec is the config entry as Consul is to hold it.
            nullable: true
            properties:
              defaults:
                description: defaults applies to services that set no limits of their
                  own.
                properties:
                  maxConcurrentRequests:
                    description: maxConcurrentRequests caps requests in flight.
                    format: int64
                    type: integer
                  maxConnections:
                    description: maxConnections caps open connections.
                    format: int64
                    type: integer
                  maxPendingRequests:
                    description: maxPendingRequests caps requests that wait for a
                      connection.
                    format: int64
                    type: integer
                  passiveHealthCheck:
                    description: passiveHealthCheck ejects failing instances.
                    properties:
                      baseEjectionTime:
                        description: baseEjectionTime is how long a first ejection
                          lasts; later ones last multiples of it.
                        type: string
                      consecutive5xx:
                        description: consecutive5xx is how many 5xx answers in a row
                          eject an instance, in place of maxFailures.
                        format: int64
                        type: integer
                      consecutiveGatewayFailure:
                        description: consecutiveGatewayFailure is how many answers
                          of 502, 503 or 504 in a row eject an instance.
                        format: int64
                        type: integer
                      enforcing_consecutive_5xx:
                        description: enforcing_consecutive_5xx is an outdated spelling
                          of enforcingConsecutive5xx.
                        format: int64
                        type: integer
                      enforcingConsecutive5xx:
                        description: enforcingConsecutive5xx is the chance, in percent,
                          that such a run of failures does eject it.
                        format: int64
                        type: integer
                      enforcingConsecutiveGatewayFailure:
                        description: enforcingConsecutiveGatewayFailure is the chance,
                          in percent, that a run of those does eject it.
                        format: int64
                        type: integer
                      interval:
                        description: interval is the time between sweeps.
                        type: string
                      maxEjectionPercent:
                        description: maxEjectionPercent caps the share of instances
                          that are ejected at once.
                        format: int64
                        type: integer
                      maxFailures:
                        description: maxFailures is how many failures in a row eject
                          an instance.
                        format: int64
                        type: integer
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              listeners:
                description: listeners each open one port.
                items:
                  description: IngressListener is one port of a gateway.
                  properties:
                    port:
                      description: port is unique within the gateway.
                      format: int64
                      type: integer
                    protocol:
                      description: protocol is tcp (the default), http, http2 or grpc,
                        and must equal each service's.
                      type: string
                    services:
                      description: services are reached through this port. A tcp listener
                        has exactly one.
                      items:
                        description: IngressService is a service behind a listener.
                        properties:
                          hosts:
                            description: hosts are the Host headers that lead to it.
                              A wildcard may be the first label.
                            items:
                              type: string
                            type: array
                          maxConcurrentRequests:
                            description: maxConcurrentRequests caps requests in flight.
                            format: int64
                            type: integer
                          maxConnections:
                            description: maxConnections caps open connections.
                            format: int64
                            type: integer
                          maxPendingRequests:
                            description: maxPendingRequests caps requests that wait
                              for a connection.
                            format: int64
                            type: integer
                          name:
                            description: name is the service's, or "*" for all that
                              speak the listener's HTTP protocol.
                            type: string
                          namespace:
                            description: namespace is the service's Consul namespace.
                            type: string
                          partition:
                            description: partition is the service's admin partition.
                            type: string
                          passiveHealthCheck:
                            description: passiveHealthCheck ejects failing instances.
                            properties:
                              baseEjectionTime:
                                description: baseEjectionTime is how long a first
                                  ejection lasts; later ones last multiples of it.
                                type: string
                              consecutive5xx:
                                description: consecutive5xx is how many 5xx answers
                                  in a row eject an instance, in place of maxFailures.
                                format: int64
                                type: integer
                              consecutiveGatewayFailure:
                                description: consecutiveGatewayFailure is how many
                                  answers of 502, 503 or 504 in a row eject an instance.
                                format: int64
                                type: integer
                              enforcing_consecutive_5xx:
                                description: enforcing_consecutive_5xx is an outdated
                                  spelling of enforcingConsecutive5xx.
                                format: int64
                                type: integer
                              enforcingConsecutive5xx:
                                description: enforcingConsecutive5xx is the chance,
                                  in percent, that such a run of failures does eject
                                  it.
                                format: int64
                                type: integer
                              enforcingConsecutiveGatewayFailure:
                                description: enforcingConsecutiveGatewayFailure is
                                  the chance, in percent, that a run of those does
                                  eject it.
                                format: int64
                                type: integer
                              interval:
                                description: interval is the time between sweeps.
                                type: string
                              maxEjectionPercent:
                                description: maxEjectionPercent caps the share of
                                  instances that are ejected at once.
                                format: int64
                                type: integer
                              maxFailures:
                                description: maxFailures is how many failures in a
                                  row eject an instance.
                                format: int64
                                type: integer
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          requestHeaders:
                            description: requestHeaders edits each request's headers.
                            properties:
                              add:
                                additionalProperties:
                                  type: string
                                description: add appends a value to each header named.
                                type: object
                              remove:
                                description: remove drops each header named.
                                items:
                                  type: string
                                type: array
                              set:
                                additionalProperties:
                                  type: string
                                description: set replaces each header named.
                                type: object
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          responseHeaders:
                            description: responseHeaders edits each response's headers.
                            properties:
                              add:
                                additionalProperties:
                                  type: string
                                description: add appends a value to each header named.
                                type: object
                              remove:
                                description: remove drops each header named.
                                items:
                                  type: string
                                type: array
                              set:
                                additionalProperties:
                                  type: string
                                description: set replaces each header named.
                                type: object
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          tls:
                            description: tls gives these hosts a certificate of their
                              own.
                            properties:
                              sds:
                                description: sds locates it.
                                properties:
                                  certResource:
                                    description: certResource is the certificate's
                                      name there.
                                    type: string
                                  clusterName:
                                    description: clusterName is the Envoy cluster
                                      that serves it.
                                    type: string
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    tls:
                      description: tls replaces the gateway's TLS settings on this
                        port.
                      properties:
                        cipherSuites:
                          description: cipherSuites lists, by IANA name, the suites
                            allowed up to TLS 1.2.
                          items:
                            type: string
                          type: array
                        enabled:
                          description: enabled serves a certificate from Consul's
                            own CA.
                          type: boolean
                        sds:
                          description: sds gets the certificate from a secret discovery
                            service instead.
                          properties:
                            certResource:
                              description: certResource is the certificate's name
                                there.
                              type: string
                            clusterName:
                              description: clusterName is the Envoy cluster that serves
                                it.
                              type: string
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        tlsMaxVersion:
                          description: tlsMaxVersion takes the same values as tlsMinVersion.
                          type: string
                        tlsMinVersion:
                          description: tlsMinVersion is TLS_AUTO, TLSv1_0, TLSv1_1,
                            TLSv1_2 or TLSv1_3.
                          type: string
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
              tls:
                description: tls applies to listeners that have none of their own.
                properties:
                  cipherSuites:
                    description: cipherSuites lists, by IANA name, the suites allowed
                      up to TLS 1.2.
                    items:
                      type: string
                    type: array
                  enabled:
                    description: enabled serves a certificate from Consul's own CA.
                    type: boolean
                  sds:
                    description: sds gets the certificate from a secret discovery
                      service instead.
                    properties:
                      certResource:
                        description: certResource is the certificate's name there.
                        type: string
                      clusterName:
                        description: clusterName is the Envoy cluster that serves
                          it.
                        type: string
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  tlsMaxVersion:
                    description: tlsMaxVersion takes the same values as tlsMinVersion.
                    type: string
                  tlsMinVersion:
                    description: tlsMinVersion is TLS_AUTO, TLSv1_0, TLSv1_1, TLSv1_2
                      or TLSv1_3.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            default:
              observedGeneration: -1
            description: status reports how far Consul agrees with spec.
            properties:
              clusters:
                description: clusters has a row for each cluster that is targeted
                  or has yet to be cleaned.
                items:
                  description: ClusterSync is the state of one entry on one Consul
                    cluster.
                  properties:
                    formerInstallation:
                      description: formerInstallation is the owner id of another installation
                        that wrote the entry for an object of this namespace and name.
                      type: string
                    message:
                      description: message explains the reason.
                      type: string
                    name:
                      description: name is the ConsulCluster's.
                      type: string
                    owns:
                      description: owns is the entry that this object owns there.
                        It lets Lictor restore one whose owner mark was edited away.
                      properties:
                        aclRole:
                          description: aclRole is set while a terminating gateway
                            may have an ACL policy, and names the role that was to
                            get it.
                          type: string
                        builtIn:
                          description: builtIn is set for Consul's anonymous token,
                            and not for a token that an earlier release issued under
                            that name.
                          type: boolean
                        created:
                          description: created is set where the object was free to
                            adopt the entry, and found none. Only then may a rollback
                            remove it.
                          type: boolean
                        linked:
                          description: linked is when Lictor gave the entry its first
                            link to another service, or created the export.
                          format: date-time
                          type: string
                        meta:
                          additionalProperties:
                            type: string
                          description: meta holds the keys that others have put in
                            the entry's Meta. They are written again if Consul loses
                            the entry.
                          type: object
                        name:
                          description: name is the entry's, in lower case.
                          type: string
                        namespace:
                          description: namespace is its Consul namespace, unless that
                            is the default one.
                          type: string
                        ruleID:
                          description: ruleID is Consul's ID of a binding rule, which
                            has no name there.
                          type: string
                        secrets:
                          description: secrets names the Secrets that may hold a credential
                            of the entry.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        store:
                          description: store is the cluster's status.store at the
                            time. In another store the object owns only what it has
                            marked.
                          type: string
                        tokens:
                          description: tokens lists an ACLToken's tokens, oldest first.
                            The last is the current one, unless it has been replaced.
                          items:
                            description: IssuedToken is one token that an object answers
                              for.
                            properties:
                              accessor:
                                description: accessor identifies the token in Consul.
                                type: string
                              created:
                                description: created is when Consul issued it.
                                format: date-time
                                type: string
                              replaced:
                                description: replaced is when a Secret got a newer
                                  token, and so when this one's overlap began.
                                format: date-time
                                type: string
                              revoked:
                                description: revoked is set once it has gone from
                                  Consul. It is never used again, even if a restore
                                  brings it back.
                                type: boolean
                              secret:
                                description: secret is where it was to go, as name/key.
                                type: string
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                    peeringState:
                      description: peeringState is Consul's, such as PENDING or ACTIVE,
                        for a PeeringAcceptor or PeeringDialer.
                      type: string
                    ready:
                      description: ready is true when this cluster holds the entry
                        as declared.
                      type: boolean
                    reason:
                      description: reason is one of the Ready condition's reasons.
                      type: string
                    selectedBy:
                      description: |-
                        selectedBy is the fleet and selector that last selected the cluster. It tells an edit of the target from
                        one of the cluster's labels.
                      type: string
                    token:
                      description: token describes the token that an ACLToken's Secret
                        is to hold.
                      properties:
                        accessor:
                          description: accessor identifies the token in Consul, and
                            is not secret.
                          type: string
                        created:
                          description: created is when Consul issued it.
                          format: date-time
                          type: string
                        nextRotation:
                          description: nextRotation is when it is replaced for its
                            age, if it ever is.
                          format: date-time
                          type: string
                      type: object
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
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
                  - type
                  - status
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              contributions:
                description: |-
                  contributions lists the objects that contribute to this one's entry, and then those that ask to: of each at
                  most 50, taken from every namespace in turn.
                items:
                  description: ContributionStatus is an object that contributes to
                    this one's entry, or asks to.
                  properties:
                    admittedBy:
                      description: admittedBy names the parts of shareWith that admit
                        it.
                      type: string
                    grant:
                      description: grant, where none admits it, is one that would,
                        as JSON to add to shareWith.grants.
                      type: string
                    inForce:
                      description: inForce is true if Consul holds something on its
                        account.
                      type: boolean
                    message:
                      description: message says why Consul does not hold all that
                        it declares.
                      type: string
                    name:
                      description: name is that object's.
                      type: string
                    namespace:
                      description: namespace is that object's.
                      type: string
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              deletedBy:
                description: deletedBy is the user who deleted the object, if admission
                  saw that.
                type: string
              lastSyncedTime:
                description: lastSyncedTime is when the entry last became equal to
                  the spec on every cluster.
                format: date-time
                type: string
              moreContributions:
                description: moreContributions is true if that list leaves some out.
                type: boolean
              observedGeneration:
                description: observedGeneration is the metadata.generation that this
                  status describes.
                format: int64
                type: integer
              observedUID:
                description: |-
                  observedUID is the metadata.uid that this status describes, on an object with shareWith. It tells that the
                  object was restored, where the status was restored too.
                type: string
              record:
                description: |-
                  record lists what else this object answers for in Consul, beside each cluster's owns: an entry that it is
                  about to write or has yet to remove, and the sources that it contributes. Lictor removes only what is in either.
                items:
                  description: RecordedEntry is an entry that an object answers for.
                    Without a store, the object may not have written it yet.
                  properties:
                    aclRole:
                      description: aclRole is set while a terminating gateway may
                        have an ACL policy, and names the role that was to get it.
                      type: string
                    builtIn:
                      description: builtIn is set for Consul's anonymous token, and
                        not for a token that an earlier release issued under that
                        name.
                      type: boolean
                    cluster:
                      description: cluster names the ConsulCluster.
                      type: string
                    created:
                      description: created is set where the object was free to adopt
                        the entry, and found none. Only then may a rollback remove
                        it.
                      type: boolean
                    from:
                      description: from lists the objects that handed the entry over,
                        as namespace/name. It may still have the mark of one.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    linked:
                      description: linked is when Lictor gave the entry its first
                        link to another service, or created the export.
                      format: date-time
                      type: string
                    meta:
                      additionalProperties:
                        type: string
                      description: meta holds the keys that others have put in the
                        entry's Meta. They are written again if Consul loses the entry.
                      type: object
                    name:
                      description: name is the entry's, in lower case.
                      type: string
                    namespace:
                      description: namespace is its Consul namespace, unless that
                        is the default one.
                      type: string
                    ruleID:
                      description: ruleID is Consul's ID of a binding rule, which
                        has no name there.
                      type: string
                    secrets:
                      description: secrets names the Secrets that may hold a credential
                        of the entry.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    sources:
                      description: sources is set where the object only contributes
                        these sources or services to the entry.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    store:
                      description: store is the cluster's status.store at the time.
                        In another store the object owns only what it has marked.
                      type: string
                    tokens:
                      description: tokens lists an ACLToken's tokens, oldest first.
                        The last is the current one, unless it has been replaced.
                      items:
                        description: IssuedToken is one token that an object answers
                          for.
                        properties:
                          accessor:
                            description: accessor identifies the token in Consul.
                            type: string
                          created:
                            description: created is when Consul issued it.
                            format: date-time
                            type: string
                          replaced:
                            description: replaced is when a Secret got a newer token,
                              and so when this one's overlap began.
                            format: date-time
                            type: string
                          revoked:
                            description: revoked is set once it has gone from Consul.
                              It is never used again, even if a restore brings it
                              back.
                            type: boolean
                          secret:
                            description: secret is where it was to go, as name/key.
                            type: string
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              target:
                description: 'target says where the spec sends the entry: a ConsulCluster''s
                  name, or like fleet/prod/ring=canary.'
                type: string
              unclaimedSources:
                additionalProperties:
                  items:
                    type: string
                  type: array
                description: |-
                  unclaimedSources lists, by cluster, the sources or services that a restored owner found in its entry and that no
                  object declares yet. They stay in Consul for their contributors.
                type: object
              v1beta1Fields:
                additionalProperties:
                  type: boolean
                description: |-
                  v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields. It lets server-side apply,
                  which sees an annotation as one value, remove them one at a time.
                type: object
            type: object
        type: object
        x-kubernetes-preserve-unknown-fields: true
    served: true
    storage: false
    subresources:
      status: {}
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.target
      name: Target
      type: string
    - jsonPath: .status.lastSyncedTime
      name: Last Synced
      type: date
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: IngressGateway opens ports on an ingress gateway and connects
          them to services in the mesh.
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
            description: spec declares the entry and where it goes.
            properties:
              adopt:
                default: Never
                description: |-
                  adopt says when to take over an entry that Consul already holds: Never, IfEqual (only if nothing would
                  change) or Overwrite. It takes an admin, or for IfEqual the service's listed owner. An entry of another Lictor installation is never taken.
                enum:
                - Never
                - IfEqual
                - Overwrite
                type: string
              contributeTo:
                description: |-
                  contributeTo adds this object's services to another object's entry, once that one shares with this namespace.
                  Both must name the same entry.
                properties:
                  name:
                    description: name is the object's metadata.name.
                    type: string
                  namespace:
                    description: namespace is the object's Kubernetes namespace, by
                      default this one's.
                    type: string
                required:
                - name
                type: object
                x-kubernetes-preserve-unknown-fields: true
              deletionPolicy:
                default: Delete
                description: |-
                  deletionPolicy says whether the entry is removed from Consul (Delete) or left there (Orphan) when this
                  object is deleted, renames the entry or stops targeting a cluster. A contribution cannot be orphaned.
                enum:
                - Delete
                - Orphan
                type: string
              entry:
                description: entry is the config entry as Consul is to hold it. Required.
                properties:
                  defaults:
                    description: defaults applies to services that set no limits of
                      their own.
                    properties:
                      maxConcurrentRequests:
                        description: maxConcurrentRequests caps requests in flight.
                        format: int64
                        type: integer
                      maxConnections:
                        description: maxConnections caps open connections.
                        format: int64
                        type: integer
                      maxPendingRequests:
                        description: maxPendingRequests caps requests that wait for
                          a connection.
                        format: int64
                        type: integer
                      passiveHealthCheck:
                        description: passiveHealthCheck ejects failing instances.
                        properties:
                          baseEjectionTime:
                            description: baseEjectionTime is how long a first ejection
                              lasts; later ones last multiples of it.
                            type: string
                          consecutive5xx:
                            description: consecutive5xx is how many 5xx answers in
                              a row eject an instance, in place of maxFailures.
                            format: int64
                            type: integer
                          consecutiveGatewayFailure:
                            description: consecutiveGatewayFailure is how many answers
                              of 502, 503 or 504 in a row eject an instance.
                            format: int64
                            type: integer
                          enforcing_consecutive_5xx:
                            description: enforcing_consecutive_5xx is an outdated
                              spelling of enforcingConsecutive5xx.
                            format: int64
                            type: integer
                          enforcingConsecutive5xx:
                            description: enforcingConsecutive5xx is the chance, in
                              percent, that such a run of failures does eject it.
                            format: int64
                            type: integer
                          enforcingConsecutiveGatewayFailure:
                            description: enforcingConsecutiveGatewayFailure is the
                              chance, in percent, that a run of those does eject it.
                            format: int64
                            type: integer
                          interval:
                            description: interval is the time between sweeps.
                            type: string
                          maxEjectionPercent:
                            description: maxEjectionPercent caps the share of instances
                              that are ejected at once.
                            format: int64
                            type: integer
                          maxFailures:
                            description: maxFailures is how many failures in a row
                              eject an instance.
                            format: int64
                            type: integer
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  listeners:
                    description: listeners each open one port.
                    items:
                      description: IngressListener is one port of a gateway.
                      properties:
                        port:
                          description: port is unique within the gateway.
                          format: int64
                          type: integer
                        protocol:
                          description: protocol is tcp (the default), http, http2
                            or grpc, and must equal each service's.
                          type: string
                        services:
                          description: services are reached through this port. A tcp
                            listener has exactly one.
                          items:
                            description: IngressService is a service behind a listener.
                            properties:
                              hosts:
                                description: hosts are the Host headers that lead
                                  to it. A wildcard may be the first label.
                                items:
                                  type: string
                                type: array
                              maxConcurrentRequests:
                                description: maxConcurrentRequests caps requests in
                                  flight.
                                format: int64
                                type: integer
                              maxConnections:
                                description: maxConnections caps open connections.
                                format: int64
                                type: integer
                              maxPendingRequests:
                                description: maxPendingRequests caps requests that
                                  wait for a connection.
                                format: int64
                                type: integer
                              name:
                                description: name is the service's, or "*" for all
                                  that speak the listener's HTTP protocol.
                                type: string
                              namespace:
                                description: namespace is the service's Consul namespace.
                                type: string
                              partition:
                                description: partition is the service's admin partition.
                                type: string
                              passiveHealthCheck:
                                description: passiveHealthCheck ejects failing instances.
                                properties:
                                  baseEjectionTime:
                                    description: baseEjectionTime is how long a first
                                      ejection lasts; later ones last multiples of
                                      it.
                                    type: string
                                  consecutive5xx:
                                    description: consecutive5xx is how many 5xx answers
                                      in a row eject an instance, in place of maxFailures.
                                    format: int64
                                    type: integer
                                  consecutiveGatewayFailure:
                                    description: consecutiveGatewayFailure is how
                                      many answers of 502, 503 or 504 in a row eject
                                      an instance.
                                    format: int64
                                    type: integer
                                  enforcing_consecutive_5xx:
                                    description: enforcing_consecutive_5xx is an outdated
                                      spelling of enforcingConsecutive5xx.
                                    format: int64
                                    type: integer
                                  enforcingConsecutive5xx:
                                    description: enforcingConsecutive5xx is the chance,
                                      in percent, that such a run of failures does
                                      eject it.
                                    format: int64
                                    type: integer
                                  enforcingConsecutiveGatewayFailure:
                                    description: enforcingConsecutiveGatewayFailure
                                      is the chance, in percent, that a run of those
                                      does eject it.
                                    format: int64
                                    type: integer
                                  interval:
                                    description: interval is the time between sweeps.
                                    type: string
                                  maxEjectionPercent:
                                    description: maxEjectionPercent caps the share
                                      of instances that are ejected at once.
                                    format: int64
                                    type: integer
                                  maxFailures:
                                    description: maxFailures is how many failures
                                      in a row eject an instance.
                                    format: int64
                                    type: integer
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              requestHeaders:
                                description: requestHeaders edits each request's headers.
                                properties:
                                  add:
                                    additionalProperties:
                                      type: string
                                    description: add appends a value to each header
                                      named.
                                    type: object
                                  remove:
                                    description: remove drops each header named.
                                    items:
                                      type: string
                                    type: array
                                  set:
                                    additionalProperties:
                                      type: string
                                    description: set replaces each header named.
                                    type: object
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              responseHeaders:
                                description: responseHeaders edits each response's
                                  headers.
                                properties:
                                  add:
                                    additionalProperties:
                                      type: string
                                    description: add appends a value to each header
                                      named.
                                    type: object
                                  remove:
                                    description: remove drops each header named.
                                    items:
                                      type: string
                                    type: array
                                  set:
                                    additionalProperties:
                                      type: string
                                    description: set replaces each header named.
                                    type: object
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              tls:
                                description: tls gives these hosts a certificate of
                                  their own.
                                properties:
                                  sds:
                                    description: sds locates it.
                                    properties:
                                      certResource:
                                        description: certResource is the certificate's
                                          name there.
                                        type: string
                                      clusterName:
                                        description: clusterName is the Envoy cluster
                                          that serves it.
                                        type: string
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          type: array
                        tls:
                          description: tls replaces the gateway's TLS settings on
                            this port.
                          properties:
                            cipherSuites:
                              description: cipherSuites lists, by IANA name, the suites
                                allowed up to TLS 1.2.
                              items:
                                type: string
                              type: array
                            enabled:
                              description: enabled serves a certificate from Consul's
                                own CA.
                              type: boolean
                            sds:
                              description: sds gets the certificate from a secret
                                discovery service instead.
                              properties:
                                certResource:
                                  description: certResource is the certificate's name
                                    there.
                                  type: string
                                clusterName:
                                  description: clusterName is the Envoy cluster that
                                    serves it.
                                  type: string
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            tlsMaxVersion:
                              description: tlsMaxVersion takes the same values as
                                tlsMinVersion.
                              type: string
                            tlsMinVersion:
                              description: tlsMinVersion is TLS_AUTO, TLSv1_0, TLSv1_1,
                                TLSv1_2 or TLSv1_3.
                              type: string
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                  tls:
                    description: tls applies to listeners that have none of their
                      own.
                    properties:
                      cipherSuites:
                        description: cipherSuites lists, by IANA name, the suites
                          allowed up to TLS 1.2.
                        items:
                          type: string
                        type: array
                      enabled:
                        description: enabled serves a certificate from Consul's own
                          CA.
                        type: boolean
                      sds:
                        description: sds gets the certificate from a secret discovery
                          service instead.
                        properties:
                          certResource:
                            description: certResource is the certificate's name there.
                            type: string
                          clusterName:
                            description: clusterName is the Envoy cluster that serves
                              it.
                            type: string
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      tlsMaxVersion:
                        description: tlsMaxVersion takes the same values as tlsMinVersion.
                        type: string
                      tlsMinVersion:
                        description: tlsMinVersion is TLS_AUTO, TLSv1_0, TLSv1_1,
                          TLSv1_2 or TLSv1_3.
                        type: string
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              name:
                description: |-
                  name is the entry's name in Consul, by default metadata.name. Use it for names that Kubernetes forbids.
                  Intentions take theirs from entry.destination.name instead.
                type: string
              shareWith:
                description: shareWith lets objects of this kind in other namespaces
                  add services to this entry.
                properties:
                  grants:
                    description: grants let namespaces contribute within bounds. Each
                      source or service must fit one grant.
                    items:
                      description: Grant bounds what some namespaces contribute. A
                        name in it may be a pattern with one "*".
                      properties:
                        certificates:
                          description: |-
                            certificates are a terminating gateway's files, or an ingress gateway's SDS resources, that they may name,
                            by default none.
                          items:
                            type: string
                          type: array
                        consumers:
                          description: consumers are those that they may export to,
                            by default any.
                          items:
                            description: ServiceConsumer is one partition, peer or
                              sameness group.
                            properties:
                              partition:
                                description: partition names an admin partition.
                                type: string
                              peer:
                                description: peer names a cluster peer.
                                type: string
                              samenessGroup:
                                description: samenessGroup names a SamenessGroup.
                                type: string
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          type: array
                        hosts:
                          description: hosts are those that they may claim on a listener,
                            by default none.
                          items:
                            type: string
                          type: array
                        namespaceSelector:
                          description: namespaceSelector selects the Kubernetes namespaces
                            that get this grant.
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
                        permissions:
                          description: |-
                            permissions are the most that such a source may be allowed, by default everything. With them, a source
                            cannot be allowed whole connections.
                          items:
                            description: Permission allows or denies matching HTTP
                              requests.
                            properties:
                              action:
                                description: action is allow or deny.
                                type: string
                              http:
                                description: http holds tests that must all pass.
                                properties:
                                  header:
                                    description: header holds tests on headers.
                                    items:
                                      description: PermissionHeader tests one request
                                        header in exactly one way.
                                      properties:
                                        contains:
                                          description: contains matches values that
                                            include this.
                                          type: string
                                        exact:
                                          description: exact matches this value.
                                          type: string
                                        ignoreCase:
                                          description: ignoreCase ignores case in
                                            exact, prefix, suffix and contains.
                                          type: boolean
                                        invert:
                                          description: invert reverses the result.
                                          type: boolean
                                        name:
                                          description: name is the header's.
                                          type: string
                                        prefix:
                                          description: prefix matches values that
                                            begin with this.
                                          type: string
                                        present:
                                          description: present matches any value.
                                          type: boolean
                                        regex:
                                          description: regex matches values by an
                                            RE2 regular expression.
                                          type: string
                                        suffix:
                                          description: suffix matches values that
                                            end with this.
                                          type: string
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  methods:
                                    description: methods lists the methods that match.
                                      Empty matches all.
                                    items:
                                      description: HTTPMethod is an HTTP method such
                                        as GET, in any case.
                                      type: string
                                    type: array
                                  pathExact:
                                    description: pathExact matches this whole path.
                                      It starts with a slash.
                                    type: string
                                  pathPrefix:
                                    description: pathPrefix matches paths that begin
                                      with this. It starts with a slash.
                                    type: string
                                  pathRegex:
                                    description: pathRegex matches paths by an RE2
                                      regular expression.
                                    type: string
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              jwt:
                                description: jwt requires a valid token as well.
                                properties:
                                  providers:
                                    description: providers are the JWTProviders whose
                                      tokens count.
                                    items:
                                      description: JWTProviderRef names a JWTProvider
                                        and the claims that its tokens must hold.
                                      properties:
                                        name:
                                          description: name is the provider's name
                                            in Consul.
                                          type: string
                                        verifyClaims:
                                          description: verifyClaims must all hold.
                                          items:
                                            description: JWTClaim is a value that
                                              a token must hold.
                                            properties:
                                              path:
                                                description: path leads to the claim
                                                  through nested objects.
                                                items:
                                                  type: string
                                                type: array
                                              value:
                                                description: value is the claim's
                                                  value, or one of them if it is a
                                                  list.
                                                type: string
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                          type: array
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          type: array
                        ports:
                          description: ports are the listeners of an ingress gateway
                            that they may use, by default all.
                          items:
                            format: int64
                            type: integer
                          type: array
                        services:
                          description: services are those that they may add to a gateway
                            or export, by default any of their own.
                          items:
                            type: string
                          type: array
                        sources:
                          description: sources are the callers that they may add to
                            intentions. One in a peer is written "web peer=east".
                          items:
                            type: string
                          type: array
                      required:
                      - namespaceSelector
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                    x-kubernetes-list-type: atomic
                  namespaceSelector:
                    description: namespaceSelector selects the Kubernetes namespaces
                      that may contribute anything. {} selects all.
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
                type: object
                x-kubernetes-preserve-unknown-fields: true
              suspend:
                default: false
                description: suspend stops every write and delete for this object,
                  drift repair included.
                type: boolean
              target:
                description: target selects the Consul clusters to write to, by default
                  the ConsulCluster named "default".
                properties:
                  cluster:
                    description: cluster names a ConsulCluster. It excludes fleet.
                    type: string
                  clusterSelector:
                    description: clusterSelector narrows fleet to the members with
                      matching labels.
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
                  fleet:
                    description: fleet names a fleet, whose members all get the entry.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            default:
              observedGeneration: -1
            description: status reports how far Consul agrees with spec.
            properties:
              clusters:
                description: clusters has a row for each cluster that is targeted
                  or has yet to be cleaned.
                items:
                  description: ClusterSync is the state of one entry on one Consul
                    cluster.
                  properties:
                    formerInstallation:
                      description: formerInstallation is the owner id of another installation
                        that wrote the entry for an object of this namespace and name.
                      type: string
                    message:
                      description: message explains the reason.
                      type: string
                    name:
                      description: name is the ConsulCluster's.
                      type: string
                    owns:
                      description: owns is the entry that this object owns there.
                        It lets Lictor restore one whose owner mark was edited away.
                      properties:
                        aclRole:
                          description: aclRole is set while a terminating gateway
                            may have an ACL policy, and names the role that was to
                            get it.
                          type: string
                        builtIn:
                          description: builtIn is set for Consul's anonymous token,
                            and not for a token that an earlier release issued under
                            that name.
                          type: boolean
                        created:
                          description: created is set where the object was free to
                            adopt the entry, and found none. Only then may a rollback
                            remove it.
                          type: boolean
                        linked:
                          description: linked is when Lictor gave the entry its first
                            link to another service, or created the export.
                          format: date-time
                          type: string
                        meta:
                          additionalProperties:
                            type: string
                          description: meta holds the keys that others have put in
                            the entry's Meta. They are written again if Consul loses
                            the entry.
                          type: object
                        name:
                          description: name is the entry's, in lower case.
                          type: string
                        namespace:
                          description: namespace is its Consul namespace, unless that
                            is the default one.
                          type: string
                        ruleID:
                          description: ruleID is Consul's ID of a binding rule, which
                            has no name there.
                          type: string
                        secrets:
                          description: secrets names the Secrets that may hold a credential
                            of the entry.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        store:
                          description: store is the cluster's status.store at the
                            time. In another store the object owns only what it has
                            marked.
                          type: string
                        tokens:
                          description: tokens lists an ACLToken's tokens, oldest first.
                            The last is the current one, unless it has been replaced.
                          items:
                            description: IssuedToken is one token that an object answers
                              for.
                            properties:
                              accessor:
                                description: accessor identifies the token in Consul.
                                type: string
                              created:
                                description: created is when Consul issued it.
                                format: date-time
                                type: string
                              replaced:
                                description: replaced is when a Secret got a newer
                                  token, and so when this one's overlap began.
                                format: date-time
                                type: string
                              revoked:
                                description: revoked is set once it has gone from
                                  Consul. It is never used again, even if a restore
                                  brings it back.
                                type: boolean
                              secret:
                                description: secret is where it was to go, as name/key.
                                type: string
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                    peeringState:
                      description: peeringState is Consul's, such as PENDING or ACTIVE,
                        for a PeeringAcceptor or PeeringDialer.
                      type: string
                    ready:
                      description: ready is true when this cluster holds the entry
                        as declared.
                      type: boolean
                    reason:
                      description: reason is one of the Ready condition's reasons.
                      type: string
                    selectedBy:
                      description: |-
                        selectedBy is the fleet and selector that last selected the cluster. It tells an edit of the target from
                        one of the cluster's labels.
                      type: string
                    token:
                      description: token describes the token that an ACLToken's Secret
                        is to hold.
                      properties:
                        accessor:
                          description: accessor identifies the token in Consul, and
                            is not secret.
                          type: string
                        created:
                          description: created is when Consul issued it.
                          format: date-time
                          type: string
                        nextRotation:
                          description: nextRotation is when it is replaced for its
                            age, if it ever is.
                          format: date-time
                          type: string
                      type: object
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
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
              contributions:
                description: |-
                  contributions lists the objects that contribute to this one's entry, and then those that ask to: of each at
                  most 50, taken from every namespace in turn.
                items:
                  description: ContributionStatus is an object that contributes to
                    this one's entry, or asks to.
                  properties:
                    admittedBy:
                      description: admittedBy names the parts of shareWith that admit
                        it.
                      type: string
                    grant:
                      description: grant, where none admits it, is one that would,
                        as JSON to add to shareWith.grants.
                      type: string
                    inForce:
                      description: inForce is true if Consul holds something on its
                        account.
                      type: boolean
                    message:
                      description: message says why Consul does not hold all that
                        it declares.
                      type: string
                    name:
                      description: name is that object's.
                      type: string
                    namespace:
                      description: namespace is that object's.
                      type: string
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              deletedBy:
                description: deletedBy is the user who deleted the object, if admission
                  saw that.
                type: string
              lastSyncedTime:
                description: lastSyncedTime is when the entry last became equal to
                  the spec on every cluster.
                format: date-time
                type: string
              moreContributions:
                description: moreContributions is true if that list leaves some out.
                type: boolean
              observedGeneration:
                description: observedGeneration is the metadata.generation that this
                  status describes.
                format: int64
                type: integer
              observedUID:
                description: |-
                  observedUID is the metadata.uid that this status describes, on an object with shareWith. It tells that the
                  object was restored, where the status was restored too.
                type: string
              record:
                description: |-
                  record lists what else this object answers for in Consul, beside each cluster's owns: an entry that it is
                  about to write or has yet to remove, and the sources that it contributes. Lictor removes only what is in either.
                items:
                  description: RecordedEntry is an entry that an object answers for.
                    Without a store, the object may not have written it yet.
                  properties:
                    aclRole:
                      description: aclRole is set while a terminating gateway may
                        have an ACL policy, and names the role that was to get it.
                      type: string
                    builtIn:
                      description: builtIn is set for Consul's anonymous token, and
                        not for a token that an earlier release issued under that
                        name.
                      type: boolean
                    cluster:
                      description: cluster names the ConsulCluster.
                      type: string
                    created:
                      description: created is set where the object was free to adopt
                        the entry, and found none. Only then may a rollback remove
                        it.
                      type: boolean
                    from:
                      description: from lists the objects that handed the entry over,
                        as namespace/name. It may still have the mark of one.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    linked:
                      description: linked is when Lictor gave the entry its first
                        link to another service, or created the export.
                      format: date-time
                      type: string
                    meta:
                      additionalProperties:
                        type: string
                      description: meta holds the keys that others have put in the
                        entry's Meta. They are written again if Consul loses the entry.
                      type: object
                    name:
                      description: name is the entry's, in lower case.
                      type: string
                    namespace:
                      description: namespace is its Consul namespace, unless that
                        is the default one.
                      type: string
                    ruleID:
                      description: ruleID is Consul's ID of a binding rule, which
                        has no name there.
                      type: string
                    secrets:
                      description: secrets names the Secrets that may hold a credential
                        of the entry.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    sources:
                      description: sources is set where the object only contributes
                        these sources or services to the entry.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    store:
                      description: store is the cluster's status.store at the time.
                        In another store the object owns only what it has marked.
                      type: string
                    tokens:
                      description: tokens lists an ACLToken's tokens, oldest first.
                        The last is the current one, unless it has been replaced.
                      items:
                        description: IssuedToken is one token that an object answers
                          for.
                        properties:
                          accessor:
                            description: accessor identifies the token in Consul.
                            type: string
                          created:
                            description: created is when Consul issued it.
                            format: date-time
                            type: string
                          replaced:
                            description: replaced is when a Secret got a newer token,
                              and so when this one's overlap began.
                            format: date-time
                            type: string
                          revoked:
                            description: revoked is set once it has gone from Consul.
                              It is never used again, even if a restore brings it
                              back.
                            type: boolean
                          secret:
                            description: secret is where it was to go, as name/key.
                            type: string
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              target:
                description: 'target says where the spec sends the entry: a ConsulCluster''s
                  name, or like fleet/prod/ring=canary.'
                type: string
              unclaimedSources:
                additionalProperties:
                  items:
                    type: string
                  type: array
                description: |-
                  unclaimedSources lists, by cluster, the sources or services that a restored owner found in its entry and that no
                  object declares yet. They stay in Consul for their contributors.
                type: object
            type: object
        required:
        - spec
        type: object
        x-kubernetes-preserve-unknown-fields: true
    served: true
    storage: true
    subresources:
      status: {}
