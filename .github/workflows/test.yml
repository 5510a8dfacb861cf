name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  # Conformance needs a corpus that is not in the repository, and WebKit's set-up needs root.
  check:
    strategy:
      fail-fast: false
      matrix:
        script: [test, lint, firefox, large, fuzz, consumers]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - run: npm run ${{ matrix.script }}
