#!/usr/bin/env bash
# The second step of action.yml: annotations and a summary. A fault does not keep the rest from running.
set -uo pipefail

status=0
proflens check --format github -- "$BUILD" || status=$?
if [[ $COVERAGE == true || -n $MIN_LINES ]]; then
  proflens coverage --format markdown ${IGNORE:+"--ignore=$IGNORE"} ${MIN_LINES:+"--min-lines=$MIN_LINES"} \
    -- "$BUILD" >> "$GITHUB_STEP_SUMMARY" || status=$?
else
  proflens check --format markdown -- "$BUILD" >> "$GITHUB_STEP_SUMMARY"
fi
exit "$status"
