The flat bench record, read as it is and written out by kiimport.

  $ cp "$ROOT/fixtures/bench-record.yaml" flat.yaml; cp "$ROOT/fixtures/records/regnet.json" catalog.json
  $ places() {
  >   kilint - --catalog catalog.json --format json | python3 -c '
  > import json, sys
  > for finding in json.load(sys.stdin)["findings"]:
  >     print("{line}:{column} {rule} {pointer}: {message}".format(**finding))'
  > }
  $ places < flat.yaml
  20:93 registry-would-refuse /protocol/measurement/warmupDuration: the registry hashes a bench record before it turns this duration into nanoseconds, so it would refuse this one
  $ kiimport bench-record flat.yaml --out made.json
  Wrote 1 run (6 manifests) to made.json.
  $ python3 -c '
  > import json
  > made = json.load(open("made.json"))
  > for manifest in made["projects"][0], made["implementations"][0]["manifest"], made["runs"][0]["protocol"]:
  >     print(manifest["metadata"]["name"], *(f"  {key}: {value}" for key, value in manifest["spec"].items()), sep="\n")
  > run = made["runs"][0]
  > print(run["environment"]["metadata"], run["run"]["spec"]["status"], run["run"]["spec"]["timing"]["latencyNs"])'
  example-kernels
    name: Example Kernels
    repository: https://github.com/example/kernels.git
    host: {'kind': 'github', 'id': 'example/kernels'}
  fused-regnet
    projectRevision: {'repository': 'https://github.com/example/kernels.git', 'commit': '0123456789abcdef0123456789abcdef01234567'}
    operation: {'specDigest': 'sha256:0216cfba44c80a11842092230f62288eec88e2928adff21ba76a80f2a95ac692'}
    callable: {'language': 'triton', 'path': 'kernels/regnet.py'}
    support: {'productsTested': ['NVIDIA H100'], 'hardwareArchitectures': ['sm_90'], 'dtypes': ['fp32']}
    licensing: {'declared': 'MIT'}
    buildVariants: [{'name': 'source', 'install': {'kind': 'git', 'repository': 'https://github.com/example/kernels.git', 'commit': '0123456789abcdef0123456789abcdef01234567'}}]
  fused-regnet-protocol
    harness: {'name': 'example-bench'}
    measurement: {'timer': 'cuda_events', 'primaryStatistic': 'median', 'samples': 200, 'warmupDuration': 25000000}
  {'name': 'lab-h100'} passed {'median': 1500000, 'minimum': 1480000, 'maximum': 1610000}
  $ places < made.json
  $ digests() { kidigest "$1" --format json | grep -o '"digest":"[^"]*"' | sort; }
  $ diff <(digests flat.yaml) <(digests made.json) && digests flat.yaml | wc -l
  6

The repository may stand under the implementation, and the defaults may be written out.

  $ sed -e '/repository:/d' -e 's|  language: triton|&\n  repository: https://github.com/example/kernels.git|' \
  >   -e 's/  license: MIT/&\n  dtypes: [fp32, fp32]\n  architectures: [sm_90]\n  symbol: ""/' -e 's/^run:/&\n  status: passed/' flat.yaml > same.yaml
  $ diff <(digests flat.yaml) <(digests same.yaml)

Findings point into the flat file, once for each cause.

  $ sed -e 's/license/licence/' -e 's/triton/Triton/' -e 's/commit: 0/commit: x/' -e 's/fp32/FP32/' -e 's/"12.8"/12.8/' \
  >   -e 's/sm_90/SM90/' -e 's/https:/http:/' -e 's/1.5 ms/soon/' -e 's/^run:/notes: none\n&\n  measurements: []/' flat.yaml | places
  4:15 schema /project/repository: project.repository: expected an https URL, found "http://github.com/example/kernels.git"
  10:47 schema /workload/tensors/input_1/dtype: workload.tensors.input_1.dtype: expected a lowercase word of letters, digits and _, found "FP32"
  14:13 schema /implementation/language: implementation.language: expected a lowercase word of letters, digits and _, found "Triton"
  15:11 schema /implementation/commit: implementation.commit: expected a commit of 40 lowercase hex digits, found "x123456789abcdef0123456789abcdef01234567"
  17:3 schema /implementation/licence: implementation: unknown field "licence"
  23:84 schema /environment/hardware/architecture: environment.hardware.architecture: expected a lowercase word of letters, digits and _, found "SM90"
  24:27 schema /environment/software/cudaToolkit: environment.software.cudaToolkit: expected a string, found the number 12.8
  25:1 schema /notes: unknown field "notes"
  27:3 schema /run/measurements: run: unknown field "measurements"
  32:25 schema /run/timing/latencyNs/median: run.timing.latencyNs.median: expected a duration of whole nanoseconds, found "soon"
  $ sed -e '/^operation/,+1d' -e '/observedAt/d' -e '/language/d' -e '/harness/d' -e 's/lab-h100/7/' flat.yaml | places
  2:1 schema /operation: the field "operation" is missing
  10:1 schema /implementation/language: implementation: the field "language" is missing
  15:1 schema /protocol/harness: protocol: the field "harness" is missing
  18:9 schema /environment/name: environment.name: expected text with a letter from a to z or a digit, found the number 7
  21:1 schema /run/observedAt: run: the field "observedAt" is missing
  $ echo '{"run": 1, "workload": [], "implementation": null, "project": {"name": "--"}}' | places
  1:1 schema /operation: the field "operation" is missing
  1:1 schema /protocol: the field "protocol" is missing
  1:1 schema /environment: the field "environment" is missing
  1:9 schema /run: run: expected an object, found the number 1
  1:24 schema /workload: workload: expected an object, found a list
  1:46 schema /implementation: implementation: expected an object, found null
  1:72 schema /project/name: project.name: expected text with a letter from a to z or a digit, found the string "--"
  $ sed -e '/^run:/,$d' -e 's/license: MIT/repository: 7/' flat.yaml | places
  2:1 schema /run: the field "run" is missing
  17:15 schema /implementation/repository: implementation.repository: expected a string, found the number 7
  $ sed 's/^operation:/&\n  specDigest: twice/' flat.yaml | places
  6:15 schema /operation/specDigest: operation.specDigest: expected sha256: and 64 lowercase hex digits, found "twice"
  7:3 duplicate-key /operation/specDigest: the key "specDigest" is repeated; the first is at line 6, column 3
  $ sed -e 's/Statistic: median/Statistic: mean/' -e 's/{median: 1.5 ms,/{mean: 1.5 ms, confidence95: [1490000, 1510000],/' flat.yaml | places
  20:91 registry-would-refuse /protocol/measurement/warmupDuration: the registry hashes a bench record before it turns this duration into nanoseconds, so it would refuse this one
  30:45 ci-unverifiable /run/timing/latencyNs/confidence95: confidence95 cannot be checked: the run gives no std
  $ sed 's/sha256:.*/sha256:0000000000000000000000000000000000000000000000000000000000000000/' flat.yaml | places | cut -d: -f1,2
  6:15 unresolved-reference /operation/specDigest
  20:93 registry-would-refuse /protocol/measurement/warmupDuration

kiimport writes nothing for a faulty record, and takes no other form.

  $ sed 's/triton/Triton/' flat.yaml | kiimport bench-record - --out bad.json 2> /dev/null
  No run could be made, so nothing was written.
  [1]
  $ kiimport bench-record made.json --out bad.json; test ! -e bad.json
  kiimport: error: made.json is not one flat bench record, with run, workload and implementation and no envelopes

--fix fills in the operation's digest by its name. A second record can be imported beside a first.

  $ sed 's/specDigest: .*/specDigest: name:kernelbench-l3-27-regnet/' "$ROOT/fixtures/bench-record.yaml" > named.yaml
  $ kilint --fix named.yaml --catalog "$ROOT/fixtures/records" > /dev/null; grep -o 'specDigest: sha256:.\{8\}' named.yaml
  specDigest: sha256:0216cfba
  $ sed 's/[Ff]used/other/; s/median: 1.5 ms/median: 1.25 ms/' named.yaml > second.yaml
  $ kiimport bench-record named.yaml --out both > /dev/null && kiimport bench-record second.yaml --out both > /dev/null
  $ ls both | grep -c BenchmarkRun
  2
