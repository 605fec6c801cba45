#include "sources/liger/kernels.h"

#include <algorithm>

#include "analysis/expression.h"
#include "base/embedded.h"
#include "base/error.h"
#include "base/number.h"
#include "base/strings.h"
#include "document/csv.h"
#include "model/vocabulary.h"

namespace ki::liger {
namespace {

/// An argument without a dtype of its own is "float", and has the case's.
std::vector<draft::Argument> readArguments(std::string_view text) {
  std::vector<draft::Argument> arguments;
  for (const std::string_view word : split(text, ' ')) {
    const size_t open = word.find('[');
    const size_t close = word.find(']');
    arguments.push_back({word.substr(0, open), {}, word.ends_with(']') ? "float" : word.substr(close + 2)});
    for (const std::string_view size : split(word.substr(open + 1, close - open - 1), ','))
      arguments.back().shape.push_back(
          isDigit(size[0]) ? draft::Extent(static_cast<int64_t>(*readNumber(size))) : size);
  }
  return arguments;
}

std::vector<std::pair<std::string, std::string>> readFormulas(std::string_view text, char separator) {
  std::vector<std::pair<std::string, std::string>> formulas;
  for (const std::string_view one : split(text, separator)) {
    if (one != "-") formulas.emplace_back(one.substr(0, one.find('=')), one.substr(one.rfind('=') + 1));
  }
  return formulas;
}

/// The value of a formula over `x` and the configuration's positive integers.
std::optional<int64_t> evaluate(std::string_view formula, int64_t x, Node config) {
  // An Expression has only lower-case names, so each is looked up as it stands in the formula.
  const std::string lowered = lowercase(formula);
  return Expression(lowered)
      .compute([&](std::string_view name) -> std::optional<int64_t> {
        const std::string_view key = formula.substr(name.data() - lowered.data(), name.size());
        const double value = key == "x" ? static_cast<double>(x) : config[key].figure().orElse(0);
        return value > 0 && isSafeInteger(value) ? std::optional(static_cast<int64_t>(value)) : std::nullopt;
      })
      .value_or(std::nullopt);
}

bool holds(const std::string& left, std::string_view right, int64_t x, Node config) {
  if (right == "True" || right == "False")
    return config[left].isBool() && config[left].isTrue() == (right == "True");
  if (right.starts_with('\'')) return config[left].text() == right.substr(1, right.size() - 2);
  if (config[left]) return *config[left].figure() == *readNumber(right);
  return evaluate(left, x, config) == static_cast<int64_t>(*readNumber(right));
}

}  // namespace

Kernel::Kernel(const std::vector<std::string>& cells)
    : name_(cells.at(0)),
      slug_(cells.at(1)),
      inputs_(readArguments(cells.at(3))),
      derived_(readFormulas(cells.at(5), ';')),
      xNames_(cells.at(6)),
      axes_(readFormulas(cells.at(7), ' ')),
      dtype_(cells.at(8)),
      scalars_(readFormulas(cells.at(9), ' ')),
      conditions_(readFormulas(cells.at(10), ' ')),
      operation_(describeOperation(cells.at(2), readArguments(cells.at(4)))) {}

const Kernel* Kernel::find(std::string_view name, std::string_view xName) {
  static const std::vector<Kernel> kKernels = [] {
    std::vector<Kernel> kernels;
    const auto add = [&](const CsvRow& row) {
      if (row.line > 1) kernels.emplace_back(row.cells);
      return OrObstacle<>();
    };
    const OrObstacle<> read = CsvText::open(embeddedFile("lib/sources/liger/kernels.tsv"))->forEachRow(add);
    if (!read) throw Error("internal error: {}", read.error());
    return kernels;
  }();
  const auto found = std::ranges::find_if(kKernels, [&](const Kernel& kernel) {
    return kernel.name_ == name && std::ranges::count(split(kernel.xNames_, '|'), xName) > 0;
  });
  return found == kKernels.end() ? nullptr : &*found;
}

ManifestRef Kernel::describeOperation(std::string_view family,
                                      const std::vector<draft::Argument>& outputs) const {
  std::vector<draft::Axis> axes;
  axes.reserve(derived_.size());
  for (const auto& [axis, formula] : derived_) axes.push_back({axis, "derived", {}, formula});
  for (const auto* arguments : {&inputs_, &outputs}) {
    for (const draft::Argument& argument : *arguments) {
      for (const draft::Extent& extent : argument.shape) {
        const auto* axis = std::get_if<draft::Text>(&extent);
        if (axis != nullptr && std::ranges::count(axes, *axis, &draft::Axis::name) == 0)
          axes.push_back({*axis});
      }
    }
  }
  return seal(draft::Operation{draft::titled({slug_}, name_), family, axes, inputs_, outputs});
}

OrObstacle<Case> Kernel::bind(int64_t x, Node config) const {
  for (const auto& [left, right] : conditions_) {
    if (!holds(left, right, x, config))
      return obstacle("the registry takes {} only with {} = {}", name_, left, right);
  }
  Axes axes;
  for (const auto& [axis, formula] : axes_) {
    const std::optional<int64_t> value = evaluate(formula, x, config);
    if (!value) return obstacle("its configuration gives {} no positive integer for {}", name_, formula);
    axes[axis] = *value;
  }
  if (dtype_ != "config") return describeCase(std::move(axes), dtype_, config);
  for (const auto& [name, dtype] :
       {std::pair{"torch.bfloat16", "bf16"}, {"torch.float16", "fp16"}, {"torch.float32", "fp32"}}) {
    if (config["dtype"].text() == name) return describeCase(std::move(axes), dtype, config);
  }
  return obstacle("its configuration gives {} no dtype of torch.bfloat16, float16 or float32", name_);
}

OrObstacle<Case> Kernel::describeCase(Axes axes, std::string_view dtype, Node config) const {
  std::string key;
  for (const auto& [axis, value] : axes) key += fmt::format("{}{}-", axis, value);
  key += dtype;
  draft::Workload made{.metadata = draft::titled({slug_, key}, fmt::format("{}, {}", name_, key)),
                       .operation = operation_->digest,
                       .axes = {axes.begin(), axes.end()},
                       .comparator = kNoComparator};
  for (const auto& [axis, formula] : derived_) {
    const auto value = Expression(formula)
                           .compute([&](std::string_view name) { return axes.find(name)->second; })
                           .value_or(std::nullopt);
    if (!value) return obstacle("its {} overflows", axis);
    axes[axis] = *value;
  }
  for (const draft::Argument& input : inputs_) {
    made.tensors.push_back({input.name, {}, input.dtype == "float" ? draft::Text(dtype) : input.dtype});
    for (const draft::Extent& extent : input.shape) {
      const auto* axis = std::get_if<draft::Text>(&extent);
      made.tensors.back().shape.push_back(axis == nullptr ? std::get<int64_t>(extent) : axes.at(*axis));
    }
  }
  for (const auto& [name, formula] : scalars_) {
    const Figure value = readNumber(formula).orElse(config[formula].figure());
    if (!value) return obstacle("its configuration gives {} no number for {}", name_, formula);
    made.scalars.push_back({name, "fp32", *value});
  }
  return Case{key, seal(made)};
}

}  // namespace ki::liger
