name: Release
on:
  release:
    types: [published]
permissions:
  contents: read
jobs:
  files:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - name: The action finds a release by the version in package.json
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm test
      - run: npm run release
      - run: gh release upload "$GITHUB_REF_NAME" dist/release/*
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Try the action on what was attached
        uses: ./
        with:
          release: ${{ github.server_url }}/${{ github.repository }}/releases/download/${{ github.ref_name }}
          build: public/samples/coverage.tar.gz
          coverage: true
