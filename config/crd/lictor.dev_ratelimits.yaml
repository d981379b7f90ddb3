---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: ratelimits.lictor.dev
spec:
  group: lictor.dev
  names:
    categories:
    - lictor
    - lictor-all
    kind: RateLimit
    listKind: RateLimitList
    plural: ratelimits
    singular: ratelimit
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
        description: RateLimit caps all requests to Consul's servers together. Its
          name in Consul is "global".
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
              config:
                description: config holds the limits.
                properties:
                  excludeEndpoints:
                    description: excludeEndpoints lists RPC endpoints that are never
                      limited, such as Health.Check.
                    items:
                      type: string
                    type: array
                  priority:
                    description: priority puts these limits before the ones in the
                      servers' own configuration.
                    type: boolean
                  readRate:
                    description: readRate caps reads per second. Leaving it out sets
                      no cap.
                    type: number
                  writeRate:
                    description: writeRate caps writes per second. Leaving it out
                      sets no cap.
                    type: number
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
        description: RateLimit caps all requests to Consul's servers together. Its
          name in Consul is "global".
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
                  config:
                    description: config holds the limits.
                    properties:
                      excludeEndpoints:
                        description: excludeEndpoints lists RPC endpoints that are
                          never limited, such as Health.Check.
                        items:
                          type: string
                        type: array
                      priority:
                        description: priority puts these limits before the ones in
                          the servers' own configuration.
                        type: boolean
                      readRate:
                        description: readRate caps reads per second. Leaving it out
                          sets no cap.
                        type: number
                      writeRate:
                        description: writeRate caps writes per second. Leaving it
                          out sets no cap.
                        type: number
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
                x-kubernetes-preserve-unknown-fields: true
              name:
                description: |-
                  name is the entry's name in Consul, by default metadata.name. Use it for names that Kubernetes forbids.
                  Intentions take theirs from entry.destination.name instead.
                type: string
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
