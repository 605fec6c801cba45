#pragma once

#include <string>

#include "model/gpus.h"
#include "model/kernel_records.h"

namespace ki {

/// A text that two records of a kind share if they differ only in letter case, outer spaces or vocabulary.
std::string looseSpec(const Environment& environment, const GpuTable& gpus);
std::string looseSpec(const Protocol& protocol);
/// For these two, only the vocabulary counts. A workload's operation is taken loosely too.
std::string looseSpec(const Operation& operation);
std::string looseSpec(const Workload& workload, const Digest& operation);

/// The same for a run's primary metric, statistic and unit.
std::string looseMetric(const Run& run);

}  // namespace ki
