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
    - description: Connects Lictor to one Consul cluster, and says who may write to
        it.
      displayName: Consul Cluster
      kind: ConsulCluster
      name: consulclusters.lictor.dev
      resources:
      - kind: Secret
        name: ""
        version: v1
      specDescriptors:
      - description: address is the URL of Consul's HTTP API, such as https://consul.example.com:8501.
        displayName: Address
        path: address
      - description: allowedNamespaces selects the Kubernetes namespaces whose objects
          may write to this cluster. The empty selector {} selects all.
        displayName: Allowed Namespaces
        path: allowedNamespaces
      - description: tokenSecretRef names the Secret that holds Lictor's ACL token.
          The default key is "token". It cannot be set together with login.
        displayName: Token Secret Ref
        path: tokenSecretRef
      - description: key is the key of the value in the Secret. The field that names
          the Secret has a default for it.
        displayName: Key
        path: tokenSecretRef.key
      - description: name is the name of the Secret, which must be in the operator's
          namespace.
        displayName: Name
        path: tokenSecretRef.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: tls holds the certificates for an https address.
        displayName: TLS
        path: tls
      - description: caSecretRef names the Secret that holds the PEM certificates
          which verify the server. The default key is "ca.crt". Without this field,
          Lictor trusts the system's certificates.
        displayName: CA Secret Ref
        path: tls.caSecretRef
      - description: key is the key of the value in the Secret. The field that names
          the Secret has a default for it.
        displayName: Key
        path: tls.caSecretRef.key
      - description: name is the name of the Secret, which must be in the operator's
          namespace.
        displayName: Name
        path: tls.caSecretRef.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: clientCertSecretRef names a Secret in the operator's namespace
          that has the keys "tls.crt" and "tls.key". Set it if the server verifies
          its clients.
        displayName: Client Cert Secret Ref
        path: tls.clientCertSecretRef
      - description: name is the name of the Secret.
        displayName: Name
        path: tls.clientCertSecretRef.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: serverName is the name that Lictor expects in the server's certificate.
          The default is the host in address.
        displayName: Server Name
        path: tls.serverName
      - description: acl lets some namespaces manage Consul's ACLs. Without it, objects
          of the ACL kinds are rejected.
        displayName: ACL
        path: acl
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the name of the Secret, which must be in the operator's
          namespace.
        displayName: Name
        path: acl.tokenSecretRef.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: adminNamespaces selects the allowed namespaces whose editors
          are admins. Only an admin may write mesh-wide entries or raw Envoy configuration,
          or adopt any entry. Without this field, an admin is a user who has the right
          create on consulclusters/admin.
        displayName: Admin Namespaces
        path: adminNamespaces
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: allowTokenOverHTTP lets Lictor send tokens unencrypted to an
          http address other than loopback. The default is false.
        displayName: Allow Token Over HTTP
        path: allowTokenOverHTTP
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: datacenter is the Consul datacenter that Lictor addresses. The
          default is that of the agent at address.
        displayName: Datacenter
        path: datacenter
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: login makes Lictor get its ACL token from one of Consul's auth
          methods, so that no token is stored. It cannot be set together with tokenSecretRef.
        displayName: Login
        path: login
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespaces says which Consul namespace each entry goes to. It
          needs Consul Enterprise.
        displayName: Namespaces
        path: namespaces
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition is the admin partition that Lictor writes to. It needs
          Consul Enterprise.
        displayName: Partition
        path: partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: prometheus names the server that answers the Prometheus health
          checks of Applications on this cluster.
        displayName: Prometheus
        path: prometheus
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the name of the Secret.
        displayName: Name
        path: prometheus.basicAuthSecretRef.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: name is the name of the Secret, which must be in the operator's
          namespace.
        displayName: Name
        path: prometheus.tenantSecretRef.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: name is the name of the Secret, which must be in the operator's
          namespace.
        displayName: Name
        path: prometheus.tls.caSecretRef.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: name is the name of the Secret.
        displayName: Name
        path: prometheus.tls.clientCertSecretRef.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: name is the name of the Secret, which must be in the operator's
          namespace.
        displayName: Name
        path: prometheus.tokenSecretRef.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: removalGuard changes how many entries may be removed at once
          without an approval. Without it, Lictor holds more than 10 removals for
          services that have instances. With any of its fields set, Lictor also holds
          removals that exceed both maxEntries and maxPercent, whether or not the
          services have instances.
        displayName: Removal Guard
        path: removalGuard
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: serviceOwners says which namespaces own which services. Only
          a service owner, or a namespace that adminNamespaces selects, may write
          the entries of a listed service. If a ConsulCluster and its Fleet both list
          a service, a namespace must satisfy both.
        displayName: Service Owners
        path: serviceOwners
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing any
          entry on this cluster. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: unlistedServices says who may write the entries of a service
          that serviceOwners does not list. FirstClaim gives the service to the namespace
          of its oldest object, PerKind gives each kind of entry to whoever declares
          it first, and Refuse leaves the service to adminNamespaces. The default
          is FirstClaim. If a ConsulCluster and its Fleet both set it, the stricter
          value applies.
        displayName: Unlisted Services
        path: unlistedServices
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:PerKind
        - urn:alm:descriptor:com.tectonic.ui:select:FirstClaim
        - urn:alm:descriptor:com.tectonic.ui:select:Refuse
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: datacenter is the Consul datacenter that Lictor addresses.
        displayName: Datacenter
        path: datacenter
      - description: version is the version of Consul. It is empty if Lictor's token
          may not read the agent.
        displayName: Version
        path: version
      - description: fleet is a copy of the limits that the cluster's Fleet sets.
          They still apply if the Fleet is deleted or the cluster's label is mistyped,
          so that neither lets anyone in.
        displayName: Fleet
        path: fleet
      version: v1beta1
    - description: Groups Consul clusters, so that they can be targeted together.
      displayName: Fleet
      kind: Fleet
      name: fleets.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: allowedNamespaces selects the Kubernetes namespaces that may
          write to the fleet's members, even by naming one directly. A namespace must
          also be in the member's own allowedNamespaces. Without this field, the fleet
          sets no such limit.
        displayName: Allowed Namespaces
        path: allowedNamespaces
      - description: serviceOwners says which namespaces own which services. Only
          a service owner, or a namespace that adminNamespaces selects, may write
          the entries of a listed service. If a ConsulCluster and its Fleet both list
          a service, a namespace must satisfy both.
        displayName: Service Owners
        path: serviceOwners
      - description: namespaceSelector selects the Kubernetes namespaces that own
          these services.
        displayName: Namespace Selector
        path: serviceOwners[0].namespaceSelector
      - description: services lists names of services, or patterns with one "*", such
          as "pay-*". Case is ignored. If several items match a service, the narrowest
          one decides.
        displayName: Services
        path: serviceOwners[0].services
      - description: unlistedServices says who may write the entries of a service
          that serviceOwners does not list. FirstClaim gives the service to the namespace
          of its oldest object, PerKind gives each kind of entry to whoever declares
          it first, and Refuse leaves the service to adminNamespaces. The default
          is FirstClaim. If a ConsulCluster and its Fleet both set it, the stricter
          value applies.
        displayName: Unlisted Services
        path: unlistedServices
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:PerKind
        - urn:alm:descriptor:com.tectonic.ui:select:FirstClaim
        - urn:alm:descriptor:com.tectonic.ui:select:Refuse
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: members is the number of ConsulClusters in the fleet.
        displayName: Members
        path: members
      - description: readyMembers is the number of members that are Ready.
        displayName: Ready Members
        path: readyMembers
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
      specDescriptors:
      - description: destination selects the clusters of each stage that has no destination
          of its own. If no destination names a fleet, the entries go to the ConsulCluster
          named "default".
        displayName: Destination
        path: destination
      - description: clusterSelector narrows the fleet to the ConsulClusters that
          have matching labels. A stage's selector replaces the Application's.
        displayName: Cluster Selector
        path: destination.clusterSelector
      - description: fleet names the fleet that gets the entries. An Application can
          have only one fleet.
        displayName: Fleet
        path: destination.fleet
      - description: entries lists the entries that every stage gets. A stage's own
          entry of the same kind and name replaces one.
        displayName: Entries
        path: entries
      - description: kind is the kind of the entry, such as ServiceDefaults. It is
          required.
        displayName: Kind
        path: entries[0].kind
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:ACLPolicy
        - urn:alm:descriptor:com.tectonic.ui:select:ACLRole
        - urn:alm:descriptor:com.tectonic.ui:select:ACLAuthMethod
        - urn:alm:descriptor:com.tectonic.ui:select:ACLBindingRule
        - urn:alm:descriptor:com.tectonic.ui:select:ACLToken
        - urn:alm:descriptor:com.tectonic.ui:select:PeeringAcceptor
        - urn:alm:descriptor:com.tectonic.ui:select:PeeringDialer
        - urn:alm:descriptor:com.tectonic.ui:select:Registration
        - urn:alm:descriptor:com.tectonic.ui:select:Mesh
        - urn:alm:descriptor:com.tectonic.ui:select:RateLimit
        - urn:alm:descriptor:com.tectonic.ui:select:ControlPlaneRequestLimit
        - urn:alm:descriptor:com.tectonic.ui:select:JWTProvider
        - urn:alm:descriptor:com.tectonic.ui:select:SamenessGroup
        - urn:alm:descriptor:com.tectonic.ui:select:ProxyDefaults
        - urn:alm:descriptor:com.tectonic.ui:select:ServiceDefaults
        - urn:alm:descriptor:com.tectonic.ui:select:ServiceResolver
        - urn:alm:descriptor:com.tectonic.ui:select:ServiceSplitter
        - urn:alm:descriptor:com.tectonic.ui:select:ServiceRouter
        - urn:alm:descriptor:com.tectonic.ui:select:IngressGateway
        - urn:alm:descriptor:com.tectonic.ui:select:TerminatingGateway
        - urn:alm:descriptor:com.tectonic.ui:select:ExportedServices
        - urn:alm:descriptor:com.tectonic.ui:select:ServiceIntentions
      - description: name is the entry's name in Consul. It is required, except for
          a kind with a fixed name, such as Mesh, and for a ServiceIntentions or a
          Registration, which take their names from entry.
        displayName: Name
        path: entries[0].name
      - description: entry holds the fields that an object of that kind has under
          spec.entry. It is required.
        displayName: Entry
        path: entries[0].entry
      - description: aclRole names the ACL role of a TerminatingGateway, as spec.aclRole
          does on an object of that kind.
        displayName: ACL Role
        path: entries[0].aclRole
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never.'
        displayName: Adopt
        path: entries[0].adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when the Application
          drops it or is deleted. Delete removes it from Consul, and Orphan leaves
          it there. The default is Delete.
        displayName: Deletion Policy
        path: entries[0].deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: syncPolicies lists the stages in the order in which they are
          rolled out. Each starts once the one before it has passed. At least one
          is required.
        displayName: Sync Policies
        path: syncPolicies
      - description: name identifies the stage. It is required, and must be a DNS
          label that no other stage of the Application has.
        displayName: Name
        path: syncPolicies[0].name
      - description: destination selects the clusters of this stage. The default is
          the Application's destination.
        displayName: Destination
        path: syncPolicies[0].destination
      - description: clusterSelector narrows the fleet to the ConsulClusters that
          have matching labels. A stage's selector replaces the Application's.
        displayName: Cluster Selector
        path: syncPolicies[0].destination.clusterSelector
      - description: fleet names the fleet that gets the entries. An Application can
          have only one fleet.
        displayName: Fleet
        path: syncPolicies[0].destination.fleet
      - description: trafficSteps moves the stage's splitters to their declared weights
          by steps, such as [5, 25, 50]. Each step is a percentage of the way from
          the weights in force, and 100 follows the last. Each must pass the health
          checks for minReadySeconds. Without steps, the weights change at once.
        displayName: Traffic Steps
        path: syncPolicies[0].trafficSteps
      - description: healthChecks lists up to 10 checks. All must pass, on each of
          the stage's clusters, for the whole of minReadySeconds.
        displayName: Health Checks
        path: syncPolicies[0].healthChecks
      - description: consul checks how many of a service's instances are healthy in
          Consul. A health check has either consul or prometheus.
        displayName: Consul
        path: syncPolicies[0].healthChecks[0].consul
      - description: minPassing is the least number of instances that must pass all
          their checks in Consul, where a warning does not pass. The default is 1,
          which is also the least value.
        displayName: Min Passing
        path: syncPolicies[0].healthChecks[0].consul.minPassing
      - description: minPassingPercent is the least percentage of the instances that
          must pass, in addition to minPassing. The default is 0.
        displayName: Min Passing Percent
        path: syncPolicies[0].healthChecks[0].consul.minPassingPercent
      - description: service names the service whose instances are counted. It is
          required.
        displayName: Service
        path: syncPolicies[0].healthChecks[0].consul.service
      - description: subset narrows the count to the instances in this subset of the
          service's resolver.
        displayName: Subset
        path: syncPolicies[0].healthChecks[0].consul.subset
      - description: prometheus checks the result of a query, which Lictor sends to
          the server in each ConsulCluster's spec.prometheus.
        displayName: Prometheus
        path: syncPolicies[0].healthChecks[0].prometheus
      - description: max is the greatest value that passes, as a number in quotes,
          such as "0.01".
        displayName: Max
        path: syncPolicies[0].healthChecks[0].prometheus.max
      - description: min is the least value that passes, as a number in quotes, such
          as "0.99". Set min, max or both.
        displayName: Min
        path: syncPolicies[0].healthChecks[0].prometheus.min
      - description: query is a PromQL expression that returns a scalar or an instant
          vector. Every value must be within min and max. It is required.
        displayName: Query
        path: syncPolicies[0].healthChecks[0].prometheus.query
      - description: entries lists the entries that only this stage gets. If the Application
          has an entry of the same kind and name, the stage's replaces it.
        displayName: Entries
        path: syncPolicies[0].entries
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never.'
        displayName: Adopt
        path: syncPolicies[0].entries[0].adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
      - description: deletionPolicy says what happens to the entry when the Application
          drops it or is deleted. Delete removes it from Consul, and Orphan leaves
          it there. The default is Delete.
        displayName: Deletion Policy
        path: syncPolicies[0].entries[0].deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
      - description: kind is the kind of the entry, such as ServiceDefaults. It is
          required.
        displayName: Kind
        path: syncPolicies[0].entries[0].kind
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:ACLPolicy
        - urn:alm:descriptor:com.tectonic.ui:select:ACLRole
        - urn:alm:descriptor:com.tectonic.ui:select:ACLAuthMethod
        - urn:alm:descriptor:com.tectonic.ui:select:ACLBindingRule
        - urn:alm:descriptor:com.tectonic.ui:select:ACLToken
        - urn:alm:descriptor:com.tectonic.ui:select:PeeringAcceptor
        - urn:alm:descriptor:com.tectonic.ui:select:PeeringDialer
        - urn:alm:descriptor:com.tectonic.ui:select:Registration
        - urn:alm:descriptor:com.tectonic.ui:select:Mesh
        - urn:alm:descriptor:com.tectonic.ui:select:RateLimit
        - urn:alm:descriptor:com.tectonic.ui:select:ControlPlaneRequestLimit
        - urn:alm:descriptor:com.tectonic.ui:select:JWTProvider
        - urn:alm:descriptor:com.tectonic.ui:select:SamenessGroup
        - urn:alm:descriptor:com.tectonic.ui:select:ProxyDefaults
        - urn:alm:descriptor:com.tectonic.ui:select:ServiceDefaults
        - urn:alm:descriptor:com.tectonic.ui:select:ServiceResolver
        - urn:alm:descriptor:com.tectonic.ui:select:ServiceSplitter
        - urn:alm:descriptor:com.tectonic.ui:select:ServiceRouter
        - urn:alm:descriptor:com.tectonic.ui:select:IngressGateway
        - urn:alm:descriptor:com.tectonic.ui:select:TerminatingGateway
        - urn:alm:descriptor:com.tectonic.ui:select:ExportedServices
        - urn:alm:descriptor:com.tectonic.ui:select:ServiceIntentions
      - description: minReadySeconds is how long the stage must stay ready and healthy
          before the next step or stage starts. The default is 60 with healthChecks,
          and 0 without.
        displayName: Min Ready Seconds
        path: syncPolicies[0].minReadySeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: noDataDeadlineSeconds is how long one check may have no data
          on one cluster, added up over all steps, before the revision fails. The
          default is 600. With 0, the stage waits without a limit.
        displayName: No Data Deadline Seconds
        path: syncPolicies[0].noDataDeadlineSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops the rollout before this stage, as a manual gate.
          What the stage delivered earlier stays in force. The default is false.
        displayName: Suspend
        path: syncPolicies[0].suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: toleranceSeconds is how long one check may fail on one cluster,
          added up over all steps, before the revision fails. The default is 15. After
          each lapse, minReadySeconds starts again.
        displayName: Tolerance Seconds
        path: syncPolicies[0].toleranceSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: onFailure says what happens when a revision fails its health
          checks. Rollback returns every stage to the last completed revision, and
          Halt leaves every stage as it is. The default is Rollback.
        displayName: On Failure
        path: onFailure
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Halt
        - urn:alm:descriptor:com.tectonic.ui:select:Rollback
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops the rollout, and stops Lictor from writing, repairing
          or removing any entry of any stage. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: progress counts the stages that have passed, such as "1/3".
        displayName: Progress
        path: progress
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
      specDescriptors:
      - description: defaults holds settings for every protected resource. A field
          that it leaves out keeps the installation's default.
        displayName: Defaults
        path: defaults
      - description: enforcement says what refuses a deletion. With Webhook, only
          the operator does. With AdmissionPolicy, the API server also refuses what
          it can decide from the object alone, even while the operator is down. The
          default is AdmissionPolicy. It does not apply to pods/eviction.
        displayName: Enforcement
        path: defaults.enforcement
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Webhook
        - urn:alm:descriptor:com.tectonic.ui:select:AdmissionPolicy
      - description: 'failurePolicy decides a request while the operator cannot be
          reached: Ignore allows it, and Fail refuses it. The default is Ignore for
          Kubernetes'' kinds, and Fail for Lictor''s.'
        displayName: Failure Policy
        path: defaults.failurePolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Ignore
        - urn:alm:descriptor:com.tectonic.ui:select:Fail
      - description: admissionReviewVersions lists the versions of AdmissionReview
          that the API server may send, the preferred one first. The default is [v1,
          v1beta1].
        displayName: Admission Review Versions
        path: defaults.admissionReviewVersions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: enabled turns deletion protection on for the resource. The default
          is true, except for pods/eviction, which only its own key can turn on.
        displayName: Enabled
        path: defaults.enabled
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: matchConditions lists CEL expressions that must all be true for
          protection to apply to a request. Each item has a name and an expression.
          In a deletion, object is null, so use oldObject. An empty list clears the
          inherited conditions.
        displayName: Match Conditions
        path: defaults.matchConditions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespaceSelector narrows protection to the namespaces that it
          selects. For Kubernetes' kinds, nothing is ever protected in kube-system,
          kube-node-lease or the operator's namespace.
        displayName: Namespace Selector
        path: defaults.namespaceSelector
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: objectSelector narrows protection to the objects that it selects,
          among those with the label lictor.dev/delete-protection. It does not apply
          to pods/eviction.
        displayName: Object Selector
        path: defaults.objectSelector
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: timeoutSeconds is how long the API server waits for the operator,
          from 1 to 30. The default is 3.
        displayName: Timeout Seconds
        path: defaults.timeoutSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: resources holds settings for single resources, which override
          defaults field by field. A key is namespaces, customresourcedefinitions,
          deployments, replicasets, statefulsets, pods, pods/eviction or the plural
          of one of Lictor's kinds.
        displayName: Resources
        path: resources
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      version: v1beta1
    - description: Holds settings for the whole mesh, such as TLS versions.
      displayName: Mesh
      kind: Mesh
      name: meshes.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: transparentProxy holds settings for every proxy in the mode transparent.
        displayName: Transparent Proxy
        path: entry.transparentProxy
      - description: meshDestinationsOnly makes transparent proxies block traffic
          to any address outside the mesh.
        displayName: Mesh Destinations Only
        path: entry.transparentProxy.meshDestinationsOnly
      - description: peering holds settings for all peerings with other clusters.
        displayName: Peering
        path: entry.peering
      - description: peerThroughMeshGateways sends the traffic between the servers
          of peered clusters through mesh gateways.
        displayName: Peer Through Mesh Gateways
        path: entry.peering.peerThroughMeshGateways
      - description: allowEnablingPermissiveMutualTLS lets services set mutualTLSMode
          to permissive, and so accept plain traffic.
        displayName: Allow Enabling Permissive Mutual TLS
        path: entry.allowEnablingPermissiveMutualTLS
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: http says how all proxies treat HTTP requests.
        displayName: HTTP
        path: entry.http
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'headersWithUnderscoresAction says what a proxy does with a header
          that has an underscore in its name: ALLOW, REJECT_REQUEST or DROP_HEADER.'
        displayName: Headers With Underscores Action
        path: entry.http.incoming.requestNormalization.headersWithUnderscoresAction
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:ALLOW
        - urn:alm:descriptor:com.tectonic.ui:select:REJECT_REQUEST
        - urn:alm:descriptor:com.tectonic.ui:select:DROP_HEADER
      - description: 'pathWithEscapedSlashesAction says what a proxy does with a path
          that has an escaped slash, such as %2F: IMPLEMENTATION_SPECIFIC_DEFAULT,
          KEEP_UNCHANGED, REJECT_REQUEST, UNESCAPE_AND_REDIRECT or UNESCAPE_AND_FORWARD.'
        displayName: Path With Escaped Slashes Action
        path: entry.http.incoming.requestNormalization.pathWithEscapedSlashesAction
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:IMPLEMENTATION_SPECIFIC_DEFAULT
        - urn:alm:descriptor:com.tectonic.ui:select:KEEP_UNCHANGED
        - urn:alm:descriptor:com.tectonic.ui:select:REJECT_REQUEST
        - urn:alm:descriptor:com.tectonic.ui:select:UNESCAPE_AND_REDIRECT
        - urn:alm:descriptor:com.tectonic.ui:select:UNESCAPE_AND_FORWARD
      - description: tls limits the TLS versions and cipher suites between proxies.
        displayName: TLS
        path: entry.tls
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tlsMaxVersion is the newest version of TLS that is allowed. It
          takes the same values as tlsMinVersion, and must not be below it.
        displayName: TLS Max Version
        path: entry.tls.incoming.tlsMaxVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: 'tlsMinVersion is the oldest version of TLS that is allowed:
          TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves the choice to Envoy.'
        displayName: TLS Min Version
        path: entry.tls.incoming.tlsMinVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: tlsMaxVersion is the newest version of TLS that is allowed. It
          takes the same values as tlsMinVersion, and must not be below it.
        displayName: TLS Max Version
        path: entry.tls.outgoing.tlsMaxVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: 'tlsMinVersion is the oldest version of TLS that is allowed:
          TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves the choice to Envoy.'
        displayName: TLS Min Version
        path: entry.tls.outgoing.tlsMinVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: validateClusters makes Envoy refuse a route that leads to an
          Envoy cluster which it does not know.
        displayName: Validate Clusters
        path: entry.validateClusters
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Holds settings for the whole mesh, such as TLS versions.
      displayName: Mesh
      kind: Mesh
      name: meshes.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: transparentProxy holds settings for every proxy in the mode transparent.
        displayName: Transparent Proxy
        path: transparentProxy
      - description: meshDestinationsOnly makes transparent proxies block traffic
          to any address outside the mesh.
        displayName: Mesh Destinations Only
        path: transparentProxy.meshDestinationsOnly
      - description: peering holds settings for all peerings with other clusters.
        displayName: Peering
        path: peering
      - description: peerThroughMeshGateways sends the traffic between the servers
          of peered clusters through mesh gateways.
        displayName: Peer Through Mesh Gateways
        path: peering.peerThroughMeshGateways
      - description: allowEnablingPermissiveMutualTLS lets services set mutualTLSMode
          to permissive, and so accept plain traffic.
        displayName: Allow Enabling Permissive Mutual TLS
        path: allowEnablingPermissiveMutualTLS
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: http says how all proxies treat HTTP requests.
        displayName: HTTP
        path: http
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'headersWithUnderscoresAction says what a proxy does with a header
          that has an underscore in its name: ALLOW, REJECT_REQUEST or DROP_HEADER.'
        displayName: Headers With Underscores Action
        path: http.incoming.requestNormalization.headersWithUnderscoresAction
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:ALLOW
        - urn:alm:descriptor:com.tectonic.ui:select:REJECT_REQUEST
        - urn:alm:descriptor:com.tectonic.ui:select:DROP_HEADER
      - description: 'pathWithEscapedSlashesAction says what a proxy does with a path
          that has an escaped slash, such as %2F: IMPLEMENTATION_SPECIFIC_DEFAULT,
          KEEP_UNCHANGED, REJECT_REQUEST, UNESCAPE_AND_REDIRECT or UNESCAPE_AND_FORWARD.'
        displayName: Path With Escaped Slashes Action
        path: http.incoming.requestNormalization.pathWithEscapedSlashesAction
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:IMPLEMENTATION_SPECIFIC_DEFAULT
        - urn:alm:descriptor:com.tectonic.ui:select:KEEP_UNCHANGED
        - urn:alm:descriptor:com.tectonic.ui:select:REJECT_REQUEST
        - urn:alm:descriptor:com.tectonic.ui:select:UNESCAPE_AND_REDIRECT
        - urn:alm:descriptor:com.tectonic.ui:select:UNESCAPE_AND_FORWARD
      - description: tls limits the TLS versions and cipher suites between proxies.
        displayName: TLS
        path: tls
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tlsMaxVersion is the newest version of TLS that is allowed. It
          takes the same values as tlsMinVersion, and must not be below it.
        displayName: TLS Max Version
        path: tls.incoming.tlsMaxVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: 'tlsMinVersion is the oldest version of TLS that is allowed:
          TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves the choice to Envoy.'
        displayName: TLS Min Version
        path: tls.incoming.tlsMinVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: tlsMaxVersion is the newest version of TLS that is allowed. It
          takes the same values as tlsMinVersion, and must not be below it.
        displayName: TLS Max Version
        path: tls.outgoing.tlsMaxVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: 'tlsMinVersion is the oldest version of TLS that is allowed:
          TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves the choice to Envoy.'
        displayName: TLS Min Version
        path: tls.outgoing.tlsMinVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: validateClusters makes Envoy refuse a route that leads to an
          Envoy cluster which it does not know.
        displayName: Validate Clusters
        path: validateClusters
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Limits the rate of all requests to Consul's servers together.
      displayName: Rate Limit
      kind: RateLimit
      name: ratelimits.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: config holds the limits. It is required.
        displayName: Config
        path: entry.config
      - description: excludeEndpoints lists RPC endpoints that are never limited,
          such as Health.Check.
        displayName: Exclude Endpoints
        path: entry.config.excludeEndpoints
      - description: priority makes these limits override those in the servers' own
          configuration. With it, a rate below 1 is refused unless excludeEndpoints
          has the calls that Lictor needs to lift the limit again.
        displayName: Priority
        path: entry.config.priority
      - description: readRate is the most reads a second that the servers accept.
          Without it, reads have no limit.
        displayName: Read Rate
        path: entry.config.readRate
      - description: writeRate is the most writes a second that the servers accept.
          Without it, writes have no limit.
        displayName: Write Rate
        path: entry.config.writeRate
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Limits the rate of all requests to Consul's servers together.
      displayName: Rate Limit
      kind: RateLimit
      name: ratelimits.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: config holds the limits. It is required.
        displayName: Config
        path: config
      - description: excludeEndpoints lists RPC endpoints that are never limited,
          such as Health.Check.
        displayName: Exclude Endpoints
        path: config.excludeEndpoints
      - description: priority makes these limits override those in the servers' own
          configuration. With it, a rate below 1 is refused unless excludeEndpoints
          has the calls that Lictor needs to lift the limit again.
        displayName: Priority
        path: config.priority
      - description: readRate is the most reads a second that the servers accept.
          Without it, reads have no limit.
        displayName: Read Rate
        path: config.readRate
      - description: writeRate is the most writes a second that the servers accept.
          Without it, writes have no limit.
        displayName: Write Rate
        path: config.writeRate
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Limits the rate of each client's requests to Consul's servers.
      displayName: Control Plane Request Limit
      kind: ControlPlaneRequestLimit
      name: controlplanerequestlimits.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: 'mode says what happens to a request over the limit: enforcing
          refuses it, permissive only logs it, and disabled turns the limits off.
          It is required.'
        displayName: Mode
        path: entry.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:enforcing
        - urn:alm:descriptor:com.tectonic.ui:select:permissive
        - urn:alm:descriptor:com.tectonic.ui:select:disabled
      - description: readRate is the most reads a second that one client address may
          make.
        displayName: Read Rate
        path: entry.readRate
      - description: writeRate is the most writes a second that one client address
          may make.
        displayName: Write Rate
        path: entry.writeRate
      - description: acl sets other limits for ACL requests.
        displayName: ACL
        path: entry.acl
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: autoConfig sets other limits for auto-config requests.
        displayName: Auto Config
        path: entry.autoConfig
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: catalog sets other limits for catalog requests.
        displayName: Catalog
        path: entry.catalog
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: configEntry sets other limits for config entry requests.
        displayName: Config Entry
        path: entry.configEntry
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: connectCA sets other limits for mesh CA requests.
        displayName: Connect CA
        path: entry.connectCA
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: coordinate sets other limits for network coordinate requests.
        displayName: Coordinate
        path: entry.coordinate
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: dataPlane sets other limits for dataplane requests.
        displayName: Data Plane
        path: entry.dataPlane
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: discoveryChain sets other limits for discovery chain requests.
        displayName: Discovery Chain
        path: entry.discoveryChain
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: dns sets other limits for DNS requests.
        displayName: DNS
        path: entry.dns
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: federationState sets other limits for federation state requests.
        displayName: Federation State
        path: entry.federationState
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: health sets other limits for health requests.
        displayName: Health
        path: entry.health
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: intention sets other limits for intention requests.
        displayName: Intention
        path: entry.intention
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: internal sets other limits for internal requests.
        displayName: Internal
        path: entry.internal
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: kv sets other limits for key/value requests.
        displayName: KV
        path: entry.kv
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: peerStream sets other limits for peering stream requests.
        displayName: Peer Stream
        path: entry.peerStream
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: peering sets other limits for peering requests.
        displayName: Peering
        path: entry.peering
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: perparedQuery is an outdated spelling of preparedQuery. If both
          are set, they must agree.
        displayName: Perpared Query
        path: entry.perparedQuery
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:hidden
      - description: preparedQuery sets other limits for prepared query requests.
        displayName: Prepared Query
        path: entry.preparedQuery
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: resource sets other limits for resource API requests.
        displayName: Resource
        path: entry.resource
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: serverDiscovery sets other limits for server discovery requests.
        displayName: Server Discovery
        path: entry.serverDiscovery
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: session sets other limits for session requests.
        displayName: Session
        path: entry.session
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: subscribe sets other limits for streaming subscription requests.
        displayName: Subscribe
        path: entry.subscribe
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tenancy sets other limits for namespace and partition requests.
        displayName: Tenancy
        path: entry.tenancy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: txn sets other limits for transaction requests.
        displayName: Txn
        path: entry.txn
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Limits the rate of each client's requests to Consul's servers.
      displayName: Control Plane Request Limit
      kind: ControlPlaneRequestLimit
      name: controlplanerequestlimits.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: 'mode says what happens to a request over the limit: enforcing
          refuses it, permissive only logs it, and disabled turns the limits off.
          It is required.'
        displayName: Mode
        path: mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:enforcing
        - urn:alm:descriptor:com.tectonic.ui:select:permissive
        - urn:alm:descriptor:com.tectonic.ui:select:disabled
      - description: readRate is the most reads a second that one client address may
          make.
        displayName: Read Rate
        path: readRate
      - description: writeRate is the most writes a second that one client address
          may make.
        displayName: Write Rate
        path: writeRate
      - description: acl sets other limits for ACL requests.
        displayName: ACL
        path: acl
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: autoConfig sets other limits for auto-config requests.
        displayName: Auto Config
        path: autoConfig
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: catalog sets other limits for catalog requests.
        displayName: Catalog
        path: catalog
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: configEntry sets other limits for config entry requests.
        displayName: Config Entry
        path: configEntry
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: connectCA sets other limits for mesh CA requests.
        displayName: Connect CA
        path: connectCA
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: coordinate sets other limits for network coordinate requests.
        displayName: Coordinate
        path: coordinate
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: dataPlane sets other limits for dataplane requests.
        displayName: Data Plane
        path: dataPlane
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: discoveryChain sets other limits for discovery chain requests.
        displayName: Discovery Chain
        path: discoveryChain
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: dns sets other limits for DNS requests.
        displayName: DNS
        path: dns
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: federationState sets other limits for federation state requests.
        displayName: Federation State
        path: federationState
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: health sets other limits for health requests.
        displayName: Health
        path: health
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: intention sets other limits for intention requests.
        displayName: Intention
        path: intention
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: internal sets other limits for internal requests.
        displayName: Internal
        path: internal
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: kv sets other limits for key/value requests.
        displayName: KV
        path: kv
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: peerStream sets other limits for peering stream requests.
        displayName: Peer Stream
        path: peerStream
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: peering sets other limits for peering requests.
        displayName: Peering
        path: peering
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: perparedQuery is an outdated spelling of preparedQuery. If both
          are set, they must agree.
        displayName: Perpared Query
        path: perparedQuery
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:hidden
      - description: preparedQuery sets other limits for prepared query requests.
        displayName: Prepared Query
        path: preparedQuery
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: resource sets other limits for resource API requests.
        displayName: Resource
        path: resource
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: serverDiscovery sets other limits for server discovery requests.
        displayName: Server Discovery
        path: serverDiscovery
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: session sets other limits for session requests.
        displayName: Session
        path: session
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: subscribe sets other limits for streaming subscription requests.
        displayName: Subscribe
        path: subscribe
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tenancy sets other limits for namespace and partition requests.
        displayName: Tenancy
        path: tenancy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: txn sets other limits for transaction requests.
        displayName: Txn
        path: txn
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Tells proxies how to verify the JSON Web Tokens of one issuer.
      displayName: JWT Provider
      kind: JWTProvider
      name: jwtproviders.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: issuer is the value that a token must have in its claim iss.
        displayName: Issuer
        path: entry.issuer
      - description: audiences lists the values that are accepted in a token's claim
          aud.
        displayName: Audiences
        path: entry.audiences
      - description: jsonWebKeySet says where proxies get the public keys that verify
          tokens. It needs exactly one of local and remote.
        displayName: JSON Web Key Set
        path: entry.jsonWebKeySet
      - description: remote makes proxies fetch the keys from a server.
        displayName: Remote
        path: entry.jsonWebKeySet.remote
      - description: uri is the URL of the key set. It is required.
        displayName: URI
        path: entry.jsonWebKeySet.remote.uri
      - description: UseSNI is another spelling of useSNI. If both are set, they must
          agree.
        displayName: Use SNI
        path: entry.jsonWebKeySet.remote.UseSNI
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:hidden
      - description: cacheDuration is how long a proxy keeps the keys before it fetches
          them again.
        displayName: Cache Duration
        path: entry.jsonWebKeySet.remote.cacheDuration
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: fetchAsynchronously makes a proxy fetch the keys before the first
          request needs them.
        displayName: Fetch Asynchronously
        path: entry.jsonWebKeySet.remote.fetchAsynchronously
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: jwksCluster holds the settings of the connection to the key server.
        displayName: Jwks Cluster
        path: entry.jsonWebKeySet.remote.jwksCluster
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'discoveryType says how Envoy finds the key server''s addresses:
          STRICT_DNS, STATIC, LOGICAL_DNS, EDS or ORIGINAL_DST. The default is STRICT_DNS.'
        displayName: Discovery Type
        path: entry.jsonWebKeySet.remote.jwksCluster.discoveryType
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:STRICT_DNS
        - urn:alm:descriptor:com.tectonic.ui:select:STATIC
        - urn:alm:descriptor:com.tectonic.ui:select:LOGICAL_DNS
        - urn:alm:descriptor:com.tectonic.ui:select:EDS
        - urn:alm:descriptor:com.tectonic.ui:select:ORIGINAL_DST
      - description: requestTimeoutMs is how long one fetch may take, in milliseconds.
        displayName: Request Timeout Ms
        path: entry.jsonWebKeySet.remote.requestTimeoutMs
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: retryPolicy says how a proxy repeats a fetch that failed.
        displayName: Retry Policy
        path: entry.jsonWebKeySet.remote.retryPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: useSNI makes a proxy send the key server's host name in the TLS
          handshake.
        displayName: Use SNI
        path: entry.jsonWebKeySet.remote.useSNI
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: local gives the keys in the entry or in a file. It needs exactly
          one of jwks and filename.
        displayName: Local
        path: entry.jsonWebKeySet.local
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: cacheConfig makes proxies remember the tokens that they have
          verified.
        displayName: Cache Config
        path: entry.cacheConfig
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: clockSkewSeconds is how far the clocks may differ when a proxy
          checks a token's times. Consul's default is 30.
        displayName: Clock Skew Seconds
        path: entry.clockSkewSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: forwarding makes proxies pass the payload of a verified token
          to the application.
        displayName: Forwarding
        path: entry.forwarding
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: locations lists the places in a request where proxies look for
          the token. Each item has exactly one of header, queryParam and cookie.
        displayName: Locations
        path: entry.locations
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Tells proxies how to verify the JSON Web Tokens of one issuer.
      displayName: JWT Provider
      kind: JWTProvider
      name: jwtproviders.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: issuer is the value that a token must have in its claim iss.
        displayName: Issuer
        path: issuer
      - description: audiences lists the values that are accepted in a token's claim
          aud.
        displayName: Audiences
        path: audiences
      - description: jsonWebKeySet says where proxies get the public keys that verify
          tokens. It needs exactly one of local and remote.
        displayName: JSON Web Key Set
        path: jsonWebKeySet
      - description: remote makes proxies fetch the keys from a server.
        displayName: Remote
        path: jsonWebKeySet.remote
      - description: uri is the URL of the key set. It is required.
        displayName: URI
        path: jsonWebKeySet.remote.uri
      - description: UseSNI is another spelling of useSNI. If both are set, they must
          agree.
        displayName: Use SNI
        path: jsonWebKeySet.remote.UseSNI
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:hidden
      - description: cacheDuration is how long a proxy keeps the keys before it fetches
          them again.
        displayName: Cache Duration
        path: jsonWebKeySet.remote.cacheDuration
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: fetchAsynchronously makes a proxy fetch the keys before the first
          request needs them.
        displayName: Fetch Asynchronously
        path: jsonWebKeySet.remote.fetchAsynchronously
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: jwksCluster holds the settings of the connection to the key server.
        displayName: Jwks Cluster
        path: jsonWebKeySet.remote.jwksCluster
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'discoveryType says how Envoy finds the key server''s addresses:
          STRICT_DNS, STATIC, LOGICAL_DNS, EDS or ORIGINAL_DST. The default is STRICT_DNS.'
        displayName: Discovery Type
        path: jsonWebKeySet.remote.jwksCluster.discoveryType
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:STRICT_DNS
        - urn:alm:descriptor:com.tectonic.ui:select:STATIC
        - urn:alm:descriptor:com.tectonic.ui:select:LOGICAL_DNS
        - urn:alm:descriptor:com.tectonic.ui:select:EDS
        - urn:alm:descriptor:com.tectonic.ui:select:ORIGINAL_DST
      - description: requestTimeoutMs is how long one fetch may take, in milliseconds.
        displayName: Request Timeout Ms
        path: jsonWebKeySet.remote.requestTimeoutMs
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: retryPolicy says how a proxy repeats a fetch that failed.
        displayName: Retry Policy
        path: jsonWebKeySet.remote.retryPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: useSNI makes a proxy send the key server's host name in the TLS
          handshake.
        displayName: Use SNI
        path: jsonWebKeySet.remote.useSNI
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: local gives the keys in the entry or in a file. It needs exactly
          one of jwks and filename.
        displayName: Local
        path: jsonWebKeySet.local
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: cacheConfig makes proxies remember the tokens that they have
          verified.
        displayName: Cache Config
        path: cacheConfig
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: clockSkewSeconds is how far the clocks may differ when a proxy
          checks a token's times. Consul's default is 30.
        displayName: Clock Skew Seconds
        path: clockSkewSeconds
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: forwarding makes proxies pass the payload of a verified token
          to the application.
        displayName: Forwarding
        path: forwarding
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: locations lists the places in a request where proxies look for
          the token. Each item has exactly one of header, queryParam and cookie.
        displayName: Locations
        path: locations
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Groups partitions and peers whose services are interchangeable.
      displayName: Sameness Group
      kind: SamenessGroup
      name: samenessgroups.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: members lists the partitions and peers in order of preference.
          At least one is required, and each has either partition or peer.
        displayName: Members
        path: entry.members
      - description: partition names an admin partition of this datacenter.
        displayName: Partition
        path: entry.members[0].partition
      - description: peer names a peered cluster.
        displayName: Peer
        path: entry.members[0].peer
      - description: includeLocal makes the local partition the first member of the
          group.
        displayName: Include Local
        path: entry.includeLocal
      - description: defaultForFailover makes every service that has no failover of
          its own fail over to this group.
        displayName: Default For Failover
        path: entry.defaultForFailover
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Groups partitions and peers whose services are interchangeable.
      displayName: Sameness Group
      kind: SamenessGroup
      name: samenessgroups.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: members lists the partitions and peers in order of preference.
          At least one is required, and each has either partition or peer.
        displayName: Members
        path: members
      - description: partition names an admin partition of this datacenter.
        displayName: Partition
        path: members[0].partition
      - description: peer names a peered cluster.
        displayName: Peer
        path: members[0].peer
      - description: includeLocal makes the local partition the first member of the
          group.
        displayName: Include Local
        path: includeLocal
      - description: defaultForFailover makes every service that has no failover of
          its own fail over to this group.
        displayName: Default For Failover
        path: defaultForFailover
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Sets the defaults of every proxy in the mesh.
      displayName: Proxy Defaults
      kind: ProxyDefaults
      name: proxydefaults.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: config holds free-form settings for all proxies, under Consul's
          own names. Its key "protocol" sets the protocol of the services that have
          no ServiceDefaults.
        displayName: Config
        path: entry.config
      - description: mode says how traffic reaches proxies. With direct, an application
          connects to its proxy's ports. With transparent, its traffic is redirected
          to the proxy.
        displayName: Mode
        path: entry.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:direct
        - urn:alm:descriptor:com.tectonic.ui:select:transparent
      - description: meshGateway says which mesh gateway carries traffic to other
          datacenters and partitions.
        displayName: Mesh Gateway
        path: entry.meshGateway
      - description: mode is local for a gateway in the caller's datacenter, remote
          for one in the destination's, or none to connect directly.
        displayName: Mode
        path: entry.meshGateway.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:local
        - urn:alm:descriptor:com.tectonic.ui:select:remote
      - description: accessLogs makes proxies log the connections and requests that
          they handle.
        displayName: Access Logs
        path: entry.accessLogs
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'type says where the logs go: stdout, stderr or file. The default
          is stdout.'
        displayName: Type
        path: entry.accessLogs.type
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:stdout
        - urn:alm:descriptor:com.tectonic.ui:select:stderr
        - urn:alm:descriptor:com.tectonic.ui:select:file
      - description: envoyExtensions lists the Envoy extensions that Consul applies
          to every proxy, in order.
        displayName: Envoy Extensions
        path: entry.envoyExtensions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: expose opens some HTTP paths to callers outside the mesh, without
          mutual TLS.
        displayName: Expose
        path: entry.expose
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'protocol is the protocol of the path: http or http2. The default
          is http.'
        displayName: Protocol
        path: entry.expose.paths[0].protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
      - description: failoverPolicy says in which order failover targets are tried,
          unless a service's resolver says otherwise.
        displayName: Failover Policy
        path: entry.failoverPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: mode is sequential to try the targets as they are listed, or
          order-by-locality to try the nearest first. The default is sequential.
        displayName: Mode
        path: entry.failoverPolicy.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:sequential
        - urn:alm:descriptor:com.tectonic.ui:select:order-by-locality
      - description: mutualTLSMode is strict to accept only mutual TLS, or permissive
          to accept plain traffic too. Permissive needs allowEnablingPermissiveMutualTLS
          in the Mesh.
        displayName: Mutual TLS Mode
        path: entry.mutualTLSMode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:strict
        - urn:alm:descriptor:com.tectonic.ui:select:permissive
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: prioritizeByLocality makes callers prefer the instances in their
          own region and zone, unless a service's resolver says otherwise.
        displayName: Prioritize By Locality
        path: entry.prioritizeByLocality
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: mode is failover to use more distant instances only when the
          near ones are unhealthy, or none to treat all alike.
        displayName: Mode
        path: entry.prioritizeByLocality.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:failover
      - description: transparentProxy holds the settings for the mode transparent.
        displayName: Transparent Proxy
        path: entry.transparentProxy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Sets the defaults of every proxy in the mesh.
      displayName: Proxy Defaults
      kind: ProxyDefaults
      name: proxydefaults.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: config holds free-form settings for all proxies, under Consul's
          own names. Its key "protocol" sets the protocol of the services that have
          no ServiceDefaults.
        displayName: Config
        path: config
      - description: mode says how traffic reaches proxies. With direct, an application
          connects to its proxy's ports. With transparent, its traffic is redirected
          to the proxy.
        displayName: Mode
        path: mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:direct
        - urn:alm:descriptor:com.tectonic.ui:select:transparent
      - description: meshGateway says which mesh gateway carries traffic to other
          datacenters and partitions.
        displayName: Mesh Gateway
        path: meshGateway
      - description: mode is local for a gateway in the caller's datacenter, remote
          for one in the destination's, or none to connect directly.
        displayName: Mode
        path: meshGateway.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:local
        - urn:alm:descriptor:com.tectonic.ui:select:remote
      - description: accessLogs makes proxies log the connections and requests that
          they handle.
        displayName: Access Logs
        path: accessLogs
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'type says where the logs go: stdout, stderr or file. The default
          is stdout.'
        displayName: Type
        path: accessLogs.type
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:stdout
        - urn:alm:descriptor:com.tectonic.ui:select:stderr
        - urn:alm:descriptor:com.tectonic.ui:select:file
      - description: envoyExtensions lists the Envoy extensions that Consul applies
          to every proxy, in order.
        displayName: Envoy Extensions
        path: envoyExtensions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: expose opens some HTTP paths to callers outside the mesh, without
          mutual TLS.
        displayName: Expose
        path: expose
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'protocol is the protocol of the path: http or http2. The default
          is http.'
        displayName: Protocol
        path: expose.paths[0].protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
      - description: failoverPolicy says in which order failover targets are tried,
          unless a service's resolver says otherwise.
        displayName: Failover Policy
        path: failoverPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: mode is sequential to try the targets as they are listed, or
          order-by-locality to try the nearest first. The default is sequential.
        displayName: Mode
        path: failoverPolicy.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:sequential
        - urn:alm:descriptor:com.tectonic.ui:select:order-by-locality
      - description: mutualTLSMode is strict to accept only mutual TLS, or permissive
          to accept plain traffic too. Permissive needs allowEnablingPermissiveMutualTLS
          in the Mesh.
        displayName: Mutual TLS Mode
        path: mutualTLSMode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:strict
        - urn:alm:descriptor:com.tectonic.ui:select:permissive
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: prioritizeByLocality makes callers prefer the instances in their
          own region and zone, unless a service's resolver says otherwise.
        displayName: Prioritize By Locality
        path: prioritizeByLocality
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: mode is failover to use more distant instances only when the
          near ones are unhealthy, or none to treat all alike.
        displayName: Mode
        path: prioritizeByLocality.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:failover
      - description: transparentProxy holds the settings for the mode transparent.
        displayName: Transparent Proxy
        path: transparentProxy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Sets a service's protocol and the defaults of its proxies.
      displayName: Service Defaults
      kind: ServiceDefaults
      name: servicedefaults.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: 'protocol is the protocol that the service speaks: tcp, http,
          http2 or grpc. Routers, splitters and intentions with permissions need one
          of the last three. The default is tcp, even if ProxyDefaults names another
          protocol.'
        displayName: Protocol
        path: entry.protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:tcp
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
        - urn:alm:descriptor:com.tectonic.ui:select:grpc
      - description: meshGateway says which mesh gateway carries traffic to other
          datacenters and partitions.
        displayName: Mesh Gateway
        path: entry.meshGateway
      - description: mode is local for a gateway in the caller's datacenter, remote
          for one in the destination's, or none to connect directly.
        displayName: Mode
        path: entry.meshGateway.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:local
        - urn:alm:descriptor:com.tectonic.ui:select:remote
      - description: balanceInboundConnections can be set to exact_balance, which
          spreads incoming connections evenly over a proxy's threads.
        displayName: Balance Inbound Connections
        path: entry.balanceInboundConnections
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:exact_balance
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: destination makes this an external service that is not in Consul's
          catalog, and that a terminating gateway reaches by its address.
        displayName: Destination
        path: entry.destination
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: envoyExtensions lists the Envoy extensions that Consul applies
          to this service's proxies, in order. Only an admin may set it.
        displayName: Envoy Extensions
        path: entry.envoyExtensions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: expose opens some HTTP paths to callers outside the mesh, without
          mutual TLS.
        displayName: Expose
        path: entry.expose
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'protocol is the protocol of the path: http or http2. The default
          is http.'
        displayName: Protocol
        path: entry.expose.paths[0].protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
      - description: externalSNI is the TLS server name that callers use for a service
          whose TLS the mesh does not provide.
        displayName: External SNI
        path: entry.externalSNI
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: localConnectTimeoutMs is how long a proxy may take to connect
          to its own application, in milliseconds.
        displayName: Local Connect Timeout Ms
        path: entry.localConnectTimeoutMs
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: localRequestTimeoutMs is how long a proxy waits for its own application
          to answer an HTTP request, in milliseconds.
        displayName: Local Request Timeout Ms
        path: entry.localRequestTimeoutMs
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: maxInboundConnections is the most connections that each instance's
          proxy accepts at once.
        displayName: Max Inbound Connections
        path: entry.maxInboundConnections
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: maxRequestHeadersKB is the greatest size of a request's headers
          that a proxy accepts, in KiB.
        displayName: Max Request Headers KB
        path: entry.maxRequestHeadersKB
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: mode says how traffic reaches the service's proxies. With direct,
          the application connects to its proxy's ports. With transparent, its traffic
          is redirected to the proxy.
        displayName: Mode
        path: entry.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:direct
        - urn:alm:descriptor:com.tectonic.ui:select:transparent
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: mutualTLSMode is strict to accept only mutual TLS, or permissive
          to accept plain traffic too. Permissive needs allowEnablingPermissiveMutualTLS
          in the Mesh.
        displayName: Mutual TLS Mode
        path: entry.mutualTLSMode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:strict
        - urn:alm:descriptor:com.tectonic.ui:select:permissive
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: rateLimits limits the rate of requests to the service. It needs
          Consul Enterprise.
        displayName: Rate Limits
        path: entry.rateLimits
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: transparentProxy holds the settings for the mode transparent.
        displayName: Transparent Proxy
        path: entry.transparentProxy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: upstreamConfig holds the settings of this service's connections
          to the services that it calls. It cannot be set together with destination.
        displayName: Upstream Config
        path: entry.upstreamConfig
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: balanceOutboundConnections can be set to exact_balance, which
          spreads outgoing connections evenly over a proxy's threads.
        displayName: Balance Outbound Connections
        path: entry.upstreamConfig.defaults.balanceOutboundConnections
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:exact_balance
      - description: mode is local for a gateway in the caller's datacenter, remote
          for one in the destination's, or none to connect directly.
        displayName: Mode
        path: entry.upstreamConfig.defaults.meshGateway.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:local
        - urn:alm:descriptor:com.tectonic.ui:select:remote
      - description: 'protocol overrides the protocol of the upstream service: tcp,
          http, http2 or grpc.'
        displayName: Protocol
        path: entry.upstreamConfig.defaults.protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:tcp
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
        - urn:alm:descriptor:com.tectonic.ui:select:grpc
      - description: balanceOutboundConnections can be set to exact_balance, which
          spreads outgoing connections evenly over a proxy's threads.
        displayName: Balance Outbound Connections
        path: entry.upstreamConfig.overrides[0].balanceOutboundConnections
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:exact_balance
      - description: mode is local for a gateway in the caller's datacenter, remote
          for one in the destination's, or none to connect directly.
        displayName: Mode
        path: entry.upstreamConfig.overrides[0].meshGateway.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:local
        - urn:alm:descriptor:com.tectonic.ui:select:remote
      - description: 'protocol overrides the protocol of the upstream service: tcp,
          http, http2 or grpc.'
        displayName: Protocol
        path: entry.upstreamConfig.overrides[0].protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:tcp
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
        - urn:alm:descriptor:com.tectonic.ui:select:grpc
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Sets a service's protocol and the defaults of its proxies.
      displayName: Service Defaults
      kind: ServiceDefaults
      name: servicedefaults.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: 'protocol is the protocol that the service speaks: tcp, http,
          http2 or grpc. Routers, splitters and intentions with permissions need one
          of the last three. The default is tcp, even if ProxyDefaults names another
          protocol.'
        displayName: Protocol
        path: protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:tcp
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
        - urn:alm:descriptor:com.tectonic.ui:select:grpc
      - description: meshGateway says which mesh gateway carries traffic to other
          datacenters and partitions.
        displayName: Mesh Gateway
        path: meshGateway
      - description: mode is local for a gateway in the caller's datacenter, remote
          for one in the destination's, or none to connect directly.
        displayName: Mode
        path: meshGateway.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:local
        - urn:alm:descriptor:com.tectonic.ui:select:remote
      - description: balanceInboundConnections can be set to exact_balance, which
          spreads incoming connections evenly over a proxy's threads.
        displayName: Balance Inbound Connections
        path: balanceInboundConnections
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:exact_balance
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: destination makes this an external service that is not in Consul's
          catalog, and that a terminating gateway reaches by its address.
        displayName: Destination
        path: destination
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: envoyExtensions lists the Envoy extensions that Consul applies
          to this service's proxies, in order. Only an admin may set it.
        displayName: Envoy Extensions
        path: envoyExtensions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: expose opens some HTTP paths to callers outside the mesh, without
          mutual TLS.
        displayName: Expose
        path: expose
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'protocol is the protocol of the path: http or http2. The default
          is http.'
        displayName: Protocol
        path: expose.paths[0].protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
      - description: externalSNI is the TLS server name that callers use for a service
          whose TLS the mesh does not provide.
        displayName: External SNI
        path: externalSNI
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: localConnectTimeoutMs is how long a proxy may take to connect
          to its own application, in milliseconds.
        displayName: Local Connect Timeout Ms
        path: localConnectTimeoutMs
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: localRequestTimeoutMs is how long a proxy waits for its own application
          to answer an HTTP request, in milliseconds.
        displayName: Local Request Timeout Ms
        path: localRequestTimeoutMs
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: maxInboundConnections is the most connections that each instance's
          proxy accepts at once.
        displayName: Max Inbound Connections
        path: maxInboundConnections
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: maxRequestHeadersKB is the greatest size of a request's headers
          that a proxy accepts, in KiB.
        displayName: Max Request Headers KB
        path: maxRequestHeadersKB
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: mode says how traffic reaches the service's proxies. With direct,
          the application connects to its proxy's ports. With transparent, its traffic
          is redirected to the proxy.
        displayName: Mode
        path: mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:direct
        - urn:alm:descriptor:com.tectonic.ui:select:transparent
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: mutualTLSMode is strict to accept only mutual TLS, or permissive
          to accept plain traffic too. Permissive needs allowEnablingPermissiveMutualTLS
          in the Mesh.
        displayName: Mutual TLS Mode
        path: mutualTLSMode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:strict
        - urn:alm:descriptor:com.tectonic.ui:select:permissive
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: rateLimits limits the rate of requests to the service. It needs
          Consul Enterprise.
        displayName: Rate Limits
        path: rateLimits
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: transparentProxy holds the settings for the mode transparent.
        displayName: Transparent Proxy
        path: transparentProxy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: upstreamConfig holds the settings of this service's connections
          to the services that it calls. It cannot be set together with destination.
        displayName: Upstream Config
        path: upstreamConfig
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: balanceOutboundConnections can be set to exact_balance, which
          spreads outgoing connections evenly over a proxy's threads.
        displayName: Balance Outbound Connections
        path: upstreamConfig.defaults.balanceOutboundConnections
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:exact_balance
      - description: mode is local for a gateway in the caller's datacenter, remote
          for one in the destination's, or none to connect directly.
        displayName: Mode
        path: upstreamConfig.defaults.meshGateway.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:local
        - urn:alm:descriptor:com.tectonic.ui:select:remote
      - description: 'protocol overrides the protocol of the upstream service: tcp,
          http, http2 or grpc.'
        displayName: Protocol
        path: upstreamConfig.defaults.protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:tcp
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
        - urn:alm:descriptor:com.tectonic.ui:select:grpc
      - description: balanceOutboundConnections can be set to exact_balance, which
          spreads outgoing connections evenly over a proxy's threads.
        displayName: Balance Outbound Connections
        path: upstreamConfig.overrides[0].balanceOutboundConnections
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:exact_balance
      - description: mode is local for a gateway in the caller's datacenter, remote
          for one in the destination's, or none to connect directly.
        displayName: Mode
        path: upstreamConfig.overrides[0].meshGateway.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:local
        - urn:alm:descriptor:com.tectonic.ui:select:remote
      - description: 'protocol overrides the protocol of the upstream service: tcp,
          http, http2 or grpc.'
        displayName: Protocol
        path: upstreamConfig.overrides[0].protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:tcp
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
        - urn:alm:descriptor:com.tectonic.ui:select:grpc
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Defines a service's subsets, redirect, failover and load balancing.
      displayName: Service Resolver
      kind: ServiceResolver
      name: serviceresolvers.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: subsets defines named groups of the service's instances. Each
          name must be a DNS label.
        displayName: Subsets
        path: entry.subsets
      - description: defaultSubset names the subset that gets the requests which name
          no subset. Without it, they go to all instances.
        displayName: Default Subset
        path: entry.defaultSubset
      - description: connectTimeout is how long a caller's proxy may take to connect
          to the service.
        displayName: Connect Timeout
        path: entry.connectTimeout
      - description: requestTimeout is how long an HTTP request to the service may
          take.
        displayName: Request Timeout
        path: entry.requestTimeout
      - description: failover says where traffic goes when no instance is healthy.
          A key is the name of a subset, or "*" for all traffic that has no key of
          its own.
        displayName: Failover
        path: entry.failover
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: loadBalancer says how a caller's proxy chooses among the healthy
          instances.
        displayName: Load Balancer
        path: entry.loadBalancer
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'field says which part of the request is hashed: header, cookie
          or query_parameter. It needs fieldValue, and cannot be set together with
          sourceIP.'
        displayName: Field
        path: entry.loadBalancer.hashPolicies[0].field
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:header
        - urn:alm:descriptor:com.tectonic.ui:select:cookie
        - urn:alm:descriptor:com.tectonic.ui:select:query_parameter
      - description: 'policy is the way to choose an instance: random, round_robin,
          least_request, ring_hash or maglev.'
        displayName: Policy
        path: entry.loadBalancer.policy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:random
        - urn:alm:descriptor:com.tectonic.ui:select:round_robin
        - urn:alm:descriptor:com.tectonic.ui:select:least_request
        - urn:alm:descriptor:com.tectonic.ui:select:ring_hash
        - urn:alm:descriptor:com.tectonic.ui:select:maglev
      - description: prioritizeByLocality makes callers prefer the instances in their
          own region and zone.
        displayName: Prioritize By Locality
        path: entry.prioritizeByLocality
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: mode is failover to use more distant instances only when the
          near ones are unhealthy, or none to treat all alike.
        displayName: Mode
        path: entry.prioritizeByLocality.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:failover
      - description: redirect sends all of this service's traffic to another service,
          datacenter or peer. It must name a service, unless it has only datacenter
          or samenessGroup. It cannot be set together with failover.
        displayName: Redirect
        path: entry.redirect
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Defines a service's subsets, redirect, failover and load balancing.
      displayName: Service Resolver
      kind: ServiceResolver
      name: serviceresolvers.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: subsets defines named groups of the service's instances. Each
          name must be a DNS label.
        displayName: Subsets
        path: subsets
      - description: defaultSubset names the subset that gets the requests which name
          no subset. Without it, they go to all instances.
        displayName: Default Subset
        path: defaultSubset
      - description: connectTimeout is how long a caller's proxy may take to connect
          to the service.
        displayName: Connect Timeout
        path: connectTimeout
      - description: requestTimeout is how long an HTTP request to the service may
          take.
        displayName: Request Timeout
        path: requestTimeout
      - description: failover says where traffic goes when no instance is healthy.
          A key is the name of a subset, or "*" for all traffic that has no key of
          its own.
        displayName: Failover
        path: failover
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: loadBalancer says how a caller's proxy chooses among the healthy
          instances.
        displayName: Load Balancer
        path: loadBalancer
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'field says which part of the request is hashed: header, cookie
          or query_parameter. It needs fieldValue, and cannot be set together with
          sourceIP.'
        displayName: Field
        path: loadBalancer.hashPolicies[0].field
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:header
        - urn:alm:descriptor:com.tectonic.ui:select:cookie
        - urn:alm:descriptor:com.tectonic.ui:select:query_parameter
      - description: 'policy is the way to choose an instance: random, round_robin,
          least_request, ring_hash or maglev.'
        displayName: Policy
        path: loadBalancer.policy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:random
        - urn:alm:descriptor:com.tectonic.ui:select:round_robin
        - urn:alm:descriptor:com.tectonic.ui:select:least_request
        - urn:alm:descriptor:com.tectonic.ui:select:ring_hash
        - urn:alm:descriptor:com.tectonic.ui:select:maglev
      - description: prioritizeByLocality makes callers prefer the instances in their
          own region and zone.
        displayName: Prioritize By Locality
        path: prioritizeByLocality
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: mode is failover to use more distant instances only when the
          near ones are unhealthy, or none to treat all alike.
        displayName: Mode
        path: prioritizeByLocality.mode
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:none
        - urn:alm:descriptor:com.tectonic.ui:select:failover
      - description: redirect sends all of this service's traffic to another service,
          datacenter or peer. It must name a service, unless it has only datacenter
          or samenessGroup. It cannot be set together with failover.
        displayName: Redirect
        path: redirect
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Divides a service's requests by weight.
      displayName: Service Splitter
      kind: ServiceSplitter
      name: servicesplitters.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: splits lists the shares of the traffic. It is required, and its
          weights must add up to 100.
        displayName: Splits
        path: entry.splits
      - description: weight is the percentage of the requests that this split gets,
          from 0 to 100. Consul rounds it to two decimal places.
        displayName: Weight
        path: entry.splits[0].weight
      - description: service names the service that gets the traffic. The default
          is this entry's own service.
        displayName: Service
        path: entry.splits[0].service
      - description: serviceSubset names the subset that gets the traffic, which the
          service's resolver must define. Without it, the resolver's default subset
          does.
        displayName: Service Subset
        path: entry.splits[0].serviceSubset
      - description: namespace is the Consul namespace of the service that gets the
          traffic. The default is this entry's.
        displayName: Namespace
        path: entry.splits[0].namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition is the admin partition of the service that gets the
          traffic.
        displayName: Partition
        path: entry.splits[0].partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: requestHeaders changes the headers of each request that this
          split gets.
        displayName: Request Headers
        path: entry.splits[0].requestHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: responseHeaders changes the headers of each response from this
          split.
        displayName: Response Headers
        path: entry.splits[0].responseHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Divides a service's requests by weight.
      displayName: Service Splitter
      kind: ServiceSplitter
      name: servicesplitters.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: splits lists the shares of the traffic. It is required, and its
          weights must add up to 100.
        displayName: Splits
        path: splits
      - description: weight is the percentage of the requests that this split gets,
          from 0 to 100. Consul rounds it to two decimal places.
        displayName: Weight
        path: splits[0].weight
      - description: service names the service that gets the traffic. The default
          is this entry's own service.
        displayName: Service
        path: splits[0].service
      - description: serviceSubset names the subset that gets the traffic, which the
          service's resolver must define. Without it, the resolver's default subset
          does.
        displayName: Service Subset
        path: splits[0].serviceSubset
      - description: namespace is the Consul namespace of the service that gets the
          traffic. The default is this entry's.
        displayName: Namespace
        path: splits[0].namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition is the admin partition of the service that gets the
          traffic.
        displayName: Partition
        path: splits[0].partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: requestHeaders changes the headers of each request that this
          split gets.
        displayName: Request Headers
        path: splits[0].requestHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: responseHeaders changes the headers of each response from this
          split.
        displayName: Response Headers
        path: splits[0].responseHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Routes a service's requests by path, header, query or method.
      displayName: Service Router
      kind: ServiceRouter
      name: servicerouters.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: routes lists the routes in order, and the first that matches
          a request gets it. A request that matches none goes to the service itself.
        displayName: Routes
        path: entry.routes
      - description: match selects the requests that take this route. Without it,
          all requests do.
        displayName: Match
        path: entry.routes[0].match
      - description: http holds the tests that a request must all pass.
        displayName: HTTP
        path: entry.routes[0].match.http
      - description: pathPrefix matches the paths that begin with this text, which
          must start with a slash.
        displayName: Path Prefix
        path: entry.routes[0].match.http.pathPrefix
      - description: pathExact matches exactly this path, which must start with a
          slash. Set at most one of pathExact, pathPrefix and pathRegex.
        displayName: Path Exact
        path: entry.routes[0].match.http.pathExact
      - description: methods lists the HTTP methods that match, such as GET. Without
          it, all methods match.
        displayName: Methods
        path: entry.routes[0].match.http.methods
      - description: caseInsensitive makes pathExact and pathPrefix ignore case.
        displayName: Case Insensitive
        path: entry.routes[0].match.http.caseInsensitive
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: header lists tests of the request's headers. Each has exactly
          one of present, exact, prefix, suffix and regex.
        displayName: Header
        path: entry.routes[0].match.http.header
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: pathRegex matches the paths that fit this regular expression,
          in RE2 syntax.
        displayName: Path Regex
        path: entry.routes[0].match.http.pathRegex
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: queryParam lists tests of the request's query parameters. Each
          has exactly one of present, exact and regex.
        displayName: Query Param
        path: entry.routes[0].match.http.queryParam
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: destination says where the requests go, and with which timeouts
          and retries. By default they go to the service itself.
        displayName: Destination
        path: entry.routes[0].destination
      - description: service names the service that gets the traffic. The default
          is this entry's own service.
        displayName: Service
        path: entry.routes[0].destination.service
      - description: serviceSubset names the subset that gets the traffic, which the
          service's resolver must define. Without it, the resolver's default subset
          does.
        displayName: Service Subset
        path: entry.routes[0].destination.serviceSubset
      - description: requestTimeout is how long a whole request may take, including
          its retries.
        displayName: Request Timeout
        path: entry.routes[0].destination.requestTimeout
      - description: idleTimeout is how long a request may go without any data being
          sent.
        displayName: Idle Timeout
        path: entry.routes[0].destination.idleTimeout
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespace is the Consul namespace of the service that gets the
          traffic. The default is this entry's.
        displayName: Namespace
        path: entry.routes[0].destination.namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: numRetries is how many times a proxy repeats a request that failed
          in one of the ways that the retryOn fields name.
        displayName: Num Retries
        path: entry.routes[0].destination.numRetries
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition is the admin partition of the service that gets the
          traffic.
        displayName: Partition
        path: entry.routes[0].destination.partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: prefixRewrite replaces the part of the path that pathExact or
          pathPrefix matched. The route's match needs one of those two.
        displayName: Prefix Rewrite
        path: entry.routes[0].destination.prefixRewrite
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: requestHeaders changes the headers of each request that takes
          this route.
        displayName: Request Headers
        path: entry.routes[0].destination.requestHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: responseHeaders changes the headers of each response on this
          route.
        displayName: Response Headers
        path: entry.routes[0].destination.responseHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'retryOn lists the failures after which a request is repeated:
          5xx, gateway-error, reset, connect-failure, envoy-ratelimited, retriable-4xx,
          refused-stream, cancelled, deadline-exceeded, internal, resource-exhausted
          or unavailable.'
        displayName: Retry On
        path: entry.routes[0].destination.retryOn
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: retryOnConnectFailure repeats a request if the proxy could not
          connect.
        displayName: Retry On Connect Failure
        path: entry.routes[0].destination.retryOnConnectFailure
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: retryOnStatusCodes lists the HTTP status codes after which a
          request is repeated.
        displayName: Retry On Status Codes
        path: entry.routes[0].destination.retryOnStatusCodes
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Routes a service's requests by path, header, query or method.
      displayName: Service Router
      kind: ServiceRouter
      name: servicerouters.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: routes lists the routes in order, and the first that matches
          a request gets it. A request that matches none goes to the service itself.
        displayName: Routes
        path: routes
      - description: match selects the requests that take this route. Without it,
          all requests do.
        displayName: Match
        path: routes[0].match
      - description: http holds the tests that a request must all pass.
        displayName: HTTP
        path: routes[0].match.http
      - description: pathPrefix matches the paths that begin with this text, which
          must start with a slash.
        displayName: Path Prefix
        path: routes[0].match.http.pathPrefix
      - description: pathExact matches exactly this path, which must start with a
          slash. Set at most one of pathExact, pathPrefix and pathRegex.
        displayName: Path Exact
        path: routes[0].match.http.pathExact
      - description: methods lists the HTTP methods that match, such as GET. Without
          it, all methods match.
        displayName: Methods
        path: routes[0].match.http.methods
      - description: caseInsensitive makes pathExact and pathPrefix ignore case.
        displayName: Case Insensitive
        path: routes[0].match.http.caseInsensitive
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: header lists tests of the request's headers. Each has exactly
          one of present, exact, prefix, suffix and regex.
        displayName: Header
        path: routes[0].match.http.header
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: pathRegex matches the paths that fit this regular expression,
          in RE2 syntax.
        displayName: Path Regex
        path: routes[0].match.http.pathRegex
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: queryParam lists tests of the request's query parameters. Each
          has exactly one of present, exact and regex.
        displayName: Query Param
        path: routes[0].match.http.queryParam
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: destination says where the requests go, and with which timeouts
          and retries. By default they go to the service itself.
        displayName: Destination
        path: routes[0].destination
      - description: service names the service that gets the traffic. The default
          is this entry's own service.
        displayName: Service
        path: routes[0].destination.service
      - description: serviceSubset names the subset that gets the traffic, which the
          service's resolver must define. Without it, the resolver's default subset
          does.
        displayName: Service Subset
        path: routes[0].destination.serviceSubset
      - description: requestTimeout is how long a whole request may take, including
          its retries.
        displayName: Request Timeout
        path: routes[0].destination.requestTimeout
      - description: idleTimeout is how long a request may go without any data being
          sent.
        displayName: Idle Timeout
        path: routes[0].destination.idleTimeout
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespace is the Consul namespace of the service that gets the
          traffic. The default is this entry's.
        displayName: Namespace
        path: routes[0].destination.namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: numRetries is how many times a proxy repeats a request that failed
          in one of the ways that the retryOn fields name.
        displayName: Num Retries
        path: routes[0].destination.numRetries
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition is the admin partition of the service that gets the
          traffic.
        displayName: Partition
        path: routes[0].destination.partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: prefixRewrite replaces the part of the path that pathExact or
          pathPrefix matched. The route's match needs one of those two.
        displayName: Prefix Rewrite
        path: routes[0].destination.prefixRewrite
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: requestHeaders changes the headers of each request that takes
          this route.
        displayName: Request Headers
        path: routes[0].destination.requestHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: responseHeaders changes the headers of each response on this
          route.
        displayName: Response Headers
        path: routes[0].destination.responseHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'retryOn lists the failures after which a request is repeated:
          5xx, gateway-error, reset, connect-failure, envoy-ratelimited, retriable-4xx,
          refused-stream, cancelled, deadline-exceeded, internal, resource-exhausted
          or unavailable.'
        displayName: Retry On
        path: routes[0].destination.retryOn
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: retryOnConnectFailure repeats a request if the proxy could not
          connect.
        displayName: Retry On Connect Failure
        path: routes[0].destination.retryOnConnectFailure
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: retryOnStatusCodes lists the HTTP status codes after which a
          request is repeated.
        displayName: Retry On Status Codes
        path: routes[0].destination.retryOnStatusCodes
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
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
      specDescriptors:
      - description: entry declares the gateway's listeners, as Consul is to hold
          them. It is required.
        displayName: Entry
        path: entry
      - description: listeners lists the ports that the gateway opens, and the services
          behind each.
        displayName: Listeners
        path: entry.listeners
      - description: port is the port that the gateway opens. It is required, and
          no two listeners may have the same one.
        displayName: Port
        path: entry.listeners[0].port
      - description: 'protocol is the protocol of the listener, which each of its
          services must have too: tcp, http, http2 or grpc. The default is tcp.'
        displayName: Protocol
        path: entry.listeners[0].protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:tcp
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
        - urn:alm:descriptor:com.tectonic.ui:select:grpc
      - description: services lists the services that are reached through this port.
          A tcp listener has exactly one. Only a shared object may leave the list
          empty, for contributions to fill.
        displayName: Services
        path: entry.listeners[0].services
      - description: name is the name of the service. It is required. On a listener
          that is not tcp, "*" stands for all services with the listener's protocol.
        displayName: Name
        path: entry.listeners[0].services[0].name
      - description: hosts lists the values of the Host header that lead to the service.
          The first label of each may be "*". It cannot be set on a tcp listener,
          or for the service "*".
        displayName: Hosts
        path: entry.listeners[0].services[0].hosts
      - description: maxConcurrentRequests is the most HTTP requests that one proxy
          has open to the service at once.
        displayName: Max Concurrent Requests
        path: entry.listeners[0].services[0].maxConcurrentRequests
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: maxConnections is the most connections that one proxy keeps open
          to the service.
        displayName: Max Connections
        path: entry.listeners[0].services[0].maxConnections
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: maxPendingRequests is the most HTTP requests that may wait in
          one proxy for a connection to the service.
        displayName: Max Pending Requests
        path: entry.listeners[0].services[0].maxPendingRequests
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespace is the Consul namespace of the service.
        displayName: Namespace
        path: entry.listeners[0].services[0].namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition is the admin partition of the service.
        displayName: Partition
        path: entry.listeners[0].services[0].partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: passiveHealthCheck takes instances that keep failing out of load
          balancing for a while.
        displayName: Passive Health Check
        path: entry.listeners[0].services[0].passiveHealthCheck
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: requestHeaders changes the headers of each request to the service.
          It cannot be set on a tcp listener.
        displayName: Request Headers
        path: entry.listeners[0].services[0].requestHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: responseHeaders changes the headers of each response from the
          service. It cannot be set on a tcp listener.
        displayName: Response Headers
        path: entry.listeners[0].services[0].responseHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tls gives the service's hosts a certificate of their own. It
          needs hosts.
        displayName: TLS
        path: entry.listeners[0].services[0].tls
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tls replaces the gateway's TLS settings for this listener.
        displayName: TLS
        path: entry.listeners[0].tls
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tlsMaxVersion is the newest version of TLS that is allowed. It
          takes the same values as tlsMinVersion, and must not be below it.
        displayName: TLS Max Version
        path: entry.listeners[0].tls.tlsMaxVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: 'tlsMinVersion is the oldest version of TLS that is allowed:
          TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves the choice to Envoy.'
        displayName: TLS Min Version
        path: entry.listeners[0].tls.tlsMinVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: defaults holds the limits for the services that set none of their
          own.
        displayName: Defaults
        path: entry.defaults
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tls holds the TLS settings of the listeners that have none of
          their own.
        displayName: TLS
        path: entry.tls
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tlsMaxVersion is the newest version of TLS that is allowed. It
          takes the same values as tlsMinVersion, and must not be below it.
        displayName: TLS Max Version
        path: entry.tls.tlsMaxVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: 'tlsMinVersion is the oldest version of TLS that is allowed:
          TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves the choice to Envoy.'
        displayName: TLS Min Version
        path: entry.tls.tlsMinVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: contributeTo makes this object a contribution to the shared object
          that it names. Its sources or services are added to that object's entry,
          once that object's shareWith admits them. Both objects must declare the
          same entry, and a contribution cannot add "*".
        displayName: Contribute To
        path: contributeTo
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'shareWith makes this a shared object: objects of the same kind
          in other namespaces may add sources to its intentions, or services to its
          gateway or export. It needs namespaceSelector, grants or both.'
        displayName: Share With
        path: shareWith
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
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
      specDescriptors:
      - description: listeners lists the ports that the gateway opens, and the services
          behind each.
        displayName: Listeners
        path: listeners
      - description: port is the port that the gateway opens. It is required, and
          no two listeners may have the same one.
        displayName: Port
        path: listeners[0].port
      - description: 'protocol is the protocol of the listener, which each of its
          services must have too: tcp, http, http2 or grpc. The default is tcp.'
        displayName: Protocol
        path: listeners[0].protocol
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:tcp
        - urn:alm:descriptor:com.tectonic.ui:select:http
        - urn:alm:descriptor:com.tectonic.ui:select:http2
        - urn:alm:descriptor:com.tectonic.ui:select:grpc
      - description: services lists the services that are reached through this port.
          A tcp listener has exactly one. Only a shared object may leave the list
          empty, for contributions to fill.
        displayName: Services
        path: listeners[0].services
      - description: name is the name of the service. It is required. On a listener
          that is not tcp, "*" stands for all services with the listener's protocol.
        displayName: Name
        path: listeners[0].services[0].name
      - description: hosts lists the values of the Host header that lead to the service.
          The first label of each may be "*". It cannot be set on a tcp listener,
          or for the service "*".
        displayName: Hosts
        path: listeners[0].services[0].hosts
      - description: maxConcurrentRequests is the most HTTP requests that one proxy
          has open to the service at once.
        displayName: Max Concurrent Requests
        path: listeners[0].services[0].maxConcurrentRequests
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: maxConnections is the most connections that one proxy keeps open
          to the service.
        displayName: Max Connections
        path: listeners[0].services[0].maxConnections
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: maxPendingRequests is the most HTTP requests that may wait in
          one proxy for a connection to the service.
        displayName: Max Pending Requests
        path: listeners[0].services[0].maxPendingRequests
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespace is the Consul namespace of the service.
        displayName: Namespace
        path: listeners[0].services[0].namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition is the admin partition of the service.
        displayName: Partition
        path: listeners[0].services[0].partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: passiveHealthCheck takes instances that keep failing out of load
          balancing for a while.
        displayName: Passive Health Check
        path: listeners[0].services[0].passiveHealthCheck
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: requestHeaders changes the headers of each request to the service.
          It cannot be set on a tcp listener.
        displayName: Request Headers
        path: listeners[0].services[0].requestHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: responseHeaders changes the headers of each response from the
          service. It cannot be set on a tcp listener.
        displayName: Response Headers
        path: listeners[0].services[0].responseHeaders
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tls gives the service's hosts a certificate of their own. It
          needs hosts.
        displayName: TLS
        path: listeners[0].services[0].tls
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tls replaces the gateway's TLS settings for this listener.
        displayName: TLS
        path: listeners[0].tls
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tlsMaxVersion is the newest version of TLS that is allowed. It
          takes the same values as tlsMinVersion, and must not be below it.
        displayName: TLS Max Version
        path: listeners[0].tls.tlsMaxVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: 'tlsMinVersion is the oldest version of TLS that is allowed:
          TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves the choice to Envoy.'
        displayName: TLS Min Version
        path: listeners[0].tls.tlsMinVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: defaults holds the limits for the services that set none of their
          own.
        displayName: Defaults
        path: defaults
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tls holds the TLS settings of the listeners that have none of
          their own.
        displayName: TLS
        path: tls
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tlsMaxVersion is the newest version of TLS that is allowed. It
          takes the same values as tlsMinVersion, and must not be below it.
        displayName: TLS Max Version
        path: tls.tlsMaxVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      - description: 'tlsMinVersion is the oldest version of TLS that is allowed:
          TLSv1_0, TLSv1_1, TLSv1_2 or TLSv1_3. TLS_AUTO leaves the choice to Envoy.'
        displayName: TLS Min Version
        path: tls.tlsMinVersion
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:TLS_AUTO
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_0
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_1
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_2
        - urn:alm:descriptor:com.tectonic.ui:select:TLSv1_3
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Lets the mesh reach external services through a terminating gateway.
      displayName: Terminating Gateway
      kind: TerminatingGateway
      name: terminatinggateways.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares the gateway's services, as Consul is to hold them.
          It is required.
        displayName: Entry
        path: entry
      - description: services lists the external services that are reached through
          this gateway.
        displayName: Services
        path: entry.services
      - description: name is the name of the service, or "*" for all services in the
          Consul namespace. It is required.
        displayName: Name
        path: entry.services[0].name
      - description: caFile is the path, on the gateway, of the CA certificates that
          verify the service. With it, the gateway connects over TLS.
        displayName: CA File
        path: entry.services[0].caFile
      - description: sni is the server name that the gateway asks for in the TLS handshake.
        displayName: SNI
        path: entry.services[0].sni
      - description: certFile is the path, on the gateway, of the client certificate
          that it shows the service. It needs keyFile and caFile.
        displayName: Cert File
        path: entry.services[0].certFile
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: credential says which credential the gateway adds to the service's
          requests. It needs Consul Enterprise 2.1.
        displayName: Credential
        path: entry.services[0].credential
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: disableAutoHostRewrite makes the gateway pass on the caller's
          Host header unchanged.
        displayName: Disable Auto Host Rewrite
        path: entry.services[0].disableAutoHostRewrite
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: keyFile is the path, on the gateway, of the private key for certFile.
        displayName: Key File
        path: entry.services[0].keyFile
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespace is the Consul namespace of the service.
        displayName: Namespace
        path: entry.services[0].namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: secretRef exists for consul-k8s's manifests, and has no effect.
          Restart the gateway yourself when that Secret changes.
        displayName: Secret Ref
        path: entry.services[0].secretRef
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:hidden
      - description: credentialInjection makes the gateway ask a local program for
          the credentials of its services. It needs Consul Enterprise 2.1.
        displayName: Credential Injection
        path: entry.credentialInjection
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deployment exists for consul-k8s's manifests. Its gatewayName
          takes the place of metadata.name and, if namespaces are mirrored, its consulNamespace
          takes the place of metadata.namespace. The rest has no effect, since Lictor
          runs no gateways.
        displayName: Deployment
        path: entry.deployment
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:hidden
      - description: aclRole names the ACL role of the gateway. Lictor attaches an
          ACL policy to that role, with service:write for each of the gateway's services.
          It needs acl in the ConsulCluster, and a contribution cannot set it.
        displayName: ACL Role
        path: aclRole
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: contributeTo makes this object a contribution to the shared object
          that it names. Its sources or services are added to that object's entry,
          once that object's shareWith admits them. Both objects must declare the
          same entry, and a contribution cannot add "*".
        displayName: Contribute To
        path: contributeTo
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'shareWith makes this a shared object: objects of the same kind
          in other namespaces may add sources to its intentions, or services to its
          gateway or export. It needs namespaceSelector, grants or both.'
        displayName: Share With
        path: shareWith
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Lets the mesh reach external services through a terminating gateway.
      displayName: Terminating Gateway
      kind: TerminatingGateway
      name: terminatinggateways.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: services lists the external services that are reached through
          this gateway.
        displayName: Services
        path: services
      - description: name is the name of the service, or "*" for all services in the
          Consul namespace. It is required.
        displayName: Name
        path: services[0].name
      - description: caFile is the path, on the gateway, of the CA certificates that
          verify the service. With it, the gateway connects over TLS.
        displayName: CA File
        path: services[0].caFile
      - description: sni is the server name that the gateway asks for in the TLS handshake.
        displayName: SNI
        path: services[0].sni
      - description: certFile is the path, on the gateway, of the client certificate
          that it shows the service. It needs keyFile and caFile.
        displayName: Cert File
        path: services[0].certFile
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: credential says which credential the gateway adds to the service's
          requests. It needs Consul Enterprise 2.1.
        displayName: Credential
        path: services[0].credential
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: disableAutoHostRewrite makes the gateway pass on the caller's
          Host header unchanged.
        displayName: Disable Auto Host Rewrite
        path: services[0].disableAutoHostRewrite
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: keyFile is the path, on the gateway, of the private key for certFile.
        displayName: Key File
        path: services[0].keyFile
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespace is the Consul namespace of the service.
        displayName: Namespace
        path: services[0].namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: secretRef exists for consul-k8s's manifests, and has no effect.
          Restart the gateway yourself when that Secret changes.
        displayName: Secret Ref
        path: services[0].secretRef
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:hidden
      - description: credentialInjection makes the gateway ask a local program for
          the credentials of its services. It needs Consul Enterprise 2.1.
        displayName: Credential Injection
        path: credentialInjection
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deployment exists for consul-k8s's manifests. Its gatewayName
          takes the place of metadata.name and, if namespaces are mirrored, its consulNamespace
          takes the place of metadata.namespace. The rest has no effect, since Lictor
          runs no gateways.
        displayName: Deployment
        path: deployment
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:hidden
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Makes services visible to peers and other partitions.
      displayName: Exported Services
      kind: ExportedServices
      name: exportedservices.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares the exports, as Consul is to hold them. It is
          required.
        displayName: Entry
        path: entry
      - description: services lists the services that are exported.
        displayName: Services
        path: entry.services
      - description: name is the name of the service, or "*" for all services in the
          Consul namespace. It is required.
        displayName: Name
        path: entry.services[0].name
      - description: consumers lists where the service is exported to. At least one
          is required, and each has exactly one of peer, partition and samenessGroup.
        displayName: Consumers
        path: entry.services[0].consumers
      - description: partition names an admin partition that may use the service.
        displayName: Partition
        path: entry.services[0].consumers[0].partition
      - description: peer names a peered cluster that may use the service.
        displayName: Peer
        path: entry.services[0].consumers[0].peer
      - description: samenessGroup names a sameness group whose members may use the
          service.
        displayName: Sameness Group
        path: entry.services[0].consumers[0].samenessGroup
      - description: namespace is the Consul namespace of the service, or "*" for
          all.
        displayName: Namespace
        path: entry.services[0].namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: contributeTo makes this object a contribution to the shared object
          that it names. Its sources or services are added to that object's entry,
          once that object's shareWith admits them. Both objects must declare the
          same entry, and a contribution cannot add "*".
        displayName: Contribute To
        path: contributeTo
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'shareWith makes this a shared object: objects of the same kind
          in other namespaces may add sources to its intentions, or services to its
          gateway or export. It needs namespaceSelector, grants or both.'
        displayName: Share With
        path: shareWith
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Makes services visible to peers and other partitions.
      displayName: Exported Services
      kind: ExportedServices
      name: exportedservices.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: services lists the services that are exported.
        displayName: Services
        path: services
      - description: name is the name of the service, or "*" for all services in the
          Consul namespace. It is required.
        displayName: Name
        path: services[0].name
      - description: consumers lists where the service is exported to. At least one
          is required, and each has exactly one of peer, partition and samenessGroup.
        displayName: Consumers
        path: services[0].consumers
      - description: partition names an admin partition that may use the service.
        displayName: Partition
        path: services[0].consumers[0].partition
      - description: peer names a peered cluster that may use the service.
        displayName: Peer
        path: services[0].consumers[0].peer
      - description: samenessGroup names a sameness group whose members may use the
          service.
        displayName: Sameness Group
        path: services[0].consumers[0].samenessGroup
      - description: namespace is the Consul namespace of the service, or "*" for
          all.
        displayName: Namespace
        path: services[0].namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Says which services may call a destination.
      displayName: Service Intentions
      kind: ServiceIntentions
      name: serviceintentions.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares the intentions, as Consul is to hold them. It
          is required.
        displayName: Entry
        path: entry
      - description: destination is the service that is called. It gives the entry
          its name in Consul, and is required.
        displayName: Destination
        path: entry.destination
      - description: name is the name of the service that is called. It is required.
          An admin may use "*" for all services.
        displayName: Name
        path: entry.destination.name
      - description: namespace is the Consul namespace of the service that is called,
          or "*" for all. By default it follows spec.namespaces of the ConsulCluster.
        displayName: Namespace
        path: entry.destination.namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: sources lists the callers and what each may do. At least one
          is required. A source with an exact name overrides "*", whatever their order.
        displayName: Sources
        path: entry.sources
      - description: name is the name of the calling service, or "*" for all services.
          It is required.
        displayName: Name
        path: entry.sources[0].name
      - description: action is allow or deny, and decides whole connections. A source
          has either action or permissions.
        displayName: Action
        path: entry.sources[0].action
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:allow
        - urn:alm:descriptor:com.tectonic.ui:select:deny
      - description: description is a note for people, of at most 512 bytes.
        displayName: Description
        path: entry.sources[0].description
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespace is the Consul namespace of the caller. The default
          is that of the destination.
        displayName: Namespace
        path: entry.sources[0].namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition names the admin partition that the caller is in.
        displayName: Partition
        path: entry.sources[0].partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: peer names the peered cluster that the caller is in. Set at most
          one of peer, partition and samenessGroup.
        displayName: Peer
        path: entry.sources[0].peer
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: permissions decides each HTTP request by the first item that
          matches it. The destination needs the protocol http, http2 or grpc, and
          cannot be "*".
        displayName: Permissions
        path: entry.sources[0].permissions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: action is allow or deny, and decides the requests that match.
          It is required.
        displayName: Action
        path: entry.sources[0].permissions[0].action
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:allow
        - urn:alm:descriptor:com.tectonic.ui:select:deny
      - description: samenessGroup names a sameness group, so that the source stands
          for the caller in every member of the group.
        displayName: Sameness Group
        path: entry.sources[0].samenessGroup
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: jwt requires a valid JSON Web Token on every request to the destination.
        displayName: JWT
        path: entry.jwt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: contributeTo makes this object a contribution to the shared object
          that it names. Its sources or services are added to that object's entry,
          once that object's shareWith admits them. Both objects must declare the
          same entry, and a contribution cannot add "*".
        displayName: Contribute To
        path: contributeTo
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:hidden
      - description: 'shareWith makes this a shared object: objects of the same kind
          in other namespaces may add sources to its intentions, or services to its
          gateway or export. It needs namespaceSelector, grants or both.'
        displayName: Share With
        path: shareWith
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Says which services may call a destination.
      displayName: Service Intentions
      kind: ServiceIntentions
      name: serviceintentions.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: destination is the service that is called. It gives the entry
          its name in Consul, and is required.
        displayName: Destination
        path: destination
      - description: name is the name of the service that is called. It is required.
          An admin may use "*" for all services.
        displayName: Name
        path: destination.name
      - description: namespace is the Consul namespace of the service that is called,
          or "*" for all. By default it follows spec.namespaces of the ConsulCluster.
        displayName: Namespace
        path: destination.namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: sources lists the callers and what each may do. At least one
          is required. A source with an exact name overrides "*", whatever their order.
        displayName: Sources
        path: sources
      - description: name is the name of the calling service, or "*" for all services.
          It is required.
        displayName: Name
        path: sources[0].name
      - description: action is allow or deny, and decides whole connections. A source
          has either action or permissions.
        displayName: Action
        path: sources[0].action
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:allow
        - urn:alm:descriptor:com.tectonic.ui:select:deny
      - description: description is a note for people, of at most 512 bytes.
        displayName: Description
        path: sources[0].description
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespace is the Consul namespace of the caller. The default
          is that of the destination.
        displayName: Namespace
        path: sources[0].namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition names the admin partition that the caller is in.
        displayName: Partition
        path: sources[0].partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: peer names the peered cluster that the caller is in. Set at most
          one of peer, partition and samenessGroup.
        displayName: Peer
        path: sources[0].peer
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: permissions decides each HTTP request by the first item that
          matches it. The destination needs the protocol http, http2 or grpc, and
          cannot be "*".
        displayName: Permissions
        path: sources[0].permissions
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: action is allow or deny, and decides the requests that match.
          It is required.
        displayName: Action
        path: sources[0].permissions[0].action
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:allow
        - urn:alm:descriptor:com.tectonic.ui:select:deny
      - description: samenessGroup names a sameness group, so that the source stands
          for the caller in every member of the group.
        displayName: Sameness Group
        path: sources[0].samenessGroup
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: jwt requires a valid JSON Web Token on every request to the destination.
        displayName: JWT
        path: jwt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Puts an instance of an external service in Consul's catalog.
      displayName: Registration
      kind: Registration
      name: registrations.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: node is the name of the node that the instance is on. It is required.
          Lictor creates the node if Consul lacks it.
        displayName: Node
        path: entry.node
      - description: address is the host name or IP address of the node. It is required,
          unless skipNodeUpdate is set.
        displayName: Address
        path: entry.address
      - description: service describes the instance. It is required.
        displayName: Service
        path: entry.service
      - description: name is the name of the service. It is required.
        displayName: Name
        path: entry.service.name
      - description: port is the port on which the instance listens.
        displayName: Port
        path: entry.service.port
      - description: tags lists words by which filters and DNS queries can select
          the instance.
        displayName: Tags
        path: entry.service.tags
      - description: address is the host name or IP address of the instance. The default
          is the node's address.
        displayName: Address
        path: entry.service.address
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: connect says how the instance takes part in the mesh.
        displayName: Connect
        path: entry.service.connect
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: enableTagOverride is stored in Consul, but Lictor still restores
          the declared tags if someone changes them.
        displayName: Enable Tag Override
        path: entry.service.enableTagOverride
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: id tells the instance from the others on its node. The default
          is the service's name.
        displayName: ID
        path: entry.service.id
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: locality says in which region and zone the instance is. It needs
          Consul 1.16.
        displayName: Locality
        path: entry.service.locality
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: meta holds the metadata of the instance. Keys that begin with
          "consul-" or "lictor-" are reserved.
        displayName: Meta
        path: entry.service.meta
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespace is the Consul namespace of the instance. By default
          it follows spec.namespaces of the ConsulCluster.
        displayName: Namespace
        path: entry.service.namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition exists for consul-k8s's manifests. If it is set, it
          must be the partition of the ConsulCluster.
        displayName: Partition
        path: entry.service.partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: ports lists several named ports, and cannot be set together with
          port. It needs Consul 1.22.
        displayName: Ports
        path: entry.service.ports
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: socketPath is the path of a Unix socket on which the instance
          listens. It cannot be set together with address or port.
        displayName: Socket Path
        path: entry.service.socketPath
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: taggedAddresses holds further addresses of the instance, under
          tags such as wan.
        displayName: Tagged Addresses
        path: entry.service.taggedAddresses
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: weights sets the instance's share of traffic, relative to other
          instances. Without it, both weights are 1.
        displayName: Weights
        path: entry.service.weights
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: check declares a single health check, as consul-k8s's manifests
          do. It may stand beside checks.
        displayName: Check
        path: entry.check
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'status is the first state of the check: passing, warning or
          critical. The default is critical. Lictor writes it when it creates the
          check and when this field changes, and otherwise leaves it to the program
          that runs the check.'
        displayName: Status
        path: entry.check.status
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:passing
        - urn:alm:descriptor:com.tectonic.ui:select:warning
        - urn:alm:descriptor:com.tectonic.ui:select:critical
      - description: checks lists the health checks of the instance and of its node.
          Consul's servers do not run them, so their status changes only if a program
          such as consul-esm does.
        displayName: Checks
        path: entry.checks
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'status is the first state of the check: passing, warning or
          critical. The default is critical. Lictor writes it when it creates the
          check and when this field changes, and otherwise leaves it to the program
          that runs the check.'
        displayName: Status
        path: entry.checks[0].status
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:passing
        - urn:alm:descriptor:com.tectonic.ui:select:warning
        - urn:alm:descriptor:com.tectonic.ui:select:critical
      - description: datacenter exists for consul-k8s's manifests. If it is set, it
          must be the datacenter of the ConsulCluster.
        displayName: Datacenter
        path: entry.datacenter
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: id is the ID of the node, as a UUID in lower case.
        displayName: ID
        path: entry.id
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: locality says in which region and zone the node is. It needs
          Consul 1.16.
        displayName: Locality
        path: entry.locality
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: nodeMeta holds the metadata of the node. Keys that begin with
          "consul-" or "lictor-" are reserved.
        displayName: Node Meta
        path: entry.nodeMeta
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition exists for consul-k8s's manifests. If it is set, it
          must be the partition of the ConsulCluster.
        displayName: Partition
        path: entry.partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: skipNodeUpdate makes Lictor use the node's fields only to create
          the node, and never to change it.
        displayName: Skip Node Update
        path: entry.skipNodeUpdate
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: taggedAddresses holds further addresses of the node, under tags
          such as wan.
        displayName: Tagged Addresses
        path: entry.taggedAddresses
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:hidden
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Puts an instance of an external service in Consul's catalog.
      displayName: Registration
      kind: Registration
      name: registrations.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: node is the name of the node that the instance is on. It is required.
          Lictor creates the node if Consul lacks it.
        displayName: Node
        path: node
      - description: address is the host name or IP address of the node. It is required,
          unless skipNodeUpdate is set.
        displayName: Address
        path: address
      - description: service describes the instance. It is required.
        displayName: Service
        path: service
      - description: name is the name of the service. It is required.
        displayName: Name
        path: service.name
      - description: port is the port on which the instance listens.
        displayName: Port
        path: service.port
      - description: tags lists words by which filters and DNS queries can select
          the instance.
        displayName: Tags
        path: service.tags
      - description: address is the host name or IP address of the instance. The default
          is the node's address.
        displayName: Address
        path: service.address
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: connect says how the instance takes part in the mesh.
        displayName: Connect
        path: service.connect
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: enableTagOverride is stored in Consul, but Lictor still restores
          the declared tags if someone changes them.
        displayName: Enable Tag Override
        path: service.enableTagOverride
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: id tells the instance from the others on its node. The default
          is the service's name.
        displayName: ID
        path: service.id
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: locality says in which region and zone the instance is. It needs
          Consul 1.16.
        displayName: Locality
        path: service.locality
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: meta holds the metadata of the instance. Keys that begin with
          "consul-" or "lictor-" are reserved.
        displayName: Meta
        path: service.meta
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespace is the Consul namespace of the instance. By default
          it follows spec.namespaces of the ConsulCluster.
        displayName: Namespace
        path: service.namespace
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition exists for consul-k8s's manifests. If it is set, it
          must be the partition of the ConsulCluster.
        displayName: Partition
        path: service.partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: ports lists several named ports, and cannot be set together with
          port. It needs Consul 1.22.
        displayName: Ports
        path: service.ports
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: socketPath is the path of a Unix socket on which the instance
          listens. It cannot be set together with address or port.
        displayName: Socket Path
        path: service.socketPath
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: taggedAddresses holds further addresses of the instance, under
          tags such as wan.
        displayName: Tagged Addresses
        path: service.taggedAddresses
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: weights sets the instance's share of traffic, relative to other
          instances. Without it, both weights are 1.
        displayName: Weights
        path: service.weights
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: check declares a single health check, as consul-k8s's manifests
          do. It may stand beside checks.
        displayName: Check
        path: check
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'status is the first state of the check: passing, warning or
          critical. The default is critical. Lictor writes it when it creates the
          check and when this field changes, and otherwise leaves it to the program
          that runs the check.'
        displayName: Status
        path: check.status
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:passing
        - urn:alm:descriptor:com.tectonic.ui:select:warning
        - urn:alm:descriptor:com.tectonic.ui:select:critical
      - description: checks lists the health checks of the instance and of its node.
          Consul's servers do not run them, so their status changes only if a program
          such as consul-esm does.
        displayName: Checks
        path: checks
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'status is the first state of the check: passing, warning or
          critical. The default is critical. Lictor writes it when it creates the
          check and when this field changes, and otherwise leaves it to the program
          that runs the check.'
        displayName: Status
        path: checks[0].status
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:passing
        - urn:alm:descriptor:com.tectonic.ui:select:warning
        - urn:alm:descriptor:com.tectonic.ui:select:critical
      - description: datacenter exists for consul-k8s's manifests. If it is set, it
          must be the datacenter of the ConsulCluster.
        displayName: Datacenter
        path: datacenter
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: id is the ID of the node, as a UUID in lower case.
        displayName: ID
        path: id
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: locality says in which region and zone the node is. It needs
          Consul 1.16.
        displayName: Locality
        path: locality
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: nodeMeta holds the metadata of the node. Keys that begin with
          "consul-" or "lictor-" are reserved.
        displayName: Node Meta
        path: nodeMeta
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: partition exists for consul-k8s's manifests. If it is set, it
          must be the partition of the ConsulCluster.
        displayName: Partition
        path: partition
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: skipNodeUpdate makes Lictor use the node's fields only to create
          the node, and never to change it.
        displayName: Skip Node Update
        path: skipNodeUpdate
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: taggedAddresses holds further addresses of the node, under tags
          such as wan.
        displayName: Tagged Addresses
        path: taggedAddresses
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Offers a peering to another cluster, and issues the token for it.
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
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: peer says where Lictor puts the peering token. It is required.
        displayName: Peer
        path: entry.peer
      - description: secret names the Secret that holds the peering token. Its name
          is required.
        displayName: Secret
        path: entry.peer.secret
      - description: backend exists for consul-k8s's manifests. If it is set, it must
          be "kubernetes".
        displayName: Backend
        path: entry.peer.secret.backend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:kubernetes
      - description: key is the key of the value in the Secret. The default is "token".
          If the target is a fleet, each cluster has its own value, under <cluster>.<key>.
        displayName: Key
        path: entry.peer.secret.key
      - description: name is the name of the Secret, which is in this object's namespace.
        displayName: Name
        path: entry.peer.secret.name
      - description: serverExternalAddresses lists the addresses, as host:port, at
          which the other cluster reaches this one's gRPC port. The default is the
          servers' own addresses.
        displayName: Server External Addresses
        path: entry.serverExternalAddresses
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Offers a peering to another cluster, and issues the token for it.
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
      specDescriptors:
      - description: peer says where Lictor puts the peering token. It is required.
        displayName: Peer
        path: peer
      - description: secret names the Secret that holds the peering token. Its name
          is required.
        displayName: Secret
        path: peer.secret
      - description: backend exists for consul-k8s's manifests. If it is set, it must
          be "kubernetes".
        displayName: Backend
        path: peer.secret.backend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:kubernetes
      - description: key is the key of the value in the Secret. The default is "token".
          If the target is a fleet, each cluster has its own value, under <cluster>.<key>.
        displayName: Key
        path: peer.secret.key
      - description: name is the name of the Secret, which is in this object's namespace.
        displayName: Name
        path: peer.secret.name
      - description: serverExternalAddresses lists the addresses, as host:port, at
          which the other cluster reaches this one's gRPC port. The default is the
          servers' own addresses.
        displayName: Server External Addresses
        path: serverExternalAddresses
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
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
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: peer says where Lictor finds the peering token. It is required.
        displayName: Peer
        path: entry.peer
      - description: secret names the Secret that holds the peering token. Its name
          is required.
        displayName: Secret
        path: entry.peer.secret
      - description: backend exists for consul-k8s's manifests. If it is set, it must
          be "kubernetes".
        displayName: Backend
        path: entry.peer.secret.backend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:kubernetes
      - description: key is the key of the value in the Secret. The default is "token".
          If the target is a fleet, each cluster has its own value, under <cluster>.<key>.
        displayName: Key
        path: entry.peer.secret.key
      - description: name is the name of the Secret, which is in this object's namespace.
        displayName: Name
        path: entry.peer.secret.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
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
      specDescriptors:
      - description: peer says where Lictor finds the peering token. It is required.
        displayName: Peer
        path: peer
      - description: secret names the Secret that holds the peering token. Its name
          is required.
        displayName: Secret
        path: peer.secret
      - description: backend exists for consul-k8s's manifests. If it is set, it must
          be "kubernetes".
        displayName: Backend
        path: peer.secret.backend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:kubernetes
      - description: key is the key of the value in the Secret. The default is "token".
          If the target is a fleet, each cluster has its own value, under <cluster>.<key>.
        displayName: Key
        path: peer.secret.key
      - description: name is the name of the Secret, which is in this object's namespace.
        displayName: Name
        path: peer.secret.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1alpha1
    - description: Defines a named set of ACL rules.
      displayName: ACL Policy
      kind: ACLPolicy
      name: aclpolicies.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: rules holds the rules in Consul's ACL language, as HCL or JSON.
        displayName: Rules
        path: entry.rules
      - description: description is a note for people. In Consul, Lictor adds its
          owner mark at the end.
        displayName: Description
        path: entry.description
      - description: datacenters lists the datacenters in which the ACL policy applies.
          Without it, it applies in all.
        displayName: Datacenters
        path: entry.datacenters
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Groups ACL policies and identities for tokens to share.
      displayName: ACL Role
      kind: ACLRole
      name: aclroles.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: policies lists the ACL policies whose rights the role or token
          has. They need not be Lictor's, and the object waits until they exist.
        displayName: Policies
        path: entry.policies
      - description: name is the name of the ACL policy or role in Consul. It is required.
        displayName: Name
        path: entry.policies[0].name
      - description: serviceIdentities gives the role or token the rights that each
          listed service and its sidecar need.
        displayName: Service Identities
        path: entry.serviceIdentities
      - description: datacenters lists the datacenters in which the identity applies.
          Without it, it applies in all.
        displayName: Datacenters
        path: entry.serviceIdentities[0].datacenters
      - description: serviceName is the name of the service. It is required.
        displayName: Service Name
        path: entry.serviceIdentities[0].serviceName
      - description: description is a note for people. In Consul, Lictor adds its
          owner mark at the end.
        displayName: Description
        path: entry.description
      - description: nodeIdentities gives the role or token the rights that the agent
          of each listed node needs.
        displayName: Node Identities
        path: entry.nodeIdentities
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: templatedPolicies lists ACL policies that Consul makes from its
          own templates. It needs Consul 1.17.
        displayName: Templated Policies
        path: entry.templatedPolicies
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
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
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: 'type is the kind of credential: jwt, kubernetes, aws-iam or,
          on Consul Enterprise, oidc. It is required, and Consul cannot change it
          later.'
        displayName: Type
        path: entry.type
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:aws-iam
        - urn:alm:descriptor:com.tectonic.ui:select:jwt
        - urn:alm:descriptor:com.tectonic.ui:select:kubernetes
        - urn:alm:descriptor:com.tectonic.ui:select:oidc
      - description: 'config holds the settings of the type, under Consul''s own names,
          such as JWKSURL. It must not hold a secret: use secretRef for that.'
        displayName: Config
        path: entry.config
      - description: secretRef names the Secret whose value Lictor adds to config.
          The type kubernetes requires it, for ServiceAccountJWT. For oidc, the value
          is the private key of OIDCClientAssertion if that is set, and otherwise
          OIDCClientSecret.
        displayName: Secret Ref
        path: entry.secretRef
      - description: key is the key of the value in the Secret. The default is "token".
          If the target is a fleet, each cluster has its own value, under <cluster>.<key>.
        displayName: Key
        path: entry.secretRef.key
      - description: name is the name of the Secret, which is in this object's namespace.
        displayName: Name
        path: entry.secretRef.name
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes:Secret
      - description: description is a note for people. In Consul, Lictor adds its
          owner mark at the end.
        displayName: Description
        path: entry.description
      - description: displayName is the name that Consul's UI shows for the auth method.
        displayName: Display Name
        path: entry.displayName
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: maxTokenTTL is how long the token of a login lasts, and is at
          least 1m. Without it, the token lasts until its holder logs out.
        displayName: Max Token TTL
        path: entry.maxTokenTTL
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: namespaceRules chooses the Consul namespace of each login's token.
          It needs Consul Enterprise.
        displayName: Namespace Rules
        path: entry.namespaceRules
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tokenLocality is local for tokens that work only in the datacenter
          of the login, or global for tokens that work in all. The default is local.
        displayName: Token Locality
        path: entry.tokenLocality
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:local
        - urn:alm:descriptor:com.tectonic.ui:select:global
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tokenNameFormat is a template for the names of the tokens that
          logins get. It needs Consul 2.
        displayName: Token Name Format
        path: entry.tokenNameFormat
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
      version: v1beta1
    - description: Gives rights to those who log in through an auth method.
      displayName: ACL Binding Rule
      kind: ACLBindingRule
      name: aclbindingrules.lictor.dev
      resources:
      - kind: ConsulCluster
        name: consulclusters.lictor.dev
        version: v1beta1
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: authMethod names the auth method whose logins the rule applies
          to. It is required. The method need not be Lictor's, and the object waits
          until it exists.
        displayName: Auth Method
        path: entry.authMethod
      - description: selector is a Consul filter expression on the identity that logs
          in. Without it, the rule applies to everyone whom the auth method accepts.
        displayName: Selector
        path: entry.selector
      - description: 'bindType says what the token is given: service or node for an
          identity, or role. Consul 1.17 adds templated-policy, and 1.18 adds policy.
          It is required.'
        displayName: Bind Type
        path: entry.bindType
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:service
        - urn:alm:descriptor:com.tectonic.ui:select:node
        - urn:alm:descriptor:com.tectonic.ui:select:role
        - urn:alm:descriptor:com.tectonic.ui:select:policy
        - urn:alm:descriptor:com.tectonic.ui:select:templated-policy
      - description: bindName names the service, node, role, ACL policy or template
          that the token is given. It may hold variables, such as ${serviceaccount.name}.
          It is required.
        displayName: Bind Name
        path: entry.bindName
      - description: bindVars fills in the template if bindType is templated-policy.
          Its values may hold variables, as bindName may.
        displayName: Bind Vars
        path: entry.bindVars
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: description is a note for people. In Consul, Lictor adds its
          owner mark at the end.
        displayName: Description
        path: entry.description
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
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
      specDescriptors:
      - description: entry declares what Consul is to hold. It is required.
        displayName: Entry
        path: entry
      - description: policies lists the ACL policies whose rights the role or token
          has. They need not be Lictor's, and the object waits until they exist.
        displayName: Policies
        path: entry.policies
      - description: name is the name of the ACL policy or role in Consul. It is required.
        displayName: Name
        path: entry.policies[0].name
      - description: roles lists the ACL roles whose rights the token has. They need
          not be Lictor's, and the object waits until they exist.
        displayName: Roles
        path: entry.roles
      - description: name is the name of the ACL policy or role in Consul. It is required.
        displayName: Name
        path: entry.roles[0].name
      - description: serviceIdentities gives the role or token the rights that each
          listed service and its sidecar need.
        displayName: Service Identities
        path: entry.serviceIdentities
      - description: datacenters lists the datacenters in which the identity applies.
          Without it, it applies in all.
        displayName: Datacenters
        path: entry.serviceIdentities[0].datacenters
      - description: serviceName is the name of the service. It is required.
        displayName: Service Name
        path: entry.serviceIdentities[0].serviceName
      - description: secret says where Lictor puts the token. By default the Secret
          has the entry's name, and the key is "token". Changing it rotates the token.
        displayName: Secret
        path: entry.secret
      - description: key is the key of the value in the Secret. The default is "token".
          If the target is a fleet, each cluster has its own value, under <cluster>.<key>.
        displayName: Key
        path: entry.secret.key
      - description: name is the name of the Secret, which is in this object's namespace.
        displayName: Name
        path: entry.secret.name
      - description: rotation says when Lictor replaces the token with a new one,
          and how long the old one still works.
        displayName: Rotation
        path: entry.rotation
      - description: every is the age at which Lictor rotates the token, such as 720h.
          It must be at least 1m, and longer than overlap.
        displayName: Every
        path: entry.rotation.every
      - description: id is a word of your choice, such as a date. Change it to rotate
          the token now.
        displayName: ID
        path: entry.rotation.id
      - description: overlap is how long the old token still works once the Secret
          has the new one. The default is 10m.
        displayName: Overlap
        path: entry.rotation.overlap
      - description: description is a note for people. In Consul, Lictor adds its
          owner mark at the end.
        displayName: Description
        path: entry.description
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: expirationTTL is how long each token lasts, and is at least 1m.
          Lictor rotates the token after two thirds of that time, and when this field
          changes. Without it, tokens do not expire.
        displayName: Expiration TTL
        path: entry.expirationTTL
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: local makes the token valid only in the primary datacenter, where
          Lictor creates it. The default is false. Changing it rotates the token.
        displayName: Local
        path: entry.local
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: nodeIdentities gives the role or token the rights that the agent
          of each listed node needs.
        displayName: Node Identities
        path: entry.nodeIdentities
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: templatedPolicies lists ACL policies that Consul makes from its
          own templates. It needs Consul 1.17.
        displayName: Templated Policies
        path: entry.templatedPolicies
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: tokenName is a label that Consul keeps as the token's Name. It
          needs Consul 2.
        displayName: Token Name
        path: entry.tokenName
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: 'adopt says whether to take over an entry that Consul already
          holds: Never, IfEqual (only if the entry would not change) or Overwrite.
          The default is Never. Only an admin may adopt, but a listed service owner
          may use IfEqual. An entry of another Lictor installation is never adopted.'
        displayName: Adopt
        path: adopt
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Never
        - urn:alm:descriptor:com.tectonic.ui:select:IfEqual
        - urn:alm:descriptor:com.tectonic.ui:select:Overwrite
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: deletionPolicy says what happens to the entry when this object
          is deleted, renames the entry or stops targeting a cluster. Delete removes
          it from Consul, and Orphan leaves it there. The default is Delete. A contribution
          cannot use Orphan.
        displayName: Deletion Policy
        path: deletionPolicy
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:select:Delete
        - urn:alm:descriptor:com.tectonic.ui:select:Orphan
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: name is the entry's name in Consul. The default is metadata.name,
          so set it for a name that Kubernetes forbids. Leave it out of a ServiceIntentions
          or a Registration, which take their names from entry.
        displayName: Name
        path: name
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: suspend stops Lictor from writing, repairing or removing this
          object's entry. The default is false.
        displayName: Suspend
        path: suspend
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      - description: target selects the clusters that get the entry. The default is
          the ConsulCluster named "default".
        displayName: Target
        path: target
        x-descriptors:
        - urn:alm:descriptor:com.tectonic.ui:advanced
      statusDescriptors:
      - description: conditions holds the condition Ready. While that is false, it
          also holds Stalled if someone has to act, and otherwise Reconciling. An
          object that declares an entry repeats Ready as Synced.
        displayName: Conditions
        path: conditions
        x-descriptors:
        - urn:alm:descriptor:io.kubernetes.conditions
      - description: 'target shows where the spec sends the entry: a ConsulCluster''s
          name, or a fleet and its selector, such as fleet/prod/ring=canary.'
        displayName: Target
        path: target
      - description: lastSyncedTime is when the entry last became equal to the spec
          on every cluster.
        displayName: Last Synced Time
        path: lastSyncedTime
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
                envFrom:
                - configMapRef:
                    name: lictor-settings
                    optional: true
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
