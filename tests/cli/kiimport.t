kiimport on a repository with one module for each point of the grammar.

  $ . "$ROOT/tests/cli/kernelbench.sh" && make_checkout
  $ tagged kiimport kernelbench kb --out all.json
  skipped KernelBench/level2/2_Semicolons.py: line 9: "height" is not a constant: no unindented line without ";" gives it a value within the grammar
  skipped KernelBench/level2/3_Shape_of_a_tensor.py: line 10: a size is taken from ".shape", which only a running module knows
  skipped KernelBench/level2/4_Letter_case.py: the constants "N" and "n" differ only in case
  note: the timings of Lab state no precision, so fp32 is assumed; --precision gives another
  Wrote 9 runs (37 manifests) to all.json, citing commit FIRST; skipped 3 timings.
  $ python3 -c '
  > import json
  > made = json.load(open("all.json"))
  > for operation, workload in zip(made["operations"], made["workloads"]):
  >     print(operation["metadata"]["name"], operation["spec"]["family"], workload["spec"]["axes"])
  >     for each in operation["spec"]["inputs"]:
  >         print(" ", each["name"], *each["tensor"].values(), workload["spec"]["tensors"][each["name"]]["shape"])
  >     for name, scalar in workload["spec"].get("scalars", {}).items():
  >         print(" ", name, *scalar.values())
  > run = made["runs"][0]["run"]["spec"]
  > print(*(run[key] for key in ("timing", "measurements", "sourceNative", "observedAt")), sep="\n")
  > print(made["runs"][0]["environment"]["spec"])'
  kernelbench-l1-1-matmul-named-inputs gemm {'m': 8, 'k': 16}
    a ['m', 'k'] fp32 [8, 16]
    b ['k', 3] fp32 [16, 3]
  kernelbench-l1-2-softmax-assignments softmax {'rows': 2, 'height': 5, 'width': 5, 'depth': 6, 'heads': 7}
    input_1 ['rows', 'height', 'width', 'depth', 'heads'] fp32 [2, 5, 5, 6, 7]
  kernelbench-l1-3-conv-arithmetic conv {'channels': 8, 'half': 2}
    input_1 ['channels', 'half', 20] fp32 [8, 2, 20]
  kernelbench-l1-4-sum-tuples reduction {'batch': 2, 'features': 9}
    input_1 ['batch', 'features', 4] fp32 [2, 9, 4]
    input_2 ['batch', 10] fp32 [2, 10]
    input_3 ['batch', 1] fp32 [2, 1]
  kernelbench-l1-5-mseloss-numbering loss {'n': 4}
    input_2 ['n', 'n'] fp32 [4, 4]
    input_3 ['n'] fp32 [4]
  kernelbench-l1-6-crossentropy-dtypes cross-entropy {'n': 4}
    labels ['n'] int64 [4]
    mask ['n'] bool [4]
    small ['n'] bf16 [4]
    cast ['n'] fp16 [4]
  kernelbench-l2-1-layernorm-scalars layernorm {'features': 8}
    input_1 ['features'] fp32 [8]
    padding int32 0
    shift fp32 -1.5
    scale int32 2
    eps fp32 1e-05
  kernelbench-l3-1-attention-model model {'tokens': 12}
    input_1 ['tokens'] fp32 [12]
  {'primaryStatistic': 'mean', 'samples': 100, 'latencyNs': {'mean': 2000000, 'minimum': 1950000, 'maximum': 2100000, 'confidence95': [1996080, 2003920]}}
  [{'metric': 'latency', 'unit': 'ns', 'statistic': 'std', 'value': 20000}]
  {'source': 'kernelbench', 'benchmark': 'Lab/baseline_time_torch.json', 'externalId': 'Lab/torch/level1/1_Matmul_named_inputs.py', 'metrics': {'mean_ms': 2, 'std_ms': 0.02, 'min_ms': 1.95, 'max_ms': 2.1}}
  2026-03-01T11:00:00.000Z
  {'hardware': {'vendor': 'nvidia', 'product': 'NVIDIA H100', 'architecture': 'sm_90', 'formFactor': 'PCIe'}, 'software': {}}

Every layout holds the same manifests, and kilint finds nothing in them.

  $ for out in all.jsonl all.yaml all/; do kiimport kernelbench kb --out $out > /dev/null; done
  $ for out in all.json all.jsonl all.yaml all; do
  >   kidigest $out --format json | grep -o '"digest":"[^"]*"' | sort -u | sha256sum
  >   kilint --strict $out --source kb > /dev/null || echo "findings in $out"
  > done | uniq | wc -l
  1
  $ ls -A all | grep -i 'l3\|pytorch'
  kernelbench-l3-1-attention-model-case.WorkloadCase.json
  kernelbench-l3-1-attention-model-torch.ImplementationRevision.json
  kernelbench-l3-1-attention-model.OperationSpec.json
  kernelbench-lab-torch-l3-1-attention-model.BenchmarkRun.json
  pytorch.SoftwareProject.json

Nothing is overwritten without --force, and a directory's other files stay.

  $ echo mine > all.yaml; kiimport kernelbench kb --out all.yaml; cat all.yaml
  kiimport: error: all.yaml exists; --force overwrites it
  mine
  $ mkdir some; echo mine | tee some/notes.txt > some/pytorch.SoftwareProject.json
  $ kiimport kernelbench kb --out some; ls -A some
  kiimport: error: some/pytorch.SoftwareProject.json exists; --force overwrites it
  notes.txt
  pytorch.SoftwareProject.json
  $ kiimport kernelbench kb --out some --force > /dev/null; diff -r all some
  Only in some: notes.txt
  [1]
  $ mkdir -p blocked/pytorch.SoftwareProject.json; kiimport kernelbench kb --out blocked --force; ls -A blocked
  kiimport: error: cannot write blocked/pytorch.SoftwareProject.json: Is a directory
  pytorch.SoftwareProject.json
  $ (trap '' XFSZ; ulimit -f 1; kiimport kernelbench kb --out full; kiimport kernelbench kb --out full.json); ls -A | grep 'full\|kitools'
  kiimport: error: cannot write full/kernelbench-l1-1-matmul-named-inputs.OperationSpec.json: File too large
  kiimport: error: cannot write full.json: File too large
  [1]

A new host needs no commit. What is wrong in its files is named, and the rest goes on.

  $ mkdir kb/results/timing/{Mine,Broken}; cd kb/results/timing
  $ sed -e 's/H100 PCIe/L40S/' -e '/2_Softmax/s/{.*}/null/' -e '/3_Conv/s/NVIDIA L40S/Abacus 9/' \
  >   -e '/4_Sum/s/4_Sum_tuples/..\/..\/README/' Lab/baseline_time_torch.json > Mine/baseline_time_torch.json
  $ head -c 60 Lab/baseline_time_torch.json | tee Mine/baseline_time_torch_compile_cudagraphs.json > Broken/baseline_time_torch.json
  $ ln -s ../Lab/baseline_time_torch.json Broken/baseline_time_torch_compile_inductor_default.json; cd ../../..
  $ echo 'n = 5' >> kb/KernelBench/level1/5_MSELoss_numbering.py
  $ tagged kiimport kernelbench kb --host Mine --host Broken --out mine.yaml | grep -v level2/
  skipped results/timing/Broken/baseline_time_torch.json: line 3, column 44: the JSON ends before it is complete
  skipped results/timing/Broken/baseline_time_torch_compile_inductor_default.json: it is a symbolic link, which could lead out of the checkout
  skipped results/timing/Mine/baseline_time_torch.json: level1/2_Softmax_assignments.py: its entry is null, which is how KernelBench records a problem that failed to run
  skipped results/timing/Mine/baseline_time_torch.json: the device "Abacus 9" is unknown, and so is its architecture; add it with `gpus: FILE` in the configuration, or --gpus FILE
  skipped KernelBench/level1/../../README.py: there is no such file
  skipped KernelBench/level1/5_MSELoss_numbering.py: it is not the cited commit's, so an uncommitted timing would cite code that was not timed
  skipped results/timing/Mine/baseline_time_torch_compile_cudagraphs.json: only baseline_time_torch.json and baseline_time_torch_compile_inductor_default.json are read
  note: the timings of Mine state no precision, so fp32 is assumed; --precision gives another
  note: results/timing/Mine/baseline_time_torch.json is newer than the commit, whose time its runs carry; --observed-at gives their own
  Wrote 4 runs (19 manifests) to mine.yaml, citing commit FIRST; skipped 7 timings.
  $ grep -A3 -m1 hardware: mine.yaml; findings mine.yaml --source kb
        hardware:
          vendor: nvidia
          product: "NVIDIA L40S"
          architecture: sm_89
  source-mismatch checked 4, skipped 0
  stale-source checked 0, skipped 4
  $ tagged kiimport kernelbench kb --host Broken --out none.json --format json; test ! -e none.json
  {"out":null,"commit":"FIRST","observedAt":"2026-03-01T11:00:00.000Z","runs":0,"manifests":0,"skipped":[{"path":"results/timing/Broken/baseline_time_torch.json","entry":null,"reason":"line 3, column 44: the JSON ends before it is complete","timings":0},{"path":"results/timing/Broken/baseline_time_torch_compile_inductor_default.json","entry":null,"reason":"it is a symbolic link, which could lead out of the checkout","timings":0}],"notes":[]}
  $ kiimport kernelbench kb --host Broken --out none.json > /dev/null
  [1]

The committed timings still get the committed module. --commit reads an earlier commit.

  $ kiimport kernelbench kb --host Lab --out again.json > /dev/null; cmp all.json again.json
  $ commit 02 SECOND; kiimport kernelbench kb --commit FIRST --out first.json > /dev/null; cmp all.json first.json
  $ sed -i 's/"max": 2.1,/"max": 2.2,/' kb/results/timing/Lab/baseline_time_torch.json
  $ tagged kiimport kernelbench kb --host Lab --out edited.json --observed-at 2026-03-03T00:00Z | grep -v ^skipped
  note: results/timing/Lab/baseline_time_torch.json was read with its uncommitted changes; kilint --source holds its runs against the commit
  note: the timings of Lab state no precision, so fp32 is assumed; --precision gives another
  Wrote 9 runs (37 manifests) to edited.json, citing commit SECOND; skipped 3 timings.

A plain folder must be told its commit and time, even inside another repository.

  $ git init --quiet .; cp -r "$ROOT/fixtures/kernelbench" plain; kiimport kernelbench plain --out plain.json
  kiimport: error: plain has no git history: give --commit with all 40 digits of its commit, and --observed-at
  [2]
  $ kiimport kernelbench plain --out plain.json --commit "$(git -C kb rev-parse FIRST)" \
  >   --observed-at 2026-03-01T11:00:00.000Z > /dev/null; cmp all.json plain.json

Bad usage.

  $ kiimport kernelbench all --out x
  kiimport: error: all is not a KernelBench checkout: it has no KernelBench/level<1-3>/<problem>.py
  [2]
  $ kiimport kernelbench nowhere --out x
  kiimport: error: cannot read nowhere: No such file or directory
  [2]
  $ kiimport kernelbench kb --out x --commit=--output=x
  kiimport: error: kb has no commit "--output=x"
  [2]
  $ kiimport kernelbench kb --out x --observed-at yesterday
  kiimport: error: --observed-at takes a time in UTC, such as 2026-03-05T08:38:15Z, not "yesterday"
  [2]
  $ kiimport kernelbench kb --out x --host lab
  kiimport: error: kb has no timings of the host "lab", only of Broken, Lab and Mine
  [2]
  $ kiimport kernelbench kb --out x.jsonl.zst
  kiimport: error: --out takes a directory, or a file that ends in .jsonl, .json or .yaml, and not "x.jsonl.zst"
  [2]
  $ kiimport kernelbench kb
  kiimport: error: say where to write with --out; see kiimport --help
  [2]
  $ kiimport mlperf kb --out x; test ! -e x
  kiimport: error: the source is nvbench, gbench, triton, pytest, samples, kernelbench, liger, flashinfer or bench-record, not "mlperf"
