#!/usr/bin/env bash
# A real one-node Kubernetes cluster with an image registry, sealed in its own network, mount and PID
# namespaces. It needs root and Debian's packages (scripts/debian-packages.sh), but no Docker.
#
#   LICTOR_CLUSTER=FOLDER scripts/cluster.sh up               start it, with its state in FOLDER
#   LICTOR_CLUSTER=FOLDER scripts/cluster.sh exec COMMAND...  run a command inside it
#   LICTOR_CLUSTER=FOLDER scripts/cluster.sh down             end its processes and remove FOLDER
#
# Commands inside get KUBECONFIG, REGISTRY and the tools on PATH. Nothing inside has a way out.
set -euo pipefail
self=$(realpath "$0")
usage() {
  sed -n '2,9s/^# \?//p' "$self" >&2
  exit 2
}
[[ ${LICTOR_CLUSTER:-} ]] || usage
STATE=$(realpath -m "$LICTOR_CLUSTER")
NODE_IP=10.99.0.1
export LICTOR_CLUSTER=$STATE REGISTRY=$NODE_IP:5000 KUBECONFIG=$STATE/kubeconfig

fail() {
  echo "cluster: $*" >&2
  exit 1
}
# The folder check guards against a process ID that has been reused.
running() { [[ -s $STATE/pid && $(readlink "/proc/$(<"$STATE/pid")/cwd") == "$STATE" ]]; }
stopped() { ! running; }
inside() {
  running || fail "no cluster runs in $STATE"
  PATH=$(<"$STATE/tools"):$PATH SSL_CERT_FILE=$STATE/ca.crt \
    nsenter --target "$(<"$STATE/pid")" --net --mount --pid --wdns="$PWD" -- "$@"
}
daemon() { "$@" >"$STATE/log/$1" 2>&1 & }
await() {
  local deadline=$((SECONDS + 240))
  while ((SECONDS < deadline)); do
    "$@" >/dev/null 2>&1 && return
    sleep 1
  done
  tail -n 15 "$STATE"/log/* >&2
  fail "timed out: $*"
}

write_config() {
  openssl req -x509 -newkey rsa:2048 -nodes -days 30 -subj /CN=sealed-ca -keyout ca.key -out ca.crt
  certificate() {
    openssl req -x509 -newkey rsa:2048 -nodes -days 30 -subj "$2" -CA ca.crt -CAkey ca.key \
      -addext basicConstraints=CA:FALSE -addext "subjectAltName=$3" -keyout "$1.key" -out "$1.crt"
  }
  certificate apiserver /CN=apiserver "IP:$NODE_IP,IP:10.96.0.1,DNS:kubernetes.default.svc"
  certificate registry /CN=registry "IP:$NODE_IP"
  certificate admin /O=system:masters/CN=admin DNS:admin
  certificate proxy /CN=front-proxy DNS:front-proxy
  openssl genrsa -out sa.key 2048
  kubectl config set-cluster sealed --server="https://$NODE_IP:6443" --certificate-authority=ca.crt --embed-certs
  kubectl config set-credentials admin --client-certificate=admin.crt --client-key=admin.key --embed-certs
  kubectl config set-context sealed --cluster=sealed --user=admin
  kubectl config use-context sealed
  # 'operator-sdk run bundle-upgrade' and the scorecard each name an image. The local registry stands in for their hosts.
  for host in "$REGISTRY" registry.access.redhat.com quay.io; do
    mkdir -p cni "hosts/$host"
    printf 'server = "https://%s"\n[host."https://%s"]\nca = "%s"\n' "$REGISTRY" "$REGISTRY" "$STATE/ca.crt" >"hosts/$host/hosts.toml"
  done
  echo "nameserver $NODE_IP" >resolv.conf
  cat >cni/sealed.conflist <<END
{"cniVersion":"0.4.0","name":"sealed","plugins":[{"type":"bridge","bridge":"pods","isGateway":true,"hairpinMode":true,
 "ipam":{"type":"host-local","dataDir":"$STATE/ipam","subnet":"10.244.0.0/24","routes":[{"dst":"0.0.0.0/0"}]}}]}
END
  cat >containerd.toml <<END
version = 2
root = "$STATE/containerd"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "$REGISTRY/pause:1"
restrict_oom_score_adj = true
cni = { bin_dir = "/usr/lib/cni", conf_dir = "$STATE/cni" }
registry = { config_path = "$STATE/hosts" }
END
  cat >kubelet.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: $STATE/ca.crt}}
clusterDNS: [$NODE_IP]
clusterDomain: cluster.local
resolvConf: $STATE/resolv.conf
podLogsDir: $STATE/pods
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
evictionHard: {memory.available: 100Mi}
imageGCHighThresholdPercent: 100
containerLogMaxSize: 100Mi
oomScoreAdj: 0
END
  cat >registry.yaml <<END
version: 0.1
storage: {filesystem: {rootdirectory: $STATE/registry}}
http: {addr: ":5000", tls: {certificate: registry.crt, key: registry.key}}
END
  printf '.:53 {\n kubernetes cluster.local {\n  kubeconfig %s sealed\n }\n}\n' "$KUBECONFIG" >Corefile
}

# Process 1 of the namespaces: when it ends, the kernel ends everything else.
init() {
  (($$ == 1)) || fail "init runs only inside the namespaces that 'up' makes"
  mount --make-rshared /
  mount -t tmpfs none /run
  mount --bind "$STATE/resolv.conf" /etc/resolv.conf
  # The kubelet insists on these kernel settings; give it private copies so that the host's stay as they are.
  for key in vm/{overcommit_memory,panic_on_oom} kernel/{panic,panic_on_oops} kernel/keys/root_max{keys,bytes}; do
    cat "/proc/sys/$key" >"/run/${key##*/}"
    mount --bind "/run/${key##*/}" "/proc/sys/$key"
  done
  ip link set lo up
  ip link add node type bridge
  ip addr add "$NODE_IP/32" dev node
  ip link set node up
  ip route add default dev node
  echo 1 >/proc/sys/net/ipv4/ip_forward
  daemon etcd --data-dir etcd --unsafe-no-fsync
  daemon docker-registry serve registry.yaml
  daemon containerd --config containerd.toml
  daemon kube-apiserver --etcd-servers=http://127.0.0.1:2379 --advertise-address=$NODE_IP \
    --service-cluster-ip-range=10.96.0.0/16 --authorization-mode=RBAC --client-ca-file=ca.crt \
    --enable-admission-plugins=OwnerReferencesPermissionEnforcement \
    --tls-cert-file=apiserver.crt --tls-private-key-file=apiserver.key \
    --kubelet-client-certificate=admin.crt --kubelet-client-key=admin.key --kubelet-preferred-address-types=InternalIP \
    --service-account-issuer=https://kubernetes.default.svc --service-account-key-file=sa.key \
    --service-account-signing-key-file=sa.key --requestheader-client-ca-file=ca.crt \
    --requestheader-allowed-names=front-proxy --requestheader-username-headers=X-Remote-User \
    --requestheader-group-headers=X-Remote-Group --requestheader-extra-headers-prefix=X-Remote-Extra- \
    --proxy-client-cert-file=proxy.crt --proxy-client-key-file=proxy.key
  await kubectl get --raw /readyz
  daemon kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false --root-ca-file=ca.crt \
    --service-account-private-key-file=sa.key --flex-volume-plugin-dir="$STATE/flex"
  daemon kube-scheduler --kubeconfig "$KUBECONFIG" --leader-elect=false
  daemon kubelet --kubeconfig "$KUBECONFIG" --config kubelet.yaml --root-dir "$STATE/kubelet" \
    --cert-dir "$STATE/kubelet-pki" --volume-plugin-dir "$STATE/flex" --hostname-override sealed --node-ip $NODE_IP
  daemon kube-proxy --kubeconfig "$KUBECONFIG" --hostname-override sealed --cluster-cidr 10.244.0.0/24 \
    --conntrack-max-per-core=0 --conntrack-tcp-timeout-established=0 --conntrack-tcp-timeout-close-wait=0
  daemon coredns -conf Corefile
  while :; do sleep 3600 & wait $!; done
}

up() {
  local program tools
  ((EUID == 0)) || fail "a sealed cluster needs root"
  [[ ! -e $STATE || -z $(ls -A "$STATE") ]] || fail "$STATE is not empty"
  for program in containerd runc docker-registry busybox ip iptables conntrack openssl pgrep; do
    command -v $program >/dev/null || fail "$program is missing: run scripts/debian-packages.sh"
  done
  tools=$("$(dirname "$self")/tools.sh" node)
  PATH=$tools:$PATH
  mkdir -p "$STATE"/{log,pods}
  cd "$STATE"
  echo "$tools" >tools
  write_config >log/config 2>&1
  setsid unshare --net --mount --pid --fork --mount-proc "$self" init </dev/null >log/init 2>&1 &
  await pgrep -P $!
  pgrep -P $! >pid
  await inside kubectl wait --for=condition=Ready node/sealed
  await inside kubectl get serviceaccount default
}

down() {
  # Only a folder that 'up' made is removed.
  [[ -e $STATE/tools && -d $STATE/log ]] || return 0
  if running; then
    kill -KILL "$(<"$STATE/pid")"
    await stopped
  fi
  rm -rf "$STATE"
}

case ${1:-} in
up | down | init) "$1" ;;
exec) inside "${@:2}" ;;
*) usage ;;
esac
