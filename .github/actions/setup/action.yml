name: Set up
description: Installs Go and micromamba, from which scripts/tools.sh gets every other tool.
runs:
  using: composite
  steps:
  - uses: actions/setup-go@v6
    with:
      go-version-file: go.mod
      # The tests build as root, with another cache, and a release should trust none.
      cache: false
  - uses: mamba-org/setup-micromamba@v2
    with:
      init-shell: none
