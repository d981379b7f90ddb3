#!/usr/bin/env bash
# Runs the given make targets in a copy of the checkout, and fails if they change any file.
# The checkout itself is never written to.
set -euo pipefail
cd "$(dirname "$0")/.."

# The path is the same on every run, so that Go's build cache serves it.
work=${XDG_CACHE_HOME:-$HOME/.cache}/lictor/verify
mkdir -p "$work"
exec 9>"$work.lock"
if command -v flock >/dev/null; then flock 9; fi
rm -rf "$work"
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{found,generated}
tar -c --exclude=./.git --exclude=./bin --exclude=./dist --exclude=./.cache --exclude=./.demo . | tar -x -C "$work/found"
cp -R "$work/found/." "$work/generated"

make --no-print-directory -C "$work/generated" "$@"
status=0
(cd "$work" && diff -ru found generated) || {
  echo "verify: generated files are stale; run 'make $*' and commit the result" >&2
  status=1
}
go mod tidy -diff || {
  echo "verify: go.mod or go.sum is not tidy; run 'go mod tidy'" >&2
  status=1
}
exit $status
