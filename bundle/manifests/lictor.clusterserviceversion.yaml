apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  annotations:
    alm-examples: |-
      [
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ConsulCluster",
          "metadata": {
            "name": "default"
          },
          "spec": {
            "address": "https://consul.example.com:8501",
            "allowedNamespaces": {},
            "tokenSecretRef": {
              "name": "consul-token"
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "Fleet",
          "metadata": {
            "name": "prod"
          },
          "spec": {}
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "Application",
          "metadata": {
            "name": "shop"
          },
          "spec": {
            "destination": {
              "fleet": "prod"
            },
            "syncPolicies": [
              {
                "destination": {
                  "clusterSelector": {
                    "matchLabels": {
                      "ring": "canary"
                    }
                  }
                },
                "entries": [
                  {
                    "entry": {
                      "protocol": "http"
                    },
                    "kind": "ServiceDefaults",
                    "name": "lictor-sample-shop"
                  }
                ],
                "minReadySeconds": 60,
                "name": "canary"
              },
              {
                "destination": {
                  "clusterSelector": {
                    "matchLabels": {
                      "ring": "main"
                    }
                  }
                },
                "entries": [
                  {
                    "entry": {
                      "protocol": "http"
                    },
                    "kind": "ServiceDefaults",
                    "name": "lictor-sample-shop"
                  }
                ],
                "name": "main"
              }
            ]
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "WebhookPolicy",
          "metadata": {
            "name": "default"
          },
          "spec": {
            "resources": {
              "pods": {
                "failurePolicy": "Ignore",
                "timeoutSeconds": 2
              }
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "Mesh",
          "metadata": {
            "name": "mesh"
          },
          "spec": {
            "entry": {
              "transparentProxy": {
                "meshDestinationsOnly": true
              }
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "Mesh",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "mesh"
          },
          "spec": {
            "transparentProxy": {
              "meshDestinationsOnly": true
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "RateLimit",
          "metadata": {
            "name": "global"
          },
          "spec": {
            "entry": {
              "config": {
                "readRate": 5000,
                "writeRate": 1000
              }
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "RateLimit",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "global"
          },
          "spec": {
            "config": {
              "readRate": 5000,
              "writeRate": 1000
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ControlPlaneRequestLimit",
          "metadata": {
            "name": "clients"
          },
          "spec": {
            "entry": {
              "mode": "permissive",
              "readRate": 500,
              "writeRate": 100
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "ControlPlaneRequestLimit",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "clients"
          },
          "spec": {
            "mode": "permissive",
            "readRate": 500,
            "writeRate": 100
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "JWTProvider",
          "metadata": {
            "name": "login"
          },
          "spec": {
            "entry": {
              "issuer": "https://login.example.com",
              "jsonWebKeySet": {
                "remote": {
                  "uri": "https://login.example.com/jwks.json"
                }
              }
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "JWTProvider",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "login"
          },
          "spec": {
            "issuer": "https://login.example.com",
            "jsonWebKeySet": {
              "remote": {
                "uri": "https://login.example.com/jwks.json"
              }
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "SamenessGroup",
          "metadata": {
            "name": "europe"
          },
          "spec": {
            "entry": {
              "includeLocal": true,
              "members": [
                {
                  "peer": "warehouse"
                }
              ]
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "SamenessGroup",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "europe"
          },
          "spec": {
            "includeLocal": true,
            "members": [
              {
                "peer": "warehouse"
              }
            ]
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ProxyDefaults",
          "metadata": {
            "name": "global"
          },
          "spec": {
            "entry": {
              "meshGateway": {
                "mode": "local"
              }
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "ProxyDefaults",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "global"
          },
          "spec": {
            "meshGateway": {
              "mode": "local"
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ServiceDefaults",
          "metadata": {
            "name": "lictor-sample-api"
          },
          "spec": {
            "entry": {
              "protocol": "http"
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "ServiceDefaults",
          "metadata": {
            "name": "lictor-sample-web"
          },
          "spec": {
            "protocol": "http"
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ServiceResolver",
          "metadata": {
            "name": "lictor-sample-api"
          },
          "spec": {
            "entry": {
              "connectTimeout": "2s",
              "defaultSubset": "v1",
              "failover": {
                "v2": {
                  "serviceSubset": "v1"
                }
              },
              "subsets": {
                "v1": {
                  "filter": "Service.Meta.version == v1"
                },
                "v2": {
                  "filter": "Service.Meta.version == v2"
                }
              }
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "ServiceResolver",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "orders"
          },
          "spec": {
            "subsets": {
              "stable": {
                "filter": "Service.Meta.track == stable"
              }
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ServiceSplitter",
          "metadata": {
            "name": "lictor-sample-api"
          },
          "spec": {
            "entry": {
              "splits": [
                {
                  "serviceSubset": "v1",
                  "weight": 90
                },
                {
                  "serviceSubset": "v2",
                  "weight": 10
                }
              ]
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "ServiceSplitter",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "orders"
          },
          "spec": {
            "splits": [
              {
                "serviceSubset": "stable",
                "weight": 100
              }
            ]
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ServiceRouter",
          "metadata": {
            "name": "lictor-sample-api"
          },
          "spec": {
            "entry": {
              "routes": [
                {
                  "destination": {
                    "serviceSubset": "v2"
                  },
                  "match": {
                    "http": {
                      "header": [
                        {
                          "name": "x-preview",
                          "present": true
                        }
                      ]
                    }
                  }
                }
              ]
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "ServiceRouter",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "orders"
          },
          "spec": {
            "routes": [
              {
                "destination": {
                  "requestTimeout": "90s"
                },
                "match": {
                  "http": {
                    "pathPrefix": "/export"
                  }
                }
              }
            ]
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "IngressGateway",
          "metadata": {
            "name": "edge"
          },
          "spec": {
            "entry": {
              "listeners": [
                {
                  "port": 8080,
                  "protocol": "http",
                  "services": [
                    {
                      "hosts": [
                        "orders.example.com"
                      ],
                      "name": "orders"
                    }
                  ]
                }
              ]
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "IngressGateway",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "edge"
          },
          "spec": {
            "listeners": [
              {
                "port": 8080,
                "protocol": "http",
                "services": [
                  {
                    "hosts": [
                      "orders.example.com"
                    ],
                    "name": "orders"
                  }
                ]
              }
            ]
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "TerminatingGateway",
          "metadata": {
            "name": "egress"
          },
          "spec": {
            "entry": {
              "services": [
                {
                  "name": "billing-db"
                }
              ]
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "TerminatingGateway",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "egress"
          },
          "spec": {
            "services": [
              {
                "name": "billing-db"
              }
            ]
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ExportedServices",
          "metadata": {
            "name": "default"
          },
          "spec": {
            "entry": {
              "services": [
                {
                  "consumers": [
                    {
                      "peer": "warehouse"
                    }
                  ],
                  "name": "orders"
                }
              ]
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "ExportedServices",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "default"
          },
          "spec": {
            "services": [
              {
                "consumers": [
                  {
                    "peer": "warehouse"
                  }
                ],
                "name": "orders"
              }
            ]
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ServiceIntentions",
          "metadata": {
            "name": "lictor-sample-api"
          },
          "spec": {
            "entry": {
              "destination": {
                "name": "lictor-sample-api"
              },
              "sources": [
                {
                  "name": "lictor-sample-web",
                  "permissions": [
                    {
                      "action": "allow",
                      "http": {
                        "methods": [
                          "GET",
                          "POST"
                        ],
                        "pathPrefix": "/v1"
                      }
                    }
                  ]
                },
                {
                  "action": "deny",
                  "name": "*"
                }
              ]
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "ServiceIntentions",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "orders"
          },
          "spec": {
            "destination": {
              "name": "orders"
            },
            "sources": [
              {
                "action": "allow",
                "name": "web"
              }
            ]
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "Registration",
          "metadata": {
            "name": "billing"
          },
          "spec": {
            "entry": {
              "address": "billing.example.com",
              "node": "billing",
              "service": {
                "name": "billing",
                "port": 443
              }
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "Registration",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "ledger"
          },
          "spec": {
            "address": "ledger.example.com",
            "check": {
              "checkId": "ledger",
              "definition": {
                "intervalDuration": "10s",
                "tcp": "ledger.example.com:5432"
              },
              "name": "ledger accepts connections",
              "status": "passing"
            },
            "node": "ledger",
            "nodeMeta": {
              "external-node": "true"
            },
            "service": {
              "name": "ledger",
              "port": 5432
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "PeeringAcceptor",
          "metadata": {
            "name": "warehouse"
          },
          "spec": {
            "entry": {
              "peer": {
                "secret": {
                  "name": "for-warehouse"
                }
              }
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "PeeringAcceptor",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "depot"
          },
          "spec": {
            "peer": {
              "secret": {
                "backend": "kubernetes",
                "key": "data",
                "name": "for-depot"
              }
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "PeeringDialer",
          "metadata": {
            "name": "office"
          },
          "spec": {
            "entry": {
              "peer": {
                "secret": {
                  "name": "from-office"
                }
              }
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1alpha1",
          "kind": "PeeringDialer",
          "metadata": {
            "annotations": {
              "lictor.dev/v1beta1-fields": "{\"suspend\":true}"
            },
            "name": "branch"
          },
          "spec": {
            "peer": {
              "secret": {
                "backend": "kubernetes",
                "key": "data",
                "name": "from-branch"
              }
            }
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ACLPolicy",
          "metadata": {
            "name": "read-catalog"
          },
          "spec": {
            "entry": {
              "rules": "service_prefix \"\" { policy = \"read\" }\nnode_prefix \"\" { policy = \"read\" }\n"
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ACLRole",
          "metadata": {
            "name": "dashboards"
          },
          "spec": {
            "entry": {
              "policies": [
                {
                  "name": "read-catalog"
                }
              ]
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ACLAuthMethod",
          "metadata": {
            "name": "nomad-workloads"
          },
          "spec": {
            "entry": {
              "config": {
                "BoundAudiences": [
                  "consul.io"
                ],
                "ClaimMappings": {
                  "nomad_namespace": "nomad_namespace",
                  "nomad_service": "nomad_service"
                },
                "JWKSURL": "https://nomad.example.com:4646/.well-known/jwks.json"
              },
              "type": "jwt"
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ACLBindingRule",
          "metadata": {
            "name": "dashboards"
          },
          "spec": {
            "entry": {
              "authMethod": "kubernetes",
              "bindName": "dashboards",
              "bindType": "role",
              "selector": "serviceaccount.namespace == monitoring"
            },
            "suspend": true
          }
        },
        {
          "apiVersion": "lictor.dev/v1beta1",
          "kind": "ACLToken",
          "metadata": {
            "name": "dashboard"
          },
          "spec": {
            "entry": {
              "roles": [
                {
                  "name": "dashboards"
                }
              ],
              "rotation": {
                "every": "720h"
              }
            },
            "suspend": true
          }
        }
      ]
    capabilities: Seamless Upgrades
    categories: Networking,Security
    console.openshift.io/disable-operand-delete: "true"
    containerImage: registry.example.com/lictor/lictor-operator:v0.3.0
    description: Keeps Consul's service-mesh configuration equal to what is declared
      in Kubernetes.
    features.operators.openshift.io/cnf: "false"
    features.operators.openshift.io/cni: "false"
    features.operators.openshift.io/csi: "false"
    features.operators.openshift.io/disconnected: "false"
    features.operators.openshift.io/fips-compliant: "false"
    features.operators.openshift.io/proxy-aware: "true"
    features.operators.openshift.io/tls-profiles: "false"
    features.operators.openshift.io/token-auth-aws: "false"
    features.operators.openshift.io/token-auth-azure: "false"
    features.operators.openshift.io/token-auth-gcp: "false"
    lictor.dev/webhook-contract: '{"paths":["/protect-delete","/protect-eviction","/protect-label","/mutate-entry","/mutate-consulcluster","/mutate-application","/mutate-other","/validate-entry","/validate-consulcluster","/validate-fleet","/validate-application","/validate-acl-deletion","/validate-deletion","/validate-webhookpolicy","/convert"],"reviewVersions":["v1","v1beta1"],"runtimePaths":["/protect-delete","/protect-eviction","/protect-label"]}'
    operator.openshift.io/uninstall-message: 'Do not delete Lictor''s objects, or
      their namespaces, while the operator runs: that removes their entries from Consul.
      Uninstalling leaves the objects and Consul as they are. To remove Lictor for
      good, run `lictor uninstall`, which also releases the objects'' finalizers,
      and delete the objects after that.'
    operatorframework.io/suggested-namespace: lictor-system
    repository: https://example.com/lictor
    support: Lictor maintainers
  labels:
    operatorframework.io/arch.amd64: supported
    operatorframework.io/arch.arm64: supported
    operatorframework.io/os.linux: supported
  name: lictor.v0.3.0
spec:
  apiservicedefinitions: {}
  cleanup:
    enabled: false
  customresourcedefinitions:
    owned:
    - description: A connection to one Consul cluster, and who may write to it.
      displayName: Consul Cluster
      kind: ConsulCluster
      name: consulclusters.lictor.dev
      specDescriptors:
      - description: acl lets some namespaces manage Consul's ACLs. Without it, no
          ACL kind is synced.
        displayName: ACL
        path: acl
      - description: address is the URL of Consul's HTTP API, such as https://consul.example.com:8501.
        displayName: Address
        path: address
      - description: adminNamespaces selects, among those, the ones that may write
          what is mesh-wide or raw Envoy configuration, and adopt any entry. By default
          that goes by user instead, and takes create on consulclusters/admin.
        displayName: Admin Namespaces
        path: adminNamespaces
      - description: allowTokenOverHTTP permits sending tokens unencrypted to an address
          other than loopback.
        displayName: Allow Token Over HTTP
        path: allowTokenOverHTTP
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: allowedNamespaces selects the Kubernetes namespaces whose entries
          may go to this cluster. {} selects all.
        displayName: Allowed Namespaces
        path: allowedNamespaces
      - description: datacenter is the datacenter to address, by default that of the
          agent at address.
        displayName: Datacenter
        path: datacenter
      - description: login gets the ACL token from one of Consul's auth methods. It
          excludes tokenSecretRef.
        displayName: Login
        path: login
      - description: namespaces maps Kubernetes namespaces to Consul's. It needs Consul
          Enterprise.
        displayName: Namespaces
        path: namespaces
      - description: partition is the admin partition to write to. It needs Consul
          Enterprise.
        displayName: Partition
        path: partition
      - description: prometheus answers the queries of Applications' health checks
          for this cluster.
        displayName: Prometheus
        path: prometheus
      - description: removalGuard changes how many entries may go at once without
          an approval. The guard is on without it.
        displayName: Removal Guard
        path: removalGuard
      - description: serviceOwners gives services to namespaces. Only those, and the
          ones that adminNamespaces selects, may then write or adopt the service's
          entries. On a Fleet's member it can only narrow the Fleet's.
        displayName: Service Owners
        path: serviceOwners
      - description: suspend stops every write and delete on this cluster.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: tls configures an https address.
        displayName: TLS
        path: tls
      - description: tokenSecretRef locates the ACL token. The key is "token" by default.
        displayName: Token Secret Ref
        path: tokenSecretRef
      - description: 'unlistedServices says who may write the entries of other services:
          the namespace of the service''s oldest entry (FirstClaim, the default),
          whoever claims that kind first (PerKind), or only adminNamespaces (Refuse).
          Where a Fleet and its member both set it, the stricter holds.'
        displayName: Unlisted Services
        path: unlistedServices
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:PerKind
        - urn:alm:descriptor:com.tectonic.ui:select:FirstClaim
        - urn:alm:descriptor:com.tectonic.ui:select:Refuse
      statusDescriptors:
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: datacenter is the datacenter addressed.
        displayName: Datacenter
        path: datacenter
      - description: fleet is a copy of the limits that the cluster's Fleet sets.
          They go on binding the cluster while it has no Fleet, so that neither a
          deletion nor a mistyped label lets anyone in.
        displayName: Fleet
        path: fleet
      - description: heldRemoval is what the removal guard holds, or has yet to carry
          out since it was approved.
        displayName: Held Removal
        path: heldRemoval
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: store identifies the set of config entries behind this address.
          Federated datacenters share one.
        displayName: Store
        path: store
      - description: storeAt is the address, datacenter and partition at which store
          was seen. It tells an edit that leads to another Consul from a restart of
          the same one.
        displayName: Store At
        path: storeAt
      - description: version is Consul's. It is empty if the token may not read the
          agent.
        displayName: Version
        path: version
      version: v1beta1
    - description: A group of Consul clusters.
      displayName: Fleet
      kind: Fleet
      name: fleets.lictor.dev
      specDescriptors:
      - description: allowedNamespaces narrows each member's own allowedNamespaces,
          however the member is targeted.
        displayName: Allowed Namespaces
        path: allowedNamespaces
      - description: serviceOwners gives services to namespaces. Only those, and the
          ones that adminNamespaces selects, may then write or adopt the service's
          entries. On a Fleet's member it can only narrow the Fleet's.
        displayName: Service Owners
        path: serviceOwners
      - description: 'unlistedServices says who may write the entries of other services:
          the namespace of the service''s oldest entry (FirstClaim, the default),
          whoever claims that kind first (PerKind), or only adminNamespaces (Refuse).
          Where a Fleet and its member both set it, the stricter holds.'
        displayName: Unlisted Services
        path: unlistedServices
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:PerKind
        - urn:alm:descriptor:com.tectonic.ui:select:FirstClaim
        - urn:alm:descriptor:com.tectonic.ui:select:Refuse
      statusDescriptors:
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: members is the number of ConsulClusters in the fleet.
        displayName: Members
        path: members
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: readyMembers is how many of them are Ready.
        displayName: Ready Members
        path: readyMembers
      version: v1beta1
    - description: Config entries that are rolled out to a fleet in stages.
      displayName: Application
      kind: Application
      name: applications.lictor.dev
      specDescriptors:
      - description: destination applies to policies without one of their own. With
          no fleet anywhere, entries go to the ConsulCluster named "default".
        displayName: Destination
        path: destination
      - description: entries are for every policy. A policy's own entry of the same
          kind and name replaces one.
        displayName: Entries
        path: entries
      - description: 'onFailure is what a failed health check leads to: Rollback,
          the default, or Halt.'
        displayName: On Failure
        path: onFailure
      - description: suspend stops the rollout, and every write, repair and delete
          in every policy.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: syncPolicies are rolled out in order. Each starts once the one
          before is Ready with this revision.
        displayName: Sync Policies
        path: syncPolicies
      statusDescriptors:
      - description: clusters has a row for each cluster of each policy.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: deletedBy is the user who deleted the Application, if admission
          saw that.
        displayName: Deleted By
        path: deletedBy
      - description: deletedObjects keeps, by kind/name, the record of each object
          that was deleted while the spec called for it. It lasts until the object
          is made again, or its entries are removed.
        displayName: Deleted Objects
        path: deletedObjects
      - description: failure is set from when a revision has failed or was aborted,
          until the spec changes or someone retries.
        displayName: Failure
        path: failure
      - description: history lists the last revisions, oldest first.
        displayName: History
        path: history
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: progress counts the policies that are complete, such as "1/3".
        displayName: Progress
        path: progress
      - description: syncPolicies has a row for each policy, in order.
        displayName: Sync Policies
        path: syncPolicies
      version: v1beta1
    - description: How the deletion protection webhooks are registered.
      displayName: Webhook Policy
      kind: WebhookPolicy
      name: webhookpolicies.lictor.dev
      specDescriptors:
      - description: defaults applies to every protected resource.
        displayName: Defaults
        path: defaults
      - description: resources overrides defaults for one resource. A key is namespaces,
          customresourcedefinitions, deployments, replicasets, statefulsets, pods,
          pods/eviction or the plural of a Lictor kind.
        displayName: Resources
        path: resources
      statusDescriptors:
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: resources holds the settings in effect for every protected resource.
        displayName: Resources
        path: resources
      version: v1beta1
    - description: Settings for the whole mesh.
      displayName: Mesh
      kind: Mesh
      name: meshes.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: Settings for the whole mesh.
      displayName: Mesh
      kind: Mesh
      name: meshes.lictor.dev
      specDescriptors:
      - description: allowEnablingPermissiveMutualTLS lets services switch mutualTLSMode
          to permissive.
        displayName: Allow Enabling Permissive Mutual TLS
        path: allowEnablingPermissiveMutualTLS
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: http tunes how proxies treat HTTP.
        displayName: HTTP
        path: http
      - description: peering tunes cluster peering.
        displayName: Peering
        path: peering
      - description: tls bounds TLS between proxies.
        displayName: TLS
        path: tls
      - description: transparentProxy applies to every proxy in transparent mode.
        displayName: Transparent Proxy
        path: transparentProxy
      - description: validateClusters makes Envoy refuse routes to clusters that it
          does not know.
        displayName: Validate Clusters
        path: validateClusters
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: Caps all requests to Consul's servers together.
      displayName: Rate Limit
      kind: RateLimit
      name: ratelimits.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: Caps all requests to Consul's servers together.
      displayName: Rate Limit
      kind: RateLimit
      name: ratelimits.lictor.dev
      specDescriptors:
      - description: config holds the limits.
        displayName: Config
        path: config
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: Caps each client's requests to Consul's servers.
      displayName: Control Plane Request Limit
      kind: ControlPlaneRequestLimit
      name: controlplanerequestlimits.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: Caps each client's requests to Consul's servers.
      displayName: Control Plane Request Limit
      kind: ControlPlaneRequestLimit
      name: controlplanerequestlimits.lictor.dev
      specDescriptors:
      - description: acl overrides the rates for ACL requests.
        displayName: ACL
        path: acl
      - description: autoConfig overrides the rates for auto-config requests.
        displayName: Auto Config
        path: autoConfig
      - description: catalog overrides the rates for catalog requests.
        displayName: Catalog
        path: catalog
      - description: configEntry overrides the rates for config entry requests.
        displayName: Config Entry
        path: configEntry
      - description: connectCA overrides the rates for mesh CA requests.
        displayName: Connect CA
        path: connectCA
      - description: coordinate overrides the rates for network coordinate requests.
        displayName: Coordinate
        path: coordinate
      - description: dataPlane overrides the rates for dataplane requests.
        displayName: Data Plane
        path: dataPlane
      - description: discoveryChain overrides the rates for discovery chain requests.
        displayName: Discovery Chain
        path: discoveryChain
      - description: dns overrides the rates for DNS requests.
        displayName: Dns
        path: dns
      - description: federationState overrides the rates for federation state requests.
        displayName: Federation State
        path: federationState
      - description: health overrides the rates for health requests.
        displayName: Health
        path: health
      - description: intention overrides the rates for intention requests.
        displayName: Intention
        path: intention
      - description: internal overrides the rates for internal requests.
        displayName: Internal
        path: internal
      - description: kv overrides the rates for key/value requests.
        displayName: KV
        path: kv
      - description: mode is enforcing, permissive (only log) or disabled.
        displayName: Mode
        path: mode
      - description: peerStream overrides the rates for peering stream requests.
        displayName: Peer Stream
        path: peerStream
      - description: peering overrides the rates for peering requests.
        displayName: Peering
        path: peering
      - description: perparedQuery is an outdated spelling of preparedQuery.
        displayName: Perpared Query
        path: perparedQuery
      - description: preparedQuery overrides the rates for prepared query requests.
        displayName: Prepared Query
        path: preparedQuery
      - description: readRate caps reads per second.
        displayName: Read Rate
        path: readRate
      - description: resource overrides the rates for resource API requests.
        displayName: Resource
        path: resource
      - description: serverDiscovery overrides the rates for server discovery requests.
        displayName: Server Discovery
        path: serverDiscovery
      - description: session overrides the rates for session requests.
        displayName: Session
        path: session
      - description: subscribe overrides the rates for streaming subscription requests.
        displayName: Subscribe
        path: subscribe
      - description: tenancy overrides the rates for namespace and partition requests.
        displayName: Tenancy
        path: tenancy
      - description: txn overrides the rates for transaction requests.
        displayName: Txn
        path: txn
      - description: writeRate caps writes per second.
        displayName: Write Rate
        path: writeRate
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: How to verify the JSON Web Tokens of one issuer.
      displayName: JWT Provider
      kind: JWTProvider
      name: jwtproviders.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: How to verify the JSON Web Tokens of one issuer.
      displayName: JWT Provider
      kind: JWTProvider
      name: jwtproviders.lictor.dev
      specDescriptors:
      - description: audiences must include a token's aud claim.
        displayName: Audiences
        path: audiences
      - description: cacheConfig makes proxies remember verified tokens.
        displayName: Cache Config
        path: cacheConfig
      - description: clockSkewSeconds is the tolerance in checking a token's times.
          Consul's default is 30.
        displayName: Clock Skew Seconds
        path: clockSkewSeconds
      - description: forwarding passes a verified token's payload to the application.
        displayName: Forwarding
        path: forwarding
      - description: issuer must equal a token's iss claim.
        displayName: Issuer
        path: issuer
      - description: jsonWebKeySet holds or locates the keys that sign tokens.
        displayName: JSON Web Key Set
        path: jsonWebKeySet
      - description: locations say where in a request to look for the token.
        displayName: Locations
        path: locations
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: Partitions and peers whose services are interchangeable.
      displayName: Sameness Group
      kind: SamenessGroup
      name: samenessgroups.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: Partitions and peers whose services are interchangeable.
      displayName: Sameness Group
      kind: SamenessGroup
      name: samenessgroups.lictor.dev
      specDescriptors:
      - description: defaultForFailover makes services without a failover of their
          own fail over to this group.
        displayName: Default For Failover
        path: defaultForFailover
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: includeLocal puts the local partition first among the members.
        displayName: Include Local
        path: includeLocal
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: members are in order of preference.
        displayName: Members
        path: members
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: Defaults for every proxy in the mesh.
      displayName: Proxy Defaults
      kind: ProxyDefaults
      name: proxydefaults.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: Defaults for every proxy in the mesh.
      displayName: Proxy Defaults
      kind: ProxyDefaults
      name: proxydefaults.lictor.dev
      specDescriptors:
      - description: accessLogs configures Envoy's access logs.
        displayName: Access Logs
        path: accessLogs
      - description: config is free-form proxy configuration. Its key "protocol" applies
          to services without ServiceDefaults.
        displayName: Config
        path: config
      - description: envoyExtensions run in order on every proxy.
        displayName: Envoy Extensions
        path: envoyExtensions
      - description: expose opens HTTP paths to callers outside the mesh.
        displayName: Expose
        path: expose
      - description: failoverPolicy orders failover targets where a resolver does
          not.
        displayName: Failover Policy
        path: failoverPolicy
      - description: meshGateway chooses the gateway for traffic to other datacenters.
        displayName: Mesh Gateway
        path: meshGateway
      - description: 'mode is direct or transparent: whether applications dial their
          proxies or are redirected to them.'
        displayName: Mode
        path: mode
      - description: mutualTLSMode is strict, or permissive to accept plain traffic
          as well.
        displayName: Mutual TLS Mode
        path: mutualTLSMode
      - description: prioritizeByLocality prefers nearby instances where a resolver
          does not say.
        displayName: Prioritize By Locality
        path: prioritizeByLocality
      - description: transparentProxy tunes transparent mode.
        displayName: Transparent Proxy
        path: transparentProxy
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: A service's protocol and the defaults of its proxies.
      displayName: Service Defaults
      kind: ServiceDefaults
      name: servicedefaults.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: A service's protocol and the defaults of its proxies.
      displayName: Service Defaults
      kind: ServiceDefaults
      name: servicedefaults.lictor.dev
      specDescriptors:
      - description: balanceInboundConnections, set to exact_balance, spreads connections
          evenly over the proxy's threads.
        displayName: Balance Inbound Connections
        path: balanceInboundConnections
      - description: destination makes this an external service that a terminating
          gateway reaches by address.
        displayName: Destination
        path: destination
      - description: envoyExtensions run in order on this service's proxies.
        displayName: Envoy Extensions
        path: envoyExtensions
      - description: expose opens HTTP paths to callers outside the mesh.
        displayName: Expose
        path: expose
      - description: externalSNI is the TLS server name of a service that is outside
          the mesh.
        displayName: External SNI
        path: externalSNI
      - description: localConnectTimeoutMs limits how long the proxy takes to connect
          to its own application.
        displayName: Local Connect Timeout Ms
        path: localConnectTimeoutMs
      - description: localRequestTimeoutMs limits how long the proxy waits for its
          own application to answer.
        displayName: Local Request Timeout Ms
        path: localRequestTimeoutMs
      - description: maxInboundConnections caps the connections to each instance.
        displayName: Max Inbound Connections
        path: maxInboundConnections
      - description: maxRequestHeadersKB caps the size of a request's headers, in
          kibibytes.
        displayName: Max Request Headers KB
        path: maxRequestHeadersKB
      - description: meshGateway chooses the gateway for traffic to other datacenters.
        displayName: Mesh Gateway
        path: meshGateway
      - description: 'mode is direct or transparent: whether the application dials
          its proxy or is redirected to it.'
        displayName: Mode
        path: mode
      - description: mutualTLSMode is strict, or permissive to accept plain traffic
          as well.
        displayName: Mutual TLS Mode
        path: mutualTLSMode
      - description: protocol is tcp (the default), http, http2 or grpc. Routers,
          splitters and L7 intentions need one of the last three. Leaving it out means
          tcp even where ProxyDefaults names a protocol.
        displayName: Protocol
        path: protocol
      - description: rateLimits caps inbound requests. It needs Consul Enterprise.
        displayName: Rate Limits
        path: rateLimits
      - description: transparentProxy tunes transparent mode.
        displayName: Transparent Proxy
        path: transparentProxy
      - description: upstreamConfig tunes this service's connections to others. It
          excludes destination.
        displayName: Upstream Config
        path: upstreamConfig
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: A service's subsets, redirect, failover and load balancing.
      displayName: Service Resolver
      kind: ServiceResolver
      name: serviceresolvers.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: A service's subsets, redirect, failover and load balancing.
      displayName: Service Resolver
      kind: ServiceResolver
      name: serviceresolvers.lictor.dev
      specDescriptors:
      - description: connectTimeout limits how long connecting to the service takes.
        displayName: Connect Timeout
        path: connectTimeout
      - description: defaultSubset serves requests that name no subset.
        displayName: Default Subset
        path: defaultSubset
      - description: failover says where traffic goes when a subset has no healthy
          instance. The key "*" covers the rest.
        displayName: Failover
        path: failover
      - description: loadBalancer chooses among healthy instances.
        displayName: Load Balancer
        path: loadBalancer
      - description: prioritizeByLocality prefers nearby instances.
        displayName: Prioritize By Locality
        path: prioritizeByLocality
      - description: redirect sends all of this service's traffic elsewhere. It excludes
          failover.
        displayName: Redirect
        path: redirect
      - description: requestTimeout limits how long an HTTP request to the service
          takes.
        displayName: Request Timeout
        path: requestTimeout
      - description: subsets are named groups of instances. Each key is a DNS label.
        displayName: Subsets
        path: subsets
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: Divides a service's requests by weight.
      displayName: Service Splitter
      kind: ServiceSplitter
      name: servicesplitters.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: Divides a service's requests by weight.
      displayName: Service Splitter
      kind: ServiceSplitter
      name: servicesplitters.lictor.dev
      specDescriptors:
      - description: splits have weights that add up to 100.
        displayName: Splits
        path: splits
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: Routes a service's requests by path, header, query or method.
      displayName: Service Router
      kind: ServiceRouter
      name: servicerouters.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: Routes a service's requests by path, header, query or method.
      displayName: Service Router
      kind: ServiceRouter
      name: servicerouters.lictor.dev
      specDescriptors:
      - description: routes are tried in order. A request that matches none goes to
          the service itself.
        displayName: Routes
        path: routes
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: The ports of an ingress gateway and the services behind them.
      displayName: Ingress Gateway
      kind: IngressGateway
      name: ingressgateways.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: contributeTo adds this object's services to another object's
          entry, once that one shares with this namespace. Both must name the same
          entry.
        displayName: Contribute To
        path: contributeTo
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: shareWith lets objects of this kind in other namespaces add services
          to this entry.
        displayName: Share With
        path: shareWith
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: The ports of an ingress gateway and the services behind them.
      displayName: Ingress Gateway
      kind: IngressGateway
      name: ingressgateways.lictor.dev
      specDescriptors:
      - description: defaults applies to services that set no limits of their own.
        displayName: Defaults
        path: defaults
      - description: listeners each open one port.
        displayName: Listeners
        path: listeners
      - description: tls applies to listeners that have none of their own.
        displayName: TLS
        path: tls
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: The outside services behind a terminating gateway.
      displayName: Terminating Gateway
      kind: TerminatingGateway
      name: terminatinggateways.lictor.dev
      specDescriptors:
      - description: aclRole names the gateway's ACL role. Lictor keeps one policy
          on it, with service:write for the linked services.
        displayName: ACL Role
        path: aclRole
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: contributeTo adds this object's services to another object's
          entry, once that one shares with this namespace. Both must name the same
          entry.
        displayName: Contribute To
        path: contributeTo
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: shareWith lets objects of this kind in other namespaces add services
          to this entry.
        displayName: Share With
        path: shareWith
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: The outside services behind a terminating gateway.
      displayName: Terminating Gateway
      kind: TerminatingGateway
      name: terminatinggateways.lictor.dev
      specDescriptors:
      - description: credentialInjection has the gateway ask a local program for the
          credentials of its services. It needs Consul Enterprise 2.1.
        displayName: Credential Injection
        path: credentialInjection
      - description: 'deployment is accepted so that consul-k8s manifests apply. Its
          gatewayName stands in for metadata.name, and its consulNamespace for metadata.namespace
          where namespaces are mirrored. The rest has no effect: Lictor runs no gateways.'
        displayName: Deployment
        path: deployment
      - description: services are the outside services that this gateway stands for.
        displayName: Services
        path: services
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: The services on offer to peers and other partitions.
      displayName: Exported Services
      kind: ExportedServices
      name: exportedservices.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: contributeTo adds this object's services to another object's
          entry, once that one shares with this namespace. Both must name the same
          entry.
        displayName: Contribute To
        path: contributeTo
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: shareWith lets objects of this kind in other namespaces add services
          to this entry.
        displayName: Share With
        path: shareWith
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: The services on offer to peers and other partitions.
      displayName: Exported Services
      kind: ExportedServices
      name: exportedservices.lictor.dev
      specDescriptors:
      - description: services are the ones on offer.
        displayName: Services
        path: services
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: Which services may call a destination.
      displayName: Service Intentions
      kind: ServiceIntentions
      name: serviceintentions.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: contributeTo adds this object's sources to another object's entry,
          once that one shares with this namespace. The sources must be exact, and
          not named by the owner. They beat the owner's wildcard.
        displayName: Contribute To
        path: contributeTo
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: shareWith lets ServiceIntentions in other namespaces add sources
          to this entry.
        displayName: Share With
        path: shareWith
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: Which services may call a destination.
      displayName: Service Intentions
      kind: ServiceIntentions
      name: serviceintentions.lictor.dev
      specDescriptors:
      - description: destination is the service that is called. It gives the entry
          its name in Consul.
        displayName: Destination
        path: destination
      - description: jwt requires a valid token on every request.
        displayName: JWT
        path: jwt
      - description: sources are the callers. An exact source beats a wildcard, whatever
          their order.
        displayName: Sources
        path: sources
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: An instance of an external service in the catalog.
      displayName: Registration
      kind: Registration
      name: registrations.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: An instance of an external service in the catalog.
      displayName: Registration
      kind: Registration
      name: registrations.lictor.dev
      specDescriptors:
      - description: address is the node's host name or IP address.
        displayName: Address
        path: address
      - description: check is one more, in the place where consul-k8s has it.
        displayName: Check
        path: check
      - description: checks are the health checks of the instance and of its node.
          Consul does not run them; consul-esm does.
        displayName: Checks
        path: checks
      - description: datacenter, if set, must be the ConsulCluster's.
        displayName: Datacenter
        path: datacenter
      - description: id is the node's UUID.
        displayName: Id
        path: id
      - description: locality is where the node is. It needs Consul 1.16.
        displayName: Locality
        path: locality
      - description: node names the node. Lictor makes it if Consul lacks it.
        displayName: Node
        path: node
      - description: nodeMeta is the node's metadata.
        displayName: Node Meta
        path: nodeMeta
      - description: partition, if set, must be the ConsulCluster's.
        displayName: Partition
        path: partition
      - description: service is the instance.
        displayName: Service
        path: service
      - description: skipNodeUpdate uses the node's fields only to make it.
        displayName: Skip Node Update
        path: skipNodeUpdate
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: taggedAddresses are further addresses of the node, such as wan.
        displayName: Tagged Addresses
        path: taggedAddresses
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: The side of a peering that issues the token.
      displayName: Peering Acceptor
      kind: PeeringAcceptor
      name: peeringacceptors.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: The side of a peering that issues the token.
      displayName: Peering Acceptor
      kind: PeeringAcceptor
      name: peeringacceptors.lictor.dev
      specDescriptors:
      - description: peer says where the token goes.
        displayName: Peer
        path: peer
      - description: serverExternalAddresses are where the dialer reaches this cluster's
          gRPC port, as host:port, by default the servers' own addresses.
        displayName: Server External Addresses
        path: serverExternalAddresses
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: The side of a peering that connects with the token.
      displayName: Peering Dialer
      kind: PeeringDialer
      name: peeringdialers.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: The side of a peering that connects with the token.
      displayName: Peering Dialer
      kind: PeeringDialer
      name: peeringdialers.lictor.dev
      specDescriptors:
      - description: peer says where the token is.
        displayName: Peer
        path: peer
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      - description: v1beta1Fields lists the fields in the annotation lictor.dev/v1beta1-fields.
          It lets server-side apply, which sees an annotation as one value, remove
          them one at a time.
        displayName: V1beta1 Fields
        path: v1beta1Fields
      version: v1alpha1
    - description: A named set of ACL rules.
      displayName: ACL Policy
      kind: ACLPolicy
      name: aclpolicies.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: A named set of ACL policies and identities.
      displayName: ACL Role
      kind: ACLRole
      name: aclroles.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: A way to log in to Consul with a credential from elsewhere.
      displayName: ACL Auth Method
      kind: ACLAuthMethod
      name: aclauthmethods.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: The rights of those who log in through an auth method.
      displayName: ACL Binding Rule
      kind: ACLBindingRule
      name: aclbindingrules.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
    - description: An ACL token, delivered in a Secret.
      displayName: ACL Token
      kind: ACLToken
      name: acltokens.lictor.dev
      specDescriptors:
      - description: 'adopt says when to take over an entry that Consul already holds:
          Never, IfEqual (only if nothing would change) or Overwrite. It takes an
          admin, or for IfEqual the service''s listed owner. An entry of another Lictor
          installation is never taken.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says whether the entry is removed from Consul
          (Delete) or left there (Orphan) when this object is deleted, renames the
          entry or stops targeting a cluster. A contribution cannot be orphaned.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: entry is the config entry as Consul is to hold it. Required.
        displayName: Entry
        path: entry
      - description: name is the entry's name in Consul, by default metadata.name.
          Use it for names that Kubernetes forbids. Intentions take theirs from entry.destination.name
          instead.
        displayName: Name
        path: name
      - description: suspend stops every write and delete for this object, drift repair
          included.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: target selects the Consul clusters to write to, by default the
          ConsulCluster named "default".
        displayName: Target
        path: target
      statusDescriptors:
      - description: clusters has a row for each cluster that is targeted or has yet
          to be cleaned.
        displayName: Clusters
        path: clusters
      - description: conditions holds Ready, which a config entry repeats as Synced.
          While that is false it also holds Stalled, if someone has to act, or else
          Reconciling.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'contributions lists the objects that contribute to this one''s
          entry, and then those that ask to: of each at most 50, taken from every
          namespace in turn.'
        displayName: Contributions
        path: contributions
      - description: deletedBy is the user who deleted the object, if admission saw
          that.
        displayName: Deleted By
        path: deletedBy
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      - description: moreContributions is true if that list leaves some out.
        displayName: More Contributions
        path: moreContributions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:booleanSwitch
      - description: observedGeneration is the metadata.generation that this status
          describes.
        displayName: Observed Generation
        path: observedGeneration
      - description: observedUID is the metadata.uid that this status describes, on
          an object with shareWith. It tells that the object was restored, where the
          status was restored too.
        displayName: Observed UID
        path: observedUID
      - description: 'record lists what else this object answers for in Consul, beside
          each cluster''s owns: an entry that it is about to write or has yet to remove,
          and the sources that it contributes. Lictor removes only what is in either.'
        displayName: Record
        path: record
      - description: 'target says where the spec sends the entry: a ConsulCluster''s
          name, or like fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: unclaimedSources lists, by cluster, the sources or services that
          a restored owner found in its entry and that no object declares yet. They
          stay in Consul for their contributors.
        displayName: Unclaimed Sources
        path: unclaimedSources
      version: v1beta1
  description: |
    Lictor keeps Consul's config entries (service defaults, routers, splitters, resolvers, intentions, gateways and more)
    equal to what you declare in Kubernetes, on one Consul cluster or a fleet. Consul may run on VMs, Nomad or Kubernetes.
    Lictor does not install or run it.

    - Bad configuration is refused at `kubectl apply`, with the path of the field.
    - Good configuration reaches Consul in any order, and is put back if it drifts.
    - Entries that Lictor does not own are left alone.
    - ACLs, external services and cluster peering can be declared too.
    - A consul-k8s manifest works with its API group changed to `lictor.dev`.

    ### After installing

    Create a `ConsulCluster` named `default` with your Consul's address and the namespaces that may write to it.
    Its ACL token and TLS files come from Secrets in the operator's namespace. Then create entries such as `ServiceDefaults`.

    ### Permissions

    **Give Lictor a namespace of its own.** It can read and write every Secret in its namespace, and no others unless you grant that. OperatorHub's one-line
    install uses the shared namespace `operators`, and OpenShift offers `openshift-operators`. There Lictor could read other
    operators' Secrets, and they its Consul token. Subscribe in a new one instead; `lictor doctor` warns of a shared namespace.

    For opt-in deletion protection it manages the ValidatingWebhookConfiguration `lictor-protection`, and
    ValidatingAdmissionPolicies named after it. Two more policies guard only Lictor's own kinds. It also patches its own CRDs.

    ### Removing

    Uninstalling leaves your objects and Consul's entries in place. Use `lictor uninstall` to release the objects' finalizers
    too, so that their namespaces can be deleted. Deleting an object while the operator runs removes its entry from Consul.
  displayName: Lictor
  icon:
  - base64data: PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHdpZHRoPSIxMjgiIGhlaWdodD0iMTI4IiB2aWV3Qm94PSIwIDAgMTI4IDEyOCI+CiAgPHJlY3Qgd2lkdGg9IjEyOCIgaGVpZ2h0PSIxMjgiIHJ4PSIyNCIgZmlsbD0iIzFkMzU1NyIvPgogIDxnIGZpbGw9Im5vbmUiIHN0cm9rZT0iI2YxZmFlZSIgc3Ryb2tlLXdpZHRoPSI4IiBzdHJva2UtbGluZWNhcD0icm91bmQiIHN0cm9rZS1saW5lam9pbj0icm91bmQiPgogICAgPHBhdGggZD0iTTQwIDMydjY0aDUyIi8+CiAgICA8cGF0aCBkPSJNNjIgNTJsMTIgMTIgMjItMjgiIHN0cm9rZT0iIzZmZDZiNCIvPgogIDwvZz4KICA8ZyBmaWxsPSIjZjFmYWVlIj4KICAgIDxjaXJjbGUgY3g9IjQwIiBjeT0iMzIiIHI9IjEwIi8+CiAgICA8Y2lyY2xlIGN4PSI0MCIgY3k9Ijk2IiByPSIxMCIvPgogICAgPGNpcmNsZSBjeD0iOTIiIGN5PSI5NiIgcj0iMTAiLz4KICA8L2c+Cjwvc3ZnPgo=
    mediatype: image/svg+xml
  install:
    spec:
      clusterPermissions:
      - rules:
        - apiGroups:
          - lictor.dev
          resources:
          - consulclusters
          - fleets
          - applications
          - webhookpolicies
          - meshes
          - ratelimits
          - controlplanerequestlimits
          - jwtproviders
          - samenessgroups
          - proxydefaults
          - servicedefaults
          - serviceresolvers
          - servicesplitters
          - servicerouters
          - ingressgateways
          - terminatinggateways
          - exportedservices
          - serviceintentions
          - registrations
          - peeringacceptors
          - peeringdialers
          - aclpolicies
          - aclroles
          - aclauthmethods
          - aclbindingrules
          - acltokens
          verbs:
          - get
          - list
          - watch
        - apiGroups:
          - lictor.dev
          resources:
          - consulclusters/status
          - fleets/status
          - applications/status
          - webhookpolicies/status
          - meshes/status
          - ratelimits/status
          - controlplanerequestlimits/status
          - jwtproviders/status
          - samenessgroups/status
          - proxydefaults/status
          - servicedefaults/status
          - serviceresolvers/status
          - servicesplitters/status
          - servicerouters/status
          - ingressgateways/status
          - terminatinggateways/status
          - exportedservices/status
          - serviceintentions/status
          - registrations/status
          - peeringacceptors/status
          - peeringdialers/status
          - aclpolicies/status
          - aclroles/status
          - aclauthmethods/status
          - aclbindingrules/status
          - acltokens/status
          verbs:
          - patch
        - apiGroups:
          - lictor.dev
          resources:
          - aclpolicies
          - aclroles
          - aclauthmethods
          - aclbindingrules
          - acltokens
          - peeringacceptors
          - peeringdialers
          - registrations
          - meshes
          - ratelimits
          - controlplanerequestlimits
          - jwtproviders
          - samenessgroups
          - proxydefaults
          - servicedefaults
          - serviceresolvers
          - servicesplitters
          - servicerouters
          - ingressgateways
          - terminatinggateways
          - exportedservices
          - serviceintentions
          verbs:
          - create
          - patch
          - update
          - delete
        - apiGroups:
          - lictor.dev
          resources:
          - consulclusters/acl
          verbs:
          - create
          - delete
        - apiGroups:
          - lictor.dev
          resources:
          - consulclusters/admin
          verbs:
          - create
        - apiGroups:
          - lictor.dev
          resources:
          - applications
          - consulclusters
          verbs:
          - patch
        - apiGroups:
          - lictor.dev
          resources:
          - applications/finalizers
          verbs:
          - update
        - apiGroups:
          - ""
          resources:
          - namespaces
          verbs:
          - get
          - list
          - watch
        - apiGroups:
          - ""
          resources:
          - events
          verbs:
          - create
          - patch
        - apiGroups:
          - ""
          resources:
          - pods
          verbs:
          - get
          - list
        - apiGroups:
          - ""
          resources:
          - persistentvolumeclaims
          verbs:
          - list
        - apiGroups:
          - admissionregistration.k8s.io
          resources:
          - validatingwebhookconfigurations
          verbs:
          - get
          - list
          - watch
        - apiGroups:
          - admissionregistration.k8s.io
          resourceNames:
          - lictor-protection
          resources:
          - validatingwebhookconfigurations
          verbs:
          - create
          - patch
          - update
          - delete
        - apiGroups:
          - admissionregistration.k8s.io
          resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
          verbs:
          - get
          - list
          - watch
        - apiGroups:
          - admissionregistration.k8s.io
          resourceNames:
          - lictor-acl-deletion
          - lictor-protection-namespaces
          - lictor-protection-customresourcedefinitions
          - lictor-protection-deployments
          - lictor-protection-replicasets
          - lictor-protection-statefulsets
          - lictor-protection-pods
          - lictor-protection-consulclusters
          - lictor-protection-fleets
          - lictor-protection-applications
          - lictor-protection-webhookpolicies
          - lictor-protection-meshes
          - lictor-protection-ratelimits
          - lictor-protection-controlplanerequestlimits
          - lictor-protection-jwtproviders
          - lictor-protection-samenessgroups
          - lictor-protection-proxydefaults
          - lictor-protection-servicedefaults
          - lictor-protection-serviceresolvers
          - lictor-protection-servicesplitters
          - lictor-protection-servicerouters
          - lictor-protection-ingressgateways
          - lictor-protection-terminatinggateways
          - lictor-protection-exportedservices
          - lictor-protection-serviceintentions
          - lictor-protection-registrations
          - lictor-protection-peeringacceptors
          - lictor-protection-peeringdialers
          - lictor-protection-aclpolicies
          - lictor-protection-aclroles
          - lictor-protection-aclauthmethods
          - lictor-protection-aclbindingrules
          - lictor-protection-acltokens
          resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
          verbs:
          - create
          - patch
          - update
          - delete
        - apiGroups:
          - apiextensions.k8s.io
          resourceNames:
          - consulclusters.lictor.dev
          - fleets.lictor.dev
          - applications.lictor.dev
          - webhookpolicies.lictor.dev
          - meshes.lictor.dev
          - ratelimits.lictor.dev
          - controlplanerequestlimits.lictor.dev
          - jwtproviders.lictor.dev
          - samenessgroups.lictor.dev
          - proxydefaults.lictor.dev
          - servicedefaults.lictor.dev
          - serviceresolvers.lictor.dev
          - servicesplitters.lictor.dev
          - servicerouters.lictor.dev
          - ingressgateways.lictor.dev
          - terminatinggateways.lictor.dev
          - exportedservices.lictor.dev
          - serviceintentions.lictor.dev
          - registrations.lictor.dev
          - peeringacceptors.lictor.dev
          - peeringdialers.lictor.dev
          - aclpolicies.lictor.dev
          - aclroles.lictor.dev
          - aclauthmethods.lictor.dev
          - aclbindingrules.lictor.dev
          - acltokens.lictor.dev
          resources:
          - customresourcedefinitions
          verbs:
          - get
          - list
          - watch
        - apiGroups:
          - apiextensions.k8s.io
          resourceNames:
          - meshes.lictor.dev
          - ratelimits.lictor.dev
          - controlplanerequestlimits.lictor.dev
          - jwtproviders.lictor.dev
          - samenessgroups.lictor.dev
          - proxydefaults.lictor.dev
          - servicedefaults.lictor.dev
          - serviceresolvers.lictor.dev
          - servicesplitters.lictor.dev
          - servicerouters.lictor.dev
          - ingressgateways.lictor.dev
          - terminatinggateways.lictor.dev
          - exportedservices.lictor.dev
          - serviceintentions.lictor.dev
          - registrations.lictor.dev
          - peeringacceptors.lictor.dev
          - peeringdialers.lictor.dev
          resources:
          - customresourcedefinitions
          - customresourcedefinitions/status
          verbs:
          - patch
        - apiGroups:
          - authentication.k8s.io
          resources:
          - tokenreviews
          verbs:
          - create
        - apiGroups:
          - authorization.k8s.io
          resources:
          - subjectaccessreviews
          verbs:
          - create
        - apiGroups:
          - admissionregistration.k8s.io
          resourceNames:
          - lictor-conversion
          - lictor-conversion-peeringacceptors
          - lictor-conversion-peeringdialers
          - lictor-conversion-registrations
          - lictor-conversion-meshes
          - lictor-conversion-ratelimits
          - lictor-conversion-controlplanerequestlimits
          - lictor-conversion-jwtproviders
          - lictor-conversion-samenessgroups
          - lictor-conversion-proxydefaults
          - lictor-conversion-servicedefaults
          - lictor-conversion-serviceresolvers
          - lictor-conversion-servicesplitters
          - lictor-conversion-servicerouters
          - lictor-conversion-ingressgateways
          - lictor-conversion-terminatinggateways
          - lictor-conversion-exportedservices
          - lictor-conversion-serviceintentions
          resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
          verbs:
          - get
          - create
          - patch
          - update
          - delete
        - apiGroups:
          - apiextensions.k8s.io
          resources:
          - customresourcedefinitions
          verbs:
          - get
        serviceAccountName: lictor-operator
      deployments:
      - label:
          app.kubernetes.io/component: operator
          app.kubernetes.io/name: lictor
          app.kubernetes.io/version: 0.3.0
        name: lictor-operator
        spec:
          replicas: 2
          selector:
            matchLabels:
              app.kubernetes.io/component: operator
              app.kubernetes.io/name: lictor
          strategy:
            rollingUpdate:
              maxSurge: 1
              maxUnavailable: 1
            type: RollingUpdate
          template:
            metadata:
              labels:
                app.kubernetes.io/component: operator
                app.kubernetes.io/name: lictor
            spec:
              containers:
              - args:
                - --leader-elect
                - --webhook-port=9443
                - --webhook-cert-dir=/tmp/k8s-webhook-server/serving-certs
                - --metrics-bind-address=:8443
                - --health-probe-bind-address=:8081
                - --webhook-cert-secret=lictor-operator-service-cert
                command:
                - /lictor-operator
                image: registry.example.com/lictor/lictor-operator:v0.3.0
                livenessProbe:
                  failureThreshold: 6
                  httpGet:
                    path: /healthz
                    port: health
                  periodSeconds: 10
                  timeoutSeconds: 5
                name: operator
                ports:
                - containerPort: 9443
                  name: webhook
                  protocol: TCP
                - containerPort: 8443
                  name: metrics
                  protocol: TCP
                - containerPort: 8081
                  name: health
                  protocol: TCP
                readinessProbe:
                  httpGet:
                    path: /readyz
                    port: health
                  periodSeconds: 2
                  timeoutSeconds: 3
                resources:
                  requests:
                    cpu: 100m
                    memory: 128Mi
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                    - ALL
                  readOnlyRootFilesystem: true
                terminationMessagePolicy: FallbackToLogsOnError
              enableServiceLinks: false
              nodeSelector:
                kubernetes.io/os: linux
              securityContext:
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
              serviceAccountName: lictor-operator
              terminationGracePeriodSeconds: 40
              topologySpreadConstraints:
              - labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: operator
                    app.kubernetes.io/name: lictor
                maxSkew: 1
                topologyKey: kubernetes.io/hostname
                whenUnsatisfiable: ScheduleAnyway
    strategy: deployment
  installModes:
  - supported: false
    type: OwnNamespace
  - supported: false
    type: SingleNamespace
  - supported: false
    type: MultiNamespace
  - supported: true
    type: AllNamespaces
  keywords:
  - consul
  - service mesh
  - config entries
  - intentions
  - gitops
  links:
  - name: Source
    url: https://example.com/lictor
  - name: Documentation
    url: https://example.com/lictor/docs
  maintainers:
  - email: lictor@example.com
    name: Lictor maintainers
  maturity: alpha
  minKubeVersion: 1.30.0
  provider:
    name: Lictor maintainers
    url: https://example.com/lictor
  relatedImages:
  - image: registry.example.com/lictor/lictor-operator:v0.3.0
    name: operator
  replaces: lictor.v0.2.0
  version: 0.3.0
  webhookdefinitions:
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Fail
    generateName: entries.mutate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1alpha1
      - v1beta1
      operations:
      - CREATE
      - UPDATE
      resources:
      - aclpolicies
      - aclroles
      - aclauthmethods
      - aclbindingrules
      - acltokens
      - peeringacceptors
      - peeringdialers
      - registrations
      - meshes
      - ratelimits
      - controlplanerequestlimits
      - jwtproviders
      - samenessgroups
      - proxydefaults
      - servicedefaults
      - serviceresolvers
      - servicesplitters
      - servicerouters
      - ingressgateways
      - terminatinggateways
      - exportedservices
      - serviceintentions
      scope: Namespaced
    sideEffects: None
    targetPort: 9443
    timeoutSeconds: 10
    type: MutatingAdmissionWebhook
    webhookPath: /mutate-entry
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Fail
    generateName: consulclusters.mutate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1beta1
      operations:
      - CREATE
      - UPDATE
      resources:
      - consulclusters
      scope: Cluster
    sideEffects: None
    targetPort: 9443
    timeoutSeconds: 10
    type: MutatingAdmissionWebhook
    webhookPath: /mutate-consulcluster
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Fail
    generateName: applications.mutate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1beta1
      operations:
      - CREATE
      - UPDATE
      resources:
      - applications
      scope: Namespaced
    sideEffects: None
    targetPort: 9443
    timeoutSeconds: 10
    type: MutatingAdmissionWebhook
    webhookPath: /mutate-application
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Ignore
    generateName: others.mutate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1beta1
      operations:
      - CREATE
      - UPDATE
      resources:
      - fleets
      - webhookpolicies
      scope: Cluster
    sideEffects: None
    targetPort: 9443
    timeoutSeconds: 10
    type: MutatingAdmissionWebhook
    webhookPath: /mutate-other
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Fail
    generateName: entries.validate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1alpha1
      - v1beta1
      operations:
      - CREATE
      - UPDATE
      resources:
      - aclpolicies
      - aclroles
      - aclauthmethods
      - aclbindingrules
      - acltokens
      - peeringacceptors
      - peeringdialers
      - registrations
      - meshes
      - ratelimits
      - controlplanerequestlimits
      - jwtproviders
      - samenessgroups
      - proxydefaults
      - servicedefaults
      - serviceresolvers
      - servicesplitters
      - servicerouters
      - ingressgateways
      - terminatinggateways
      - exportedservices
      - serviceintentions
      scope: Namespaced
    sideEffects: None
    targetPort: 9443
    timeoutSeconds: 10
    type: ValidatingAdmissionWebhook
    webhookPath: /validate-entry
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Fail
    generateName: consulclusters.validate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1beta1
      operations:
      - CREATE
      - UPDATE
      resources:
      - consulclusters
      scope: Cluster
    sideEffects: None
    targetPort: 9443
    timeoutSeconds: 10
    type: ValidatingAdmissionWebhook
    webhookPath: /validate-consulcluster
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Fail
    generateName: fleets.validate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1beta1
      operations:
      - CREATE
      - UPDATE
      resources:
      - fleets
      scope: Cluster
    sideEffects: None
    targetPort: 9443
    timeoutSeconds: 10
    type: ValidatingAdmissionWebhook
    webhookPath: /validate-fleet
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Fail
    generateName: applications.validate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1beta1
      operations:
      - CREATE
      - UPDATE
      resources:
      - applications
      scope: Namespaced
    sideEffects: None
    targetPort: 9443
    timeoutSeconds: 10
    type: ValidatingAdmissionWebhook
    webhookPath: /validate-application
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Ignore
    generateName: acls.validate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1beta1
      operations:
      - DELETE
      resources:
      - aclpolicies
      - aclroles
      - aclauthmethods
      - aclbindingrules
      - acltokens
      - applications
      scope: Namespaced
    sideEffects: None
    targetPort: 9443
    timeoutSeconds: 10
    type: ValidatingAdmissionWebhook
    webhookPath: /validate-acl-deletion
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Ignore
    generateName: deletions.validate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1beta1
      operations:
      - DELETE
      resources:
      - aclpolicies
      - aclroles
      - aclauthmethods
      - aclbindingrules
      - acltokens
      - peeringacceptors
      - peeringdialers
      - registrations
      - meshes
      - ratelimits
      - controlplanerequestlimits
      - jwtproviders
      - samenessgroups
      - proxydefaults
      - servicedefaults
      - serviceresolvers
      - servicesplitters
      - servicerouters
      - ingressgateways
      - terminatinggateways
      - exportedservices
      - serviceintentions
      - applications
      scope: Namespaced
    sideEffects: NoneOnDryRun
    targetPort: 9443
    timeoutSeconds: 10
    type: ValidatingAdmissionWebhook
    webhookPath: /validate-deletion
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    deploymentName: lictor-operator
    failurePolicy: Fail
    generateName: webhookpolicies.validate.lictor.dev
    matchPolicy: Equivalent
    rules:
    - apiGroups:
      - lictor.dev
      apiVersions:
      - v1beta1
      operations:
      - CREATE
      - UPDATE
      resources:
      - webhookpolicies
      scope: Cluster
    sideEffects: None
    targetPort: 9443
    timeoutSeconds: 10
    type: ValidatingAdmissionWebhook
    webhookPath: /validate-webhookpolicy
  - admissionReviewVersions:
    - v1
    - v1beta1
    containerPort: 443
    conversionCRDs:
    - meshes.lictor.dev
    - ratelimits.lictor.dev
    - controlplanerequestlimits.lictor.dev
    - jwtproviders.lictor.dev
    - samenessgroups.lictor.dev
    - proxydefaults.lictor.dev
    - servicedefaults.lictor.dev
    - serviceresolvers.lictor.dev
    - servicesplitters.lictor.dev
    - servicerouters.lictor.dev
    - ingressgateways.lictor.dev
    - terminatinggateways.lictor.dev
    - exportedservices.lictor.dev
    - serviceintentions.lictor.dev
    - registrations.lictor.dev
    - peeringacceptors.lictor.dev
    - peeringdialers.lictor.dev
    deploymentName: lictor-operator
    generateName: convert.lictor.dev
    sideEffects: None
    targetPort: 9443
    type: ConversionWebhook
    webhookPath: /convert
