name: Checks
on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 150
    steps:
    - uses: actions/checkout@v5
      with:
        # An upgrade test builds the last release from its commit.
        fetch-depth: 0
        persist-credentials: false
    - uses: ./.github/actions/setup
    # The sealed cluster needs root.
    - run: sudo env "PATH=$PATH" .ci/run
