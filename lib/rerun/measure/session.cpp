#include "rerun/measure/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/number.h"
#include "base/unicode.h"
#include "document/json.h"
#include "document/json_writer.h"
#include "rerun/job/tensor_data.h"

namespace ki {
namespace {

JsonWriter requestTo(std::string_view operation) {
  JsonWriter json;
  json.beginObject().key("op").string(operation);
  return json;
}

void writeNumbers(JsonWriter& json, std::string_view key, const auto& numbers) {
  json.key(key).beginArray();
  for (const auto number : numbers) json.number(static_cast<double>(number));
  json.end();
}

void writeRecipe(JsonWriter& json, std::string_view key, const timer::Recipe& recipe) {
  writeNumbers(json, key, std::bit_cast<std::array<double, sizeof recipe / sizeof(double)>>(recipe));
}

/// The workload's tensors, and the outputs that it does not list, sorted by name.
std::vector<TensorSpec> tensorsToMake(const Operands& operands) {
  std::vector<TensorSpec> tensors = operands.tensors;
  for (TensorSpec result : operands.results) {
    result.generator = "zeros";
    if (std::ranges::count(tensors, result.name, &TensorSpec::name) == 0) tensors.push_back(result);
  }
  std::erase_if(tensors, [](const TensorSpec& tensor) { return tensorObstacle(tensor).has_value(); });
  std::ranges::sort(tensors, {}, &TensorSpec::name);
  return tensors;
}

std::vector<HeldTensor> readHeld(Node list) {
  std::vector<HeldTensor> tensors;
  for (const Node one : list.items()) {
    tensors.push_back({readTensorSpec(one["name"].text(), one),
                       static_cast<uint64_t>(std::clamp(one["bytes"].figure().orElse(0), 0.0, 0x1p53)),
                       std::string(one["opaque"].text())});
  }
  return tensors;
}

}  // namespace

Session::Session(Launcher& launcher, const Launch& launch) {
  Expected<std::unique_ptr<Worker>> worker = launcher.start(launch);
  if (worker) worker_ = std::move(*worker);
  if (!worker) failure_ = worker.error();
}

void Session::fail(Outcome outcome) {
  if (!failure_) failure_ = std::move(outcome);
  worker_.reset();
}

void Session::blameReference() {
  if (failure_ && failure_->reason == Reason::workerFailed) failure_->reason = Reason::referenceFailed;
}

std::string Session::ask(const std::string& request) {
  if (failure_) return {};
  Expected<std::string> answer = worker_->ask(request);
  if (!answer) fail(answer.error());
  return std::move(answer).value_or("");
}

Node Session::askForJson(const std::string& request) {
  const std::string answer = ask(request);
  tree_.clear();
  if (!failure_ && (findInvalidUtf8(answer) != std::string_view::npos || parseJson(answer, tree_)))
    fail(Outcome::because(Reason::workerFailed, "the worker's answer is not JSON"));
  return failure_ ? Node() : tree_.root();
}

Device Session::describe(int device) {
  const Node card = askForJson(requestTo("describe").key("device").number(device).finish());
  if (card["obstacle"]) fail(Outcome::because(Reason::noGpu, std::string(card["obstacle"].text())));
  return {.name = std::string(card["name"].text()),
          .uuid = std::string(card["uuid"].text()),
          .architecture = std::string(card["architecture"].text()),
          .memoryBytes = card["memoryBytes"].figure().orElse(0),
          .peakBytesPerSecond = card["peakBytesPerSecond"].figure().orElse(0)};
}

const Session::Started& Session::start(const StartRequest& request) {
  JsonWriter json = requestTo("start");
  json.key("device").number(request.device).key("mayUseHost").boolean(request.mayUseHost);
  json.key("flushBytes").count(request.flushBytes).key("listsFiles").boolean(request.listsFiles);
  const Node answer = askForJson(json.finish());
  if (answer["obstacle"]) fail(Outcome::because(Reason::noRuntime, std::string(answer["obstacle"].text())));
  return started_ = {std::string(answer["uuid"].text()),
                     {std::string(answer["torch"].text()), std::string(answer["cuda"].text())}};
}

void Session::pose(const ProblemRequest& request) {
  const Operands& operands = request.operands;
  JsonWriter json = requestTo("pose");
  json.key("form").string(request.form).key("path").string(request.path);
  json.key("precision").string(operands.precision).key("drawsOnDevice").boolean(request.drawsOnDevice);
  json.key("mutates").boolean(!operands.mutation.empty() && operands.mutation != "none");
  json.key("parameters").beginArray();
  for (const std::string& name : operands.parameters) json.string(name);
  json.end().key("results").beginArray();
  for (const TensorSpec& result : operands.results) json.string(result.name);
  json.end().key("scalars").beginObject();
  for (const ScalarSpec& scalar : operands.scalars)
    json.key(scalar.name)
        .beginObject()
        .key("dtype")
        .string(scalar.dtype)
        .key("value")
        .number(scalar.value)
        .end();
  json.end().key("tensors").beginObject();
  for (const TensorSpec& tensor : tensorsToMake(operands)) {
    json.key(tensor.name).beginObject().key("dtype").string(tensor.dtype);
    writeNumbers(json, "shape", tensor.shape);
    writeNumbers(json, "strides", stridesOf(tensor));
    writeRecipe(json, "recipe", recipeOf(tensor, 0));
    json.key("bytes").count(storageBytes(tensor)).key("alignment").count(tensor.alignmentBytes);
    json.key("isOutput").boolean(operands.isOutput(tensor.name)).end();
    if (!operands.isOutput(tensor.name)) drawn_.push_back(tensor);
  }
  askForJson(json.finish());
}

std::vector<TensorSpec> Session::draw(const DrawRequest& request) {
  constexpr std::array kBuffers{"any", "same", "other"};
  JsonWriter json = requestTo("draw");
  json.key("seed")
      .count(request.seed)
      .key("buffers")
      .string(kBuffers.at(static_cast<size_t>(request.buffers)));
  json.key("width").number(request.width).key("perturbation").count(request.perturbation);
  writeNumbers(json, "outputBytes", request.outputBytes);
  json.key("poisons")
      .boolean(request.poisons)
      .key("factor")
      .number(request.factor)
      .key("recipes")
      .beginObject();
  for (const TensorSpec& tensor : drawn_)
    writeRecipe(json, tensor.name, recipeOf(tensor, request.seed, request.width));
  std::vector<TensorSpec> inputs;
  for (HeldTensor& one : readHeld(askForJson(json.finish()))) inputs.push_back(std::move(one.spec));
  if (!firstInputs_) firstInputs_ = inputs;
  if (!std::ranges::equal(inputs, *firstInputs_, {}, signatureOf, signatureOf))
    fail(Outcome::because(Reason::workerFailed,
                          "get_inputs() gave other shapes or dtypes when it was called again"));
  return inputs;
}

const Session::Loaded& Session::load(const LoadRequest& request) {
  JsonWriter json = requestTo("load");
  json.key("kind").string(request.kind).key("path").string(request.path).key("symbol").string(request.symbol);
  json.field("folder", request.folder).field("nvcc", request.nvcc);
  if (request.passesDestinations) json.key("passesDestinations").boolean(*request.passesDestinations);
  json.key("amount").number(request.amount).key("flushBytes").count(request.flushBytes);
  const Node answer = askForJson(json.finish());
  loaded_ = {.isModel = answer["isModel"].isTrue()};
  for (const Node one : answer["arguments"].items())
    loaded_.arguments.emplace_back(readTensorSpec(one["name"].text(), one), one["value"].figure());
  return loaded_;
}

kitimer_trial Session::call(const CallRequest& request) {
  JsonWriter json = requestTo("call");
  json.key("flush").number(static_cast<int>(request.flush)).key("isEmpty").boolean(request.isEmpty);
  const Node answer =
      askForJson(json.key("keeps").boolean(request.keeps).key("seed").count(request.seed).finish());
  const auto time = [&](std::string_view key) {
    const double nanoseconds = std::round(answer[key].figure().orElse(-1));
    if (nanoseconds >= 0 && isSafeInteger(nanoseconds)) return nanoseconds;
    fail(Outcome::because(Reason::workerFailed, "the worker's answer does not hold a trial's times"));
    return 0.0;
  };
  return {time("sampleNs"), time("hostNs"), time("gapNs"), answer["linesMayPersist"].isTrue() ? 1 : 0};
}

void Session::cast(std::string_view dtype) {
  askForJson(requestTo("cast").key("dtype").string(dtype).finish());
}

CallTrace Session::trace() {
  constexpr size_t kMostNames = 200;
  const Node answer = askForJson(requestTo("trace").finish());
  const auto namesIn = [&](std::string_view key) {
    std::vector<std::string> names;
    for (const Node name : answer[key].items()) {
      if (names.size() < kMostNames) names.emplace_back(cutToFit(name.text(), 200));
    }
    return names;
  };
  return {namesIn("operators"), namesIn("nested"), std::string(answer["weights"].text())};
}

Holdings Session::look(double settleSeconds) {
  const Node answer = askForJson(requestTo("look").key("settle").number(settleSeconds).finish());
  return {readHeld(answer["inputs"]), readHeld(answer["outputs"]), std::string(answer["overrun"].text())};
}

std::string Session::read(Side side, size_t index, uint64_t start, uint64_t bytes) {
  JsonWriter json = requestTo("read");
  json.key("side").string(side == Side::inputs ? "inputs" : "outputs").key("index").count(index);
  std::string block = ask(json.key("start").count(start).key("bytes").count(bytes).finish());
  if (block.size() != bytes)
    fail(Outcome::because(Reason::workerFailed, "the worker's answer does not hold the block of a tensor"));
  block.resize(bytes);
  return block;
}

Imports Session::imports() {
  const Node answer = askForJson(requestTo("imports").finish());
  Imports imports;
  for (const Node file : answer["files"].items()) imports.files.emplace_back(file.text());
  for (const Node file : answer["strays"].items()) imports.strays.emplace_back(file.text());
  for (const Field one : answer["libraries"].fields()) imports.libraries.emplace(one.key, one.value.text());
  return imports;
}

std::optional<std::string> Session::askChecker(const CheckerRequest& request) {
  JsonWriter json = requestTo("check");
  json.key("seed").count(request.seed).key("width").number(request.width).field("file", request.file);
  json.key("outputs").beginArray();
  for (const auto& [tensor, spans] : request.outputs) {
    json.beginObject().field("dtype", tensor.spec.dtype).key("bytes").count(tensor.bytes);
    writeNumbers(json, "shape", tensor.spec.shape);
    writeNumbers(json, "spans", spans);
    json.end();
  }
  const Node objection = askForJson(json.finish())["objection"];
  return objection.isString() ? std::optional<std::string>(cutToFit(objection.text(), 600)) : std::nullopt;
}

Session::State Session::state(bool emptiesCache) {
  const Node answer = askForJson(requestTo("state").key("emptiesCache").boolean(emptiesCache).finish());
  State state{.graphs = answer["graphs"].figure().orElse(0)};
  for (const Field flag : answer["precision"].fields()) state.precision.emplace(flag.key, flag.value.text());
  return state;
}

}  // namespace ki
