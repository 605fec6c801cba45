#pragma once

#include <map>
#include <string>
#include <vector>

#include "authoring/draft.h"

namespace ki::liger {

/// The sizes and the type that one row of the CSV was timed with.
struct Case {
  /// As in an externalId: "tokens16384-vocab4096-fp32".
  std::string key;
  ManifestRef workload;
};

/// A row of kernels.tsv, which the README beside it describes.
class Kernel {
 public:
  explicit Kernel(const std::vector<std::string>& cells);

  /// Null if the table has no such row.
  static const Kernel* find(std::string_view name, std::string_view xName);

  const std::string& slug() const { return slug_; }
  const ManifestRef& operation() const { return operation_; }
  /// The case that a row's `x_value` and configuration give.
  OrObstacle<Case> bind(int64_t x, Node config) const;

 private:
  using Axes = std::map<std::string, int64_t, std::less<>>;
  using Formulas = std::vector<std::pair<std::string, std::string>>;

  ManifestRef describeOperation(std::string_view family, const std::vector<draft::Argument>& outputs) const;
  OrObstacle<Case> describeCase(Axes axes, std::string_view dtype, Node config) const;

  std::string name_;
  std::string slug_;
  std::vector<draft::Argument> inputs_;
  Formulas derived_;
  std::string xNames_;
  Formulas axes_;
  std::string dtype_;
  Formulas scalars_;
  Formulas conditions_;
  ManifestRef operation_;
};

}  // namespace ki::liger
