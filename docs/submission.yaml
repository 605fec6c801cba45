# An invented submission, as its author writes it. `kilint --fix` turns each name: into a digest.
projects:
  - apiVersion: kernelindex.dev/v1alpha1
    kind: SoftwareProject
    metadata: {name: sample_kernels}
    spec: {name: Sample kernels}
operations:
  - apiVersion: kernelindex.dev/v1alpha1
    kind: OperationSpec
    metadata: {name: matmul}
    spec:
      family: gemm
      axes:
        m: {role: variable, type: integer, minimum: 1, maximum: 65536}
        k: {role: constant, type: integer, value: 4096}
        n: {role: derived, type: integer, expression: "k * 2"}
      inputs:
        - {name: a, tensor: {shape: [m, k], dtype: bf16}}
        - {name: b, tensor: {shape: [k, n], dtype: bf16}}
        - {name: alpha, scalar: {dtype: fp32}}
      outputs:
        - {name: c, tensor: {shape: [m, n], dtype: bf16}}
      semantics: {mutation: none, determinism: deterministic}
workloads:
  - apiVersion: kernelindex.dev/v1alpha1
    kind: WorkloadCase
    metadata: {name: matmul-case}
    spec:
      operationSpecDigest: name:matmul
      axes: {m: 8192}
      tensors:
        a: {shape: [8192, 4096], dtype: bf16}
        b: {shape: [4096, 8192], dtype: bf16}
      correctness: {comparator: allclose, maxAbsoluteError: 0.01, maxRelativeError: 0.02}
implementations:
  - projectSlug: sample-kernels
    manifest:
      apiVersion: kernelindex.dev/v1alpha1
      kind: ImplementationRevision
      metadata: {name: tiled}
      spec:
        projectRevision: {version: "1.0"}
        operation: {specDigest: "name:matmul"}
        callable: {language: cuda}
        support: {hardwareArchitectures: [sm_90], dtypes: [bf16]}
        licensing: {declared: Apache-2.0}
runs:
  - run:
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkRun
      metadata: {name: tiled-run}
      spec:
        implementationDigest: name:tiled
        workloadDigest: name:matmul-case
        protocolDigest: name:events
        environmentDigest: name:h100
        status: passed
        correctness: {comparator: allclose, maximumAbsoluteError: 0.004, maximumRelativeError: 0.001}
        timing:
          primaryStatistic: mean
          samples: 100
          latencyNs:
            mean: 1600000
            minimum: 1570000
            maximum: 1660000
            confidence95: [1597178, 1602822]
        measurements:
          - {metric: latency, statistic: std, unit: ns, value: 14400}
        observedAt: 2026-03-05T08:38:15Z
    protocol:
      apiVersion: kernelindex.dev/v1alpha1
      kind: BenchmarkProtocol
      metadata: {name: events}
      spec:
        harness: {name: Sample harness}
        measurement: {timer: cuda_events, primaryStatistic: mean, samples: 100}
        correctness: {reference: a plain loop, comparator: allclose}
        comparability: {family: sample_timing}
    environment:
      apiVersion: kernelindex.dev/v1alpha1
      kind: ExecutionEnvironment
      metadata: {name: h100}
      spec:
        hardware: {vendor: nvidia, product: NVIDIA H100, architecture: sm_90, formFactor: PCIe}
        software: {driver: "580.1"}
