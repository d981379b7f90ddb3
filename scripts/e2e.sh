#!/usr/bin/env bash
# Runs test/e2e, passing on any arguments. The cluster is, in order of preference:
#   the one in E2E_KUBECONFIG, which must have OLM and be able to pull from REGISTRY;
#   the sealed one that already runs in LICTOR_CLUSTER;
#   a new sealed one, which ends with the run.
set -euo pipefail
cd "$(dirname "$0")/.."
export CGO_ENABLED=0

if [[ ${E2E_KUBECONFIG:-} ]]; then
  [[ ${REGISTRY:-} ]] || { echo "e2e: with E2E_KUBECONFIG, set REGISTRY to one that the cluster can pull from" >&2; exit 2; }
  E2E_KUBECONFIG=$(realpath "$E2E_KUBECONFIG")
elif ((EUID != 0)); then
  echo "e2e: run as root for a sealed local cluster, or set E2E_KUBECONFIG and REGISTRY" >&2
  exit 2
fi

# Everything is built first: a sealed cluster cannot reach the Go module proxy.
tools=$(scripts/tools.sh e2e)
work=$PWD/dist/e2e
scripts/programs.sh "$work" "$(go env GOARCH)"
go build -ldflags '-s -w' -o "$work/" ./cmd/lictor
go test -c -ldflags '-s -w' -o "$work/e2e.test" ./test/e2e
[[ ${LABELS:-} == smoke || ${E2E_KUBECONFIG:-} ]] || scripts/tools.sh gitops >/dev/null

# build_release VERSION builds a release from its own commit, once, and links it into $work/releases.
build_release() {
  local commit folder
  commit=$(cat "releases/$1/commit" 2>/dev/null || git log -1 --diff-filter=A --format=%H -- "releases/$1")
  folder=${XDG_CACHE_HOME:-$HOME/.cache}/lictor/releases/$commit
  if [[ ! -e $folder/.complete ]]; then
    echo "e2e: building release $1 (first use only)" >&2
    rm -rf "$folder"
    mkdir -p "$folder"
    git archive "$commit" | tar -x -C "$folder"
    go build -C "$folder" -buildvcs=false -ldflags '-s -w' -o bin/ ./cmd/lictor-operator ./cmd/lictor-package
    touch "$folder/.complete"
  fi
  ln -s "$folder" "$work/releases/$1"
}

# The upgrades start from each release, or only from the one in FROM. A Subscription passes through the later ones too.
mapfile -t releases < <(ls releases | sort -V)
if [[ ${LABELS:-} == smoke ]]; then
  export FROM=${releases[-1]}
fi
if [[ ${FROM:-} && ! -d releases/$FROM ]]; then
  echo "e2e: FROM must name a folder in releases" >&2
  exit 2
fi
rm -rf "$work/releases"
mkdir "$work/releases"
for ((i = ${#releases[@]} - 1; i >= 0; i--)); do
  build_release "${releases[i]}"
  [[ ${releases[i]} != "${FROM:-}" ]] || break
done

export PATH=$work:$tools:$PATH E2E_ROOT=$PWD E2E_PROGRAMS=$work
run=("$work/e2e.test" -ginkgo.v -ginkgo.timeout=2h "$@")
[[ -t 1 ]] || run+=(-ginkgo.no-color)

if [[ ${E2E_KUBECONFIG:-} ]]; then
  KUBECONFIG=$E2E_KUBECONFIG exec "${run[@]}"
fi

scripts/tools.sh node >/dev/null
E2E_OLM_CHART=$(go list -C scripts/tools/olm -m -f '{{.Dir}}' github.com/operator-framework/operator-lifecycle-manager)/deploy/chart
export E2E_OLM_CHART
if [[ ! ${LICTOR_CLUSTER:-} ]]; then
  LICTOR_CLUSTER=$(mktemp -d /tmp/lictor-cluster.XXXXXX)
  export LICTOR_CLUSTER
  trap 'scripts/cluster.sh down' EXIT
  scripts/cluster.sh up
fi
scripts/cluster.sh exec "${run[@]}"
