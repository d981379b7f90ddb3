---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: ingressgateways.lictor.dev
spec:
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
        description: |-
          IngressGateway lets callers outside the mesh reach services in it, through the ports of an ingress gateway. It
          is named after the gateway's service, which you run yourself.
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
            description: spec declares what Consul is to hold. It has the fields of
              spec.entry in v1beta1.
            nullable: true
            properties:
              defaults:
                description: defaults holds the limits for the services that set none
                  of their own.
                properties:
                  maxConcurrentRequests:
                    description: maxConcurrentRequests is the most HTTP requests that
                      one proxy has open to the service at once.
                    format: int64
                    type: integer
                  maxConnections:
                    description: maxConnections is the most connections that one proxy
                      keeps open to the service.
                    format: int64
                    type: integer
                  maxPendingRequests:
                    description: maxPendingRequests is the most HTTP requests that
                      may wait in one proxy for a connection to the service.
                    format: int64
                    type: integer
                  passiveHealthCheck:
                    description: passiveHealthCheck takes instances that keep failing
                      out of load balancing for a while.
                    properties:
                      baseEjectionTime:
                        description: baseEjectionTime is how long an instance stays
                          out after its first ejection. Later ejections last multiples
                          of it.
                        type: string
                      consecutive5xx:
                        description: consecutive5xx is how many 5xx answers in a row
                          eject an instance. It overrides maxFailures.
                        format: int64
                        type: integer
                      consecutiveGatewayFailure:
                        description: consecutiveGatewayFailure is how many answers
                          of 502, 503 or 504 in a row eject an instance.
                        format: int64
                        type: integer
                      enforcing_consecutive_5xx:
                        description: enforcing_consecutive_5xx is an outdated spelling
                          of enforcingConsecutive5xx. If both are set, they must agree.
                        format: int64
                        type: integer
                      enforcingConsecutive5xx:
                        description: enforcingConsecutive5xx is the chance, in percent,
                          that a run of 5xx answers really ejects the instance.
                        format: int64
                        type: integer
                      enforcingConsecutiveGatewayFailure:
                        description: |-
                          enforcingConsecutiveGatewayFailure is the chance, in percent, that a run of 502, 503 or 504 answers really ejects
                          the instance.
                        format: int64
                        type: integer
                      interval:
                        description: interval is the time between two rounds in which
                          a proxy ejects instances and takes them back.
                        type: string
                      maxEjectionPercent:
                        description: maxEjectionPercent is the greatest percentage
                          of the instances that may be ejected at once.
                        format: int64
                        type: integer
                      maxFailures:
                        description: maxFailures is how many failures in a row make
                          a proxy eject an instance from load balancing.
                        format: int64
                        type: integer
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              listeners:
                description: listeners lists the ports that the gateway opens, and
                  the services behind each.
                items:
                  description: IngressListener is one port of a gateway.
                  properties:
                    port:
                      description: port is the port that the gateway opens. It is
                        required, and no two listeners may have the same one.
                      format: int64
                      type: integer
                    protocol:
                      description: |-
                        protocol is the protocol of the listener, which each of its services must have too: tcp, http, http2 or grpc. The
                        default is tcp.
                      type: string
                    services:
                      description: |-
                        services lists the services that are reached through this port. A tcp listener has exactly one. Only a shared object
                        may leave the list empty, for contributions to fill.
                      items:
                        description: IngressService is a service behind a listener.
                        properties:
                          hosts:
                            description: |-
                              hosts lists the values of the Host header that lead to the service. The first label of each may be "*". It cannot be
                              set on a tcp listener, or for the service "*".
                            items:
                              type: string
                            type: array
                          maxConcurrentRequests:
                            description: maxConcurrentRequests is the most HTTP requests
                              that one proxy has open to the service at once.
                            format: int64
                            type: integer
                          maxConnections:
                            description: maxConnections is the most connections that
                              one proxy keeps open to the service.
                            format: int64
                            type: integer
                          maxPendingRequests:
                            description: maxPendingRequests is the most HTTP requests
                              that may wait in one proxy for a connection to the service.
                            format: int64
                            type: integer
                          name:
                            description: |-
                              name is the name of the service. It is required. On a listener that is not tcp, "*" stands for all services with the
                              listener's protocol.
                            type: string
                          namespace:
                            description: namespace is the Consul namespace of the
                              service.
                            type: string
                          partition:
                            description: partition is the admin partition of the service.
                            type: string
                          passiveHealthCheck:
                            description: passiveHealthCheck takes instances that keep
                              failing out of load balancing for a while.
                            properties:
                              baseEjectionTime:
                                description: baseEjectionTime is how long an instance
                                  stays out after its first ejection. Later ejections
                                  last multiples of it.
                                type: string
                              consecutive5xx:
                                description: consecutive5xx is how many 5xx answers
                                  in a row eject an instance. It overrides maxFailures.
                                format: int64
                                type: integer
                              consecutiveGatewayFailure:
                                description: consecutiveGatewayFailure is how many
                                  answers of 502, 503 or 504 in a row eject an instance.
                                format: int64
                                type: integer
                              enforcing_consecutive_5xx:
                                description: enforcing_consecutive_5xx is an outdated
                                  spelling of enforcingConsecutive5xx. If both are
                                  set, they must agree.
                                format: int64
                                type: integer
                              enforcingConsecutive5xx:
                                description: enforcingConsecutive5xx is the chance,
                                  in percent, that a run of 5xx answers really ejects
                                  the instance.
                                format: int64
                                type: integer
                              enforcingConsecutiveGatewayFailure:
                                description: |-
                                  enforcingConsecutiveGatewayFailure is the chance, in percent, that a run of 502, 503 or 504 answers really ejects
                                  the instance.
                                format: int64
                                type: integer
                              interval:
                                description: interval is the time between two rounds
                                  in which a proxy ejects instances and takes them
                                  back.
                                type: string
                              maxEjectionPercent:
                                description: maxEjectionPercent is the greatest percentage
                                  of the instances that may be ejected at once.
                                format: int64
                                type: integer
                              maxFailures:
                                description: maxFailures is how many failures in a
                                  row make a proxy eject an instance from load balancing.
                                format: int64
                                type: integer
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          requestHeaders:
                            description: requestHeaders changes the headers of each
                              request to the service. It cannot be set on a tcp listener.
                            properties:
                              add:
                                additionalProperties:
                                  type: string
                                description: add maps names of headers to values,
                                  which are added beside any that the header already
                                  has.
                                type: object
                              remove:
                                description: remove lists the names of the headers
                                  to remove.
                                items:
                                  type: string
                                type: array
                              set:
                                additionalProperties:
                                  type: string
                                description: set maps names of headers to values,
                                  which replace any that the header already has.
                                type: object
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          responseHeaders:
                            description: responseHeaders changes the headers of each
                              response from the service. It cannot be set on a tcp
                              listener.
                            properties:
                              add:
                                additionalProperties:
                                  type: string
                                description: add maps names of headers to values,
                                  which are added beside any that the header already
                                  has.
                                type: object
                              remove:
                                description: remove lists the names of the headers
                                  to remove.
                                items:
                                  type: string
                                type: array
                              set:
                                additionalProperties:
                                  type: string
                                description: set maps names of headers to values,
                                  which replace any that the header already has.
                                type: object
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          tls:
                            description: tls gives the service's hosts a certificate
                              of their own. It needs hosts.
                            properties:
                              sds:
                                description: sds names the certificate in a secret
                                  discovery service (SDS).
                                properties:
                                  certResource:
                                    description: certResource is the name of the certificate
                                      in the secret discovery service.
                                    type: string
                                  clusterName:
                                    description: |-
                                      clusterName names the Envoy cluster of the secret discovery service. A listener or a service inherits it if it
                                      leaves it out.
                                    type: string
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    tls:
                      description: tls replaces the gateway's TLS settings for this
                        listener.
                      properties:
                        cipherSuites:
                          description: |-
                            cipherSuites lists the cipher suites that are allowed up to TLS 1.2, by their IANA names. It cannot be set if
                            tlsMinVersion is TLSv1_3.
                          items:
                            type: string
                          type: array
                        enabled:
                          description: enabled makes the gateway serve TLS, with a
                            certificate from Consul's own CA. The default is false.
                          type: boolean
                        sds:
                          description: sds makes the gateway get its certificate from
                            a secret discovery service (SDS), and not from Consul's
                            CA.
                          properties:
                            certResource:
                              description: certResource is the name of the certificate
                                in the secret discovery service.
                              type: string
                            clusterName:
                              description: |-
                                clusterName names the Envoy cluster of the secret discovery service. A listener or a service inherits it if it
                                leaves it out.
                              type: string
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        tlsMaxVersion:
                          description: |-
                            tlsMaxVersion is the newest version of TLS that is allowed. It takes the same values as tlsMinVersion, and must not
                            be below it.
                          type: string
                        tlsMinVersion:
                          description: |-
                            tlsMinVersion is the oldest version of TLS that is allowed: TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves
                            the choice to Envoy.
                          type: string
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
              tls:
                description: tls holds the TLS settings of the listeners that have
                  none of their own.
                properties:
                  cipherSuites:
                    description: |-
                      cipherSuites lists the cipher suites that are allowed up to TLS 1.2, by their IANA names. It cannot be set if
                      tlsMinVersion is TLSv1_3.
                    items:
                      type: string
                    type: array
                  enabled:
                    description: enabled makes the gateway serve TLS, with a certificate
                      from Consul's own CA. The default is false.
                    type: boolean
                  sds:
                    description: sds makes the gateway get its certificate from a
                      secret discovery service (SDS), and not from Consul's CA.
                    properties:
                      certResource:
                        description: certResource is the name of the certificate in
                          the secret discovery service.
                        type: string
                      clusterName:
                        description: |-
                          clusterName names the Envoy cluster of the secret discovery service. A listener or a service inherits it if it
                          leaves it out.
                        type: string
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  tlsMaxVersion:
                    description: |-
                      tlsMaxVersion is the newest version of TLS that is allowed. It takes the same values as tlsMinVersion, and must not
                      be below it.
                    type: string
                  tlsMinVersion:
                    description: |-
                      tlsMinVersion is the oldest version of TLS that is allowed: TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves
                      the choice to Envoy.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            default:
              observedGeneration: -1
            description: status reports whether Consul holds what spec declares.
            properties:
              clusters:
                description: clusters has a row for each cluster that the object targets,
                  or from which its entry has yet to be removed.
                items:
                  description: ClusterSync is the state of one entry on one Consul
                    cluster.
                  properties:
                    formerInstallation:
                      description: |-
                        formerInstallation is the owner id of another Lictor installation that wrote the entry for an object of this
                        namespace and name.
                      type: string
                    message:
                      description: message explains the reason in a sentence.
                      type: string
                    name:
                      description: name is the name of the ConsulCluster.
                      type: string
                    owns:
                      description: |-
                        owns identifies the entry that this object owns on the cluster. With it, Lictor can repair an entry whose owner mark
                        was edited away.
                      properties:
                        aclRole:
                          description: aclRole names the ACL role to which Lictor
                            may have attached a terminating gateway's ACL policy.
                          type: string
                        builtIn:
                          description: |-
                            builtIn is true if the entry is Consul's anonymous token, and not an ordinary token that an earlier release of
                            Lictor issued under that name.
                          type: boolean
                        created:
                          description: |-
                            created is true if the object was allowed to adopt the entry, but found none and created it. A rollback removes an
                            entry with adopt only in that case.
                          type: boolean
                        linked:
                          description: linked is when Lictor gave the entry its first
                            reference to another service, or created the export.
                          format: date-time
                          type: string
                        meta:
                          additionalProperties:
                            type: string
                          description: |-
                            meta holds the keys that other programs have put in the entry's Meta. Lictor writes them again if Consul loses the
                            entry.
                          type: object
                        name:
                          description: name is the entry's name in Consul, in lower
                            case.
                          type: string
                        namespace:
                          description: namespace is the entry's Consul namespace.
                            It is empty for the default one.
                          type: string
                        ruleID:
                          description: ruleID is the ID of a binding rule in Consul,
                            where binding rules have no names.
                          type: string
                        secrets:
                          description: secrets names the Secrets in which Lictor may
                            have put a token for this entry.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        store:
                          description: |-
                            store is the status.store that the cluster had when the entry was recorded. If the cluster now leads to another
                            store, the object owns only an entry there that has its owner mark.
                          type: string
                        tokens:
                          description: |-
                            tokens lists the tokens that Consul has issued for an ACLToken, oldest first. The last is the current one, unless it
                            is marked as replaced.
                          items:
                            description: IssuedToken is one token that Consul issued
                              for an object.
                            properties:
                              accessor:
                                description: accessor is the ID of the token in Consul.
                                  It is not secret.
                                type: string
                              created:
                                description: created is when Consul issued the token.
                                format: date-time
                                type: string
                              replaced:
                                description: replaced is when the Secret got a newer
                                  token, which began this token's overlap.
                                format: date-time
                                type: string
                              revoked:
                                description: |-
                                  revoked is true once the token has gone from Consul. Lictor never uses it again, even if a restore of Consul brings
                                  it back.
                                type: boolean
                              secret:
                                description: secret is the Secret and key that the
                                  token was issued for, as name/key.
                                type: string
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                    peeringState:
                      description: |-
                        peeringState is the state that Consul reports for the peering of a PeeringAcceptor or PeeringDialer, such as PENDING
                        or ACTIVE.
                      type: string
                    ready:
                      description: ready is true when this cluster holds the entry
                        as declared.
                      type: boolean
                    reason:
                      description: |-
                        reason says in one word why the entry is ready on this cluster or is not. It has the values of the Ready condition's
                        reason.
                      type: string
                    selectedBy:
                      description: |-
                        selectedBy is the fleet and selector that last selected the cluster. Lictor uses it to tell an edit of the target
                        from an edit of the cluster's labels.
                      type: string
                    token:
                      description: token describes the current token of an ACLToken
                        on this cluster.
                      properties:
                        accessor:
                          description: accessor is the ID of the token in Consul.
                            It is not secret.
                          type: string
                        created:
                          description: created is when Consul issued the token.
                          format: date-time
                          type: string
                        nextRotation:
                          description: nextRotation is when Lictor will replace the
                            token because of its age. It is absent if the token has
                            no such limit.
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
                  - type
                  - status
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              contributions:
                description: contributions lists, on a shared object, up to 50 contributions
                  that are in force and then up to 50 that wait.
                items:
                  description: ContributionStatus is an object that contributes to
                    this one's entry, or asks to.
                  properties:
                    admittedBy:
                      description: admittedBy names the parts of shareWith that admit
                        the contribution.
                      type: string
                    grant:
                      description: |-
                        grant is set if nothing admits the contribution. It holds a grant that would, as JSON that you can add to
                        shareWith.grants.
                      type: string
                    inForce:
                      description: inForce is true if Consul holds at least one item
                        of the contribution.
                      type: boolean
                    message:
                      description: message says why Consul does not hold all that
                        the contribution declares.
                      type: string
                    name:
                      description: name is the metadata.name of the contribution.
                      type: string
                    namespace:
                      description: namespace is the Kubernetes namespace of the contribution.
                      type: string
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              deletedBy:
                description: deletedBy is the user who deleted the object, if admission
                  saw the deletion.
                type: string
              lastSyncedTime:
                description: lastSyncedTime is when the entry last became equal to
                  the spec on every cluster.
                format: date-time
                type: string
              moreContributions:
                description: moreContributions is true if there are more contributions
                  than the status lists.
                type: boolean
              observedGeneration:
                description: observedGeneration is the metadata.generation that this
                  status describes. It is -1 until Lictor has seen the object.
                format: int64
                type: integer
              observedUID:
                description: |-
                  observedUID is the metadata.uid of the shared object that this status describes. If the two differ, the object was
                  restored from a backup together with its status.
                type: string
              record:
                description: |-
                  record lists the entries that this object is about to write or has yet to remove, and the items that it contributes.
                  Lictor removes only what is listed here or in clusters[].owns.
                items:
                  description: RecordedEntry is an entry that an object is responsible
                    for. If it has no store, it may not have been written yet.
                  properties:
                    aclRole:
                      description: aclRole names the ACL role to which Lictor may
                        have attached a terminating gateway's ACL policy.
                      type: string
                    builtIn:
                      description: |-
                        builtIn is true if the entry is Consul's anonymous token, and not an ordinary token that an earlier release of
                        Lictor issued under that name.
                      type: boolean
                    cluster:
                      description: cluster names the ConsulCluster that has the entry,
                        or is about to get it.
                      type: string
                    created:
                      description: |-
                        created is true if the object was allowed to adopt the entry, but found none and created it. A rollback removes an
                        entry with adopt only in that case.
                      type: boolean
                    from:
                      description: |-
                        from lists the objects that handed the entry over to this one, as namespace/name. The entry may still have the owner
                        mark of one of them.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    linked:
                      description: linked is when Lictor gave the entry its first
                        reference to another service, or created the export.
                      format: date-time
                      type: string
                    meta:
                      additionalProperties:
                        type: string
                      description: |-
                        meta holds the keys that other programs have put in the entry's Meta. Lictor writes them again if Consul loses the
                        entry.
                      type: object
                    name:
                      description: name is the entry's name in Consul, in lower case.
                      type: string
                    namespace:
                      description: namespace is the entry's Consul namespace. It is
                        empty for the default one.
                      type: string
                    ruleID:
                      description: ruleID is the ID of a binding rule in Consul, where
                        binding rules have no names.
                      type: string
                    secrets:
                      description: secrets names the Secrets in which Lictor may have
                        put a token for this entry.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    sources:
                      description: sources lists the sources or services that the
                        object contributes to the entry. It is set only for a contribution.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    store:
                      description: |-
                        store is the status.store that the cluster had when the entry was recorded. If the cluster now leads to another
                        store, the object owns only an entry there that has its owner mark.
                      type: string
                    tokens:
                      description: |-
                        tokens lists the tokens that Consul has issued for an ACLToken, oldest first. The last is the current one, unless it
                        is marked as replaced.
                      items:
                        description: IssuedToken is one token that Consul issued for
                          an object.
                        properties:
                          accessor:
                            description: accessor is the ID of the token in Consul.
                              It is not secret.
                            type: string
                          created:
                            description: created is when Consul issued the token.
                            format: date-time
                            type: string
                          replaced:
                            description: replaced is when the Secret got a newer token,
                              which began this token's overlap.
                            format: date-time
                            type: string
                          revoked:
                            description: |-
                              revoked is true once the token has gone from Consul. Lictor never uses it again, even if a restore of Consul brings
                              it back.
                            type: boolean
                          secret:
                            description: secret is the Secret and key that the token
                              was issued for, as name/key.
                            type: string
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              target:
                description: |-
                  target shows where the spec sends the entry: a ConsulCluster's name, or a fleet and its selector, such as
                  fleet/prod/ring=canary.
                type: string
              unclaimedSources:
                additionalProperties:
                  items:
                    type: string
                  type: array
                description: |-
                  unclaimedSources lists, for each cluster, the sources or services that a restored shared object found in its entry
                  and that no object declares yet. They stay in Consul, so that their contributions can be restored too.
                type: object
              v1beta1Fields:
                additionalProperties:
                  type: boolean
                description: |-
                  v1beta1Fields lists the fields that the annotation lictor.dev/v1beta1-fields holds. Server-side apply sees an
                  annotation as one value, and this list lets it remove those fields one at a time.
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
        description: |-
          IngressGateway lets callers outside the mesh reach services in it, through the ports of an ingress gateway. It
          is named after the gateway's service, which you run yourself.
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
            description: spec declares the entry, and which clusters get it.
            properties:
              adopt:
                default: Never
                description: |-
                  adopt says whether to take over an entry that Consul already holds: Never, IfEqual (only if the entry would not
                  change) or Overwrite. The default is Never. Only an admin may adopt, but a listed service owner may use IfEqual. An
                  entry of another Lictor installation is never adopted.
                enum:
                - Never
                - IfEqual
                - Overwrite
                type: string
              contributeTo:
                description: |-
                  contributeTo makes this object a contribution to the shared object that it names. Its sources or services are added
                  to that object's entry, once that object's shareWith admits them. Both objects must declare the same entry, and a
                  contribution cannot add "*".
                properties:
                  name:
                    description: name is the metadata.name of the shared object.
                    type: string
                  namespace:
                    description: namespace is the Kubernetes namespace of the shared
                      object. The default is this object's namespace.
                    type: string
                required:
                - name
                type: object
                x-kubernetes-preserve-unknown-fields: true
              deletionPolicy:
                default: Delete
                description: |-
                  deletionPolicy says what happens to the entry when this object is deleted, renames the entry or stops targeting a
                  cluster. Delete removes it from Consul, and Orphan leaves it there. The default is Delete. A contribution cannot use
                  Orphan.
                enum:
                - Delete
                - Orphan
                type: string
              entry:
                description: entry declares the gateway's listeners, as Consul is
                  to hold them. It is required.
                properties:
                  defaults:
                    description: defaults holds the limits for the services that set
                      none of their own.
                    properties:
                      maxConcurrentRequests:
                        description: maxConcurrentRequests is the most HTTP requests
                          that one proxy has open to the service at once.
                        format: int64
                        type: integer
                      maxConnections:
                        description: maxConnections is the most connections that one
                          proxy keeps open to the service.
                        format: int64
                        type: integer
                      maxPendingRequests:
                        description: maxPendingRequests is the most HTTP requests
                          that may wait in one proxy for a connection to the service.
                        format: int64
                        type: integer
                      passiveHealthCheck:
                        description: passiveHealthCheck takes instances that keep
                          failing out of load balancing for a while.
                        properties:
                          baseEjectionTime:
                            description: baseEjectionTime is how long an instance
                              stays out after its first ejection. Later ejections
                              last multiples of it.
                            type: string
                          consecutive5xx:
                            description: consecutive5xx is how many 5xx answers in
                              a row eject an instance. It overrides maxFailures.
                            format: int64
                            type: integer
                          consecutiveGatewayFailure:
                            description: consecutiveGatewayFailure is how many answers
                              of 502, 503 or 504 in a row eject an instance.
                            format: int64
                            type: integer
                          enforcing_consecutive_5xx:
                            description: enforcing_consecutive_5xx is an outdated
                              spelling of enforcingConsecutive5xx. If both are set,
                              they must agree.
                            format: int64
                            type: integer
                          enforcingConsecutive5xx:
                            description: enforcingConsecutive5xx is the chance, in
                              percent, that a run of 5xx answers really ejects the
                              instance.
                            format: int64
                            type: integer
                          enforcingConsecutiveGatewayFailure:
                            description: |-
                              enforcingConsecutiveGatewayFailure is the chance, in percent, that a run of 502, 503 or 504 answers really ejects
                              the instance.
                            format: int64
                            type: integer
                          interval:
                            description: interval is the time between two rounds in
                              which a proxy ejects instances and takes them back.
                            type: string
                          maxEjectionPercent:
                            description: maxEjectionPercent is the greatest percentage
                              of the instances that may be ejected at once.
                            format: int64
                            type: integer
                          maxFailures:
                            description: maxFailures is how many failures in a row
                              make a proxy eject an instance from load balancing.
                            format: int64
                            type: integer
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  listeners:
                    description: listeners lists the ports that the gateway opens,
                      and the services behind each.
                    items:
                      description: IngressListener is one port of a gateway.
                      properties:
                        port:
                          description: port is the port that the gateway opens. It
                            is required, and no two listeners may have the same one.
                          format: int64
                          type: integer
                        protocol:
                          description: |-
                            protocol is the protocol of the listener, which each of its services must have too: tcp, http, http2 or grpc. The
                            default is tcp.
                          type: string
                        services:
                          description: |-
                            services lists the services that are reached through this port. A tcp listener has exactly one. Only a shared object
                            may leave the list empty, for contributions to fill.
                          items:
                            description: IngressService is a service behind a listener.
                            properties:
                              hosts:
                                description: |-
                                  hosts lists the values of the Host header that lead to the service. The first label of each may be "*". It cannot be
                                  set on a tcp listener, or for the service "*".
                                items:
                                  type: string
                                type: array
                              maxConcurrentRequests:
                                description: maxConcurrentRequests is the most HTTP
                                  requests that one proxy has open to the service
                                  at once.
                                format: int64
                                type: integer
                              maxConnections:
                                description: maxConnections is the most connections
                                  that one proxy keeps open to the service.
                                format: int64
                                type: integer
                              maxPendingRequests:
                                description: maxPendingRequests is the most HTTP requests
                                  that may wait in one proxy for a connection to the
                                  service.
                                format: int64
                                type: integer
                              name:
                                description: |-
                                  name is the name of the service. It is required. On a listener that is not tcp, "*" stands for all services with the
                                  listener's protocol.
                                type: string
                              namespace:
                                description: namespace is the Consul namespace of
                                  the service.
                                type: string
                              partition:
                                description: partition is the admin partition of the
                                  service.
                                type: string
                              passiveHealthCheck:
                                description: passiveHealthCheck takes instances that
                                  keep failing out of load balancing for a while.
                                properties:
                                  baseEjectionTime:
                                    description: baseEjectionTime is how long an instance
                                      stays out after its first ejection. Later ejections
                                      last multiples of it.
                                    type: string
                                  consecutive5xx:
                                    description: consecutive5xx is how many 5xx answers
                                      in a row eject an instance. It overrides maxFailures.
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
                                      spelling of enforcingConsecutive5xx. If both
                                      are set, they must agree.
                                    format: int64
                                    type: integer
                                  enforcingConsecutive5xx:
                                    description: enforcingConsecutive5xx is the chance,
                                      in percent, that a run of 5xx answers really
                                      ejects the instance.
                                    format: int64
                                    type: integer
                                  enforcingConsecutiveGatewayFailure:
                                    description: |-
                                      enforcingConsecutiveGatewayFailure is the chance, in percent, that a run of 502, 503 or 504 answers really ejects
                                      the instance.
                                    format: int64
                                    type: integer
                                  interval:
                                    description: interval is the time between two
                                      rounds in which a proxy ejects instances and
                                      takes them back.
                                    type: string
                                  maxEjectionPercent:
                                    description: maxEjectionPercent is the greatest
                                      percentage of the instances that may be ejected
                                      at once.
                                    format: int64
                                    type: integer
                                  maxFailures:
                                    description: maxFailures is how many failures
                                      in a row make a proxy eject an instance from
                                      load balancing.
                                    format: int64
                                    type: integer
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              requestHeaders:
                                description: requestHeaders changes the headers of
                                  each request to the service. It cannot be set on
                                  a tcp listener.
                                properties:
                                  add:
                                    additionalProperties:
                                      type: string
                                    description: add maps names of headers to values,
                                      which are added beside any that the header already
                                      has.
                                    type: object
                                  remove:
                                    description: remove lists the names of the headers
                                      to remove.
                                    items:
                                      type: string
                                    type: array
                                  set:
                                    additionalProperties:
                                      type: string
                                    description: set maps names of headers to values,
                                      which replace any that the header already has.
                                    type: object
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              responseHeaders:
                                description: responseHeaders changes the headers of
                                  each response from the service. It cannot be set
                                  on a tcp listener.
                                properties:
                                  add:
                                    additionalProperties:
                                      type: string
                                    description: add maps names of headers to values,
                                      which are added beside any that the header already
                                      has.
                                    type: object
                                  remove:
                                    description: remove lists the names of the headers
                                      to remove.
                                    items:
                                      type: string
                                    type: array
                                  set:
                                    additionalProperties:
                                      type: string
                                    description: set maps names of headers to values,
                                      which replace any that the header already has.
                                    type: object
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              tls:
                                description: tls gives the service's hosts a certificate
                                  of their own. It needs hosts.
                                properties:
                                  sds:
                                    description: sds names the certificate in a secret
                                      discovery service (SDS).
                                    properties:
                                      certResource:
                                        description: certResource is the name of the
                                          certificate in the secret discovery service.
                                        type: string
                                      clusterName:
                                        description: |-
                                          clusterName names the Envoy cluster of the secret discovery service. A listener or a service inherits it if it
                                          leaves it out.
                                        type: string
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          type: array
                        tls:
                          description: tls replaces the gateway's TLS settings for
                            this listener.
                          properties:
                            cipherSuites:
                              description: |-
                                cipherSuites lists the cipher suites that are allowed up to TLS 1.2, by their IANA names. It cannot be set if
                                tlsMinVersion is TLSv1_3.
                              items:
                                type: string
                              type: array
                            enabled:
                              description: enabled makes the gateway serve TLS, with
                                a certificate from Consul's own CA. The default is
                                false.
                              type: boolean
                            sds:
                              description: sds makes the gateway get its certificate
                                from a secret discovery service (SDS), and not from
                                Consul's CA.
                              properties:
                                certResource:
                                  description: certResource is the name of the certificate
                                    in the secret discovery service.
                                  type: string
                                clusterName:
                                  description: |-
                                    clusterName names the Envoy cluster of the secret discovery service. A listener or a service inherits it if it
                                    leaves it out.
                                  type: string
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            tlsMaxVersion:
                              description: |-
                                tlsMaxVersion is the newest version of TLS that is allowed. It takes the same values as tlsMinVersion, and must not
                                be below it.
                              type: string
                            tlsMinVersion:
                              description: |-
                                tlsMinVersion is the oldest version of TLS that is allowed: TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves
                                the choice to Envoy.
                              type: string
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                  tls:
                    description: tls holds the TLS settings of the listeners that
                      have none of their own.
                    properties:
                      cipherSuites:
                        description: |-
                          cipherSuites lists the cipher suites that are allowed up to TLS 1.2, by their IANA names. It cannot be set if
                          tlsMinVersion is TLSv1_3.
                        items:
                          type: string
                        type: array
                      enabled:
                        description: enabled makes the gateway serve TLS, with a certificate
                          from Consul's own CA. The default is false.
                        type: boolean
                      sds:
                        description: sds makes the gateway get its certificate from
                          a secret discovery service (SDS), and not from Consul's
                          CA.
                        properties:
                          certResource:
                            description: certResource is the name of the certificate
                              in the secret discovery service.
                            type: string
                          clusterName:
                            description: |-
                              clusterName names the Envoy cluster of the secret discovery service. A listener or a service inherits it if it
                              leaves it out.
                            type: string
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      tlsMaxVersion:
                        description: |-
                          tlsMaxVersion is the newest version of TLS that is allowed. It takes the same values as tlsMinVersion, and must not
                          be below it.
                        type: string
                      tlsMinVersion:
                        description: |-
                          tlsMinVersion is the oldest version of TLS that is allowed: TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves
                          the choice to Envoy.
                        type: string
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              name:
                description: |-
                  name is the entry's name in Consul. The default is metadata.name, so set it for a name that Kubernetes forbids.
                  Leave it out of a ServiceIntentions or a Registration, which take their names from entry.
                type: string
              shareWith:
                description: |-
                  shareWith makes this a shared object: objects of the same kind in other namespaces may add sources to its
                  intentions, or services to its gateway or export. It needs namespaceSelector, grants or both.
                properties:
                  grants:
                    description: grants lets namespaces contribute within limits.
                      Each contributed source or service must fit one of the grants.
                    items:
                      description: Grant limits what some namespaces contribute. A
                        name in it may be a pattern with one "*".
                      properties:
                        certificates:
                          description: |-
                            certificates lists the files of a terminating gateway, or the SDS resources of an ingress gateway, that the
                            namespaces may name. Without it, they may name none.
                          items:
                            type: string
                          type: array
                        consumers:
                          description: |-
                            consumers lists the peers, partitions and sameness groups that the namespaces may export to. Without it, they may
                            export to any.
                          items:
                            description: ServiceConsumer is one partition, peer or
                              sameness group.
                            properties:
                              partition:
                                description: partition names an admin partition that
                                  may use the service.
                                type: string
                              peer:
                                description: peer names a peered cluster that may
                                  use the service.
                                type: string
                              samenessGroup:
                                description: samenessGroup names a sameness group
                                  whose members may use the service.
                                type: string
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          type: array
                        hosts:
                          description: |-
                            hosts lists the hosts that the namespaces may claim on an ingress gateway's listener. Without it, they may claim
                            none.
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
                            permissions lists the HTTP requests that a contributed source may be allowed. With it, a source cannot be allowed
                            whole connections. Without it, a source may be allowed anything.
                          items:
                            description: Permission allows or denies matching HTTP
                              requests.
                            properties:
                              action:
                                description: action is allow or deny, and decides
                                  the requests that match. It is required.
                                type: string
                              http:
                                description: http selects the requests, which must
                                  pass all its tests. It needs at least a path, a
                                  header or a method.
                                properties:
                                  header:
                                    description: |-
                                      header lists tests of the request's headers. Each has exactly one of present, exact, prefix, suffix, contains and
                                      regex.
                                    items:
                                      description: PermissionHeader tests one request
                                        header in exactly one way.
                                      properties:
                                        contains:
                                          description: contains matches a header whose
                                            value includes this text.
                                          type: string
                                        exact:
                                          description: exact matches a header that
                                            has exactly this value.
                                          type: string
                                        ignoreCase:
                                          description: ignoreCase makes exact, prefix,
                                            suffix and contains ignore case.
                                          type: boolean
                                        invert:
                                          description: invert reverses the test, so
                                            that it matches the requests that would
                                            otherwise fail it.
                                          type: boolean
                                        name:
                                          description: name is the name of the header.
                                            It is required.
                                          type: string
                                        prefix:
                                          description: prefix matches a header whose
                                            value begins with this text.
                                          type: string
                                        present:
                                          description: present matches a request that
                                            has the header, with any value.
                                          type: boolean
                                        regex:
                                          description: regex matches a header whose
                                            value fits this regular expression, in
                                            RE2 syntax.
                                          type: string
                                        suffix:
                                          description: suffix matches a header whose
                                            value ends with this text.
                                          type: string
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                    type: array
                                  methods:
                                    description: methods lists the HTTP methods that
                                      match, such as GET. Without it, all methods
                                      match.
                                    items:
                                      description: HTTPMethod is an HTTP method such
                                        as GET, in any case.
                                      type: string
                                    type: array
                                  pathExact:
                                    description: |-
                                      pathExact matches exactly this path, which must start with a slash. Set at most one of pathExact, pathPrefix and
                                      pathRegex.
                                    type: string
                                  pathPrefix:
                                    description: pathPrefix matches the paths that
                                      begin with this text, which must start with
                                      a slash.
                                    type: string
                                  pathRegex:
                                    description: pathRegex matches the paths that
                                      fit this regular expression, in RE2 syntax.
                                    type: string
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              jwt:
                                description: jwt requires a valid JSON Web Token on
                                  the requests that match.
                                properties:
                                  providers:
                                    description: providers lists the JWTProviders
                                      whose tokens are accepted.
                                    items:
                                      description: JWTProviderRef names a JWTProvider
                                        and the claims that its tokens must hold.
                                      properties:
                                        name:
                                          description: name is the name of the JWTProvider's
                                            entry in Consul. It is required.
                                          type: string
                                        verifyClaims:
                                          description: verifyClaims lists claims that
                                            a token must all have.
                                          items:
                                            description: JWTClaim is a value that
                                              a token must hold.
                                            properties:
                                              path:
                                                description: path lists the keys that
                                                  lead to the claim in the token,
                                                  such as [perms, role].
                                                items:
                                                  type: string
                                                type: array
                                              value:
                                                description: value is the value that
                                                  the claim must have. If the claim
                                                  is a list, it must include this
                                                  value.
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
                          description: ports lists the ports of an ingress gateway's
                            listeners that the namespaces may use. Without it, they
                            may use all.
                          items:
                            format: int64
                            type: integer
                          type: array
                        services:
                          description: |-
                            services lists the services that the namespaces may add to a gateway or an export, as names or as patterns with one
                            "*". Without it, they may add any service that is not another namespace's.
                          items:
                            type: string
                          type: array
                        sources:
                          description: |-
                            sources lists the callers that the namespaces may add to intentions, as names or as patterns with one "*". Write a
                            caller in a peer as "web peer=east". A grant on a ServiceIntentions requires it.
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
                    description: |-
                      namespaceSelector selects the Kubernetes namespaces that may contribute without the limits of a grant. The empty
                      selector {} selects all.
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
                description: suspend stops Lictor from writing, repairing or removing
                  this object's entry. The default is false.
                type: boolean
              target:
                description: target selects the clusters that get the entry. The default
                  is the ConsulCluster named "default".
                properties:
                  cluster:
                    description: cluster names the one ConsulCluster that gets the
                      entry. It cannot be set together with fleet.
                    type: string
                  clusterSelector:
                    description: clusterSelector narrows the fleet to the ConsulClusters
                      that have matching labels. It needs fleet.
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
                    description: fleet names a fleet, each of whose members gets the
                      entry.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            default:
              observedGeneration: -1
            description: status reports whether Consul holds what spec declares.
            properties:
              clusters:
                description: clusters has a row for each cluster that the object targets,
                  or from which its entry has yet to be removed.
                items:
                  description: ClusterSync is the state of one entry on one Consul
                    cluster.
                  properties:
                    formerInstallation:
                      description: |-
                        formerInstallation is the owner id of another Lictor installation that wrote the entry for an object of this
                        namespace and name.
                      type: string
                    message:
                      description: message explains the reason in a sentence.
                      type: string
                    name:
                      description: name is the name of the ConsulCluster.
                      type: string
                    owns:
                      description: |-
                        owns identifies the entry that this object owns on the cluster. With it, Lictor can repair an entry whose owner mark
                        was edited away.
                      properties:
                        aclRole:
                          description: aclRole names the ACL role to which Lictor
                            may have attached a terminating gateway's ACL policy.
                          type: string
                        builtIn:
                          description: |-
                            builtIn is true if the entry is Consul's anonymous token, and not an ordinary token that an earlier release of
                            Lictor issued under that name.
                          type: boolean
                        created:
                          description: |-
                            created is true if the object was allowed to adopt the entry, but found none and created it. A rollback removes an
                            entry with adopt only in that case.
                          type: boolean
                        linked:
                          description: linked is when Lictor gave the entry its first
                            reference to another service, or created the export.
                          format: date-time
                          type: string
                        meta:
                          additionalProperties:
                            type: string
                          description: |-
                            meta holds the keys that other programs have put in the entry's Meta. Lictor writes them again if Consul loses the
                            entry.
                          type: object
                        name:
                          description: name is the entry's name in Consul, in lower
                            case.
                          type: string
                        namespace:
                          description: namespace is the entry's Consul namespace.
                            It is empty for the default one.
                          type: string
                        ruleID:
                          description: ruleID is the ID of a binding rule in Consul,
                            where binding rules have no names.
                          type: string
                        secrets:
                          description: secrets names the Secrets in which Lictor may
                            have put a token for this entry.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        store:
                          description: |-
                            store is the status.store that the cluster had when the entry was recorded. If the cluster now leads to another
                            store, the object owns only an entry there that has its owner mark.
                          type: string
                        tokens:
                          description: |-
                            tokens lists the tokens that Consul has issued for an ACLToken, oldest first. The last is the current one, unless it
                            is marked as replaced.
                          items:
                            description: IssuedToken is one token that Consul issued
                              for an object.
                            properties:
                              accessor:
                                description: accessor is the ID of the token in Consul.
                                  It is not secret.
                                type: string
                              created:
                                description: created is when Consul issued the token.
                                format: date-time
                                type: string
                              replaced:
                                description: replaced is when the Secret got a newer
                                  token, which began this token's overlap.
                                format: date-time
                                type: string
                              revoked:
                                description: |-
                                  revoked is true once the token has gone from Consul. Lictor never uses it again, even if a restore of Consul brings
                                  it back.
                                type: boolean
                              secret:
                                description: secret is the Secret and key that the
                                  token was issued for, as name/key.
                                type: string
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                    peeringState:
                      description: |-
                        peeringState is the state that Consul reports for the peering of a PeeringAcceptor or PeeringDialer, such as PENDING
                        or ACTIVE.
                      type: string
                    ready:
                      description: ready is true when this cluster holds the entry
                        as declared.
                      type: boolean
                    reason:
                      description: |-
                        reason says in one word why the entry is ready on this cluster or is not. It has the values of the Ready condition's
                        reason.
                      type: string
                    selectedBy:
                      description: |-
                        selectedBy is the fleet and selector that last selected the cluster. Lictor uses it to tell an edit of the target
                        from an edit of the cluster's labels.
                      type: string
                    token:
                      description: token describes the current token of an ACLToken
                        on this cluster.
                      properties:
                        accessor:
                          description: accessor is the ID of the token in Consul.
                            It is not secret.
                          type: string
                        created:
                          description: created is when Consul issued the token.
                          format: date-time
                          type: string
                        nextRotation:
                          description: nextRotation is when Lictor will replace the
                            token because of its age. It is absent if the token has
                            no such limit.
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
              contributions:
                description: contributions lists, on a shared object, up to 50 contributions
                  that are in force and then up to 50 that wait.
                items:
                  description: ContributionStatus is an object that contributes to
                    this one's entry, or asks to.
                  properties:
                    admittedBy:
                      description: admittedBy names the parts of shareWith that admit
                        the contribution.
                      type: string
                    grant:
                      description: |-
                        grant is set if nothing admits the contribution. It holds a grant that would, as JSON that you can add to
                        shareWith.grants.
                      type: string
                    inForce:
                      description: inForce is true if Consul holds at least one item
                        of the contribution.
                      type: boolean
                    message:
                      description: message says why Consul does not hold all that
                        the contribution declares.
                      type: string
                    name:
                      description: name is the metadata.name of the contribution.
                      type: string
                    namespace:
                      description: namespace is the Kubernetes namespace of the contribution.
                      type: string
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              deletedBy:
                description: deletedBy is the user who deleted the object, if admission
                  saw the deletion.
                type: string
              lastSyncedTime:
                description: lastSyncedTime is when the entry last became equal to
                  the spec on every cluster.
                format: date-time
                type: string
              moreContributions:
                description: moreContributions is true if there are more contributions
                  than the status lists.
                type: boolean
              observedGeneration:
                description: observedGeneration is the metadata.generation that this
                  status describes. It is -1 until Lictor has seen the object.
                format: int64
                type: integer
              observedUID:
                description: |-
                  observedUID is the metadata.uid of the shared object that this status describes. If the two differ, the object was
                  restored from a backup together with its status.
                type: string
              record:
                description: |-
                  record lists the entries that this object is about to write or has yet to remove, and the items that it contributes.
                  Lictor removes only what is listed here or in clusters[].owns.
                items:
                  description: RecordedEntry is an entry that an object is responsible
                    for. If it has no store, it may not have been written yet.
                  properties:
                    aclRole:
                      description: aclRole names the ACL role to which Lictor may
                        have attached a terminating gateway's ACL policy.
                      type: string
                    builtIn:
                      description: |-
                        builtIn is true if the entry is Consul's anonymous token, and not an ordinary token that an earlier release of
                        Lictor issued under that name.
                      type: boolean
                    cluster:
                      description: cluster names the ConsulCluster that has the entry,
                        or is about to get it.
                      type: string
                    created:
                      description: |-
                        created is true if the object was allowed to adopt the entry, but found none and created it. A rollback removes an
                        entry with adopt only in that case.
                      type: boolean
                    from:
                      description: |-
                        from lists the objects that handed the entry over to this one, as namespace/name. The entry may still have the owner
                        mark of one of them.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    linked:
                      description: linked is when Lictor gave the entry its first
                        reference to another service, or created the export.
                      format: date-time
                      type: string
                    meta:
                      additionalProperties:
                        type: string
                      description: |-
                        meta holds the keys that other programs have put in the entry's Meta. Lictor writes them again if Consul loses the
                        entry.
                      type: object
                    name:
                      description: name is the entry's name in Consul, in lower case.
                      type: string
                    namespace:
                      description: namespace is the entry's Consul namespace. It is
                        empty for the default one.
                      type: string
                    ruleID:
                      description: ruleID is the ID of a binding rule in Consul, where
                        binding rules have no names.
                      type: string
                    secrets:
                      description: secrets names the Secrets in which Lictor may have
                        put a token for this entry.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    sources:
                      description: sources lists the sources or services that the
                        object contributes to the entry. It is set only for a contribution.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    store:
                      description: |-
                        store is the status.store that the cluster had when the entry was recorded. If the cluster now leads to another
                        store, the object owns only an entry there that has its owner mark.
                      type: string
                    tokens:
                      description: |-
                        tokens lists the tokens that Consul has issued for an ACLToken, oldest first. The last is the current one, unless it
                        is marked as replaced.
                      items:
                        description: IssuedToken is one token that Consul issued for
                          an object.
                        properties:
                          accessor:
                            description: accessor is the ID of the token in Consul.
                              It is not secret.
                            type: string
                          created:
                            description: created is when Consul issued the token.
                            format: date-time
                            type: string
                          replaced:
                            description: replaced is when the Secret got a newer token,
                              which began this token's overlap.
                            format: date-time
                            type: string
                          revoked:
                            description: |-
                              revoked is true once the token has gone from Consul. Lictor never uses it again, even if a restore of Consul brings
                              it back.
                            type: boolean
                          secret:
                            description: secret is the Secret and key that the token
                              was issued for, as name/key.
                            type: string
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              target:
                description: |-
                  target shows where the spec sends the entry: a ConsulCluster's name, or a fleet and its selector, such as
                  fleet/prod/ring=canary.
                type: string
              unclaimedSources:
                additionalProperties:
                  items:
                    type: string
                  type: array
                description: |-
                  unclaimedSources lists, for each cluster, the sources or services that a restored shared object found in its entry
                  and that no object declares yet. They stay in Consul, so that their contributions can be restored too.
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
