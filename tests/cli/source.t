kilint --source rebuilds runs from a checkout. run.json is one run bundle, as on a published page.

  $ . "$ROOT/tests/cli/kernelbench.sh" && make_checkout
  $ kiimport kernelbench kb --out all.jsonl > /dev/null; grep -m1 '^{"run"' all.jsonl > run.json
  $ findings all.jsonl
  source-mismatch checked 0, skipped 9
  stale-source checked 0, skipped 9
  $ findings all.jsonl --source kb
  source-mismatch checked 9, skipped 0
  stale-source checked 9, skipped 0
  $ COUNTED=unresolved-reference findings run.json --source kb
  unresolved-reference checked 4, skipped 0

A maximum that is changed everywhere passes every other rule.

  $ sed -e 's/"maximum":2100000/"maximum":2090000/' -e 's/"max_ms":2.1/"max_ms":2.09/' run.json > forged.json
  $ COUNTED= findings forged.json --catalog all.jsonl
  $ findings forged.json --source kb
  source-mismatch /run/spec/timing/latencyNs/maximum: this run is not what KernelBench at FIRST gives: timing.latencyNs.maximum is 2090000, not 2100000; sourceNative.metrics.max_ms is 2.09, not 2.1
  source-mismatch checked 1, skipped 0
  stale-source checked 1, skipped 0
  $ kilint forged.json --source kb > /dev/null
  [1]

observedAt is free. Any other field is not, nor is another card.

  $ export COUNTED=
  $ sed 's/2026-03-01T11:00:00.000Z/2026-03-09T00:00Z/' run.json | findings - --source kb
  $ sed -e 's/"status"/"correctness":{"comparator":"not_asserted","maximumAbsoluteError":0},&/' \
  >   -e 's/"benchmark":"[^"]*",//' run.json | findings - --source kb
  source-mismatch /run/spec/sourceNative/benchmark: this run is not what KernelBench at FIRST gives: sourceNative.benchmark is missing; correctness is not in the source
  $ cp -r kb other; sed -i 's/H100 PCIe/H100 80GB HBM3/' other/results/timing/Lab/*
  $ kiimport kernelbench other --out other.jsonl > /dev/null; grep -m1 '^{"run"' other.jsonl | findings - --source kb
  source-mismatch /run/spec/environmentDigest: this run is not what KernelBench at FIRST gives: environment.hardware.formFactor is "80GB HBM3", not "PCIe"

A run that the checkout does not give. An externalId is never a path or an option.

  $ for id in Lab/torch/level1/9_None.py Lab/torch/level2/2_Semicolons.py ../torch/level1/a.py \
  >     --output=x/torch/level1/a.py Lab/torch/level1/../../a.py ''; do
  >   sed "s|\"externalId\":\"[^\"]*\"|\"externalId\":\"$id\"|" run.json | findings - --source kb --select source-mismatch
  > done
  source-mismatch /run/spec/sourceNative/externalId: this run cannot be rebuilt from KernelBench at FIRST: results/timing/Lab/baseline_time_torch.json: level1/9_None.py: there is no such entry
  source-mismatch /run/spec/sourceNative/externalId: this run cannot be rebuilt from KernelBench at FIRST: KernelBench/level2/2_Semicolons.py: line 9: "height" is not a constant: no unindented line without ";" gives it a value within the grammar
  source-mismatch /run/spec/sourceNative/externalId: this run cannot be rebuilt from KernelBench at FIRST: results/timing/../baseline_time_torch.json: there is no such file
  source-mismatch /run/spec/sourceNative/externalId: this run cannot be rebuilt from KernelBench at FIRST: results/timing/--output=x/baseline_time_torch.json: there is no such file
  source-mismatch /run/spec/sourceNative/externalId: this run cannot be rebuilt from the checkout: its externalId "Lab/torch/level1/../../a.py" is not <host>/<torch or torch-compile-inductor>/level<1-3>/<problem>.py
  source-mismatch /run/spec/sourceNative: this run cannot be rebuilt from the checkout: it has no externalId
  $ sed 's/"source":"kernelbench"/"source":"another"/' forged.json | findings - --source kb --select source-mismatch

When a module changes after it was timed, runs that cite the new code are stale. Earlier ones still hold.

  $ unset COUNTED; sed -i 's/^M = 8/M = 9/' kb/KernelBench/level1/1_Matmul_named_inputs.py; commit 02 EDITED
  $ kiimport kernelbench kb --out edited.jsonl > /dev/null; findings edited.jsonl --source kb
  stale-source /run/spec/implementationDigest: this run cites KernelBench/level1/1_Matmul_named_inputs.py as of EDITED, but the module was another at FIRST, where its figures last changed
  stale-source /run/spec/implementationDigest: this run cites KernelBench/level1/1_Matmul_named_inputs.py as of EDITED, but the module was another at FIRST, where its figures last changed
  source-mismatch checked 9, skipped 0
  stale-source checked 9, skipped 0
  $ findings all.jsonl --source kb
  source-mismatch checked 9, skipped 0
  stale-source checked 9, skipped 0
  $ findings run.json --source kb
  source-mismatch checked 1, skipped 0
  stale-source checked 1, skipped 0

The workload of another problem is not excused by the search for an earlier commit.

  $ other=$(grep -o '"workloadDigest":"[^"]*"' all.jsonl | sed -n 2p)
  $ sed "s/\"workloadDigest\":\"[^\"]*\"/$other/" run.json | COUNTED= findings - --source kb --select source-mismatch
  source-mismatch /run/spec/implementationDigest: this run is not what KernelBench at EDITED gives: implementationDigest is DIGEST, not DIGEST; workloadDigest is DIGEST, not DIGEST

Timing one mode again clears that mode.

  $ sed -i 's/"std": 0.02/"std": 0.021/' kb/results/timing/Lab/baseline_time_torch.json; commit 03 TIMED
  $ kiimport kernelbench kb --out timed.jsonl > /dev/null; findings timed.jsonl --source kb
  stale-source /run/spec/implementationDigest: this run cites KernelBench/level1/1_Matmul_named_inputs.py as of TIMED, but the module was another at FIRST, where its figures last changed
  source-mismatch checked 9, skipped 0
  stale-source checked 9, skipped 0

Without history, staleness is skipped. A plain folder cannot rebuild the digests of a run alone, but sees a forgery.

  $ git clone --quiet --depth 1 --branch EDITED "file://$PWD/kb" shallow 2> /dev/null; findings edited.jsonl --source shallow
  source-mismatch checked 9, skipped 0
  stale-source checked 0, skipped 9
  $ cp -r "$ROOT/fixtures/kernelbench" plain; findings all.jsonl --source plain
  source-mismatch checked 9, skipped 0
  stale-source checked 0, skipped 9
  $ findings run.json --source plain --select source-mismatch,stale-source
  source-mismatch checked 0, skipped 1
  stale-source checked 0, skipped 1
  $ findings forged.json --source plain --select source-mismatch,stale-source
  source-mismatch /run/spec/timing/latencyNs/maximum: this run is not what the checkout gives: timing.latencyNs.maximum is 2090000, not 2100000; sourceNative.metrics.max_ms is 2.09, not 2.1
  source-mismatch checked 1, skipped 0
  stale-source checked 0, skipped 1

A full clone must have the cited commit. The variables of a git hook do not lead to another repository.

  $ COUNTED= findings timed.jsonl --source other | cut -d' ' -f1,3- | uniq -c
        9 source-mismatch this run cannot be rebuilt from the checkout: its operation cites commit TIMED, which the checkout does not have
  $ GIT_DIR=$PWD/other/.git kilint timed.jsonl --source kb > /dev/null

--source may be repeated. The folder that says the most of a run counts, in any order.

  $ findings timed.jsonl --source other --source kb --select source-mismatch,stale-source | tail -n 2
  source-mismatch checked 9, skipped 0
  stale-source checked 9, skipped 0
  $ findings all.jsonl --source plain --source kb --source other
  source-mismatch checked 9, skipped 0
  stale-source checked 9, skipped 0
  $ kilint forged.json --source plain --source kb > /dev/null
  [1]
  $ kilint all.jsonl --source kb --source ''
  kilint: error: --source was given an empty value
  [2]

A bare repository and a linked worktree are checkouts too.

  $ git clone --quiet --bare kb bare; git -C kb worktree add --quiet --detach ../linked
  $ for checkout in bare linked; do findings all.jsonl --source $checkout; done
  source-mismatch checked 9, skipped 0
  stale-source checked 9, skipped 0
  source-mismatch checked 9, skipped 0
  stale-source checked 9, skipped 0

The number of git processes does not grow with the runs.

  $ mkdir bin; printf '#!/bin/sh\necho >> "%s/calls"\nexec "%s" "$@"\n' "$PWD" "$(command -v git)" > bin/git; chmod +x bin/git
  $ PATH=$PWD/bin:$PATH kilint all.jsonl --source kb > /dev/null; wc -l < calls
  8
  $ kilint run.json --source bin
  kilint: error: bin is not a KernelBench checkout: it has no KernelBench/level<1-3>/<problem>.py; bin is not a Liger-Kernel checkout: it has no benchmark/data/all_benchmark_data.csv; bin is not FlashInfer-Bench's dataset: it has no definitions/
  [2]
