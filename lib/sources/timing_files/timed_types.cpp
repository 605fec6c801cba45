#include "sources/timing_files/timed_types.h"

#include <algorithm>

#include "base/strings.h"
#include "model/vocabulary.h"
#include "sources/timing_files/type_names.h"
#include "sources/timing_files/words.h"

namespace ki {
namespace {

bool isFloatingType(std::string_view type) {
  return dtypeFits("float", type);
}

bool isIndexType(const std::string& type) {
  return NameWord{type}.isAmong("int32 int64 uint32 uint64");
}

struct TypedTensor {
  std::string_view dtype;
  size_t rank = 0;
};

/// `open` takes the place of the dtype `float`.
std::vector<TypedTensor> typedTensorsOf(const std::vector<Operation::Argument>& arguments,
                                        const Workload* workload, std::string_view open) {
  std::vector<TypedTensor> tensors;
  for (const Operation::Argument& argument : arguments) {
    tensors.push_back({argument.dtype == "float" ? open : argument.dtype.view(), argument.shape.size()});
    if (workload == nullptr) continue;
    const auto bound = std::ranges::find(workload->tensors, argument.name, &Workload::Tensor::name);
    if (bound != workload->tensors.end()) tensors.back().dtype = canonicalDtype(bound->dtype);
  }
  return tensors;
}

bool someTensorIs(const std::vector<TypedTensor>& tensors, std::string_view type, size_t leastRank) {
  return std::ranges::any_of(tensors, [&](const TypedTensor& tensor) {
    return tensor.rank >= leastRank && isOfNamedType(tensor.dtype, type);
  });
}

}  // namespace

TimedTypes::TimedTypes(const Benchmark& benchmark) {
  for (const BenchmarkParameter& parameter : benchmark.parameters) addParameter(parameter);
  for (const std::string& text : {benchmark.function, benchmark.label}) {
    const std::vector<std::string> types = typesNamedIn(text);
    // A parameter chooses among the types of a name such as fp16_vs_fp32.
    if (!named_.empty() && std::ranges::count(types, named_[0].type) > 0) continue;
    for (const std::string& type : types) named_.push_back({type, fmt::format("its name says {}", type)});
  }
}

void TimedTypes::addParameter(const BenchmarkParameter& parameter) {
  const std::vector<NameWord> words = nameWordsOf(parameter.name);
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](const NameWord& word) { return word.isAmong(list); });
  };
  if (has("acc accum accumulator accumulate compute")) return;
  const bool isOn = NameWord{lowercase(parameter.value)}.isAmong("true 1 on yes");
  const bool isOfType = has("t dtype dt datatype precision in out") ||
                        (has("type") && (words.size() == 1 || has("data value key element input output")));
  for (std::string& type : typesNamedIn(isOn ? parameter.name : parameter.value, isOfType && !isOn)) {
    if (isIndexType(type) && has("offset index idx indices")) continue;
    named_.push_back({std::move(type), fmt::format("its {} is {}", parameter.name, parameter.value),
                      has("out output dst result")});
  }
}

std::string TimedTypes::floatType() const {
  const auto found = std::ranges::find_if(
      named_, [](const Named& one) { return !one.isOfOutput && isFloatingType(one.type); });
  return found == named_.end() ? "" : found->type;
}

OrObstacle<std::vector<std::string>> TimedTypes::check(const Operation& operation,
                                                       const Workload* workload) const {
  const std::string timed = floatType();
  const std::vector<TypedTensor> inputs = typedTensorsOf(operation.inputs, workload, timed);
  const std::string_view owner = workload == nullptr ? "operation" : "workload";
  size_t mainRank = 1;
  for (const TypedTensor& input : inputs)
    mainRank = std::max(mainRank, isFloatingType(input.dtype) ? input.rank : 0);
  std::vector<std::string> notes;
  std::string_view fitted;
  for (const auto& [type, claim, isOfOutput] : named_) {
    const bool isOutput = someTensorIs(
        typedTensorsOf(operation.outputs, nullptr, isOfOutput ? "float" : std::string_view(timed)), type, 0);
    if (isOfOutput && !isOutput) return obstacle("{}, and the operation has no output of that type", claim);
    if (isOfOutput || (isOutput && !fitted.empty())) continue;
    // The fp32 of a weight does not make an operation on fp16 matrices one of fp32.
    if (someTensorIs(inputs, type, fitted.empty() && isFloatingType(type) ? mainRank : 1)) {
      if (fitted.empty()) fitted = type;
    } else if (!fitted.empty() && (isIndexType(type) || (type == "fp32" && bitsOf(fitted) < 32))) {
      notes.push_back(
          fmt::format("{} follows {} in a benchmark and no tensor has it, so it was taken for the type of {}",
                      type, fitted, type == "fp32" ? "an accumulator" : "an index"));
    } else {
      return obstacle("{}, and the {} has no {}input of that type", claim, owner,
                      someTensorIs(inputs, type, 1) ? "main " : "");
    }
  }
  return notes;
}

}  // namespace ki
