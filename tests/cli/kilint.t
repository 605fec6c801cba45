The published records verify.

  $ cp -r "$ROOT/fixtures/records" . && kilint records
  Checked 24 manifests in 5 files.
  5 runs: 20 of 20 digests, 5 keys and 5 intervals verified.
  2 runs had no hardware bound: the input fits in the cache.
  5 runs had no output check: the workload asks for none.
  No findings.

An edit to any manifest that a run names is found at the reference, and points to the manifest.

  $ sed 's/"PCIe"/"SXM"/' records/regnet.json > host.json && kilint host.json
  host.json:202:32: error[digest-mismatch]: kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet: this names the environment sha256:89f9b28b0675, but the environment beside it has the digest sha256:89eaaf3882f1a5c327320c49762de318ca4b2017862615f8a32fce761689ce5b
   202 |           "environmentDigest": "sha256:89f9b28b06758f22a1df331fea58bfde2c9cc0f3627d1829509743ea538f0011",
       |                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
       = note: host.json:235:17: the environment is here
       = help: undo the edit to the environment; or, if the record is not yet published, write its new digest here

  Checked 7 manifests in 1 file.
  1 run: 3 of 4 digests, 1 key and 1 interval verified.
  1 run had no hardware bound: a manifest is not loaded.
  1 run had no output check: the workload asks for none.
  Found 1 error and 0 warnings.
  [1]
  $ tamper() { sed "$1" records/regnet.json | kilint - --stdin-filename x.json | grep -E '^x.json|Found'; }
  $ tamper 's/cuda_events/wall_clock/'
  x.json:200:29: error[digest-mismatch]: kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet: this names the protocol sha256:547725b033a9, but the protocol beside it has the digest sha256:0d13d9837a1a3076b03aa1b39ef7c397263dd7ca0e1c901bc09076fead371be5
  Found 1 error and 0 warnings.
  $ tamper 's/not_asserted/allclose/'
  x.json:201:29: error[digest-mismatch]: kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet: this names the workload sha256:988fe9404aaf, but the workload beside it has the digest sha256:ac7451fe8a782e1a544d8f856de02287c092e1b68d1862ac64bb1b181f6d71cd
  Found 1 error and 0 warnings.
  $ tamper 's/Model.forward/Model.fast/'
  x.json:203:35: error[digest-mismatch]: kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet: this names the implementation sha256:8bc8273ac778, but the implementation beside it has the digest sha256:8aa92d8eff24a01b0001d2b19f2f0553058258cf325b4dde325641740444847c
  Found 1 error and 0 warnings.
  $ tamper 's/1602822/1602827/'
  x.json:176:31: error[ci-mismatch]: kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet: confidence95 is −2,822/+2,827 ns, but 1.96·14,400/√100 is 2,822 ns
  Found 1 error and 0 warnings.

Every problem of every file is shown in one pass. A long line is shown as a window.

  $ printf 'apiVersion: kernelindex.dev/v1alpha1\nkind: ExecutionEnvironment\nmetadata: {name: a, name: b}\nspec:\n  hardware: {vendor: nvidia, prodcut: H100, architecture: sm_90}\n  software:\n    cudaToolkit: 13.1\n' > env.yaml
  $ tr -d ' \n' < records/regnet.json | sed 's/"passed"/"pased"/' > long.json
  $ kilint env.yaml long.json records/tensor-matmul-4d.json --select schema,duplicate-key
  env.yaml:3:21: error[duplicate-key]: the key "name" is repeated; the first is at line 3, column 12
     3 | metadata: {name: a, name: b}
       |                     ^^^^
       = note: env.yaml:3:12: it first appears here
       = help: keep one of them: readers disagree on which one counts

  env.yaml:5:3: error[schema]: spec.hardware: the field "product" is missing
     5 |   hardware: {vendor: nvidia, prodcut: H100, architecture: sm_90}
       |   ^^^^^^^^
       = help: add it: the model, such as NVIDIA H100

  env.yaml:5:30: error[schema]: spec.hardware: unknown field "prodcut"
     5 |   hardware: {vendor: nvidia, prodcut: H100, architecture: sm_90}
       |                              ^^^^^^^
       = help: did you mean "product"?

  env.yaml:7:18: error[schema]: spec.software.cudaToolkit: expected a string, found the number 13.1
     7 |     cudaToolkit: 13.1
       |                  ^^^^
       = help: quote it, so that it is read as text

  long.json:1:2749: error[schema]: spec.status: expected "passed", "incorrect_shape", "incorrect_dtype", "incorrect_numerical", "compile_error", "runtime_error", "timeout", "resource_exceeded", "invalid_reference", "policy_violation", "suspected_reward_hack", "incomplete_evidence" or "revoked", found the string "pased"
     1 | …ompile(inductor)·LambdaLabs"},"spec":{"status":"pased","timing":{"samples":100,"latenc…
       |                                                 ^^^^^^^
       = help: did you mean "passed"?

  Checked 12 manifests in 3 files.
  2 manifests or documents could not be read or broke the schema, and got no other check.
  1 run: 4 of 4 digests, 1 key and 0 of 1 interval verified.
  1 run had no hardware bound: the rule did not run.
  1 run had no output check: the rule did not run.
  1 run had no interval check: the rule did not run.
  Found 5 errors and 0 warnings.
  [1]

JSON has the same findings, and the counts of each rule.

  $ kilint host.json --format json --select digest-mismatch
  {
    "version": 1,
    "findings": [
      {
        "rule": "digest-mismatch",
        "severity": "error",
        "path": "host.json",
        "line": 202,
        "column": 32,
        "pointer": "/runs/0/run/spec/environmentDigest",
        "subject": "sha256:ec60d317b60d866d845552c01100f975f53cac0d917105afc3df63695f644d6f",
        "name": "kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet",
        "message": "this names the environment sha256:89f9b28b0675, but the environment beside it has the digest sha256:89eaaf3882f1a5c327320c49762de318ca4b2017862615f8a32fce761689ce5b",
        "help": "undo the edit to the environment; or, if the record is not yet published, write its new digest here",
        "note": {
          "path": "host.json",
          "line": 235,
          "column": 17,
          "pointer": "/runs/0/environment/spec",
          "message": "the environment is here"
        }
      }
    ],
    "summary": {
      "files": 1,
      "skippedFiles": 0,
      "manifests": 7,
      "runs": 1,
      "rejected": 0,
      "skippedRows": 0,
      "errors": 1,
      "warnings": 0,
      "baselined": 0,
      "inherited": 0,
      "verified": {
        "digests": 3,
        "keys": 1,
        "intervals": 0
      },
      "unchecked": {
        "hardwareBound": {
          "runs": 1,
          "reasons": [
            {
              "reason": "the rule did not run",
              "runs": 1
            }
          ]
        },
        "outputs": {
          "runs": 1,
          "reasons": [
            {
              "reason": "the rule did not run",
              "runs": 1
            }
          ]
        },
        "interval": {
          "runs": 1,
          "reasons": [
            {
              "reason": "the rule did not run",
              "runs": 1
            }
          ]
        },
        "rawSamples": 0
      },
      "rules": {
        "digest-mismatch": {
          "checked": 6,
          "skipped": 0,
          "findings": 1
        }
      }
    }
  }
  [1]

Warnings fail only with --strict.

  $ sed 's/"pytorch\/pytorch"/&,/' records/regnet.json > comma.json
  $ kilint comma.json --select non-standard-json --statistics
  comma.json:16:9: warning[non-standard-json]: this is not JSON, and was read as YAML: JSON allows no comma before a closing bracket
    16 |         }
       |         ^
       = help: remove the last comma

  rule               checked  skipped  findings
  non-standard-json        1        0         1

  Checked 7 manifests in 1 file.
  1 run: 4 of 4 digests, 1 key and 0 of 1 interval verified.
  1 run had no hardware bound: the rule did not run.
  1 run had no output check: the rule did not run.
  1 run had no interval check: the rule did not run.
  Found 0 errors and 1 warning.
  $ kilint comma.json --strict > /dev/null
  [1]
  $ kilint comma.json --strict --ignore non-standard-json > /dev/null

Many findings of one rule are folded in text, and never in JSON.

  $ yes '{"kind": "Nothing", "apiVersion": "kernelindex.dev/v1alpha1"}' | head -30 > flood.jsonl
  $ kilint flood.jsonl | grep -v '^ \|^$' | tail -6 | cut -c1-60
  flood.jsonl:10:10: error[schema]: kind: expected a kind of m
  … and 20 more of schema
  Pass --show-all to see them.
  Checked 0 manifests in 1 file.
  30 manifests or documents could not be read or broke the sch
  Found 30 errors and 0 warnings.
  $ kilint flood.jsonl --show-all | grep -c 'error\['
  30
  $ kilint flood.jsonl --format json | grep -c '"rule"'
  30

A record's text cannot steer the terminal.

  $ printf '{"kind": "\\u001b[2J ##[x]", "apiVersion": "kernelindex.dev/v1alpha1"}' | kilint - | head -3
  <stdin>:1:10: error[schema]: kind: expected a kind of manifest, found the string "\u001b[2J ##\[x]"
     1 | {"kind": "\u001b[2J ##\[x]", "apiVersion": "kernelindex.dev/v1alpha1"}
       |          ^^^^^^^^^^^^^^^^^^

What kilint cannot do is one line, and exit 2.

  $ kilint missing.json
  kilint: error: cannot read missing.json: No such file or directory
  [2]
  $ mkdir empty && echo '{}' > empty/other.json && kilint empty
  kilint: error: found no records in empty (skipped 1 other file)
  [2]
  $ kilint records --select ci-mismach
  kilint: error: there is no rule "ci-mismach"; did you mean "ci-mismatch"?
  [2]
  $ kilint records --strcit
  kilint: error: unknown argument "--strcit"; did you mean "--strict"?
  [2]
  $ kilint host.json --output records/regnet.json
  kilint: error: --output would overwrite records/regnet.json, which holds records; choose another name
  [2]
  $ kilint records --jobs 0
  kilint: error: --jobs takes a number from 1
  [2]
  $ kilint records > /dev/full
  kilint: error: cannot write to standard output: No space left on device
  [2]
  $ kilint --print-schema Benchmarkrun
  kilint: error: there is no kind "Benchmarkrun"; did you mean "BenchmarkRun"?
  [2]

It explains itself.

  $ kilint --explain ci-unverifiable
  ci-unverifiable (warning)

  A run has an interval, but nothing to check it with.

  Then any interval passes. A mean needs a std, which is the measurement with metric latency and
  statistic std, and a sample count. A median needs a bound on each side: the minimum and the maximum,
  or p05 and p95 from 30 samples on. Raw samples beside the run stand in for all of these.

  Example: A run gives mean and confidence95, and has no measurements.
  $ kilint --list-rules | head -2 | tr -s ' '
  syntax error A file is not valid JSON or YAML, or cannot be decoded
  duplicate-key error An object has the same key twice
  $ kilint --print-schema BenchmarkRun | python3 -c 'import json, sys; print(*json.load(sys.stdin)["definitions"])'
  metadata digest token nonNegativeNumber ratio positive artifact duration measurement slug number url commit instant name
