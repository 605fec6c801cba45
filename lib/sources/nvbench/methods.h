#pragma once

#include "sources/timing_files/benchmark.h"

namespace ki::nvbench {

/// How nvbench timed each benchmark of a file, as its command line shows.
class Methods {
 public:
  explicit Methods(Node argv);

  /// By the benchmark's place in the file.
  const TimingMethod& of(size_t index) const;

 private:
  struct Options {
    bool isUnblocked;
    bool runsOnce;
  };

  /// Those before the first `--benchmark`, which hold for all, and then those of each chosen benchmark in
  /// turn.
  std::vector<Options> options_ = {Options()};
};

}  // namespace ki::nvbench
