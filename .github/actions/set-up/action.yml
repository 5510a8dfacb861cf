name: Set up
description: Node and micromamba, which the project's scripts need, and the tools that they fetched before
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - uses: mamba-org/setup-micromamba@v2
    - uses: actions/cache@v4
      with:
        path: ~/.cache/proflens
        key: tools-${{ github.job }}-${{ hashFiles('scripts/setup/*.ts', 'scripts/lint.ts') }}
