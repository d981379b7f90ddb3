#!/usr/bin/env bash
# Installs those of Debian's packages that the sealed cluster needs and this machine lacks. Needs root.
set -euo pipefail

missing=()
for package in containerd runc containernetworking-plugins docker-registry busybox-static \
  iproute2 iptables conntrack openssl procps; do
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -qq --yes --no-install-recommends "${missing[@]}"
