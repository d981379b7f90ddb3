---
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
          Application rolls a set of entries out to a fleet, or to the default cluster, in stages. It can move traffic by
          steps, check health, and roll a failed revision back. It is Ready once Consul holds the entries and every stage has
          passed.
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
            description: spec declares the entries and the stages that deliver them.
            properties:
              destination:
                description: |-
                  destination selects the clusters of each stage that has no destination of its own. If no destination names a fleet,
                  the entries go to the ConsulCluster named "default".
                properties:
                  clusterSelector:
                    description: |-
                      clusterSelector narrows the fleet to the ConsulClusters that have matching labels. A stage's selector replaces the
                      Application's.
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
                    description: fleet names the fleet that gets the entries. An Application
                      can have only one fleet.
                    type: string
                type: object
                x-kubernetes-preserve-unknown-fields: true
              entries:
                description: entries lists the entries that every stage gets. A stage's
                  own entry of the same kind and name replaces one.
                items:
                  description: EmbeddedEntry is an entry inside an Application.
                  properties:
                    aclRole:
                      description: aclRole names the ACL role of a TerminatingGateway,
                        as spec.aclRole does on an object of that kind.
                      type: string
                    adopt:
                      description: |-
                        adopt says whether to take over an entry that Consul already holds: Never, IfEqual (only if the entry would not
                        change) or Overwrite. The default is Never.
                      enum:
                      - Never
                      - IfEqual
                      - Overwrite
                      type: string
                    deletionPolicy:
                      description: |-
                        deletionPolicy says what happens to the entry when the Application drops it or is deleted. Delete removes it from
                        Consul, and Orphan leaves it there. The default is Delete.
                      enum:
                      - Delete
                      - Orphan
                      type: string
                    entry:
                      description: entry holds the fields that an object of that kind
                        has under spec.entry. It is required.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    kind:
                      description: kind is the kind of the entry, such as ServiceDefaults.
                        It is required.
                      type: string
                    name:
                      description: |-
                        name is the entry's name in Consul. It is required, except for a kind with a fixed name, such as Mesh, and for a
                        ServiceIntentions or a Registration, which take their names from entry.
                      type: string
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                type: array
              onFailure:
                description: |-
                  onFailure says what happens when a revision fails its health checks. Rollback returns every stage to the last
                  completed revision, and Halt leaves every stage as it is. The default is Rollback.
                type: string
              suspend:
                description: |-
                  suspend stops the rollout, and stops Lictor from writing, repairing or removing any entry of any stage. The default
                  is false.
                type: boolean
              syncPolicies:
                description: |-
                  syncPolicies lists the stages in the order in which they are rolled out. Each starts once the one before it has
                  passed. At least one is required.
                items:
                  description: 'SyncPolicy is one stage: some entries for some clusters.'
                  properties:
                    destination:
                      description: destination selects the clusters of this stage.
                        The default is the Application's destination.
                      properties:
                        clusterSelector:
                          description: |-
                            clusterSelector narrows the fleet to the ConsulClusters that have matching labels. A stage's selector replaces the
                            Application's.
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
                          description: fleet names the fleet that gets the entries.
                            An Application can have only one fleet.
                          type: string
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    entries:
                      description: |-
                        entries lists the entries that only this stage gets. If the Application has an entry of the same kind and name, the
                        stage's replaces it.
                      items:
                        description: EmbeddedEntry is an entry inside an Application.
                        properties:
                          aclRole:
                            description: aclRole names the ACL role of a TerminatingGateway,
                              as spec.aclRole does on an object of that kind.
                            type: string
                          adopt:
                            description: |-
                              adopt says whether to take over an entry that Consul already holds: Never, IfEqual (only if the entry would not
                              change) or Overwrite. The default is Never.
                            enum:
                            - Never
                            - IfEqual
                            - Overwrite
                            type: string
                          deletionPolicy:
                            description: |-
                              deletionPolicy says what happens to the entry when the Application drops it or is deleted. Delete removes it from
                              Consul, and Orphan leaves it there. The default is Delete.
                            enum:
                            - Delete
                            - Orphan
                            type: string
                          entry:
                            description: entry holds the fields that an object of
                              that kind has under spec.entry. It is required.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          kind:
                            description: kind is the kind of the entry, such as ServiceDefaults.
                              It is required.
                            type: string
                          name:
                            description: |-
                              name is the entry's name in Consul. It is required, except for a kind with a fixed name, such as Mesh, and for a
                              ServiceIntentions or a Registration, which take their names from entry.
                            type: string
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    healthChecks:
                      description: |-
                        healthChecks lists up to 10 checks. All must pass, on each of the stage's clusters, for the whole of
                        minReadySeconds.
                      items:
                        description: HealthCheck is one condition for a stage to pass.
                          Set exactly one of its fields.
                        properties:
                          consul:
                            description: |-
                              consul checks how many of a service's instances are healthy in Consul. A health check has either consul or
                              prometheus.
                            properties:
                              minPassing:
                                description: |-
                                  minPassing is the least number of instances that must pass all their checks in Consul, where a warning does not
                                  pass. The default is 1, which is also the least value.
                                format: int32
                                type: integer
                              minPassingPercent:
                                description: |-
                                  minPassingPercent is the least percentage of the instances that must pass, in addition to minPassing. The default is
                                  0.
                                format: int32
                                type: integer
                              service:
                                description: service names the service whose instances
                                  are counted. It is required.
                                type: string
                              subset:
                                description: subset narrows the count to the instances
                                  in this subset of the service's resolver.
                                type: string
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          prometheus:
                            description: prometheus checks the result of a query,
                              which Lictor sends to the server in each ConsulCluster's
                              spec.prometheus.
                            properties:
                              max:
                                description: max is the greatest value that passes,
                                  as a number in quotes, such as "0.01".
                                type: string
                              min:
                                description: min is the least value that passes, as
                                  a number in quotes, such as "0.99". Set min, max
                                  or both.
                                type: string
                              query:
                                description: |-
                                  query is a PromQL expression that returns a scalar or an instant vector. Every value must be within min and max. It
                                  is required.
                                type: string
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    minReadySeconds:
                      description: |-
                        minReadySeconds is how long the stage must stay ready and healthy before the next step or stage starts. The default
                        is 60 with healthChecks, and 0 without.
                      format: int32
                      type: integer
                    name:
                      description: name identifies the stage. It is required, and
                        must be a DNS label that no other stage of the Application
                        has.
                      type: string
                    noDataDeadlineSeconds:
                      description: |-
                        noDataDeadlineSeconds is how long one check may have no data on one cluster, added up over all steps, before the
                        revision fails. The default is 600. With 0, the stage waits without a limit.
                      format: int32
                      type: integer
                    suspend:
                      description: |-
                        suspend stops the rollout before this stage, as a manual gate. What the stage delivered earlier stays in force. The
                        default is false.
                      type: boolean
                    toleranceSeconds:
                      description: |-
                        toleranceSeconds is how long one check may fail on one cluster, added up over all steps, before the revision fails.
                        The default is 15. After each lapse, minReadySeconds starts again.
                      format: int32
                      type: integer
                    trafficSteps:
                      description: |-
                        trafficSteps moves the stage's splitters to their declared weights by steps, such as [5, 25, 50]. Each step is a
                        percentage of the way from the weights in force, and 100 follows the last. Each must pass the health checks for
                        minReadySeconds. Without steps, the weights change at once.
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
            description: status reports how far the rollout has come.
            properties:
              clusters:
                description: clusters has a row for each cluster of each stage.
                items:
                  description: StageCluster reports one stage on one cluster.
                  properties:
                    checks:
                      description: checks has a row for each health check, while the
                        checks run.
                      items:
                        description: CheckStatus reports one health check on one cluster.
                        properties:
                          failsAt:
                            description: failsAt is when the revision fails if this
                              state lasts.
                            format: date-time
                            type: string
                          message:
                            description: message gives the value that the check found,
                              or says why there is none.
                            type: string
                          name:
                            description: name says what the check looks at.
                            type: string
                          state:
                            description: 'state is what the check last found: Passing,
                              Failing or NoData.'
                            type: string
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    name:
                      description: name is the name of the ConsulCluster.
                      type: string
                    policy:
                      description: policy is the name of the stage.
                      type: string
                    reason:
                      description: reason is Synced once the cluster has the stage's
                        entries. Until then it says what they wait for.
                      type: string
                    written:
                      description: written is true once the cluster has had all the
                        entries of the stage's present revision.
                      type: boolean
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
              deletedBy:
                description: deletedBy is the user who deleted the Application, if
                  admission saw the deletion.
                type: string
              deletedObjects:
                additionalProperties:
                  description: DeletedObject is what one of an Application's objects
                    left in Consul.
                  properties:
                    adopt:
                      description: 'adopt is the value that the object had in spec.adopt:
                        Never, IfEqual or Overwrite.'
                      enum:
                      - Never
                      - IfEqual
                      - Overwrite
                      type: string
                    deletionPolicy:
                      description: 'deletionPolicy is the value that the object had
                        in spec.deletionPolicy: Delete or Orphan.'
                      enum:
                      - Delete
                      - Orphan
                      type: string
                    policy:
                      description: policy names the stage that the object belonged
                        to.
                      type: string
                    record:
                      description: record lists the entries that the object left in
                        Consul.
                      items:
                        description: RecordedEntry is an entry that an object is responsible
                          for. If it has no store, it may not have been written yet.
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
                          cluster:
                            description: cluster names the ConsulCluster that has
                              the entry, or is about to get it.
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
                            description: linked is when Lictor gave the entry its
                              first reference to another service, or created the export.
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
                            description: secrets names the Secrets in which Lictor
                              may have put a token for this entry.
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                          sources:
                            description: sources lists the sources or services that
                              the object contributes to the entry. It is set only
                              for a contribution.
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
                                  description: accessor is the ID of the token in
                                    Consul. It is not secret.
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
                      type: array
                      x-kubernetes-list-type: atomic
                  type: object
                description: |-
                  deletedObjects records, by kind/name, the entries of each object that someone deleted while the Application still
                  declared it. A row lasts until the object is made again or its entries are removed.
                type: object
              failure:
                description: failure describes a revision that failed or was aborted.
                  It is set until the spec changes or someone retries.
                properties:
                  aborted:
                    description: aborted is true if someone aborted the revision.
                    type: boolean
                  attempt:
                    description: |-
                      attempt is a digest of the revision and of the failed stage's checks. When either changes, Lictor starts a new
                      rollout.
                    type: string
                  check:
                    description: check is the last state of the check that failed.
                      It is absent after an abort or a restore.
                    properties:
                      failsAt:
                        description: failsAt is when the revision fails if this state
                          lasts.
                        format: date-time
                        type: string
                      message:
                        description: message gives the value that the check found,
                          or says why there is none.
                        type: string
                      name:
                        description: name says what the check looks at.
                        type: string
                      state:
                        description: 'state is what the check last found: Passing,
                          Failing or NoData.'
                        type: string
                    type: object
                  cluster:
                    description: cluster names the ConsulCluster on which the check
                      failed.
                    type: string
                  halted:
                    description: halted says why Lictor did not roll the revision
                      back, although a rollback was asked for.
                    type: string
                  id:
                    description: |-
                      id identifies this failure. To roll the revision out again, run "lictor rollout retry", or put the id in the
                      Application's annotation lictor.dev/retry.
                    type: string
                  policy:
                    description: policy names the stage that failed.
                    type: string
                  rollbackTo:
                    description: rollbackTo is the number of the earlier revision
                      that is in force in place of the spec.
                    format: int32
                    type: integer
                  time:
                    description: time is when the revision failed.
                    format: date-time
                    type: string
                type: object
              history:
                description: history lists up to 10 revisions, oldest first. It always
                  includes the last one that completed.
                items:
                  description: ApplicationRevision is one rollout of one set of entries.
                  properties:
                    digest:
                      description: digest identifies the names, destinations and entries
                        of the revision's stages.
                      type: string
                    message:
                      description: message says which health check failed, if one
                        did.
                      type: string
                    number:
                      description: number identifies the revision. It goes up by one
                        with each rollout.
                      format: int32
                      type: integer
                    result:
                      description: 'result says how the rollout went: Progressing,
                        Completed, Superseded, Unhealthy or RolledBack.'
                      type: string
                    spec:
                      description: |-
                        spec is the Application's spec as gzipped JSON, kept for a rollback. If several completed revisions have the same
                        digest, only the last keeps it.
                      format: byte
                      type: string
                    started:
                      description: started is when the rollout of the revision began.
                      format: date-time
                      type: string
                    user:
                      description: user is the user who wrote the revision's spec,
                        if that is known.
                      type: string
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              observedGeneration:
                description: observedGeneration is the metadata.generation that this
                  status describes. It is -1 until Lictor has seen the object.
                format: int64
                type: integer
              progress:
                description: progress counts the stages that have passed, such as
                  "1/3".
                type: string
              syncPolicies:
                description: syncPolicies has a row for each stage, in order.
                items:
                  description: PolicyStatus reports one stage.
                  properties:
                    message:
                      description: message explains the reason in a sentence.
                      type: string
                    name:
                      description: name is the name of the stage.
                      type: string
                    number:
                      description: number is the number, in history, of the revision
                        that the stage was last given.
                      format: int32
                      type: integer
                    passesAt:
                      description: passesAt is when minReadySeconds ends, if the stage
                        stays ready and healthy.
                      format: date-time
                      type: string
                    phase:
                      description: |-
                        phase is how far the stage has come: Pending, Writing, Written or Passed. It goes back only when the stage is rolled
                        out again.
                      type: string
                    readySince:
                      description: readySince is when the stage last became ready
                        on all its clusters with this revision.
                      format: date-time
                      type: string
                    reason:
                      description: reason is Synced once the stage has passed. Until
                        then it says what the stage waits for.
                      type: string
                    revision:
                      description: revision is a digest of the stage's entries and
                        destination, as this row describes them.
                      type: string
                    step:
                      description: |-
                        step is a digest of the revisions of this stage and of all earlier ones. When it changes, the stage is rolled out
                        again. It is not one of the trafficSteps.
                      type: string
                    traffic:
                      description: traffic describes the move of the weights while
                        the stage goes through its trafficSteps.
                      properties:
                        percent:
                          description: |-
                            percent is the present step, as a percentage of the way to the declared weights. It is 0 before the first step, and
                            after the traffic has been turned back.
                          format: int32
                          type: integer
                        resolvers:
                          additionalProperties:
                            description: KeptResolver is what a resolver has during
                              the steps, beside or in place of what it declares.
                            properties:
                              before:
                                description: |-
                                  before is where the resolver sent requests before the revision, if the revision changes that. It applies at 0
                                  percent.
                                properties:
                                  defaultSubset:
                                    description: defaultSubset is the subset that
                                      gets the requests which name no subset.
                                    type: string
                                  redirect:
                                    description: redirect is where the resolver sends
                                      all requests for the service.
                                    properties:
                                      datacenter:
                                        description: datacenter names the datacenter
                                          whose instances get the traffic.
                                        type: string
                                      namespace:
                                        description: namespace is the Consul namespace
                                          of the service that gets the traffic. The
                                          default is this entry's.
                                        type: string
                                      partition:
                                        description: partition is the admin partition
                                          of the service that gets the traffic.
                                        type: string
                                      peer:
                                        description: |-
                                          peer names the peered cluster that exports the service. It cannot be set together with serviceSubset, partition or
                                          datacenter.
                                        type: string
                                      samenessGroup:
                                        description: |-
                                          samenessGroup redirects to the first member of this sameness group. It cannot be set together with serviceSubset,
                                          partition, datacenter or peer.
                                        type: string
                                      service:
                                        description: service names the service that
                                          gets the traffic. The default is this entry's
                                          own service.
                                        type: string
                                      serviceSubset:
                                        description: |-
                                          serviceSubset names the subset that gets the traffic, which the service's resolver must define. Without it, the
                                          resolver's default subset does.
                                        type: string
                                    type: object
                                type: object
                              during:
                                description: during is where the resolver sends requests
                                  from the first step until the last.
                                properties:
                                  defaultSubset:
                                    description: defaultSubset is the subset that
                                      gets the requests which name no subset.
                                    type: string
                                  redirect:
                                    description: redirect is where the resolver sends
                                      all requests for the service.
                                    properties:
                                      datacenter:
                                        description: datacenter names the datacenter
                                          whose instances get the traffic.
                                        type: string
                                      namespace:
                                        description: namespace is the Consul namespace
                                          of the service that gets the traffic. The
                                          default is this entry's.
                                        type: string
                                      partition:
                                        description: partition is the admin partition
                                          of the service that gets the traffic.
                                        type: string
                                      peer:
                                        description: |-
                                          peer names the peered cluster that exports the service. It cannot be set together with serviceSubset, partition or
                                          datacenter.
                                        type: string
                                      samenessGroup:
                                        description: |-
                                          samenessGroup redirects to the first member of this sameness group. It cannot be set together with serviceSubset,
                                          partition, datacenter or peer.
                                        type: string
                                      service:
                                        description: service names the service that
                                          gets the traffic. The default is this entry's
                                          own service.
                                        type: string
                                      serviceSubset:
                                        description: |-
                                          serviceSubset names the subset that gets the traffic, which the service's resolver must define. Without it, the
                                          resolver's default subset does.
                                        type: string
                                    type: object
                                type: object
                              subsets:
                                additionalProperties:
                                  description: Subset selects instances of a service.
                                  properties:
                                    filter:
                                      description: |-
                                        filter is a Consul filter expression that selects the instances, such as "Service.Meta.version == v2". Without it,
                                        the subset has all instances.
                                      type: string
                                    onlyPassing:
                                      description: onlyPassing leaves out the instances
                                        whose checks warn, as well as those whose
                                        checks are critical.
                                      type: boolean
                                  type: object
                                description: subsets holds the subsets that the revision
                                  drops. They stay in the resolver until the last
                                  step has passed.
                                type: object
                            type: object
                          description: resolvers holds what the steps still need of
                            the earlier resolvers, by the name of the object that
                            replaces each.
                          type: object
                        splitters:
                          additionalProperties:
                            description: MovingSplitter is a splitter whose weights
                              move by steps.
                            properties:
                              service:
                                description: service is the splitter's name in Consul.
                                type: string
                              splits:
                                description: splits lists the declared splits, and
                                  then those that had traffic before and are no longer
                                  declared.
                                items:
                                  description: MovingSplit is a split with its declared
                                    weight, and the one that it starts from.
                                  properties:
                                    from:
                                      description: from is the weight that the split
                                        had before the first step.
                                      type: number
                                    namespace:
                                      description: namespace is the Consul namespace
                                        of the service that gets the traffic. The
                                        default is this entry's.
                                      type: string
                                    partition:
                                      description: partition is the admin partition
                                        of the service that gets the traffic.
                                      type: string
                                    requestHeaders:
                                      description: requestHeaders changes the headers
                                        of each request that this split gets.
                                      properties:
                                        add:
                                          additionalProperties:
                                            type: string
                                          description: add maps names of headers to
                                            values, which are added beside any that
                                            the header already has.
                                          type: object
                                        remove:
                                          description: remove lists the names of the
                                            headers to remove.
                                          items:
                                            type: string
                                          type: array
                                        set:
                                          additionalProperties:
                                            type: string
                                          description: set maps names of headers to
                                            values, which replace any that the header
                                            already has.
                                          type: object
                                      type: object
                                    responseHeaders:
                                      description: responseHeaders changes the headers
                                        of each response from this split.
                                      properties:
                                        add:
                                          additionalProperties:
                                            type: string
                                          description: add maps names of headers to
                                            values, which are added beside any that
                                            the header already has.
                                          type: object
                                        remove:
                                          description: remove lists the names of the
                                            headers to remove.
                                          items:
                                            type: string
                                          type: array
                                        set:
                                          additionalProperties:
                                            type: string
                                          description: set maps names of headers to
                                            values, which replace any that the header
                                            already has.
                                          type: object
                                      type: object
                                    service:
                                      description: service names the service that
                                        gets the traffic. The default is this entry's
                                        own service.
                                      type: string
                                    serviceSubset:
                                      description: |-
                                        serviceSubset names the subset that gets the traffic, which the service's resolver must define. Without it, the
                                        resolver's default subset does.
                                      type: string
                                    weight:
                                      description: |-
                                        weight is the percentage of the requests that this split gets, from 0 to 100. Consul rounds it to two decimal
                                        places.
                                      type: number
                                  type: object
                                type: array
                                x-kubernetes-list-type: atomic
                            type: object
                          description: splitters describes each splitter whose weights
                            move, by the name of its object.
                          type: object
                      type: object
                    waivedChecks:
                      description: |-
                        waivedChecks names the health checks that do not count, because the revision takes traffic away from what they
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
