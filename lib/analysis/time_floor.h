#pragma once

#include <map>
#include <mutex>
#include <string_view>
#include <unordered_map>

#include "analysis/axes.h"
#include "catalog/catalog.h"
#include "model/gpus.h"

namespace ki {

/// The fewest nanoseconds that a run's hardware needs for its workload, by its bandwidth and its peak.
struct TimeFloor {
  /// Absent where there is no bound.
  Figure nanoseconds;
  /// Why there is none, or why it is a loose one, as a clause. Empty for a sound bound.
  std::string_view obstacle;
  /// The table lacks the card, which was given the best figure of each column.
  bool unknownGpu = false;
};

/// Works out floors, each once. Any thread may ask.
class TimeFloors {
 public:
  /// An operation that `base` has is judged by its names there.
  TimeFloors(const Catalog& catalog, const Catalog* base, const GpuTable& gpus);

  /// A suite's cases are combined by the run's statistic.
  TimeFloor of(const Run& run) const;
  /// The floor that a run would have if neither its operation's name nor its family lowered or lifted it.
  Figure ignoringNames(const Run& run) const;
  /// Whether the names that an operation has now would give it another floor than those at the base.
  bool isRenamed(const Operation& operation) const;

 private:
  /// What every name of an operation says. Names are outside the digest, so one copy cannot speak for all.
  struct Naming {
    bool skipsInput = true;
    /// The width in bits of the arithmetic: 4, 8 or 16.
    int bits = 4;
  };
  struct Hardware {
    GpuPeaks peaks;
    bool unknown = false;
  };

  TimeFloor compute(const Workload& workload, const Environment& environment, std::string_view statistic,
                    int bits) const;
  TimeFloor computeAsNamed(const Workload& workload, const Environment& environment,
                           std::string_view statistic) const;
  const Hardware& hardwareOf(const Environment& environment) const;

  const GpuTable& gpus_;
  /// By the operation as the vocabulary reads it, so that a respelt copy gains nothing.
  std::unordered_map<Digest, Naming> namings_;
  std::unordered_map<Digest, Naming> namingsAtBase_;
  /// The key of each loaded operation there.
  std::unordered_map<const Record*, Digest> keys_;
  AxisSolvers solvers_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<const Environment*, Hardware> hardware_;
  mutable std::map<std::tuple<const Workload*, const Environment*, std::string_view>, TimeFloor> floors_;
};

}  // namespace ki
