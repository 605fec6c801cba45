#include "analysis/axes.h"

#include <algorithm>

#include "base/number.h"

namespace ki {

bool isSolvable(const Workload& workload) {
  constexpr size_t kMostSteps = 1000000;
  const Operation* operation = workload.operation();
  if (operation == nullptr) return false;
  size_t steps = operation->axes.size();
  for (const Operation::Argument& input : operation->inputs) steps += 1 + input.shape.size();
  return steps * workload.cases.size() <= kMostSteps;
}

AxisSolver::AxisSolver(const Operation& operation)
    : operation_(operation), expressions_(operation.axes.size()) {
  const size_t count = operation.axes.size();
  std::vector<size_t> awaited(count);
  std::vector<std::vector<size_t>> users(count);
  for (size_t index = 0; index < count; ++index) {
    const Operation::Axis& axis = operation.axes[index];
    if (!axis.expression.empty()) {
      const Expression& expression = expressions_[index].emplace(axis.expression);
      sound_ = sound_ && expression.parsed();
      for (const std::string_view name : expression.axes()) {
        const auto used = find(name);
        sound_ = sound_ && used;
        if (!used) continue;
        users[*used].push_back(index);
        ++awaited[index];
      }
    }
    if (awaited[index] == 0) order_.push_back(index);
  }
  for (size_t done = 0; done < order_.size(); ++done) {
    for (const size_t user : users[order_[done]]) {
      if (--awaited[user] == 0) order_.push_back(user);
    }
  }
  for (size_t index = 0; index < count; ++index) {
    if (awaited[index] > 0) order_.push_back(index);
  }
  for (const Operation::Argument& input : operation.inputs) {
    if (input.shape.empty()) scalars_.push_back(input.name);
  }
  std::sort(scalars_.begin(), scalars_.end());
}

std::optional<size_t> AxisSolver::find(std::string_view axis) const {
  const auto& axes = operation_.axes;
  const auto found = std::partition_point(
      axes.begin(), axes.end(), [&](const Operation::Axis& other) { return other.name.view() < axis; });
  if (found == axes.end() || found->name != axis) return {};
  return found - axes.begin();
}

std::optional<int64_t> AxisSolver::sizeOf(const Operation::Dimension& dimension,
                                          const AxisValues& solved) const {
  if (dimension.size) return static_cast<int64_t>(*dimension.size);
  const auto index = find(dimension.axis);
  return index ? solved.values[*index] : std::nullopt;
}

AxisValues AxisSolver::solve(const Workload::Case& given) const {
  AxisValues solved{std::vector<std::optional<int64_t>>(operation_.axes.size())};
  for (const Workload::Binding& binding : given.axes) {
    if (const auto index = find(binding.axis)) {
      solved.values[*index] = binding.value;
    } else if (!std::binary_search(scalars_.begin(), scalars_.end(), binding.axis.view())) {
      solved.faults.push_back({binding.axis, fmt::format("the operation has no axis {}", binding.axis)});
    }
  }
  for (const size_t index : order_) settle(index, solved);
  return solved;
}

void AxisSolver::settle(size_t index, AxisValues& solved) const {
  const Operation::Axis& axis = operation_.axes[index];
  std::optional<int64_t>& value = solved.values[index];
  const auto fault = [&](std::string message) {
    solved.faults.push_back({axis.name, std::move(message)});
    value.reset();
  };

  Expression::Result due;
  if (axis.role == "constant") due = static_cast<int64_t>(*axis.value);
  if (const auto& expression = expressions_[index]; expression && axis.role == "derived") {
    due = expression->compute([&](std::string_view name) {
      const auto used = find(name);
      return used ? solved.values[*used] : std::nullopt;
    });
  }
  if (!due) return fault(fmt::format("the axis {} = {} {}", axis.name, axis.expression, due.error()));
  const std::optional<int64_t> known = *due;
  if (known && value && known != value) {
    const std::string source =
        axis.role == "constant" ? "the operation fixes it at" : fmt::format("{} is", axis.expression);
    return fault(fmt::format("the axis {} is {}, but {} {}", axis.name, *value, source, *known));
  }
  if (known) value = known;
  if (!value) return;
  const bool under = static_cast<double>(*value) < *axis.minimum;
  if (under || static_cast<double>(*value) > *axis.maximum) {
    fault(fmt::format("the axis {} is {}, {} of {}", axis.name, *value,
                      under ? "under its minimum" : "over its maximum",
                      formatNumber(under ? *axis.minimum : *axis.maximum)));
  }
}

}  // namespace ki
