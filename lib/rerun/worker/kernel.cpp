#include "rerun/worker/kernel.h"

#include <algorithm>

#include "base/error.h"
#include "document/json.h"

namespace ki {
namespace {

JsonWriter& describeAll(JsonWriter& json, const std::vector<DeviceTensor*>& tensors) {
  json.beginArray();
  for (DeviceTensor* tensor : tensors) tensor->describe(json);
  return json.end();
}

}  // namespace

Kernel::Kernel(timer::Clock& clock, CUstream stream, std::string_view problem)
    : clock_(clock), problem_(parseTrustedJson(problem, tree_)) {
  const auto terminated = [&](std::string_view text) { return tree_.keepPadded(text); };
  for (const Field scalar : problem_["scalars"].fields()) {
    scalars_.push_back(
        {terminated(scalar.key), terminated(scalar.value["dtype"].text()), *scalar.value["value"].figure()});
  }
  std::ranges::sort(scalars_, {},
                    [](const kiverify_scalar& scalar) { return std::string_view(scalar.name); });
  tensors_.resize(problem_["tensors"].fields().size());
  views_.resize(tensors_.size());
  arguments_ = {KIVERIFY_CUDA_VERSION, views_.size(),   views_.data(),
                scalars_.size(),       scalars_.data(), stream};
}

std::string Kernel::draw(Node request) {
  inputs_.clear();
  for (size_t index = 0; index < tensors_.size(); ++index) {
    std::unique_ptr<DeviceTensor>& tensor = tensors_[index];
    const Field field = problem_["tensors"].fields()[index];
    const bool isOutput = field.value["isOutput"].isTrue();
    if (!tensor || request["buffers"].text() == "other") {
      if (tensor && !tensor->hasItsGuards()) overrun_ = tensor->name();
      // The old buffer is still there while the new one is made, so they cannot share an address.
      tensor = std::make_unique<DeviceTensor>(field.key, field.value);
      views_[index] = tensor->view();
      if (isOutput) tensor->draw(clock_, field.value["recipe"]);
    }
    if (isOutput && request["poisons"].isTrue()) tensor->poison();
    if (isOutput) continue;
    tensor->draw(clock_, request["recipes"][field.key]);
    inputs_.push_back(tensor.get());
  }
  JsonWriter json;
  return describeAll(json, inputs_).finish();
}

std::function<void()> Kernel::load(Node request) {
  const timer::SharedLibrary library(std::string(request["path"].text()).c_str());
  if (!library) throw Error("cannot load the compiled kernel: {}", library.failure());
  const std::string symbol(request["symbol"].text());
  const auto launch = library.find<decltype(&kiverify_launch)>({symbol.c_str()});
  if (launch == nullptr) throw Error("the source defines no extern \"C\" function named {}", symbol);
  return [this, launch, symbol] {
    if (const int status = launch(&arguments_); status != 0) throw Error("{} returned {}", symbol, status);
  };
}

std::string Kernel::look() {
  timer::driver().synchronize();
  outputs_.clear();
  for (const Node name : problem_["results"].items()) {
    for (const auto& tensor : tensors_) {
      if (tensor->name() == name.text()) outputs_.push_back(tensor.get());
    }
  }
  for (const auto& tensor : tensors_) {
    if (!tensor->hasItsGuards()) overrun_ = tensor->name();
  }
  JsonWriter json;
  describeAll(json.beginObject().key("inputs"), inputs_);
  return describeAll(json.key("outputs"), outputs_).key("overrun").string(overrun_).finish();
}

std::string Kernel::read(Node request) const {
  const auto whole = [&](std::string_view key) { return static_cast<uint64_t>(*request[key].figure()); };
  return (request["side"].text() == "inputs" ? inputs_ : outputs_)
      .at(whole("index"))
      ->read(whole("start"), whole("bytes"));
}

}  // namespace ki
