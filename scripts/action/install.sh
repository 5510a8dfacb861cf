#!/usr/bin/env bash
# The first step of action.yml: puts the static command of a release on the job's PATH.
set -euo pipefail

release=${RELEASE:-"https://github.com/$ACTION_REPOSITORY/releases/download/v$(jq -r .version "$GITHUB_ACTION_PATH/package.json")"}
archive="proflens-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m).tar.gz"

cd "$(mktemp -d "$RUNNER_TEMP/proflens.XXXXXX")"
curl --fail --silent --show-error --location --retry 3 --remote-name "$release/SHA256SUMS"
if ! grep --fixed-strings "$archive" SHA256SUMS > expected; then
  echo "::error::This release has no $archive. On this system, install its proflens-npm.tgz."
  exit 1
fi
curl --fail --silent --show-error --location --retry 3 --remote-name "$release/$archive"
sha256sum --check expected
tar -xzf "$archive"
echo "$PWD/proflens/bin" >> "$GITHUB_PATH"
