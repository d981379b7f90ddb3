// Package testbed runs real programs for the integration tests, the demo and the benchmark: etcd, kube-apiserver,
// Consul and the operator. They listen on free loopback ports and, on Linux, die with the process that started them.
package testbed
