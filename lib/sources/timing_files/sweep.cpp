#include "sources/timing_files/sweep.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/wording.h"
#include "sources/timing_files/timed_types.h"

namespace ki {
namespace {

/// nvbench's axes may end in {io} or {ct}.
std::string plainName(std::string_view name) {
  return lowercase(name.substr(0, name.find('{')));
}

std::optional<int64_t> integerIn(const BenchmarkParameter& parameter) {
  const Figure value = readNumber(parameter.value);
  return value && isSafeInteger(*value) ? std::optional(static_cast<int64_t>(*value)) : std::nullopt;
}

}  // namespace

Sweep::Sweep(const Operation& operation, const std::vector<std::string>& flags,
             const std::vector<const Benchmark*>& benchmarks)
    : operation_(operation), solver_(operation) {
  std::set<std::string_view> free;
  for (const Operation::Axis& axis : operation.axes) free.insert(axis.name);
  for (const Operation::Argument& input : operation.inputs) {
    if (input.shape.empty()) free.insert(input.name);
  }
  std::set<std::string> names;
  for (const Benchmark* benchmark : benchmarks) {
    for (const BenchmarkParameter& parameter : benchmark->parameters) {
      if (names.insert(parameter.name).second) parameters_.push_back(parameter.name);
    }
    namesFloatType_ = namesFloatType_ || !TimedTypes(*benchmark).floatType().empty();
  }
  for (const std::string& flag : flags) {
    const size_t mark = flag.find('=');
    if (mark == std::string::npos) throw Error("--axis takes AXIS=PARAMETER, not {}", quote(flag));
    const auto axis = free.find(lowercase(flag.substr(0, mark)));
    if (axis == free.end())
      throw Error("--axis {}: the operation's axes that are left are {}", flag,
                  free.empty() ? "none" : listOf({free.begin(), free.end()}));
    const auto parameter = std::ranges::find(parameters_, plainName(flag.substr(mark + 1)), plainName);
    if (parameter == parameters_.end())
      throw Error("--axis {}: the benchmarks' parameters are {}", flag,
                  parameters_.empty() ? "none" : listOf(parameters_));
    targets_.emplace(*parameter, *axis);
    free.erase(axis);
  }
  for (const std::string& parameter : parameters_) {
    if (const auto axis = free.find(plainName(parameter)); axis != free.end())
      targets_.emplace(parameter, *axis);
  }
}

std::vector<std::string_view> Sweep::targetsOf(const BenchmarkParameter& parameter) const {
  std::vector<std::string_view> targets;
  for (auto [entry, end] = targets_.equal_range(parameter.name); entry != end; ++entry)
    targets.push_back(entry->second);
  return targets;
}

std::vector<std::string> Sweep::needs() const {
  std::vector<std::string> needs;
  for (const Operation::Axis& axis : operation_.axes) {
    const auto givesIt = [&](const auto& target) { return axis.name == target.second; };
    const auto usesIt = [&](const Operation::Argument& input) {
      return std::ranges::count(input.shape, axis.name, &Operation::Dimension::axis) > 0;
    };
    if (axis.role != "variable" || std::ranges::any_of(targets_, givesIt) ||
        std::ranges::none_of(operation_.inputs, usesIt))
      continue;
    needs.push_back(parameters_.empty()
                        ? fmt::format("--workload, since no parameter can give the axis {}", axis.name)
                        : fmt::format("--axis {}=PARAMETER, with {}", axis.name, listOf(parameters_, "or")));
  }
  const auto isOpen = [](const Operation::Argument& input) {
    return !input.shape.empty() && input.dtype == "float";
  };
  if (!namesFloatType_ && std::ranges::any_of(operation_.inputs, isOpen))
    needs.emplace_back(
        "--workload, since neither the operation nor a parameter says which floating type was timed");
  return needs;
}

OrObstacle<ManifestRef> Sweep::derive(const Benchmark& benchmark, std::string_view floatType) const {
  Workload::Case sizes;
  std::map<std::string_view, double> scalars;
  for (const BenchmarkParameter& parameter : benchmark.parameters) {
    for (const std::string_view target : targetsOf(parameter)) {
      const std::optional<int64_t> size = integerIn(parameter);
      if (solver_.find(target) ? !size : !readNumber(parameter.value))
        return obstacle("its {} is {}, which cannot be the value of {}", parameter.name,
                        quote(parameter.value), target);
      if (const std::optional<size_t> axis = solver_.find(target)) {
        sizes.axes.push_back({operation_.axes[*axis].name, size.value_or(0)});
      } else {
        scalars[target] = *readNumber(parameter.value);
      }
    }
  }
  const AxisValues solved = solver_.solve(sizes);
  if (!solved.faults.empty()) return tl::unexpected(solved.faults[0].message);

  draft::Workload made{.operation = operation_.digest, .comparator = kNoComparator};
  std::string name(operation_.name.view().substr(0, 60));
  for (size_t index = 0; index < operation_.axes.size(); ++index) {
    const Operation::Axis& axis = operation_.axes[index];
    const std::optional<int64_t>& value = solved.values[index];
    if (axis.role != "variable" || !value) continue;
    made.axes.emplace_back(axis.name, *value);
    name += fmt::format(" {}{}", axis.name, *value);
  }
  made.metadata = unique(draft::titled({name}, name));
  for (const Operation::Argument& input : operation_.inputs) {
    if (scalars.contains(input.name)) made.scalars.push_back({input.name, input.dtype, scalars[input.name]});
    if (input.shape.empty()) continue;
    made.tensors.push_back({input.name, {}, input.dtype == "float" ? floatType : input.dtype.view()});
    for (const Operation::Dimension& dimension : input.shape) {
      const std::optional<int64_t> size = solver_.sizeOf(dimension, solved);
      if (!size) return obstacle("none of its parameters gives the axis {}", dimension.axis);
      made.tensors.back().shape.push_back(*size);
    }
    if (input.dtype == "float" && !dtypeFits("float", floatType))
      return obstacle("neither its name nor a parameter names a floating type");
  }
  return seal(made);
}

OrObstacle<> Sweep::checkTimed(const Benchmark& benchmark, const Workload& workload) const {
  const AxisValues solved = solver_.solve(workload.cases.at(0));
  for (const BenchmarkParameter& parameter : benchmark.parameters) {
    for (const std::string_view target : targetsOf(parameter)) {
      const std::optional<size_t> axis = solver_.find(target);
      const std::optional<int64_t> size = axis ? solved.values[*axis] : std::nullopt;
      if (size && size != integerIn(parameter))
        return obstacle("its {} is {}, but the workload's {} is {}", parameter.name, parameter.value, target,
                        *size);
    }
  }
  return {};
}

std::vector<std::string> Sweep::unusedParameters() const {
  std::vector<std::string> unused;
  std::ranges::copy_if(parameters_, std::back_inserter(unused),
                       [&](const std::string& name) { return !targets_.contains(name); });
  return unused;
}

std::string Sweep::variantOf(const Benchmark& benchmark) const {
  std::string variant = benchmark.function;
  for (const BenchmarkParameter& parameter : benchmark.parameters) {
    if (!parameter.isContext && !targets_.contains(parameter.name))
      variant += fmt::format(" {}={}", parameter.name, parameter.value);
  }
  return variant;
}

}  // namespace ki
