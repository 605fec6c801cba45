The published records against the real KernelBench, which KITOOLS_KERNELBENCH names.

  $ test -n "${KITOOLS_KERNELBENCH:-}" || { echo "KITOOLS_KERNELBENCH is not set"; (exit 77); }
  $ kiimport kernelbench "$KITOOLS_KERNELBENCH" --commit 423217d9 --out all.jsonl
  skipped KernelBench/level1/93_masked_cumsum.py: line 33: a size is taken from ".shape", which only a running module knows (4 timings)
  skipped KernelBench/level2/8_Conv3d_Divide_Max_GlobalAvgPool_BiasAdd_Sum.py: line 38: "depth" is not a constant: no unindented line without ";" gives it a value within the grammar (4 timings)
  skipped KernelBench/level2/13_ConvTranspose3d_Mean_Add_Softmax_Tanh_Scaling.py: line 40: "depth" is not a constant: no unindented line without ";" gives it a value within the grammar (4 timings)
  Wrote 988 runs (1,980 manifests) to all.jsonl, citing commit 423217d9; skipped 12 timings.
  $ kilint all.jsonl --source "$KITOOLS_KERNELBENCH" --format json | python3 -c '
  > import collections, json, sys
  > report = json.load(sys.stdin)
  > lines = open("all.jsonl").readlines()
  > for finding in report["findings"]:
  >     if finding["rule"] == "stale-source":
  >         print(json.loads(lines[finding["line"] - 1])["run"]["spec"]["sourceNative"]["externalId"])
  > print(report["summary"]["errors"], "errors", report["summary"]["rules"]["source-mismatch"])'
  H100_Modal/torch/level1/12_Matmul_with_diagonal_matrices_.py
  H100_Modal/torch/level1/97_ScaledDotProductAttention.py
  H100_Modal/torch-compile-inductor/level1/12_Matmul_with_diagonal_matrices_.py
  H100_Modal/torch-compile-inductor/level1/97_ScaledDotProductAttention.py
  H100_PCIe_LambdaLabs/torch/level1/12_Matmul_with_diagonal_matrices_.py
  H100_PCIe_LambdaLabs/torch/level1/92_cumsum_exclusive.py
  H100_PCIe_LambdaLabs/torch/level1/97_ScaledDotProductAttention.py
  H100_PCIe_LambdaLabs/torch-compile-inductor/level1/12_Matmul_with_diagonal_matrices_.py
  H100_PCIe_LambdaLabs/torch-compile-inductor/level1/92_cumsum_exclusive.py
  H100_PCIe_LambdaLabs/torch-compile-inductor/level1/97_ScaledDotProductAttention.py
  0 errors {'checked': 988, 'skipped': 0, 'findings': 0}
  $ kilint "$ROOT/fixtures/records" --source "$KITOOLS_KERNELBENCH" --strict --select source-mismatch,stale-source > /dev/null
  $ sed -e 's/"maximum": 1660000/"maximum": 1650000/' -e 's/"max_ms": 1.66/"max_ms": 1.65/' "$ROOT/fixtures/records/regnet.json" > forged.json
  $ kilint forged.json > /dev/null
  $ kilint forged.json --source "$KITOOLS_KERNELBENCH" | head -1
  forged.json:174:26: error[source-mismatch]: kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet: this run is not what KernelBench at 423217d9 gives: timing.latencyNs.maximum is 1650000, not 1660000; sourceNative.metrics.max_ms is 1.65, not 1.66
