#!/usr/bin/env bash
# The second step of action.yml: annotations and a summary. A fault does not keep the rest from running.
set -uo pipefail

status=0
proflens check --format github ${DENY:+"--deny=$DENY"} -- "$BUILD" || status=$?
if [[ $COVERAGE != true && -z $MIN_LINES ]]; then
  proflens check --format markdown ${DENY:+"--deny=$DENY"} -- "$BUILD" >> "$GITHUB_STEP_SUMMARY"
elif ! proflens coverage --format markdown ${IGNORE:+"--ignore=$IGNORE"} ${MIN_LINES:+"--min-lines=$MIN_LINES"} \
  -- "$BUILD" >> "$GITHUB_STEP_SUMMARY"; then
  echo "::error title=proflens::The coverage is too low, or could not be measured. The step's log says why."
  status=1
fi
exit "$status"
