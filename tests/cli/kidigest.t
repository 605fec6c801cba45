  $ cp "$ROOT/fixtures/records/regnet.json" .
  $ kidigest regnet.json
  sha256:b640851a2d09beb14e9be0c112dff44a875372fd38527adb4408c5fa668708c9  SoftwareProject         pytorch
  sha256:0216cfba44c80a11842092230f62288eec88e2928adff21ba76a80f2a95ac692  OperationSpec           kernelbench-l3-27-regnet
  sha256:988fe9404aafac8f665168fcd6b58352d59729296f21bfcd8a5c6d2c07bbe14c  WorkloadCase            kernelbench-l3-27-regnet-case
  sha256:8bc8273ac778cf7c900fb08a31ed0aa1b64d125af4f24dea85a8e22927e8574d  ImplementationRevision  kernelbench-l3-27-regnet-torch-compile-inductor
  sha256:ec60d317b60d866d845552c01100f975f53cac0d917105afc3df63695f644d6f  BenchmarkRun            kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet  key sha256:6bda1acf8de08c166eed80e6f3ed1d48a2d37ef3d9848b44d2bc973178f5a144
  sha256:547725b033a9911eae0c5ac362344a85aed824894ed4ab476af945b9bb491ea6  BenchmarkProtocol       kernelbench-timing-v1
  sha256:89f9b28b06758f22a1df331fea58bfde2c9cc0f3627d1829509743ea538f0011  ExecutionEnvironment    kernelbench-h100-pcie-lambdalabs
  $ kidigest regnet.json --format json | grep BenchmarkRun
  {"path":"regnet.json","kind":"BenchmarkRun","name":"kernelbench-h100-pcie-lambdalabs-torch-compile-inductor-l3-27-regnet","digest":"sha256:ec60d317b60d866d845552c01100f975f53cac0d917105afc3df63695f644d6f","comparisonKey":"sha256:6bda1acf8de08c166eed80e6f3ed1d48a2d37ef3d9848b44d2bc973178f5a144"}
  $ kidigest regnet.json --explain | grep '^ '
      correctness     sha256:52ff5e65e6367fb49310aa21f4dcf442c03ff62a93e704b64778a2169d6bf45a
      environment     sha256:89f9b28b06758f22a1df331fea58bfde2c9cc0f3627d1829509743ea538f0011
      metric          latency:mean:ns
      operation       sha256:0216cfba44c80a11842092230f62288eec88e2928adff21ba76a80f2a95ac692
      protocol        sha256:547725b033a9911eae0c5ac362344a85aed824894ed4ab476af945b9bb491ea6
      v               1
      workload        sha256:988fe9404aafac8f665168fcd6b58352d59729296f21bfcd8a5c6d2c07bbe14c

The canonical bytes are what is hashed.

  $ kidigest regnet.json --canonical | head -1
  {"apiVersion":"kernelindex.dev/v1alpha1","kind":"SoftwareProject","spec":{"host":{"id":"pytorch/pytorch","kind":"github"},"kind":"library","name":"PyTorch","repository":"https://github.com/pytorch/pytorch"}}
  $ kidigest regnet.json --canonical | head -1 | tr -d '\n' | sha256sum
  b640851a2d09beb14e9be0c112dff44a875372fd38527adb4408c5fa668708c9  -

A run alone has no key, until a catalog gives its workload.

  $ kidigest regnet.json --canonical | grep BenchmarkRun | sed 's/"spec"/"metadata":{"name":"r"},&/' > run.json
  $ kidigest run.json --format json
  {"path":"run.json","kind":"BenchmarkRun","name":"r","digest":"sha256:ec60d317b60d866d845552c01100f975f53cac0d917105afc3df63695f644d6f","comparisonKey":null}
  $ kidigest - --catalog regnet.json < run.json
  sha256:ec60d317b60d866d845552c01100f975f53cac0d917105afc3df63695f644d6f  BenchmarkRun            r  key sha256:6bda1acf8de08c166eed80e6f3ed1d48a2d37ef3d9848b44d2bc973178f5a144

An invalid manifest gets no digest, and the others still do. Several YAML documents get none.

  $ sed 's/"library"/"libary"/' regnet.json | kidigest - 2> errors | wc -l; head -1 errors
  6
  <stdin>:11:17: error[schema]: spec.kind: expected "library", "individual" or "vendor", found the string "libary"
  $ (echo ---; cat run.json; echo ---; cat run.json) > two.yaml && kidigest two.yaml 2> /dev/null
  [1]
