#include <set>

#include "analysis/axes.h"
#include "base/wording.h"
#include "rules/context.h"

namespace ki {
namespace {

class OperationCheck {
 public:
  OperationCheck(Context& context, const Operation& operation)
      : context_(context), operation_(operation), solver_(context.shared<AxisSolvers>().of(operation)) {}

  void checkShapes(std::string_view list, const std::vector<Operation::Argument>& arguments) {
    for (size_t index = 0; index < arguments.size(); ++index) {
      for (size_t at = 0; at < arguments[index].shape.size(); ++at) {
        const Symbol axis = arguments[index].shape[at].axis;
        if (isNewlyUndeclared(axis))
          reportUndeclared(axis, fmt::format("/spec/{}/{}/tensor/shape/{}", list, index, at));
      }
    }
  }

  void checkInputNames() {
    std::set<std::string_view> names;
    for (size_t index = 0; index < operation_.inputs.size(); ++index) {
      if (names.insert(operation_.inputs[index].name).second) continue;
      context_.report(operation_, fmt::format("/spec/inputs/{}/name", index),
                      fmt::format("two inputs are named {}", operation_.inputs[index].name),
                      "rename one: a workload gives its tensors by name");
    }
  }

  void checkExpressions() {
    for (size_t index = 0; index < operation_.axes.size(); ++index) {
      const std::optional<Expression>& expression = solver_.expressions()[index];
      if (!expression) continue;
      const Operation::Axis& axis = operation_.axes[index];
      const std::string field = fmt::format("/spec/axes/{}/expression", axis.name);
      if (!expression->parsed()) {
        context_.report(
            operation_, field,
            fmt::format("the expression of {} does not parse: {}", axis.name, expression->parsed().error()),
            "use integers, axes, + - * % //, and parentheses");
      }
      for (const std::string_view used : expression->axes()) {
        if (isNewlyUndeclared(used)) reportUndeclared(used, field);
      }
    }
    // What fails with no axis given fails for every workload.
    for (AxisValues::Fault& fault : solver_.solve({}).faults) {
      context_.report(operation_, fmt::format("/spec/axes/{}", fault.axis), std::move(fault.message),
                      "correct the axis, or the constants that it uses");
    }
  }

 private:
  bool isNewlyUndeclared(std::string_view axis) {
    return !axis.empty() && !solver_.find(axis) && undeclared_.insert(axis).second;
  }

  void reportUndeclared(std::string_view axis, std::string_view field) {
    constexpr size_t kMostSuggested = 100;
    std::vector<std::string_view> declared;
    for (size_t index = 0; index < std::min(operation_.axes.size(), kMostSuggested); ++index)
      declared.push_back(operation_.axes[index].name);
    const std::string guess = didYouMean(axis, declared);
    context_.report(operation_, field, fmt::format("the axis {} is not declared", quote(axis)),
                    guess.empty() ? "add it under spec.axes" : guess);
  }

  Context& context_;
  const Operation& operation_;
  const AxisSolver& solver_;
  std::set<std::string_view> undeclared_;
};

void checkOperationInconsistent(Context& context, const Operation& operation) {
  context.checked(operation);
  OperationCheck check(context, operation);
  check.checkShapes("inputs", operation.inputs);
  check.checkShapes("outputs", operation.outputs);
  check.checkInputNames();
  check.checkExpressions();
}

}  // namespace

extern const Rule kOperationInconsistent = {
    "operation-inconsistent",
    Severity::error,
    "An operation contradicts itself",
    R"(Its shapes and expressions may use only the axes that it declares, and its inputs need distinct names.
An expression must parse as integers, axes, + - * % // and parentheses. An axis that follows from constants
alone must be in its range, and neither overflow nor divide by zero.)",
    "An input has the shape [batch, hiden], and the axes are batch and hidden.",
    forEachLinted<Operation, checkOperationInconsistent>};

}  // namespace ki
