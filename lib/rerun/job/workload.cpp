#include "rerun/job/workload.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/wording.h"
#include "model/vocabulary.h"

namespace ki {
namespace {

std::vector<int64_t> wholeNumbers(Node list) {
  std::vector<int64_t> numbers;
  for (const Node item : list.items())
    numbers.push_back(static_cast<int64_t>(std::clamp(item.figure().orElse(0), -0x1p53, 0x1p53)));
  return numbers;
}

std::vector<std::string> signatures(const std::vector<TensorSpec>& tensors) {
  std::vector<std::string> texts;
  for (const TensorSpec& tensor : tensors) {
    if (tensor.shape.empty()) continue;
    texts.push_back(signatureOf(tensor));
  }
  std::sort(texts.begin(), texts.end());
  return texts;
}

}  // namespace

Tolerance readTolerance(Node correctness) {
  const std::string_view comparator = correctness["comparator"].text();
  // A workload that states one limit allows nothing on top of it, as kilint has it.
  const bool hasLimit = correctness["maxAbsoluteError"] || correctness["maxRelativeError"];
  const Figure unstated =
      hasLimit || comparator.starts_with("exact") || comparator.starts_with("bit") ? Figure(0) : Figure();
  return {.absolute = correctness["maxAbsoluteError"].figure().orElse(unstated),
          .relative = correctness["maxRelativeError"].figure().orElse(unstated),
          .ratio = correctness["requiredMatchedRatio"].figure().orElse(1),
          .nanPolicy = std::string(correctness["nanPolicy"].text("exact_match")),
          .infinityPolicy = std::string(correctness["infinityPolicy"].text("exact_match"))};
}

std::string signatureOf(const TensorSpec& tensor) {
  return fmt::format("{}[{}]", tensor.dtype, fmt::join(tensor.shape, ", "));
}

TensorSpec readTensorSpec(std::string_view name, Node tensor) {
  TensorSpec spec{.name = std::string(name),
                  .dtype = std::string(canonicalDtype(tensor["dtype"].text())),
                  .shape = wholeNumbers(tensor["shape"]),
                  .strides = wholeNumbers(tensor["strides"]),
                  .alignmentBytes = static_cast<uint64_t>(tensor["alignmentBytes"].figure().orElse(1)),
                  .generator = std::string(tensor["data"]["generator"].text("random"))};
  if (const Figure seed = tensor["data"]["seed"].figure()) spec.seed = static_cast<uint64_t>(*seed);
  for (const Field field : tensor["data"]["parameters"].fields()) {
    spec.parameters.emplace(field.key, field.value.figure().orElse(0));
  }
  return spec;
}

bool Operands::isOutput(std::string_view name) const {
  return std::ranges::count(results, name, &TensorSpec::name) > 0 &&
         std::ranges::count(parameters, name) == 0;
}

Operands readOperands(Node spec) {
  Operands data{.precision = std::string(canonicalDtype(spec["scalars"][kPrecisionScalar]["dtype"].text()))};
  for (const Field field : spec["tensors"].fields()) {
    data.tensors.push_back(readTensorSpec(field.key, field.value));
  }
  for (const Field field : spec["scalars"].fields()) {
    data.scalars.push_back(
        {std::string(field.key), std::string(field.value["dtype"].text()), *field.value["value"].figure()});
  }
  const auto byName = [](const auto& left, const auto& right) { return left.name < right.name; };
  std::sort(data.tensors.begin(), data.tensors.end(), byName);
  std::sort(data.scalars.begin(), data.scalars.end(), byName);
  return data;
}

std::optional<std::string> inputDifference(const std::vector<TensorSpec>& expected,
                                           const std::vector<TensorSpec>& built) {
  const std::vector<std::string> wanted = signatures(expected);
  const std::vector<std::string> found = signatures(built);
  if (wanted == found) return {};
  const auto listed = [](const auto& texts) { return texts.empty() ? "no tensor" : listOf(texts); };
  return fmt::format("the module builds {}, but the workload has {}", listed(found), listed(wanted));
}

}  // namespace ki
