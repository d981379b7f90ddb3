name: Long tests
on:
  schedule:
  - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.target }} ${{ matrix.labels }} ${{ matrix.from }}
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    strategy:
      fail-fast: false
      matrix:
        include:
        - target: test-long
        - target: test-faults
        - target: e2e
        - {target: e2e, labels: released, from: 0.1.0}
    env:
      TARGET: ${{ matrix.target }}
      LABELS: ${{ matrix.labels }}
      FROM: ${{ matrix.from }}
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
    - run: sudo env "PATH=$PATH" make "$TARGET" "LABELS=$LABELS" "FROM=$FROM"
