#pragma once

#include <string>
#include <vector>

#include "gate/config.h"

namespace ki {

/// Keeps the flags that write from destroying anything. It notes the files that are read while it lives, so a
/// tool makes it first.
class OutputGuard {
 public:
  /// What is written. Each may replace an earlier one of its kind.
  enum class Product : uint8_t { report, baseline, import };

  /// What the command worked with.
  struct Inputs {
    const WorkingDirectory& here;
    const Config& config;
    /// The folders of public sources.
    std::vector<std::string> sources;
    const Catalog* records = nullptr;
  };

  /// An Error, which names `flag`, if one of `paths` is a file that must stay: one that was read, is
  /// read-only, holds settings, belongs to a source, or is a record or a record's code, reference, samples or
  /// signature.
  void check(std::string_view flag, Product product, const std::vector<std::string>& paths,
             const Inputs& inputs) const;

 private:
  ReadLog reads_;
};

}  // namespace ki
