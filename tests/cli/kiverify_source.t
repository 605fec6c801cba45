A KernelBench checkout is all that kiverify needs beside a run bundle.

  $ command -v kiverify > /dev/null || { echo "kiverify is not built"; (exit 77); }
  $ . "$ROOT/tests/cli/kernelbench.sh" && make_checkout
  $ first_run() { kiimport kernelbench kb --out all.jsonl --force > /dev/null; grep -m1 '^{"run"' all.jsonl; }
  $ plan() {
  >   kiverify "$@" --format json | tagged python3 -c '
  > import json, sys
  > for one in json.load(sys.stdin)["results"]:
  >     print(one["verdict"], one["reason"], *(note for note in one["notes"] if "KernelBench at" in note or "history" in note))'
  > }
  $ first_run > run.json; plan run.json --source kb
  ready None
  $ plan run.json
  refused invalid-record
  $ mkdir kernels; plan run.json --source kernels --source kb
  ready None

A run that is not the checkout's can still be measured, and the report says so.

  $ sed -e 's/"maximum":2100000/"maximum":2090000/' -e 's/"max_ms":2.1/"max_ms":2.09/' run.json | plan - --source kb
  ready None this run is not what KernelBench at FIRST gives: * (glob)

A module that changed after it was timed is refused. Without history, that cannot be told.

  $ sed -i 's/^M = 8/M = 9/' kb/KernelBench/level1/1_Matmul_named_inputs.py; commit 02 EDITED
  $ first_run > stale.json; plan stale.json --source kb
  refused stale-source
  $ cp -r kb plain; rm -rf plain/.git; plan stale.json --catalog all.jsonl --source plain
  ready None --source has no git history of this run, * (glob)

--base picks the runs that a change adds, wherever the older ones have moved.

  $ mkdir -p repo/records && cp run.json repo/records && git -C repo init --quiet && git -C repo add .
  $ git -C repo -c user.name=test -c user.email=test@example.invalid commit --quiet --message first
  $ added() { (cd repo && kiverify records --source ../kb --base "$1" --format json); }
  $ mv repo/records/run.json repo/records/moved.json; added HEAD | tr -d ' \n' | grep -o '"results":\[\]'
  "results":[]
  $ cp stale.json repo/records; added HEAD | grep '"reason"' | tr -d ' '
  "reason":"stale-source",
  $ added nowhere 2> /dev/null
  [2]
