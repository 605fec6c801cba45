#include "rerun/forms/definition.h"

#include <fmt/ranges.h>

#include "analysis/expression.h"
#include "authoring/draft.h"
#include "base/file.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/foreign_text.h"
#include "document/tool_json.h"
#include "rerun/forms/tensor_files.h"
#include "rerun/job/element_type.h"

namespace ki {
namespace {

constexpr double kDefaultLimit = 1e-2;
constexpr double kSolRatio = 0.99;
constexpr std::string_view kReferenceFile = "reference.py";

bool isSize(Node value) {
  return value.isNumber() && isSafeInteger(*value.figure()) && *value.figure() >= 0;
}

OrObstacle<> checkDefinition(Node definition) {
  for (const std::string_view key : {"name", "reference"}) {
    if (definition[key].text().empty())
      return obstacle("it has no {}, so it is not a Definition", quote(key));
  }
  for (const Field axis : definition["axes"].fields()) {
    const std::string_view type = axis.value["type"].text();
    const std::string formula = lowercase(axis.value["expression"].text());
    if (type != "const" && type != "var" && type != "expr")
      return obstacle("the axis {} needs the type const, var or expr", quote(axis.key));
    if (type == "const" && !isSize(axis.value["value"]))
      return obstacle("the constant axis {} needs a whole number as its value", quote(axis.key));
    if (const Expression expression(formula); type == "expr" && !expression.parsed())
      return obstacle("the formula of the axis {} cannot be read: {}", quote(axis.key),
                      expression.parsed().error());
  }
  for (const std::string_view side : {"inputs", "outputs"}) {
    if (definition[side].fields().empty()) return obstacle("it has no {}", quote(side));
    for (const Field argument : definition[side].fields()) {
      const Node shape = argument.value["shape"];
      if (argument.value["dtype"].text().empty() || (!shape.isArray() && !shape.isNull()))
        return obstacle("{} needs a dtype, and a shape that is a list or null", quote(argument.key));
    }
  }
  return {};
}

/// Makes the manifest of one workload.
class WorkloadBinder {
 public:
  WorkloadBinder(const Definition& definition, Node entry, TensorFiles files)
      : definition_(definition),
        operation_(definition.operation->read(tree_)["spec"]),
        isTrace_(entry["workload"].isObject()),
        workload_(isTrace_ ? entry["workload"] : entry),
        files_(std::move(files)) {}

  OrObstacle<BoundDefinition> bind() {
    if (!workload_["axes"].isObject()) return obstacle("it has no \"axes\", so it is not a workload");
    for (const Field input : workload_["inputs"].fields()) {
      if (!definition_.node["inputs"][input.key])
        return obstacle("the definition has no input {}", quote(input.key));
    }
    OrObstacle<> bound = solveAxes().and_then([&] { return takeLimits(); });
    for (size_t index = 0; bound && index < operation_["inputs"].items().size(); ++index)
      bound = takeInput(definition_.node["inputs"].fields()[index], operation_["inputs"].item(index));
    for (const Node output : operation_["outputs"].items()) {
      if (bound) bound = shapeOf(output).map([](const auto& /*shape*/) {});
    }
    if (!bound) return tl::unexpected(bound.error());
    if (made_.tensors.empty()) return obstacle("none of the inputs is a tensor");
    cite();
    const std::string_view name = definition_.node["name"].text();
    made_.metadata = draft::unique(draft::titled({name}, name, {{"uuid", workload_["uuid"].text()}}));
    made_.operation = definition_.operation->digest;
    bound_.workload = seal(made_);
    if (bound_.workload->fault) return tl::unexpected(*bound_.workload->fault);
    return std::move(bound_);
  }

 private:
  OrObstacle<> solveAxes() {
    const Node axes = definition_.node["axes"];
    for (const Field axis : workload_["axes"].fields()) {
      if (!axes[axis.key]) return obstacle("the definition has no axis {}", quote(axis.key));
      if (!isSize(axis.value))
        return obstacle("the axis {} is {}, not a size", quote(axis.key), describe(axis.value));
    }
    std::vector<std::string> shown;
    for (const Field axis : axes.fields()) {
      const bool isVariable = axis.value["type"].text() == "var";
      const Figure value = (isVariable ? workload_["axes"][axis.key] : axis.value["value"]).figure();
      if (isVariable && !value) return obstacle("the axis {} has no value", quote(axis.key));
      if (value) bound_.axes[lowercase(axis.key)] = static_cast<int64_t>(*value);
      if (isVariable) made_.axes.emplace_back(lowercase(axis.key), value);
      if (isVariable) shown.push_back(fmt::format("{}={}", axis.key, static_cast<int64_t>(*value)));
    }
    bound_.label = fmt::format("{}", fmt::join(shown, " "));
    // A formula may use a later one.
    for (size_t known = SIZE_MAX; std::exchange(known, bound_.axes.size()) != bound_.axes.size();) {
      for (const Field axis : axes.fields()) {
        if (axis.value["type"].text() != "expr") continue;
        const std::string formula = lowercase(axis.value["expression"].text());
        const Expression::Result value =
            Expression(formula).compute([&](std::string_view name) { return valueOf(name); });
        if (!value) return obstacle("the formula of the axis {} {}", quote(axis.key), value.error());
        if (*value) bound_.axes[lowercase(axis.key)] = **value;
      }
    }
    for (const Field axis : axes.fields()) {
      const std::optional<int64_t> value = valueOf(lowercase(axis.key));
      if (!value)
        return obstacle("the formula of the axis {} uses an axis that has no value", quote(axis.key));
      if (const Figure stated = workload_["axes"][axis.key].figure();
          stated && *stated != static_cast<double>(*value))
        return obstacle("the axis {} is {} in the definition, not {}", quote(axis.key), *value, *stated);
    }
    return {};
  }

  std::optional<int64_t> valueOf(std::string_view axis) const {
    const auto found = bound_.axes.find(axis);
    return found == bound_.axes.end() ? std::nullopt : std::optional(found->second);
  }

  OrObstacle<std::vector<int64_t>> shapeOf(Node argument) const {
    std::vector<int64_t> shape;
    for (const Node extent : argument["tensor"]["shape"].items()) {
      const std::optional<int64_t> size =
          extent.isNumber() ? static_cast<int64_t>(*extent.figure()) : valueOf(extent.text());
      if (size.value_or(-1) < 0) {
        return obstacle("the shape of {} has the axis {}, which {}", quote(argument["name"].text()),
                        quote(extent.text()), size ? "is negative" : "the definition does not declare");
      }
      shape.push_back(*size);
    }
    return shape;
  }

  /// FlashInfer-Bench keeps a workload inside a trace, and wants every element to match.
  OrObstacle<> takeLimits() {
    const Node tolerance = workload_["tolerance"];
    for (const std::string_view key : {"max_atol", "max_rtol", "required_matched_ratio"}) {
      if (tolerance[key] && !tolerance[key].isNumber())
        return obstacle("its {} is {}, not a number", key, describe(tolerance[key]));
    }
    made_.comparator = "allclose";
    made_.maxAbsoluteError = tolerance["max_atol"].figure().orElse(kDefaultLimit);
    made_.maxRelativeError = tolerance["max_rtol"].figure().orElse(kDefaultLimit);
    made_.requiredMatchedRatio =
        tolerance["required_matched_ratio"].figure().orElse(isTrace_ ? Figure() : kSolRatio);
    if (tolerance["max_error_cap"].isNumber()) {
      made_.requiredMatchedRatio = {};
      bound_.notes.emplace_back("a record cannot state a max_error_cap, so every element must match");
    }
    return {};
  }

  /// `input` is the definition's, and `argument` the operation's.
  OrObstacle<> takeInput(Field input, Node argument) {
    const Node given = workload_["inputs"][input.key];
    const std::string_view type = given ? given["type"].text() : "random";
    const std::string name(argument["name"].text());
    const auto shape = shapeOf(argument);
    if (!shape) return tl::unexpected(shape.error());
    draft::Tensor tensor{name, *shape, argument[shape->empty() ? "scalar" : "tensor"]["dtype"].text(), type};
    if (type == "scalar") {
      const Figure value =
          given["value"].isBool() ? Figure(given["value"].isTrue() ? 1 : 0) : given["value"].figure();
      if (!value || !shape->empty())
        return obstacle("the scalar {} needs a number as its value, and no shape", quote(input.key));
      made_.scalars.push_back({name, tensor.dtype, *value});
      return {};
    }
    if (type == "random" && shape->empty()) return obstacle("the scalar {} has no value", quote(input.key));
    if (type == "random") {
      makeRandom(tensor);
    } else if (type == kCustomGenerator) {
      if (definition_.node["custom_inputs_entrypoint"].text().empty())
        return obstacle("the input {} is custom, but the definition has no custom_inputs_entrypoint",
                        quote(input.key));
      special_.beginObject(name).field("custom", input.key).end();
      isCustom_ = hasSpecial_ = true;
    } else if (type == kFileGenerator) {
      const OrObstacle<std::string> file = files_.add(given["path"].text(), bound_.reference.data);
      if (!file) return obstacle("the input {}: {}", quote(input.key), file.error());
      special_.beginObject(name).field("file", *file).field("key", given["tensor_key"].text()).end();
      hasSpecial_ = true;
    } else {
      return obstacle("the input {} needs the type random, scalar, safetensors or custom", quote(input.key));
    }
    if (!shape->empty()) made_.tensors.push_back(std::move(tensor));
    return {};
  }

  void makeRandom(draft::Tensor& tensor) {
    const ElementType* type = findElementType(tensor.dtype);
    tensor.generator = type != nullptr && type->isWhole() ? "uniform" : "normal";
    if (type != nullptr && type->lowest < 0 && type->isWhole())
      tensor.parameters = {{"low", std::max(type->lowest, -1024.0)},
                           {"high", std::min(type->highest + 1, 1024.0)}};
    if (tensor.name == "probs" && definition_.node["op_type"].text() == "sampling") {
      special_.beginObject(tensor.name).key("softmax").boolean(true).end();
      hasSpecial_ = true;
    }
  }

  /// Puts the reference, and all else that decides the inputs, under the workload's digest.
  void cite() {
    ReferenceCode& reference = bound_.reference;
    reference.code = definition_.reference;
    special_.end();
    if (isCustom_) {
      special_.field("function", definition_.node["custom_inputs_entrypoint"].text()).beginObject("axes");
      for (const Field axis : definition_.node["axes"].fields())
        special_.field(axis.key, *valueOf(lowercase(axis.key)));
      for (const Field input : workload_["inputs"].fields()) {
        if (input.value["type"].text() == "scalar") special_.key(input.key).value(input.value["value"]);
      }
    }
    if (hasSpecial_) reference.data[std::string(kCaseFile)] = special_.finish();
    const Bundle all = reference.withData();
    reference.cited = all.stored(all.entry);
    for (draft::Tensor& tensor : made_.tensors)
      tensor.artifact = {all.storedEntry(all.entry), all.files.at(all.entry).digest()};
  }

  const Definition& definition_;
  Tree tree_;
  Node operation_;
  bool isTrace_;
  Node workload_;
  TensorFiles files_;
  draft::Workload made_;
  BoundDefinition bound_;
  /// The kCaseFile, which only inputs that the manifest cannot describe need.
  JsonWriter special_ = JsonWriter().beginObject().beginObject("inputs");
  bool hasSpecial_ = false;
  bool isCustom_ = false;
};

}  // namespace

Expected<Definition> Definition::read(const std::string& path) {
  Definition read{path, std::make_shared<Tree>()};
  const OrObstacle<Node> root = parseToolJson(readFile(path), *read.tree);
  if (const OrObstacle<> checked = root.and_then(checkDefinition); !checked)
    return failWith(Reason::invalidRecord, fmt::format("{}: {}", path, checked.error()));
  read.node = *root;
  read.operation = operationOfDefinition(read.node);
  if (read.operation->fault)
    return failWith(Reason::invalidRecord, fmt::format("{}: {}", path, *read.operation->fault));
  read.reference =
      Bundle::ofFile(fmt::format("{}/{}", path, kReferenceFile), std::string(read.node["reference"].text()));
  return read;
}

std::string WorkloadEntry::place() const {
  return line == 0 ? path : fmt::format("{}:{}", path, line);
}

Expected<std::vector<WorkloadEntry>> readWorkloadEntries(const std::string& path) {
  const std::string bytes = readFile(path);
  std::string_view text = bytes;
  takePrefix(text, kUtf8Bom);
  if (const auto problem = findForeignText(text))
    return failWith(Reason::invalidRecord, fmt::format("{}: {}", path, problem->message));
  std::vector<WorkloadEntry> entries;
  if (Tree tree; contains(trim(text), "\n") && parseToolJson(text, tree))
    return std::vector{WorkloadEntry{path, 0, std::string(text)}};
  for (size_t number = 1; !text.empty(); ++number) {
    if (const std::string_view line = takeLine(text); !trim(line).empty())
      entries.push_back({path, number, std::string(line)});
  }
  if (entries.empty()) return failWith(Reason::invalidRecord, path + " has no workload");
  return entries;
}

Expected<BoundDefinition> bindDefinition(const Definition& definition, const WorkloadEntry& entry,
                                         const std::vector<std::string>& folders) {
  Tree tree;
  OrObstacle<BoundDefinition> bound = parseToolJson(entry.text, tree).and_then([&](Node root) {
    return WorkloadBinder(definition, root, TensorFiles(entry.path, definition.path, folders)).bind();
  });
  if (bound) return std::move(*bound);
  return failWith(Reason::invalidRecord,
                  fmt::format("{}: {}", entry.place(), replaceAll(bound.error(), "line 1, ", "")));
}

}  // namespace ki
