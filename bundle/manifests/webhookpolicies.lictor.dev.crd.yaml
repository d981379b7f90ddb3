apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: webhookpolicies.lictor.dev
spec:
  group: lictor.dev
  names:
    categories:
    - lictor-all
    kind: WebhookPolicy
    listKind: WebhookPolicyList
    plural: webhookpolicies
    singular: webhookpolicy
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .status.resources.pods.failurePolicy
      name: Pods
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1beta1
    schema:
      openAPIV3Schema:
        description: |-
          WebhookPolicy changes the settings of deletion protection while Lictor runs. There is at most one, and it is named
          "default". Without it, the installation's defaults apply.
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
            description: spec holds the settings that differ from the installation's
              defaults.
            nullable: true
            properties:
              defaults:
                description: defaults holds settings for every protected resource.
                  A field that it leaves out keeps the installation's default.
                nullable: true
                properties:
                  admissionReviewVersions:
                    description: |-
                      admissionReviewVersions lists the versions of AdmissionReview that the API server may send, the preferred one first.
                      The default is [v1, v1beta1].
                    items:
                      enum:
                      - v1
                      - v1beta1
                      type: string
                    maxItems: 2
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  enabled:
                    description: |-
                      enabled turns deletion protection on for the resource. The default is true, except for pods/eviction, which only its
                      own key can turn on.
                    type: boolean
                  enforcement:
                    description: |-
                      enforcement says what refuses a deletion. With Webhook, only the operator does. With AdmissionPolicy, the API server
                      also refuses what it can decide from the object alone, even while the operator is down. The default is
                      AdmissionPolicy. It does not apply to pods/eviction.
                    enum:
                    - Webhook
                    - AdmissionPolicy
                    type: string
                  failurePolicy:
                    description: |-
                      failurePolicy decides a request while the operator cannot be reached: Ignore allows it, and Fail refuses it. The
                      default is Ignore for Kubernetes' kinds, and Fail for Lictor's.
                    enum:
                    - Ignore
                    - Fail
                    type: string
                  matchConditions:
                    description: |-
                      matchConditions lists CEL expressions that must all be true for protection to apply to a request. Each item has a
                      name and an expression. In a deletion, object is null, so use oldObject. An empty list clears the inherited
                      conditions.
                    items:
                      description: MatchCondition represents a condition which must
                        by fulfilled for a request to be sent to a webhook.
                      properties:
                        expression:
                          description: |-
                            expression represents the expression which will be evaluated by CEL. Must evaluate to bool.
                            CEL expressions have access to the contents of the AdmissionRequest and Authorizer, organized into CEL variables:

                            'object' - The object from the incoming request. The value is null for DELETE requests.
                            'oldObject' - The existing object. The value is null for CREATE requests.
                            'request' - Attributes of the admission request(/pkg/apis/admission/types.go#AdmissionRequest).
                            'authorizer' - A CEL Authorizer. May be used to perform authorization checks for the principal (user or service account) of the request.
                              See https://pkg.go.dev/k8s.io/apiserver/pkg/cel/library#Authz
                            'authorizer.requestResource' - A CEL ResourceCheck constructed from the 'authorizer' and configured with the
                              request resource.
                            Documentation on CEL: https://kubernetes.io/docs/reference/using-api/cel/

                            Required.
                          type: string
                        name:
                          description: |-
                            name is an identifier for this match condition, used for strategic merging of MatchConditions,
                            as well as providing an identifier for logging purposes. A good name should be descriptive of
                            the associated expression.
                            Name must be a qualified name consisting of alphanumeric characters, '-', '_' or '.', and
                            must start and end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or
                            '123-abc', regex used for validation is '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]') with an
                            optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')

                            Required.
                          type: string
                      required:
                      - expression
                      - name
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    maxItems: 64
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  namespaceSelector:
                    description: |-
                      namespaceSelector narrows protection to the namespaces that it selects. For Kubernetes' kinds, nothing is ever
                      protected in kube-system, kube-node-lease or the operator's namespace.
                    nullable: true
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
                  objectSelector:
                    description: |-
                      objectSelector narrows protection to the objects that it selects, among those with the label
                      lictor.dev/delete-protection. It does not apply to pods/eviction.
                    nullable: true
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
                  timeoutSeconds:
                    description: timeoutSeconds is how long the API server waits for
                      the operator, from 1 to 30. The default is 3.
                    format: int32
                    maximum: 30
                    minimum: 1
                    type: integer
                type: object
                x-kubernetes-preserve-unknown-fields: true
              resources:
                additionalProperties:
                  description: WebhookSettings say how the webhooks on one resource
                    are registered. An unset field is inherited.
                  properties:
                    admissionReviewVersions:
                      description: |-
                        admissionReviewVersions lists the versions of AdmissionReview that the API server may send, the preferred one first.
                        The default is [v1, v1beta1].
                      items:
                        enum:
                        - v1
                        - v1beta1
                        type: string
                      maxItems: 2
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                    enabled:
                      description: |-
                        enabled turns deletion protection on for the resource. The default is true, except for pods/eviction, which only its
                        own key can turn on.
                      type: boolean
                    enforcement:
                      description: |-
                        enforcement says what refuses a deletion. With Webhook, only the operator does. With AdmissionPolicy, the API server
                        also refuses what it can decide from the object alone, even while the operator is down. The default is
                        AdmissionPolicy. It does not apply to pods/eviction.
                      enum:
                      - Webhook
                      - AdmissionPolicy
                      type: string
                    failurePolicy:
                      description: |-
                        failurePolicy decides a request while the operator cannot be reached: Ignore allows it, and Fail refuses it. The
                        default is Ignore for Kubernetes' kinds, and Fail for Lictor's.
                      enum:
                      - Ignore
                      - Fail
                      type: string
                    matchConditions:
                      description: |-
                        matchConditions lists CEL expressions that must all be true for protection to apply to a request. Each item has a
                        name and an expression. In a deletion, object is null, so use oldObject. An empty list clears the inherited
                        conditions.
                      items:
                        description: MatchCondition represents a condition which must
                          by fulfilled for a request to be sent to a webhook.
                        properties:
                          expression:
                            description: |-
                              expression represents the expression which will be evaluated by CEL. Must evaluate to bool.
                              CEL expressions have access to the contents of the AdmissionRequest and Authorizer, organized into CEL variables:

                              'object' - The object from the incoming request. The value is null for DELETE requests.
                              'oldObject' - The existing object. The value is null for CREATE requests.
                              'request' - Attributes of the admission request(/pkg/apis/admission/types.go#AdmissionRequest).
                              'authorizer' - A CEL Authorizer. May be used to perform authorization checks for the principal (user or service account) of the request.
                                See https://pkg.go.dev/k8s.io/apiserver/pkg/cel/library#Authz
                              'authorizer.requestResource' - A CEL ResourceCheck constructed from the 'authorizer' and configured with the
                                request resource.
                              Documentation on CEL: https://kubernetes.io/docs/reference/using-api/cel/

                              Required.
                            type: string
                          name:
                            description: |-
                              name is an identifier for this match condition, used for strategic merging of MatchConditions,
                              as well as providing an identifier for logging purposes. A good name should be descriptive of
                              the associated expression.
                              Name must be a qualified name consisting of alphanumeric characters, '-', '_' or '.', and
                              must start and end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or
                              '123-abc', regex used for validation is '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]') with an
                              optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')

                              Required.
                            type: string
                        required:
                        - expression
                        - name
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 64
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    namespaceSelector:
                      description: |-
                        namespaceSelector narrows protection to the namespaces that it selects. For Kubernetes' kinds, nothing is ever
                        protected in kube-system, kube-node-lease or the operator's namespace.
                      nullable: true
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
                    objectSelector:
                      description: |-
                        objectSelector narrows protection to the objects that it selects, among those with the label
                        lictor.dev/delete-protection. It does not apply to pods/eviction.
                      nullable: true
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
                    timeoutSeconds:
                      description: timeoutSeconds is how long the API server waits
                        for the operator, from 1 to 30. The default is 3.
                      format: int32
                      maximum: 30
                      minimum: 1
                      type: integer
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                description: |-
                  resources holds settings for single resources, which override defaults field by field. A key is namespaces,
                  customresourcedefinitions, deployments, replicasets, statefulsets, pods, pods/eviction or the plural of one of
                  Lictor's kinds.
                nullable: true
                type: object
            type: object
            x-kubernetes-preserve-unknown-fields: true
          status:
            default:
              observedGeneration: -1
            description: |-
              status shows the settings in effect. The reason of its Ready condition is Applied, Invalid, NotRegistered or
              WriteFailed.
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
              observedGeneration:
                description: observedGeneration is the metadata.generation that this
                  status describes. It is -1 until Lictor has seen the object.
                format: int64
                type: integer
              resources:
                additionalProperties:
                  description: WebhookSettings say how the webhooks on one resource
                    are registered. An unset field is inherited.
                  properties:
                    admissionReviewVersions:
                      description: |-
                        admissionReviewVersions lists the versions of AdmissionReview that the API server may send, the preferred one first.
                        The default is [v1, v1beta1].
                      items:
                        enum:
                        - v1
                        - v1beta1
                        type: string
                      maxItems: 2
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                    enabled:
                      description: |-
                        enabled turns deletion protection on for the resource. The default is true, except for pods/eviction, which only its
                        own key can turn on.
                      type: boolean
                    enforcement:
                      description: |-
                        enforcement says what refuses a deletion. With Webhook, only the operator does. With AdmissionPolicy, the API server
                        also refuses what it can decide from the object alone, even while the operator is down. The default is
                        AdmissionPolicy. It does not apply to pods/eviction.
                      enum:
                      - Webhook
                      - AdmissionPolicy
                      type: string
                    failurePolicy:
                      description: |-
                        failurePolicy decides a request while the operator cannot be reached: Ignore allows it, and Fail refuses it. The
                        default is Ignore for Kubernetes' kinds, and Fail for Lictor's.
                      enum:
                      - Ignore
                      - Fail
                      type: string
                    matchConditions:
                      description: |-
                        matchConditions lists CEL expressions that must all be true for protection to apply to a request. Each item has a
                        name and an expression. In a deletion, object is null, so use oldObject. An empty list clears the inherited
                        conditions.
                      items:
                        description: MatchCondition represents a condition which must
                          by fulfilled for a request to be sent to a webhook.
                        properties:
                          expression:
                            description: |-
                              expression represents the expression which will be evaluated by CEL. Must evaluate to bool.
                              CEL expressions have access to the contents of the AdmissionRequest and Authorizer, organized into CEL variables:

                              'object' - The object from the incoming request. The value is null for DELETE requests.
                              'oldObject' - The existing object. The value is null for CREATE requests.
                              'request' - Attributes of the admission request(/pkg/apis/admission/types.go#AdmissionRequest).
                              'authorizer' - A CEL Authorizer. May be used to perform authorization checks for the principal (user or service account) of the request.
                                See https://pkg.go.dev/k8s.io/apiserver/pkg/cel/library#Authz
                              'authorizer.requestResource' - A CEL ResourceCheck constructed from the 'authorizer' and configured with the
                                request resource.
                              Documentation on CEL: https://kubernetes.io/docs/reference/using-api/cel/

                              Required.
                            type: string
                          name:
                            description: |-
                              name is an identifier for this match condition, used for strategic merging of MatchConditions,
                              as well as providing an identifier for logging purposes. A good name should be descriptive of
                              the associated expression.
                              Name must be a qualified name consisting of alphanumeric characters, '-', '_' or '.', and
                              must start and end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or
                              '123-abc', regex used for validation is '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]') with an
                              optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')

                              Required.
                            type: string
                        required:
                        - expression
                        - name
                        type: object
                      maxItems: 64
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    namespaceSelector:
                      description: |-
                        namespaceSelector narrows protection to the namespaces that it selects. For Kubernetes' kinds, nothing is ever
                        protected in kube-system, kube-node-lease or the operator's namespace.
                      nullable: true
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
                    objectSelector:
                      description: |-
                        objectSelector narrows protection to the objects that it selects, among those with the label
                        lictor.dev/delete-protection. It does not apply to pods/eviction.
                      nullable: true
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
                    timeoutSeconds:
                      description: timeoutSeconds is how long the API server waits
                        for the operator, from 1 to 30. The default is 3.
                      format: int32
                      maximum: 30
                      minimum: 1
                      type: integer
                  type: object
                description: resources holds the settings in effect for every protected
                  resource.
                type: object
            type: object
        type: object
        x-kubernetes-preserve-unknown-fields: true
        x-kubernetes-validations:
        - message: metadata.name must be default
          rule: self.metadata.name == 'default'
    served: true
    storage: true
    subresources:
      status: {}
