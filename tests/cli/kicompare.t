The 4D matmul ran on an H100 SXM, and the other records on an H100 PCIe. Every difference is listed.

  $ cp "$ROOT"/fixtures/records/*.json .
  $ kicompare regnet.json tensor-matmul-4d.json --plot none.svg
  kicompare: none.svg was not written: there is no ranking to plot
  sha256:ec60d317b60d  kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet
  sha256:05015e7427e7  kernelbench-h100-modal-torch-compile-inductor-l1-11-4d-tensor-matrix-multiplication

  error[cross-host-comparison]: different hosts: hardware.formFactor is PCIe in one and 80GB HBM3 in the other;
      the host is H100_PCIe_LambdaLabs in one and H100_Modal in the other
  error[incomparable-runs]: different workloads: the operation is kernelbench-l3-27-regnet (sha256:0216cfba44c8) in one and kernelbench-l1-11-4d-tensor-matrix-multiplication (sha256:7b72882069ac) in the other

  Not comparable, so there is no winner.
  [1]
  $ for other in conv* lstm* regnet*; do kicompare tensor* "$other" --format json | grep -c cross-host; done
  1
  1
  1
  1

kilint says the same of a Comparison.

  $ for other in conv* lstm* regnet*; do
  >   echo "{apiVersion: kitools/v1, kind: Comparison, metadata: {name: c}, spec: {runs: ['05015e7427', $(kidigest "$other" | awk '/BenchmarkRun/ {print $3}')]}}" |
  >     kilint - --catalog . --select cross-host-comparison | grep -c 'error\[cross-host-comparison'
  > done
  1
  1
  1
  1

Comparable runs get ranks, ratios and a plot. A page needs no catalog for that.

  $ mkdir runs && variant() {
  >   python3 - "$@" <<'END'
  > import json, sys
  > name, mean, host = sys.argv[1], int(sys.argv[2]), sys.argv[3:]
  > bundle = json.load(open("regnet.json"))["runs"][0]
  > bundle["run"]["metadata"] = {"name": name, "labels": {"host": host[0]} if host else {}}
  > spec = bundle["run"]["spec"]
  > spec["sourceNative"] = {"source": "test"}
  > spec["timing"]["latencyNs"] = {"mean": mean, "confidence95": [mean - 28224, mean + 28224]}
  > spec["measurements"][0]["value"] = 144000
  > open(f"runs/{name}.txt", "w").write("Canonical manifest\n" + json.dumps(bundle))
  > END
  > }
  $ variant fused 1600000; variant tiled 1610000; variant eager 1900000
  $ kicompare runs/eager.txt runs/fused.txt runs/tiled.txt --plot race.svg
  Comparable: the runs agree in every part of their key; pass --catalog to compute it.

  rank    value  95% interval     to the best  standing    run
   *~1   1.6 ms     ±28.22 µs                  unverified  fused
   *~2  1.61 ms     ±28.22 µs  1.006× ± 0.025  unverified  tiled
     3   1.9 ms     ±28.22 µs  1.188× ± 0.028  unverified  eager

     1     ├───●────┤
     2      ├────●────┤
     3                                                     ├────●───┤
        ───────┬───────────────┬────────────────┬───────────────┬───────
            1.6 ms          1.7 ms           1.8 ms          1.9 ms

  * Its interval overlaps a neighbour's, so another measurement could change the order.
  ~ It is no further from a neighbour than the source's rounding.
  $ python3 -c 'import xml.dom.minidom as x; print(len(x.parse("race.svg").getElementsByTagName("circle")))'
  3
  $ python3 -B "$ROOT/tests/support/plots.py" race.svg
  1. fused 1572 1600 1628
  2. tiled 1582 1610 1638
  3. eager 1872 1900 1928
  $ kicompare eager fused --catalog . --format json | tr -d ' \n' | sed 's/"digest":"[^"]*",//g'
  {"version":1,"comparable":true,"comparisonKey":"sha256:6bda1acf8de08c166eed80e6f3ed1d48a2d37ef3d9848b44d2bc973178f5a144","findings":[],"ranking":[{"name":"fused","rank":1,"standing":"unverified","value":1600000,"unit":"ns","interval":[1571776,1628224],"ratio":1,"ratioUncertainty":null,"overlaps":false,"withinRounding":false},{"name":"eager","rank":2,"standing":"unverified","value":1900000,"unit":"ns","interval":[1871776,1928224],"ratio":1.1875,"ratioUncertainty":0.02781194057197207,"overlaps":false,"withinRounding":false}]}
  $ kicompare --cohorts runs --catalog regnet.json
  sha256:6bda1acf8de0  kernelbench-l3-27-regnet-case on NVIDIA H100 PCIe
     1   1.6 ms  unverified  sha256:dd83d7d3012d  fused
     1   1.6 ms  unverified  sha256:ec60d317b60d  kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet
     2  1.61 ms  unverified  sha256:6c921fdce7dd  tiled
     3   1.9 ms  unverified  sha256:b78206e8f2d7  eager

  1 cohort.
  $ kicompare --cohorts regnet.json --format json
  {"comparisonKey":"sha256:6bda1acf8de08c166eed80e6f3ed1d48a2d37ef3d9848b44d2bc973178f5a144","ranking":[{"digest":"sha256:ec60d317b60d866d845552c01100f975f53cac0d917105afc3df63695f644d6f","name":"kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet","rank":1,"standing":"unverified","value":1600000,"unit":"ns"}]}

One key does not make one host.

  $ variant here 1500000 a; variant there 1400000 b
  $ kicompare here there --catalog . | grep error
  error[cross-host-comparison]: different hosts: the host is a in one and b in the other

A copy of a run without its label does not hide the host.

  $ sed 's/"host": "a"//' runs/here.txt > runs/a-copy.txt && kicompare here there --catalog . | grep -c cross-host
  1

A record that kilint faults is ranked with a warning; one that is tampered with or invalid, not at all.

  $ sed 's/"PCIe"/"SXM"/' regnet.json | kicompare - runs/fused.txt | grep -c 'fails digest-mismatch'
  1
  $ sed 's/1602822/1609999/' regnet.json | kicompare - regnet.json > /dev/null
  kicompare: warning: kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet fails ci-mismatch; see kilint
  $ sed 's/"passed"/"pased"/' regnet.json | kicompare - regnet.json 2>&1 | head -1
  <stdin>:169:21: error[schema]: spec.status: expected "passed", "incorrect_shape", "incorrect_dtype", "incorrect_numerical", "compile_error", "runtime_error", "timeout", "resource_exceeded", "invalid_reference", "policy_violation", "suspected_reward_hack", "incomplete_evidence" or "revoked", found the string "pased"

Serving runs are judged by their own key, and get no rank.

  $ serving() {
  >   local d=sha256:$(printf '%064d' 1)
  >   echo "{apiVersion: kernelindex.dev/v1alpha1, kind: ServingRun, metadata: {name: $1}, spec: {modelDigest: $d, configurationDigest: $d,
  >     workloadDigest: $d, topology: {acceleratorModel: X1, acceleratorsPerNode: $2, nodeCount: 1}, harness: {name: h, version: '1'},
  >     qualityPolicy: exact, status: valid, observedAt: 2026-01-01T00:00Z, measurements: [{metric: tps, statistic: mean, unit: tokens_s, value: $3}]}}" > "$1.yaml"
  > }
  $ serving a 8 1200.5; serving b 8 900; serving c 4 700
  $ kicompare a.yaml b.yaml
  Comparable: the runs agree in every part of their key; pass --catalog to compute it.

  metric  statistic    value  unit      run
  tps     mean       1,200.5  tokens_s  a
  tps     mean           900  tokens_s  b

  Serving runs trade one metric against another, so they get no single rank.
  $ kicompare a.yaml c.yaml | grep error
  error[cross-host-comparison]: different hosts: the topology is unknown/X1/8x1/unspecified in one and unknown/X1/4x1/unspecified in the other
  $ kicompare a.yaml regnet.json | grep error
  error[incomparable-runs]: different kinds: a kernel run cannot be compared with a serving run

A run that cannot be told is exit 2.

  $ kicompare regnet.json
  kicompare: error: name two or more runs; see kicompare --help
  [2]
  $ kicompare regnet.json nothing
  kicompare: error: "nothing" is neither a file nor a known run; pass --catalog to name runs
  [2]
  $ cat <(echo '[') a.yaml <(echo ,) b.yaml <(echo ']') > both.yaml && kicompare both.yaml a.yaml
  kicompare: error: both.yaml holds 2 runs, not one; pass it as --catalog, and name runs by name or digest
  [2]
  $ serving fused 8 1 && kicompare fused eager --catalog .
  kicompare: error: "fused" matches 2 runs: sha256:59fcc971ee07 (fused) and sha256:dd83d7d3012d (fused)
  [2]
