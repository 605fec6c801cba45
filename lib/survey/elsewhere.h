#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "survey/survey.h"

namespace ki {

/// Finds the runs of a workload on other GPUs. They are of interest, and never comparable.
class Elsewhere {
 public:
  /// With `only`, the folder that this run was rebuilt from is searched too.
  Elsewhere(const LintResult& result, const AnyRun* only);

  /// For each other GPU, the best run of the same implementation, or else the best of all.
  std::vector<Ranked> of(const AnyRun& run) const;

 private:
  struct Best {
    Ranked ofAll;
    std::unordered_map<Digest, Ranked> byImplementation;
  };

  void add(const Catalog& catalog);

  Catalog imported_;
  std::unordered_map<Digest, std::map<std::string, Best>> byWorkload_;
};

}  // namespace ki
