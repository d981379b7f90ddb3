apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: proxydefaults.lictor.dev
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
    kind: ProxyDefaults
    listKind: ProxyDefaultsList
    plural: proxydefaults
    shortNames:
    - proxy-defaults
    singular: proxydefaults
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
          ProxyDefaults sets the default settings of every proxy in the mesh, which a ServiceDefaults can override for
          one service. It must be named "global".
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
              accessLogs:
                description: accessLogs makes proxies log the connections and requests
                  that they handle.
                properties:
                  disableListenerLogs:
                    description: disableListenerLogs leaves out the connections that
                      Envoy refuses because they match none of a listener's filters.
                    type: boolean
                  enabled:
                    description: enabled turns the access logs on. The default is
                      false.
                    type: boolean
                  jsonFormat:
                    description: |-
                      jsonFormat gives the format of a log line as a JSON object of Envoy's format strings. It cannot be set together with
                      textFormat.
                    type: string
                  path:
                    description: path is the file that each proxy writes its log to.
                      The type file requires it, and the other types forbid it.
                    type: string
                  textFormat:
                    description: textFormat gives the format of a log line as one
                      of Envoy's format strings.
                    type: string
                  type:
                    description: 'type says where the logs go: stdout, stderr or file.
                      The default is stdout.'
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
              config:
                description: |-
                  config holds free-form settings for all proxies, under Consul's own names. Its key "protocol" sets the protocol of
                  the services that have no ServiceDefaults.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              envoyExtensions:
                description: envoyExtensions lists the Envoy extensions that Consul
                  applies to every proxy, in order.
                items:
                  description: EnvoyExtension runs one of Consul's Envoy extensions.
                  properties:
                    arguments:
                      description: arguments holds the settings of the extension,
                        under the extension's own names.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    consulVersion:
                      description: consulVersion applies the extension only on the
                        versions of Consul that meet this constraint, such as ">=
                        1.16".
                      type: string
                    envoyVersion:
                      description: envoyVersion applies the extension only on the
                        versions of Envoy that meet this constraint.
                      type: string
                    name:
                      description: name identifies the extension, such as builtin/lua.
                        It is required.
                      type: string
                    required:
                      description: required makes Consul withhold the proxy's configuration
                        if the extension cannot be applied.
                      type: boolean
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
              expose:
                description: expose opens some HTTP paths to callers outside the mesh,
                  without mutual TLS.
                properties:
                  checks:
                    description: checks opens the paths that the service's HTTP and
                      gRPC health checks request.
                    type: boolean
                  paths:
                    description: paths lists single paths to open, such as that of
                      the metrics.
                    items:
                      description: ExposePath is one path that needs no mutual TLS.
                      properties:
                        listenerPort:
                          description: listenerPort is the port on which the proxy
                            serves the path to callers outside the mesh.
                          format: int64
                          type: integer
                        localPathPort:
                          description: localPathPort is the port on which the application
                            serves the path.
                          format: int64
                          type: integer
                        path:
                          description: path is the path to open, such as /metrics.
                            It must start with a slash.
                          type: string
                        protocol:
                          description: 'protocol is the protocol of the path: http
                            or http2. The default is http.'
                          type: string
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                type: object
                x-kubernetes-preserve-unknown-fields: true
              failoverPolicy:
                description: failoverPolicy says in which order failover targets are
                  tried, unless a service's resolver says otherwise.
                properties:
                  mode:
                    description: |-
                      mode is sequential to try the targets as they are listed, or order-by-locality to try the nearest first. The default
                      is sequential.
                    type: string
                  regions:
                    description: regions lists the regions to fail over to, in order
                      of preference.
                    items:
                      type: string
                    type: array
                type: object
                x-kubernetes-preserve-unknown-fields: true
              meshGateway:
                description: meshGateway says which mesh gateway carries traffic to
                  other datacenters and partitions.
                properties:
                  mode:
                    description: |-
                      mode is local for a gateway in the caller's datacenter, remote for one in the destination's, or none to connect
                      directly.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
              mode:
                description: |-
                  mode says how traffic reaches proxies. With direct, an application connects to its proxy's ports. With transparent,
                  its traffic is redirected to the proxy.
                type: string
              mutualTLSMode:
                description: |-
                  mutualTLSMode is strict to accept only mutual TLS, or permissive to accept plain traffic too. Permissive needs
                  allowEnablingPermissiveMutualTLS in the Mesh.
                type: string
              prioritizeByLocality:
                description: |-
                  prioritizeByLocality makes callers prefer the instances in their own region and zone, unless a service's resolver
                  says otherwise.
                properties:
                  mode:
                    description: mode is failover to use more distant instances only
                      when the near ones are unhealthy, or none to treat all alike.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
              transparentProxy:
                description: transparentProxy holds the settings for the mode transparent.
                properties:
                  dialedDirectly:
                    description: dialedDirectly lets other transparent proxies reach
                      a single instance by its own IP address.
                    type: boolean
                  outboundListenerPort:
                    description: outboundListenerPort is the proxy's port to which
                      the application's outgoing traffic is redirected.
                    format: int64
                    type: integer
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
          ProxyDefaults sets the default settings of every proxy in the mesh, which a ServiceDefaults can override for
          one service. It must be named "global".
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
                description: entry declares what Consul is to hold. It is required.
                properties:
                  accessLogs:
                    description: accessLogs makes proxies log the connections and
                      requests that they handle.
                    properties:
                      disableListenerLogs:
                        description: disableListenerLogs leaves out the connections
                          that Envoy refuses because they match none of a listener's
                          filters.
                        type: boolean
                      enabled:
                        description: enabled turns the access logs on. The default
                          is false.
                        type: boolean
                      jsonFormat:
                        description: |-
                          jsonFormat gives the format of a log line as a JSON object of Envoy's format strings. It cannot be set together with
                          textFormat.
                        type: string
                      path:
                        description: path is the file that each proxy writes its log
                          to. The type file requires it, and the other types forbid
                          it.
                        type: string
                      textFormat:
                        description: textFormat gives the format of a log line as
                          one of Envoy's format strings.
                        type: string
                      type:
                        description: 'type says where the logs go: stdout, stderr
                          or file. The default is stdout.'
                        type: string
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  config:
                    description: |-
                      config holds free-form settings for all proxies, under Consul's own names. Its key "protocol" sets the protocol of
                      the services that have no ServiceDefaults.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  envoyExtensions:
                    description: envoyExtensions lists the Envoy extensions that Consul
                      applies to every proxy, in order.
                    items:
                      description: EnvoyExtension runs one of Consul's Envoy extensions.
                      properties:
                        arguments:
                          description: arguments holds the settings of the extension,
                            under the extension's own names.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        consulVersion:
                          description: consulVersion applies the extension only on
                            the versions of Consul that meet this constraint, such
                            as ">= 1.16".
                          type: string
                        envoyVersion:
                          description: envoyVersion applies the extension only on
                            the versions of Envoy that meet this constraint.
                          type: string
                        name:
                          description: name identifies the extension, such as builtin/lua.
                            It is required.
                          type: string
                        required:
                          description: required makes Consul withhold the proxy's
                            configuration if the extension cannot be applied.
                          type: boolean
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                  expose:
                    description: expose opens some HTTP paths to callers outside the
                      mesh, without mutual TLS.
                    properties:
                      checks:
                        description: checks opens the paths that the service's HTTP
                          and gRPC health checks request.
                        type: boolean
                      paths:
                        description: paths lists single paths to open, such as that
                          of the metrics.
                        items:
                          description: ExposePath is one path that needs no mutual
                            TLS.
                          properties:
                            listenerPort:
                              description: listenerPort is the port on which the proxy
                                serves the path to callers outside the mesh.
                              format: int64
                              type: integer
                            localPathPort:
                              description: localPathPort is the port on which the
                                application serves the path.
                              format: int64
                              type: integer
                            path:
                              description: path is the path to open, such as /metrics.
                                It must start with a slash.
                              type: string
                            protocol:
                              description: 'protocol is the protocol of the path:
                                http or http2. The default is http.'
                              type: string
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        type: array
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  failoverPolicy:
                    description: failoverPolicy says in which order failover targets
                      are tried, unless a service's resolver says otherwise.
                    properties:
                      mode:
                        description: |-
                          mode is sequential to try the targets as they are listed, or order-by-locality to try the nearest first. The default
                          is sequential.
                        type: string
                      regions:
                        description: regions lists the regions to fail over to, in
                          order of preference.
                        items:
                          type: string
                        type: array
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  meshGateway:
                    description: meshGateway says which mesh gateway carries traffic
                      to other datacenters and partitions.
                    properties:
                      mode:
                        description: |-
                          mode is local for a gateway in the caller's datacenter, remote for one in the destination's, or none to connect
                          directly.
                        type: string
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  mode:
                    description: |-
                      mode says how traffic reaches proxies. With direct, an application connects to its proxy's ports. With transparent,
                      its traffic is redirected to the proxy.
                    type: string
                  mutualTLSMode:
                    description: |-
                      mutualTLSMode is strict to accept only mutual TLS, or permissive to accept plain traffic too. Permissive needs
                      allowEnablingPermissiveMutualTLS in the Mesh.
                    type: string
                  prioritizeByLocality:
                    description: |-
                      prioritizeByLocality makes callers prefer the instances in their own region and zone, unless a service's resolver
                      says otherwise.
                    properties:
                      mode:
                        description: mode is failover to use more distant instances
                          only when the near ones are unhealthy, or none to treat
                          all alike.
                        type: string
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  transparentProxy:
                    description: transparentProxy holds the settings for the mode
                      transparent.
                    properties:
                      dialedDirectly:
                        description: dialedDirectly lets other transparent proxies
                          reach a single instance by its own IP address.
                        type: boolean
                      outboundListenerPort:
                        description: outboundListenerPort is the proxy's port to which
                          the application's outgoing traffic is redirected.
                        format: int64
                        type: integer
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              name:
                description: |-
                  name is the entry's name in Consul. The default is metadata.name, so set it for a name that Kubernetes forbids.
                  Leave it out of a ServiceIntentions or a Registration, which take their names from entry.
                type: string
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
