#include "rules/comparisons/claims.h"

namespace ki {

extern const Rule kCrossHostComparison = {
    "cross-host-comparison",
    Severity::error,
    "Compared runs were measured on different hosts",
    R"(The difference may be the machine's and not the code's. The runs' environments differ, or two of them
state different hosts: for KernelBench the start of sourceNative.benchmark, else the label host, worker or
hostname. The comparison key cannot see a host. The two runs of an export's record event are judged by their
digests alone.)",
    "A Comparison sets a run on an H100 PCIe against one on an H100 80GB HBM3.",
    [](Context& context) {
      reportObstacles(context, Obstacle::Kind::host,
                      "measure the runs on one machine, or drop the comparison");
    }};

}  // namespace ki
