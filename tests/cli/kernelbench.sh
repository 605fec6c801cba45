#!/usr/bin/env bash
# Functions for the transcripts that need a KernelBench checkout.

# Commits all of kb on a day of March 2026, under a tag.
commit() {
  git -C kb add --all
  GIT_AUTHOR_DATE="2026-03-$1T12:00:00+01:00" GIT_COMMITTER_DATE="2026-03-$1T12:00:00+01:00" \
    git -C kb -c user.name=test -c user.email=test@example.invalid commit --quiet --message "$2"
  git -C kb tag "$2"
}

# Makes kb, a repository of the miniature KernelBench.
make_checkout() {
  cp -r "$ROOT/fixtures/kernelbench" kb
  git -C kb init --quiet
  commit 01 FIRST
}

# Runs a command, and shows tags in place of commits and nothing of digests.
tagged() {
  local script
  script=$(git -C kb for-each-ref --format='s/\b%(objectname:short=8)[0-9a-f]*/%(refname:short)/g' refs/tags)
  "$@" 2>&1 | sed -e "$script" -e 's/sha256:[0-9a-f]*/DIGEST/g'
  return "${PIPESTATUS[0]}"
}

# Shows kilint's findings, and what the rules in $COUNTED checked.
findings() {
  kilint --format json "$@" | tagged python3 -c '
import json, sys
report = json.load(sys.stdin)
for finding in report["findings"]:
    print(finding["rule"], finding["pointer"] + ":", finding["message"])
for rule in sys.argv[1].split():
    print(rule, "checked {checked}, skipped {skipped}".format(**report["summary"]["rules"][rule]))
' "${COUNTED-source-mismatch stale-source}"
}
