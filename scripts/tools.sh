#!/usr/bin/env bash
# Makes sure that the named tools exist in a per-user cache, and prints the folder that holds them.
#
#   scripts/tools.sh GROUP-OR-TOOL...
#
#   test      demo, kube-controller-manager, helm and kustomize
#   demo      etcd kube-apiserver kubectl consul
#   generate  controller-gen
#   lint      golangci-lint actionlint
#   catalog   opm grpc-health-probe
#   node      the programs of a one-node cluster, and OLM
#   e2e       test, catalog, and operator-sdk with its scorecard tests
#   gitops    Argo CD, with the Redis and the Helm 3 that it needs
#
# It needs no root, and is safe to run concurrently.
set -euo pipefail

KUBERNETES_VERSION=1.34.3 # also in tools/kubernetes/go.mod
ACTIONLINT_VERSION=1.7.12
ARGOCD_VERSION=3.4.3
CONSUL_PROVIDER_VERSION=2.23.0
COREDNS_VERSION=1.8.4
COSIGN_VERSION=3.0.4 # internal/packaging/sign passes a flag that cosign 3 deprecates
GOLANGCI_LINT_VERSION=2.12.2
HELM_VERSION=4.2.0
HELM3_VERSION=3.19.0
KUSTOMIZE_VERSION=5.8.1
OPENTOFU_VERSION=1.11.5
PROMETHEUS_VERSION=2.34.0
REDIS_VERSION=8.8.0
SETUP_ENVTEST_VERSION=0.25.3

pins=$(cd "$(dirname "$0")/tools" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lictor
bin=$cache/bin

# once FOLDER COMMAND...: runs the command unless it has already filled the folder.
once() {
  local folder=$1
  shift
  [[ -e $folder/.complete ]] && return
  mkdir -p "$(dirname "$folder")"
  (
    if command -v flock >/dev/null; then flock 9; fi
    [[ -e $folder/.complete ]] && exit
    echo "tools: getting $(basename "$folder") (first use only)" >&2
    rm -rf "$folder"
    "$@" >&2 && touch "$folder/.complete"
  ) 9>"$folder.lock"
}

# Each from_* function prints the path of a program, or fails.

from_assets() {
  [[ -n ${KUBEBUILDER_ASSETS:-} && -x $KUBEBUILDER_ASSETS/$1 ]] && echo "$(cd "$KUBEBUILDER_ASSETS" && pwd)/$1"
}

# Our own folder is passed over, or a link would come to point at itself.
from_path() {
  local found
  while IFS= read -r found; do
    if [[ $found == /* && ! $(dirname "$found") -ef $bin ]]; then
      echo "$found"
      return
    fi
  done < <(type -ap "$1")
  return 1
}

# from_conda PROGRAM PACKAGE VERSION
from_conda() {
  local prefix=$cache/conda/$2-$3
  [[ -e $prefix/.complete ]] || command -v micromamba >/dev/null || return
  once "$prefix" micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$2=$3" &&
    echo "$prefix/bin/$1"
}

# The provider goes to the folder plugins, beside that of the program.
tofu_with_provider() {
  local prefix=$cache/conda/opentofu-$OPENTOFU_VERSION-consul-$CONSUL_PROVIDER_VERSION
  [[ -e $prefix/.complete ]] || command -v micromamba >/dev/null || return
  once "$prefix" micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "opentofu=$OPENTOFU_VERSION" "terraform-provider-consul=$CONSUL_PROVIDER_VERSION" && echo "$prefix/bin/tofu"
}

from_setup_envtest() {
  local folder=$cache/envtest/$KUBERNETES_VERSION
  # Once Kubernetes has been built, a download that may have failed before is not tried at every use.
  if compgen -G "$cache/go/kubernetes-*/.complete" >/dev/null; then return 1; fi
  once "$folder" go run "sigs.k8s.io/controller-runtime/tools/setup-envtest@v$SETUP_ENVTEST_VERSION" \
    use "${KUBERNETES_VERSION%.*}.x" --bin-dir "$folder" && ls "$folder"/k8s/*/"$1"
}

# from_go_install PROGRAM PACKAGE VERSION
from_go_install() {
  local folder=$cache/go/$1-$3
  once "$folder" env CGO_ENABLED=0 GOBIN="$folder" go install "$2@v$3" && echo "$folder/$1"
}

# from_pin PROGRAM MODULE [LDFLAGS] builds scripts/tools/MODULE, statically because some of these go into images.
from_pin() {
  local folder
  folder=$cache/go/$2-$(cat "$pins/$2"/go.{mod,sum} | cksum | cut -d' ' -f1)
  once "$folder" env -u GOOS -u GOARCH CGO_ENABLED=0 GOWORK=off \
    go build -C "$pins/$2" -tags containers_image_openpgp -ldflags "-s -w ${3:-}" -o "$folder/" tool && echo "$folder/$1"
}

from_kubernetes() {
  from_assets "$1" || from_path "$1" || from_conda "$1" "kubernetes-$2" $KUBERNETES_VERSION
}

# The last resort, as it is a long build. Unstamped, Kubernetes says that it is v0.0.0, which Helm refuses.
from_kubernetes_pin() {
  local stamp="-X k8s.io/component-base/version" minor=${KUBERNETES_VERSION#*.}
  from_pin "$1" kubernetes "$stamp.gitVersion=v$KUBERNETES_VERSION $stamp.gitMajor=1 $stamp.gitMinor=${minor%.*}"
}

locate() {
  case $1 in
  kube-apiserver) from_kubernetes "$1" server || from_setup_envtest "$1" || from_kubernetes_pin "$1" ;;
  kubectl) from_kubernetes "$1" client || from_setup_envtest "$1" || from_kubernetes_pin "$1" ;;
  kube-controller-manager) from_kubernetes "$1" server || from_kubernetes_pin "$1" ;;
  kube-scheduler) from_kubernetes "$1" server ;;
  kubelet | kube-proxy) from_kubernetes "$1" node ;;
  coredns) from_path "$1" || from_conda "$1" coredns $COREDNS_VERSION ;;
  prometheus) from_path "$1" || from_conda "$1" prometheus $PROMETHEUS_VERSION ;;
  helm)
    from_path "$1" || from_conda "$1" kubernetes-helm $HELM_VERSION ||
      from_go_install "$1" helm.sh/helm/v4/cmd/helm $HELM_VERSION
    ;;
  kustomize)
    from_path "$1" || from_conda "$1" kustomize $KUSTOMIZE_VERSION ||
      from_go_install "$1" sigs.k8s.io/kustomize/kustomize/v5 $KUSTOMIZE_VERSION
    ;;
  # The rest never come from PATH: results depend on their exact versions, and distributions' etcd is too old.
  golangci-lint)
    from_conda "$1" golangci-lint $GOLANGCI_LINT_VERSION ||
      from_go_install "$1" github.com/golangci/golangci-lint/v2/cmd/golangci-lint $GOLANGCI_LINT_VERSION
    ;;
  actionlint)
    from_conda "$1" actionlint $ACTIONLINT_VERSION ||
      from_go_install "$1" github.com/rhysd/actionlint/cmd/actionlint $ACTIONLINT_VERSION
    ;;
  cosign)
    from_conda "$1" cosign $COSIGN_VERSION ||
      from_go_install "$1" github.com/sigstore/cosign/v3/cmd/cosign $COSIGN_VERSION
    ;;
  tofu) tofu_with_provider ;;
  argocd) from_conda "$1" argocd-cli $ARGOCD_VERSION ;;
  redis-server) from_conda "$1" redis-server $REDIS_VERSION ;;
  helm3) from_conda helm kubernetes-helm $HELM3_VERSION ;;
  etcd) from_assets "$1" || from_pin server etcd ;;
  olm | package-server | cpb) from_pin "$1" olm ;;
  olm-catalog) from_pin catalog olm ;;
  scorecard-test) from_pin "$1" operator-sdk ;;
  consul | controller-gen | opm | grpc-health-probe | operator-sdk) from_pin "$1" "$1" ;;
  *)
    echo "tools: '$1' is neither a tool nor a group" >&2
    return 1
    ;;
  esac
}

provide() {
  local name path
  for name in "$@"; do
    case $name in
    demo) provide etcd kube-apiserver kubectl consul ;;
    test) provide demo kube-controller-manager helm kustomize ;;
    generate) provide controller-gen ;;
    lint) provide golangci-lint actionlint ;;
    catalog) provide opm grpc-health-probe ;;
    node)
      provide etcd kube-apiserver kubectl kube-controller-manager kube-scheduler kubelet kube-proxy coredns helm \
        olm olm-catalog package-server cpb catalog
      ;;
    gitops) provide argocd redis-server helm3 kustomize ;;
    e2e) provide test catalog operator-sdk scorecard-test ;;
    *)
      if ! path=$(locate "$name") || [[ ! -x $path ]]; then
        echo "tools: cannot get $name; docs/project/development.md says where each tool comes from" >&2
        exit 1
      fi
      # A rename, so that a concurrent user never finds the link missing.
      [[ $bin/$name -ef $path ]] || { ln -sf "$path" "$bin/.$name.$$" && mv -f "$bin/.$name.$$" "$bin/$name"; }
      ;;
    esac
  done
}

if (($# == 0)); then
  sed -n '2,15s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
mkdir -p "$bin"
provide "$@"
echo "$bin"
