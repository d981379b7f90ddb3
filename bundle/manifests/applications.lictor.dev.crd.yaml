apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: applications.lictor.dev
spec:
  group: lictor.dev
  names:
    categories:
    - lictor
    - lictor-all
    kind: Application
    listKind: ApplicationList
    plural: applications
    shortNames:
    - lapp
    singular: application
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.progress
      name: Progress
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: |-
          Application rolls a set of config entries out to a fleet in stages. Ready means that Consul accepted them, and
          that each stage passed its health checks while it was rolled out.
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
            description: spec lists the stages.
            properties:
              destination:
                description: |-
                  destination applies to policies without one of their own. With no fleet anywhere, entries go to the
                  ConsulCluster named "default".
                properties:
                  clusterSelector:
                    description: clusterSelector narrows it to the members with matching
                      labels. A policy's replaces the Application's.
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
                    description: fleet names the fleet, which is the same throughout
                      an Application.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
              entries:
                description: entries are for every policy. A policy's own entry of
                  the same kind and name replaces one.
                items:
                  description: EmbeddedEntry is a config entry inside an Application.
                  properties:
                    aclRole:
                      description: aclRole is as on a standalone TerminatingGateway.
                      type: string
                    adopt:
                      description: adopt is as on a standalone entry, by default Never.
                      enum:
                      - Never
                      - IfEqual
                      - Overwrite
                      type: string
                    deletionPolicy:
                      description: deletionPolicy is as on a standalone entry, by
                        default Delete.
                      enum:
                      - Delete
                      - Orphan
                      type: string
                    entry:
                      description: entry is that kind's spec.entry.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    kind:
                      description: kind is one of the config entry kinds, such as
                        ServiceDefaults.
                      type: string
                    name:
                      description: name is the entry's name in Consul. Intentions
                        may leave it to entry.destination.name.
                      type: string
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
              onFailure:
                description: 'onFailure is what a failed health check leads to: Rollback,
                  the default, or Halt.'
                type: string
              suspend:
                description: suspend stops the rollout, and every write, repair and
                  delete in every policy.
                type: boolean
              syncPolicies:
                description: syncPolicies are rolled out in order. Each starts once
                  the one before is Ready with this revision.
                items:
                  description: 'SyncPolicy is one stage: some entries for some clusters.'
                  properties:
                    destination:
                      description: destination selects the clusters.
                      properties:
                        clusterSelector:
                          description: clusterSelector narrows it to the members with
                            matching labels. A policy's replaces the Application's.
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
                          description: fleet names the fleet, which is the same throughout
                            an Application.
                          type: string
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    entries:
                      description: entries are what those clusters get, beside the
                        Application's.
                      items:
                        description: EmbeddedEntry is a config entry inside an Application.
                        properties:
                          aclRole:
                            description: aclRole is as on a standalone TerminatingGateway.
                            type: string
                          adopt:
                            description: adopt is as on a standalone entry, by default
                              Never.
                            enum:
                            - Never
                            - IfEqual
                            - Overwrite
                            type: string
                          deletionPolicy:
                            description: deletionPolicy is as on a standalone entry,
                              by default Delete.
                            enum:
                            - Delete
                            - Orphan
                            type: string
                          entry:
                            description: entry is that kind's spec.entry.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          kind:
                            description: kind is one of the config entry kinds, such
                              as ServiceDefaults.
                            type: string
                          name:
                            description: name is the entry's name in Consul. Intentions
                              may leave it to entry.destination.name.
                            type: string
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    healthChecks:
                      description: healthChecks must all hold, on each of this policy's
                        clusters, throughout minReadySeconds.
                      items:
                        description: HealthCheck is one condition for a stage to pass.
                          Set one of its fields.
                        properties:
                          consul:
                            description: consul counts a service's instances.
                            properties:
                              minPassing:
                                description: minPassing is the least number of them
                                  that must pass, by default 1.
                                format: int32
                                type: integer
                              minPassingPercent:
                                description: minPassingPercent is the least share
                                  of them that must pass.
                                format: int32
                                type: integer
                              service:
                                description: service is its name in Consul.
                                type: string
                              subset:
                                description: subset narrows it to the instances that
                                  this subset of the service's resolver has.
                                type: string
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          prometheus:
                            description: prometheus asks the server in each ConsulCluster's
                              spec.prometheus.
                            properties:
                              max:
                                description: max is the greatest value that passes,
                                  as a number in quotes.
                                type: string
                              min:
                                description: min is the least value that passes, as
                                  a number in quotes.
                                type: string
                              query:
                                description: query is PromQL that gives an instant
                                  vector or a scalar.
                                type: string
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    minReadySeconds:
                      description: |-
                        minReadySeconds is how long this policy must stay Ready before the next step or policy starts. It is 60 by default
                        with healthChecks, and otherwise 0.
                      format: int32
                      type: integer
                    name:
                      description: name is a DNS label, unique within the Application.
                      type: string
                    noDataDeadlineSeconds:
                      description: |-
                        noDataDeadlineSeconds is how long, in all, a check may have no data on one cluster before the revision has failed.
                        It is 600 by default. With 0 the stage waits for ever.
                      format: int32
                      type: integer
                    suspend:
                      description: suspend stops the rollout before this policy. What
                        it delivered earlier stays in force.
                      type: boolean
                    toleranceSeconds:
                      description: |-
                        toleranceSeconds is how long, in all, a check may fail on one cluster before the revision has failed. It is 15 by
                        default. After each lapse minReadySeconds starts again.
                      format: int32
                      type: integer
                    trafficSteps:
                      description: |-
                        trafficSteps move the policy's splitters from the weights in force to the declared ones. Each is a percentage of
                        that way, greater than the one before, and 100 follows. Each must pass the health checks for minReadySeconds.
                      items:
                        format: int32
                        type: integer
                      type: array
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            default:
              observedGeneration: -1
            description: status reports the rollout.
            properties:
              clusters:
                description: clusters has a row for each cluster of each policy.
                items:
                  description: StageCluster reports one policy on one cluster.
                  properties:
                    checks:
                      description: checks has a row for each health check, while they
                        run.
                      items:
                        description: CheckStatus reports one health check on one cluster.
                        properties:
                          failsAt:
                            description: failsAt is when the revision fails, if this
                              state lasts.
                            format: date-time
                            type: string
                          message:
                            description: message gives the value, or why there is
                              none.
                            type: string
                          name:
                            description: name describes the check.
                            type: string
                          state:
                            description: state is Passing, Failing or NoData.
                            type: string
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    name:
                      description: name is the ConsulCluster's.
                      type: string
                    policy:
                      description: policy names the sync policy.
                      type: string
                    reason:
                      description: reason is Synced once the cluster has the policy's
                        entries; otherwise it says what holds them.
                      type: string
                    written:
                      description: written is set once the cluster has had all of
                        them, for the policy's present step.
                      type: boolean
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
              deletedBy:
                description: deletedBy is the user who deleted the Application, if
                  admission saw that.
                type: string
              deletedObjects:
                additionalProperties:
                  description: DeletedObject is what one of an Application's objects
                    left in Consul.
                  properties:
                    adopt:
                      description: adopt is the object's.
                      enum:
                      - Never
                      - IfEqual
                      - Overwrite
                      type: string
                    deletionPolicy:
                      description: deletionPolicy is the object's.
                      enum:
                      - Delete
                      - Orphan
                      type: string
                    policy:
                      description: policy names the object's sync policy.
                      type: string
                    record:
                      description: record lists its entries.
                      items:
                        description: RecordedEntry is an entry that an object answers
                          for. Without a store, the object may not have written it
                          yet.
                        properties:
                          aclRole:
                            description: aclRole is set while a terminating gateway
                              may have an ACL policy, and names the role that was
                              to get it.
                            type: string
                          builtIn:
                            description: builtIn is set for Consul's anonymous token,
                              and not for a token that an earlier release issued under
                              that name.
                            type: boolean
                          cluster:
                            description: cluster names the ConsulCluster.
                            type: string
                          created:
                            description: created is set where the object was free
                              to adopt the entry, and found none. Only then may a
                              rollback remove it.
                            type: boolean
                          from:
                            description: from lists the objects that handed the entry
                              over, as namespace/name. It may still have the mark
                              of one.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          linked:
                            description: linked is when Lictor gave the entry its
                              first link to another service, or created the export.
                            format: date-time
                            type: string
                          meta:
                            additionalProperties:
                              type: string
                            description: meta holds the keys that others have put
                              in the entry's Meta. They are written again if Consul
                              loses the entry.
                            type: object
                          name:
                            description: name is the entry's, in lower case.
                            type: string
                          namespace:
                            description: namespace is its Consul namespace, unless
                              that is the default one.
                            type: string
                          ruleID:
                            description: ruleID is Consul's ID of a binding rule,
                              which has no name there.
                            type: string
                          secrets:
                            description: secrets names the Secrets that may hold a
                              credential of the entry.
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
                            description: store is the cluster's status.store at the
                              time. In another store the object owns only what it
                              has marked.
                            type: string
                          tokens:
                            description: tokens lists an ACLToken's tokens, oldest
                              first. The last is the current one, unless it has been
                              replaced.
                            items:
                              description: IssuedToken is one token that an object
                                answers for.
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
                      type: array
                      x-kubernetes-list-type: atomic
                  type: object
                description: |-
                  deletedObjects keeps, by kind/name, the record of each object that was deleted while the spec called for it.
                  It lasts until the object is made again, or its entries are removed.
                type: object
              failure:
                description: failure is set from when a revision has failed or was
                  aborted, until the spec changes or someone retries.
                properties:
                  aborted:
                    description: aborted is set once someone has aborted the revision.
                    type: boolean
                  attempt:
                    description: attempt identifies the revision together with the
                      failed policy's checks. A change to either is tried anew.
                    type: string
                  check:
                    description: check is as it was last seen. There is none after
                      an abort or a restore.
                    properties:
                      failsAt:
                        description: failsAt is when the revision fails, if this state
                          lasts.
                        format: date-time
                        type: string
                      message:
                        description: message gives the value, or why there is none.
                        type: string
                      name:
                        description: name describes the check.
                        type: string
                      state:
                        description: state is Passing, Failing or NoData.
                        type: string
                    type: object
                  cluster:
                    description: cluster names the ConsulCluster where the check failed.
                    type: string
                  halted:
                    description: halted says why the revision was not rolled back,
                      although that was asked for.
                    type: string
                  id:
                    description: id stands for this failure. To roll the revision
                      out again, put it in the annotation lictor.dev/retry.
                    type: string
                  policy:
                    description: policy names the sync policy.
                    type: string
                  rollbackTo:
                    description: rollbackTo is the number of the revision that is
                      in force in place of the spec.
                    format: int32
                    type: integer
                  time:
                    description: time is when the revision failed.
                    format: date-time
                    type: string
                type: object
              history:
                description: history lists the last revisions, oldest first.
                items:
                  description: ApplicationRevision is one rollout of one set of entries.
                  properties:
                    digest:
                      description: digest identifies the policies' names, destinations
                        and entries.
                      type: string
                    message:
                      description: message says which check failed, if one did.
                      type: string
                    number:
                      description: number counts the Application's rollouts.
                      format: int32
                      type: integer
                    result:
                      description: result is Progressing, Completed, Superseded, Unhealthy
                        or RolledBack.
                      type: string
                    spec:
                      description: spec is the Application's as gzipped JSON. Of the
                        completed revisions with one digest, the last has it.
                      format: byte
                      type: string
                    started:
                      description: started is when the rollout began.
                      format: date-time
                      type: string
                    user:
                      description: user is who wrote the spec, if that is known.
                      type: string
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              observedGeneration:
                description: observedGeneration is the metadata.generation that this
                  status describes.
                format: int64
                type: integer
              progress:
                description: progress counts the policies that are complete, such
                  as "1/3".
                type: string
              syncPolicies:
                description: syncPolicies has a row for each policy, in order.
                items:
                  description: PolicyStatus reports one stage.
                  properties:
                    message:
                      description: message explains the reason.
                      type: string
                    name:
                      description: name is the policy's.
                      type: string
                    number:
                      description: number is that of the revision in history which
                        the policy was last given.
                      format: int32
                      type: integer
                    passesAt:
                      description: passesAt is when minReadySeconds ends, if all stays
                        well.
                      format: date-time
                      type: string
                    phase:
                      description: phase is how far the policy has come with this
                        step. It never goes back.
                      type: string
                    readySince:
                      description: readySince is when this revision last became Ready
                        on every selected cluster.
                      format: date-time
                      type: string
                    reason:
                      description: reason is Synced once the policy is complete; otherwise
                        it says what holds it.
                      type: string
                    revision:
                      description: revision identifies the entries and destination
                        that this row describes.
                      type: string
                    step:
                      description: step identifies revision together with that of
                        each policy before this one.
                      type: string
                    traffic:
                      description: traffic is set while the policy goes through its
                        trafficSteps.
                      properties:
                        percent:
                          description: percent is how much of the way the present
                            step goes. It is 0 before the first step, and after turning
                            back.
                          format: int32
                          type: integer
                        resolvers:
                          additionalProperties:
                            description: KeptResolver is what a resolver has during
                              the steps, beside or in place of what it declares.
                            properties:
                              before:
                                description: before is how the resolver sent requests
                                  on, if the revision changes that. It holds at 0
                                  percent.
                                properties:
                                  defaultSubset:
                                    description: defaultSubset is the resolver's.
                                    type: string
                                  redirect:
                                    description: redirect is the resolver's.
                                    properties:
                                      datacenter:
                                        description: datacenter is the service's datacenter.
                                        type: string
                                      namespace:
                                        description: namespace is the service's Consul
                                          namespace.
                                        type: string
                                      partition:
                                        description: partition is the service's admin
                                          partition.
                                        type: string
                                      peer:
                                        description: peer is the cluster peer that
                                          exports the service. It excludes serviceSubset,
                                          partition and datacenter.
                                        type: string
                                      samenessGroup:
                                        description: samenessGroup redirects to the
                                          first member of this group.
                                        type: string
                                      service:
                                        description: service is the service's name,
                                          by default this entry's.
                                        type: string
                                      serviceSubset:
                                        description: serviceSubset is a subset that
                                          the service's resolver defines.
                                        type: string
                                    type: object
                                type: object
                              during:
                                description: during replaces it until the last step.
                                properties:
                                  defaultSubset:
                                    description: defaultSubset is the resolver's.
                                    type: string
                                  redirect:
                                    description: redirect is the resolver's.
                                    properties:
                                      datacenter:
                                        description: datacenter is the service's datacenter.
                                        type: string
                                      namespace:
                                        description: namespace is the service's Consul
                                          namespace.
                                        type: string
                                      partition:
                                        description: partition is the service's admin
                                          partition.
                                        type: string
                                      peer:
                                        description: peer is the cluster peer that
                                          exports the service. It excludes serviceSubset,
                                          partition and datacenter.
                                        type: string
                                      samenessGroup:
                                        description: samenessGroup redirects to the
                                          first member of this group.
                                        type: string
                                      service:
                                        description: service is the service's name,
                                          by default this entry's.
                                        type: string
                                      serviceSubset:
                                        description: serviceSubset is a subset that
                                          the service's resolver defines.
                                        type: string
                                    type: object
                                type: object
                              subsets:
                                additionalProperties:
                                  description: Subset selects instances of a service.
                                  properties:
                                    filter:
                                      description: filter is a Consul filter expression,
                                        such as "Service.Meta.version == v2". Empty
                                        selects all.
                                      type: string
                                    onlyPassing:
                                      description: onlyPassing also leaves out instances
                                        whose checks warn.
                                      type: boolean
                                  type: object
                                description: subsets are those that the revision drops.
                                  They stay until the last step has passed.
                                type: object
                            type: object
                          description: resolvers has what the steps need of the earlier
                            resolvers, by the name of the object that replaces each.
                          type: object
                        splitters:
                          additionalProperties:
                            description: MovingSplitter is one splitter on its way.
                            properties:
                              service:
                                description: service is the splitter's name in Consul.
                                type: string
                              splits:
                                description: splits lists the declared splits, and
                                  then those that only had traffic before.
                                items:
                                  description: MovingSplit is a split with its declared
                                    weight, and the one that it starts from.
                                  properties:
                                    from:
                                      description: from is the weight that was in
                                        force.
                                      type: number
                                    namespace:
                                      description: namespace is the service's Consul
                                        namespace.
                                      type: string
                                    partition:
                                      description: partition is the service's admin
                                        partition.
                                      type: string
                                    requestHeaders:
                                      description: requestHeaders edits each request's
                                        headers.
                                      properties:
                                        add:
                                          additionalProperties:
                                            type: string
                                          description: add appends a value to each
                                            header named.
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
                                    responseHeaders:
                                      description: responseHeaders edits each response's
                                        headers.
                                      properties:
                                        add:
                                          additionalProperties:
                                            type: string
                                          description: add appends a value to each
                                            header named.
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
                                    service:
                                      description: service is the service's name,
                                        by default this entry's.
                                      type: string
                                    serviceSubset:
                                      description: serviceSubset is a subset that
                                        the service's resolver defines.
                                      type: string
                                    weight:
                                      description: weight is the share in percent.
                                        Consul rounds it to two decimal places.
                                      type: number
                                  type: object
                                type: array
                                x-kubernetes-list-type: atomic
                            type: object
                          description: splitters has each splitter that moves, by
                            the name of its object.
                          type: object
                      type: object
                    waivedChecks:
                      description: waivedChecks names the health checks that do not
                        count, since the revision takes traffic away from what they
                        check.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                  type: object
                type: array
            type: object
        required:
        - spec
        type: object
        x-kubernetes-preserve-unknown-fields: true
    served: true
    storage: true
    subresources:
      status: {}
