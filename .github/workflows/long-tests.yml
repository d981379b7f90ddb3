name: Long tests
on:
  schedule:
  - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.target }}
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    strategy:
      fail-fast: false
      matrix:
        target: [test-long, test-faults, e2e]
    env:
      TARGET: ${{ matrix.target }}
    steps:
    - uses: actions/checkout@v5
      with:
        # An upgrade test builds an earlier release from its commit.
        fetch-depth: 0
        persist-credentials: false
    - uses: ./.github/actions/setup
    - if: matrix.target == 'e2e'
      run: sudo scripts/debian-packages.sh
    # The sealed cluster needs root.
    - run: sudo env "PATH=$PATH" make "$TARGET"
