#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "document/node.h"

namespace ki {

/// A tensor of a WorkloadCase, or one that a module built.
struct TensorSpec {
  std::string name;
  std::string dtype;
  std::vector<int64_t> shape;
  /// Empty for row-major.
  std::vector<int64_t> strides;
  uint64_t alignmentBytes = 1;
  std::string generator;
  std::optional<uint64_t> seed;
  std::map<std::string, double> parameters;
};

struct ScalarSpec {
  std::string name;
  std::string dtype;
  double value = 0;
};

/// What a call takes and gives, as the workload and the operation state it.
struct Operands {
  /// The workload's, sorted by name, because the order in the manifest is no part of its digest.
  std::vector<TensorSpec> tensors;
  std::vector<ScalarSpec> scalars;
  /// The operation's inputs and outputs, in order. An output whose size is not stated has no dtype.
  std::vector<std::string> parameters;
  std::vector<TensorSpec> results;
  /// The operation's `semantics.mutation`, or empty where that is not loaded.
  std::string mutation;
  /// The dtype that a module is cast to, if any.
  std::string precision;

  /// Whether a tensor is a result and not also an input.
  bool isOutput(std::string_view name) const;
};

/// When a workload counts an output as right. What it leaves out depends on the output's dtype.
struct Tolerance {
  Figure absolute;
  Figure relative;
  double ratio = 1;
  std::string nanPolicy = "exact_match";
  std::string infinityPolicy = "exact_match";
};

/// From the `correctness` of a valid WorkloadCase.
Tolerance readTolerance(Node correctness);

/// "fp32[4, 8]".
std::string signatureOf(const TensorSpec& tensor);

TensorSpec readTensorSpec(std::string_view name, Node tensor);

/// From the `spec` of a valid WorkloadCase.
Operands readOperands(Node spec);

/// How the tensors that a module built differ from the workload's, if they do. A module's inputs have no
/// names, so shapes and dtypes are matched in any order. A workload cannot state 0-d tensors.
std::optional<std::string> inputDifference(const std::vector<TensorSpec>& expected,
                                           const std::vector<TensorSpec>& built);

}  // namespace ki
