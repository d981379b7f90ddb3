---
defaultChannel: stable
description: Keeps Consul's service-mesh configuration equal to what is declared in
  Kubernetes.
icon:
  base64data: PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHdpZHRoPSIxMjgiIGhlaWdodD0iMTI4IiB2aWV3Qm94PSIwIDAgMTI4IDEyOCI+CiAgPHJlY3Qgd2lkdGg9IjEyOCIgaGVpZ2h0PSIxMjgiIHJ4PSIyNCIgZmlsbD0iIzFkMzU1NyIvPgogIDxnIGZpbGw9Im5vbmUiIHN0cm9rZT0iI2YxZmFlZSIgc3Ryb2tlLXdpZHRoPSI4IiBzdHJva2UtbGluZWNhcD0icm91bmQiIHN0cm9rZS1saW5lam9pbj0icm91bmQiPgogICAgPHBhdGggZD0iTTQwIDMydjY0aDUyIi8+CiAgICA8cGF0aCBkPSJNNjIgNTJsMTIgMTIgMjItMjgiIHN0cm9rZT0iIzZmZDZiNCIvPgogIDwvZz4KICA8ZyBmaWxsPSIjZjFmYWVlIj4KICAgIDxjaXJjbGUgY3g9IjQwIiBjeT0iMzIiIHI9IjEwIi8+CiAgICA8Y2lyY2xlIGN4PSI0MCIgY3k9Ijk2IiByPSIxMCIvPgogICAgPGNpcmNsZSBjeD0iOTIiIGN5PSI5NiIgcj0iMTAiLz4KICA8L2c+Cjwvc3ZnPgo=
  mediatype: image/svg+xml
name: lictor
schema: olm.package
---
entries:
- name: lictor.v0.3.0
  replaces: lictor.v0.2.0
name: stable
package: lictor
schema: olm.channel
---
image: registry.example.com/lictor/lictor-bundle:v0.3.0
name: lictor.v0.3.0
package: lictor
properties:
- type: olm.package
  value:
    packageName: lictor
    version: 0.3.0
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ConsulCluster
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: Fleet
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: Application
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: WebhookPolicy
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: Mesh
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: Mesh
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: RateLimit
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: RateLimit
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ControlPlaneRequestLimit
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ControlPlaneRequestLimit
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: JWTProvider
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: JWTProvider
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: SamenessGroup
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: SamenessGroup
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ProxyDefaults
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ProxyDefaults
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ServiceDefaults
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ServiceDefaults
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ServiceResolver
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ServiceResolver
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ServiceSplitter
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ServiceSplitter
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ServiceRouter
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ServiceRouter
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: IngressGateway
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: IngressGateway
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: TerminatingGateway
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: TerminatingGateway
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ExportedServices
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ExportedServices
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ServiceIntentions
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ServiceIntentions
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: Registration
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: Registration
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: PeeringAcceptor
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: PeeringAcceptor
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: PeeringDialer
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: PeeringDialer
    version: v1alpha1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ACLPolicy
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ACLRole
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ACLAuthMethod
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ACLBindingRule
    version: v1beta1
- type: olm.gvk
  value:
    group: lictor.dev
    kind: ACLToken
    version: v1beta1
- type: olm.csv.metadata
  value:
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
        their namespaces, while the operator runs: that removes their entries from
        Consul. Uninstalling leaves the objects and Consul as they are. To remove
        Lictor for good, run `lictor uninstall`, which also releases the objects''
        finalizers, and delete the objects after that.'
      operatorframework.io/suggested-namespace: lictor-system
      repository: https://example.com/lictor
      support: Lictor maintainers
    crdDescriptions:
      owned:
      - description: Connects Lictor to one Consul cluster, and says who may write
          to it.
        displayName: Consul Cluster
        kind: ConsulCluster
        name: consulclusters.lictor.dev
        resources:
        - kind: Secret
          name: ""
          version: v1
        version: v1beta1
      - description: Groups Consul clusters, so that they can be targeted together.
        displayName: Fleet
        kind: Fleet
        name: fleets.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Rolls entries out in stages, with health checks and rollback.
        displayName: Application
        kind: Application
        name: applications.lictor.dev
        resources:
        - kind: ACLPolicy
          name: aclpolicies.lictor.dev
          version: v1beta1
        - kind: ACLRole
          name: aclroles.lictor.dev
          version: v1beta1
        - kind: ACLAuthMethod
          name: aclauthmethods.lictor.dev
          version: v1beta1
        - kind: ACLBindingRule
          name: aclbindingrules.lictor.dev
          version: v1beta1
        - kind: ACLToken
          name: acltokens.lictor.dev
          version: v1beta1
        - kind: PeeringAcceptor
          name: peeringacceptors.lictor.dev
          version: v1beta1
        - kind: PeeringDialer
          name: peeringdialers.lictor.dev
          version: v1beta1
        - kind: Registration
          name: registrations.lictor.dev
          version: v1beta1
        - kind: Mesh
          name: meshes.lictor.dev
          version: v1beta1
        - kind: RateLimit
          name: ratelimits.lictor.dev
          version: v1beta1
        - kind: ControlPlaneRequestLimit
          name: controlplanerequestlimits.lictor.dev
          version: v1beta1
        - kind: JWTProvider
          name: jwtproviders.lictor.dev
          version: v1beta1
        - kind: SamenessGroup
          name: samenessgroups.lictor.dev
          version: v1beta1
        - kind: ProxyDefaults
          name: proxydefaults.lictor.dev
          version: v1beta1
        - kind: ServiceDefaults
          name: servicedefaults.lictor.dev
          version: v1beta1
        - kind: ServiceResolver
          name: serviceresolvers.lictor.dev
          version: v1beta1
        - kind: ServiceSplitter
          name: servicesplitters.lictor.dev
          version: v1beta1
        - kind: ServiceRouter
          name: servicerouters.lictor.dev
          version: v1beta1
        - kind: IngressGateway
          name: ingressgateways.lictor.dev
          version: v1beta1
        - kind: TerminatingGateway
          name: terminatinggateways.lictor.dev
          version: v1beta1
        - kind: ExportedServices
          name: exportedservices.lictor.dev
          version: v1beta1
        - kind: ServiceIntentions
          name: serviceintentions.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Changes the settings of deletion protection.
        displayName: Webhook Policy
        kind: WebhookPolicy
        name: webhookpolicies.lictor.dev
        resources:
        - kind: ValidatingAdmissionPolicy
          name: ""
          version: v1
        - kind: ValidatingWebhookConfiguration
          name: ""
          version: v1
        version: v1beta1
      - description: Holds settings for the whole mesh, such as TLS versions.
        displayName: Mesh
        kind: Mesh
        name: meshes.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Holds settings for the whole mesh, such as TLS versions.
        displayName: Mesh
        kind: Mesh
        name: meshes.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Limits the rate of all requests to Consul's servers together.
        displayName: Rate Limit
        kind: RateLimit
        name: ratelimits.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Limits the rate of all requests to Consul's servers together.
        displayName: Rate Limit
        kind: RateLimit
        name: ratelimits.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Limits the rate of each client's requests to Consul's servers.
        displayName: Control Plane Request Limit
        kind: ControlPlaneRequestLimit
        name: controlplanerequestlimits.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Limits the rate of each client's requests to Consul's servers.
        displayName: Control Plane Request Limit
        kind: ControlPlaneRequestLimit
        name: controlplanerequestlimits.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Tells proxies how to verify the JSON Web Tokens of one issuer.
        displayName: JWT Provider
        kind: JWTProvider
        name: jwtproviders.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Tells proxies how to verify the JSON Web Tokens of one issuer.
        displayName: JWT Provider
        kind: JWTProvider
        name: jwtproviders.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Groups partitions and peers whose services are interchangeable.
        displayName: Sameness Group
        kind: SamenessGroup
        name: samenessgroups.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Groups partitions and peers whose services are interchangeable.
        displayName: Sameness Group
        kind: SamenessGroup
        name: samenessgroups.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Sets the defaults of every proxy in the mesh.
        displayName: Proxy Defaults
        kind: ProxyDefaults
        name: proxydefaults.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Sets the defaults of every proxy in the mesh.
        displayName: Proxy Defaults
        kind: ProxyDefaults
        name: proxydefaults.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Sets a service's protocol and the defaults of its proxies.
        displayName: Service Defaults
        kind: ServiceDefaults
        name: servicedefaults.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Sets a service's protocol and the defaults of its proxies.
        displayName: Service Defaults
        kind: ServiceDefaults
        name: servicedefaults.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Defines a service's subsets, redirect, failover and load balancing.
        displayName: Service Resolver
        kind: ServiceResolver
        name: serviceresolvers.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Defines a service's subsets, redirect, failover and load balancing.
        displayName: Service Resolver
        kind: ServiceResolver
        name: serviceresolvers.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Divides a service's requests by weight.
        displayName: Service Splitter
        kind: ServiceSplitter
        name: servicesplitters.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Divides a service's requests by weight.
        displayName: Service Splitter
        kind: ServiceSplitter
        name: servicesplitters.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Routes a service's requests by path, header, query or method.
        displayName: Service Router
        kind: ServiceRouter
        name: servicerouters.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Routes a service's requests by path, header, query or method.
        displayName: Service Router
        kind: ServiceRouter
        name: servicerouters.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Lets callers outside the mesh reach services through an ingress
          gateway.
        displayName: Ingress Gateway
        kind: IngressGateway
        name: ingressgateways.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Lets callers outside the mesh reach services through an ingress
          gateway.
        displayName: Ingress Gateway
        kind: IngressGateway
        name: ingressgateways.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Lets the mesh reach external services through a terminating gateway.
        displayName: Terminating Gateway
        kind: TerminatingGateway
        name: terminatinggateways.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Lets the mesh reach external services through a terminating gateway.
        displayName: Terminating Gateway
        kind: TerminatingGateway
        name: terminatinggateways.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Makes services visible to peers and other partitions.
        displayName: Exported Services
        kind: ExportedServices
        name: exportedservices.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Makes services visible to peers and other partitions.
        displayName: Exported Services
        kind: ExportedServices
        name: exportedservices.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Says which services may call a destination.
        displayName: Service Intentions
        kind: ServiceIntentions
        name: serviceintentions.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Says which services may call a destination.
        displayName: Service Intentions
        kind: ServiceIntentions
        name: serviceintentions.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Puts an instance of an external service in Consul's catalog.
        displayName: Registration
        kind: Registration
        name: registrations.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Puts an instance of an external service in Consul's catalog.
        displayName: Registration
        kind: Registration
        name: registrations.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1alpha1
      - description: Offers a peering to another cluster, and issues the token for
          it.
        displayName: Peering Acceptor
        kind: PeeringAcceptor
        name: peeringacceptors.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        - kind: Secret
          name: ""
          version: v1
        version: v1beta1
      - description: Offers a peering to another cluster, and issues the token for
          it.
        displayName: Peering Acceptor
        kind: PeeringAcceptor
        name: peeringacceptors.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        - kind: Secret
          name: ""
          version: v1
        version: v1alpha1
      - description: Connects to another cluster with its peering token.
        displayName: Peering Dialer
        kind: PeeringDialer
        name: peeringdialers.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        - kind: Secret
          name: ""
          version: v1
        version: v1beta1
      - description: Connects to another cluster with its peering token.
        displayName: Peering Dialer
        kind: PeeringDialer
        name: peeringdialers.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        - kind: Secret
          name: ""
          version: v1
        version: v1alpha1
      - description: Defines a named set of ACL rules.
        displayName: ACL Policy
        kind: ACLPolicy
        name: aclpolicies.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Groups ACL policies and identities for tokens to share.
        displayName: ACL Role
        kind: ACLRole
        name: aclroles.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Lets workloads or people log in to Consul with another system's
          credential.
        displayName: ACL Auth Method
        kind: ACLAuthMethod
        name: aclauthmethods.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        - kind: Secret
          name: ""
          version: v1
        version: v1beta1
      - description: Gives rights to those who log in through an auth method.
        displayName: ACL Binding Rule
        kind: ACLBindingRule
        name: aclbindingrules.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        version: v1beta1
      - description: Issues an ACL token, puts it in a Secret and rotates it.
        displayName: ACL Token
        kind: ACLToken
        name: acltokens.lictor.dev
        resources:
        - kind: ConsulCluster
          name: consulclusters.lictor.dev
          version: v1beta1
        - kind: Secret
          name: ""
          version: v1
        version: v1beta1
    description: |
      Lictor keeps Consul's config entries (service defaults, routers, splitters, resolvers, intentions, gateways and more)
      equal to what you declare in Kubernetes, on one Consul cluster or a fleet. Consul may run on VMs, Nomad or Kubernetes.
      Lictor does not install or run it.

      - Bad configuration is refused at `kubectl apply`, with the path of the field.
      - Good configuration reaches Consul in any order, and is put back if it drifts.
      - Entries that Lictor does not own are left alone.
      - ACLs, external services and cluster peering can be declared too.
      - A consul-k8s manifest works with its `apiVersion` changed to `lictor.dev/v1alpha1`.

      ### After installing

      Create a `ConsulCluster` named `default` with your Consul's address and the namespaces that may write to it.
      Its ACL token and TLS files come from Secrets in the operator's namespace. Then create objects such as `ServiceDefaults`.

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
    labels:
      operatorframework.io/arch.amd64: supported
      operatorframework.io/arch.arm64: supported
      operatorframework.io/os.linux: supported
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
- image: registry.example.com/lictor/lictor-bundle:v0.3.0
  name: ""
- image: registry.example.com/lictor/lictor-operator:v0.3.0
  name: operator
schema: olm.bundle
