#include "sources/liger/kernels.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/expression.h"
#include "authoring/parts.h"
#include "base/embedded.h"
#include "base/number.h"
#include "base/strings.h"
#include "document/csv.h"

namespace ki::liger {
namespace {

std::vector<Argument> readArguments(std::string_view text) {
  std::vector<Argument> arguments;
  for (const std::string_view word : split(text, ' ')) {
    const size_t open = word.find('[');
    const size_t close = word.find(']');
    const std::vector<std::string_view> shape = split(word.substr(open + 1, close - open - 1), ',');
    arguments.push_back({std::string(word.substr(0, open)),
                         {shape.begin(), shape.end()},
                         std::string(word.substr(std::min(close + 2, word.size())))});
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
      .evaluate([&](std::string_view name) -> std::optional<int64_t> {
        const std::string_view key = formula.substr(name.data() - lowered.data(), name.size());
        const double value = key == "x" ? static_cast<double>(x) : config[key].figure().orElse(0);
        return value > 0 && isSafeInteger(value) ? std::optional(static_cast<int64_t>(value)) : std::nullopt;
      })
      .value;
}

bool holds(const std::string& left, std::string_view right, int64_t x, Node config) {
  if (right == "True" || right == "False")
    return config[left].isBool() && config[left].isTrue() == (right == "True");
  if (right.starts_with('\'')) return config[left].text() == right.substr(1, right.size() - 2);
  if (config[left]) return *config[left].figure() == *readNumber(right);
  return evaluate(left, x, config) == static_cast<int64_t>(*readNumber(right));
}

void writeArguments(JsonWriter& json, std::string_view key, const std::vector<Argument>& arguments) {
  json.key(key).beginArray();
  for (const auto& [name, shape, dtype] : arguments) {
    json.beginObject().key("name").string(name).key("tensor").beginObject().key("shape").beginArray();
    for (const std::string& size : shape) isDigit(size[0]) ? json.raw(size) : json.string(size);
    json.end().key("dtype").string(dtype.empty() ? "float" : dtype).end().end();
  }
  json.end();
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
    const CsvTable table = readCsv(embeddedFile("lib/sources/liger/kernels.tsv"));
    std::vector<Kernel> kernels;
    for (const CsvRow& row : std::span(table.rows).subspan(1)) kernels.emplace_back(row.cells);
    return kernels;
  }();
  const auto found = std::ranges::find_if(kKernels, [&](const Kernel& kernel) {
    return kernel.name_ == name && std::ranges::count(split(kernel.xNames_, '|'), xName) > 0;
  });
  return found == kKernels.end() ? nullptr : &*found;
}

ManifestRef Kernel::describeOperation(std::string_view family, const std::vector<Argument>& outputs) const {
  JsonWriter json = beginManifest(Kind::operation, {slug_}, name_);
  json.key("family").string(family).key("axes").beginObject();
  std::set<std::string_view> declared;
  for (const auto& [axis, formula] : derived_) {
    declared.insert(axis);
    json.key(axis).beginObject().key("role").string("derived").key("type").string("integer");
    json.key("expression").string(formula).end();
  }
  for (const std::vector<Argument>* arguments : {&inputs_, &outputs}) {
    for (const Argument& argument : *arguments) {
      for (const std::string& axis : argument.shape) {
        if (!isDigit(axis[0]) && declared.insert(axis).second)
          json.key(axis).raw(R"({"role":"variable","type":"integer"})");
      }
    }
  }
  writeArguments(json.end(), "inputs", inputs_);
  writeArguments(json, "outputs", outputs);
  json.key("semantics").raw(R"({"mutation":"none","determinism":"unspecified"})");
  return sealManifest(json.finish());
}

std::variant<Case, std::string> Kernel::bind(int64_t x, Node config) const {
  for (const auto& [left, right] : conditions_) {
    if (!holds(left, right, x, config))
      return fmt::format("the registry takes {} only with {} = {}", name_, left, right);
  }
  Axes axes;
  for (const auto& [axis, formula] : axes_) {
    const std::optional<int64_t> value = evaluate(formula, x, config);
    if (!value) return fmt::format("its configuration gives {} no positive integer for {}", name_, formula);
    axes[axis] = *value;
  }
  if (dtype_ != "config") return describeCase(std::move(axes), dtype_, config);
  for (const auto& [name, dtype] :
       {std::pair{"torch.bfloat16", "bf16"}, {"torch.float16", "fp16"}, {"torch.float32", "fp32"}}) {
    if (config["dtype"].text() == name) return describeCase(std::move(axes), dtype, config);
  }
  return fmt::format("its configuration gives {} no dtype of torch.bfloat16, float16 or float32", name_);
}

std::variant<Case, std::string> Kernel::describeCase(Axes axes, std::string_view dtype, Node config) const {
  std::string key;
  for (const auto& [axis, value] : axes) key += fmt::format("{}{}-", axis, value);
  key += dtype;
  JsonWriter json = beginManifest(Kind::workloadCase, {slug_, key}, fmt::format("{}, {}", name_, key));
  json.key("operationSpecDigest").string(operation_->digest.text()).key("axes").beginObject();
  for (const auto& [axis, value] : axes) json.key(axis).count(value);
  for (const auto& [axis, formula] : derived_) {
    const auto value =
        Expression(formula).evaluate([&](std::string_view name) { return axes.find(name)->second; }).value;
    if (!value) return fmt::format("its {} overflows", axis);
    axes[axis] = *value;
  }
  json.end().key("tensors").beginObject();
  for (const Argument& input : inputs_) {
    std::vector<int64_t> shape(input.shape.size());
    std::ranges::transform(input.shape, shape.begin(), [&](const std::string& size) {
      return isDigit(size[0]) ? std::stoll(size) : axes.at(size);
    });
    writeShape(json.key(input.name).beginObject(), shape, input.dtype.empty() ? dtype : input.dtype);
    json.end();
  }
  json.end();
  if (!scalars_.empty()) {
    json.key("scalars").beginObject();
    for (const auto& [name, formula] : scalars_) {
      const Figure value = readNumber(formula).orElse(config[formula].figure());
      if (!value) return fmt::format("its configuration gives {} no number for {}", name_, formula);
      writeScalar(json, name, "fp32", *value);
    }
    json.end();
  }
  json.key("correctness").raw(R"({"comparator":"not_asserted"})");
  return Case{key, sealManifest(json.finish())};
}

}  // namespace ki::liger
