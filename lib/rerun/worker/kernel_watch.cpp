#include "rerun/worker/kernel_watch.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <thread>
#include "base/error.h"
#include "base/file.h"

namespace ki {
namespace {

/// How long an output is left alone before the second look at it.
constexpr std::chrono::milliseconds kSettleTime(5);

/// With a file, the bytes are also written there.
uint32_t checksumOf(const DeviceTensor& tensor, const BlockView& view, const std::string& path = {}) {
  const File copy(path.empty() ? -1 : ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600),
                  path);
  if (!path.empty() && copy.descriptor() < 0) throw systemError("write", path);
  size_t sum = 0;
  tensor.read(view, [&](std::string_view block) {
    sum = 31 * sum + std::hash<std::string_view>()(block);
    if (!path.empty()) writeAll(copy.descriptor(), block, path);
  });
  return static_cast<uint32_t>(sum);
}

}  // namespace

KernelWatch::KernelWatch(Node request, KernelTensors& tensors)
    : request_(request),
      tensors_(tensors),
      checks_(decodeChecks(request["audit"])),
      trial_(-1 - static_cast<int>(request["timing"]["discarded"].figure().orElse(0))),
      inputs_(sumInputs()) {
  calls_.beginArray();
}

KernelWatch::Checksums KernelWatch::sumInputs() const {
  Checksums sums;
  for (const auto& tensor : tensors_.all()) {
    if (!tensors_.isOutput(tensor->spec())) sums[tensor->spec().name] = checksumOf(*tensor, view_);
  }
  return sums;
}

void KernelWatch::noteDamage() {
  for (const auto& [name, sum] : sumInputs()) {
    if (sum != inputs_.at(name)) changed_.push_back(name);
  }
  for (const auto& tensor : tensors_.all()) {
    if (!tensor->hasItsGuards()) overrun_ = tensor->spec().name;
  }
}

bool KernelWatch::beforeTrial() {
  if (++trial_ != checks_.at(next_).trial) return false;
  const Check& check = checks_[next_];
  // The calls since the last check may have done damage too.
  noteDamage();
  if (request_["timing"]["newInputs"].isTrue()) changed_.clear();
  if (check.moves) tensors_.move();
  for (const auto& tensor : tensors_.all()) {
    // A control in the same buffers keeps its outputs, or code could tell it from a timed call by the NaN.
    if (tensors_.isOutput(tensor->spec()) && (check.moves || check.seed != 0)) tensor->poison();
  }
  for (const auto& tensor : tensors_.all()) {
    if (!tensors_.isOutput(tensor->spec())) tensor->refill(check.seed);
  }
  view_ = check.view;
  inputs_ = sumInputs();
  return true;
}

void KernelWatch::writeOutputs() {
  const std::string_view folder = request_["audit"]["folder"].text();
  std::vector<std::pair<const DeviceTensor*, uint32_t>> outputs;
  for (const Node name : request_["results"].items()) {
    for (const auto& tensor : tensors_.all()) {
      if (tensor->spec().name != name.text()) continue;
      const std::string path =
          folder.empty() ? "" : fmt::format("{}/subject-{}-{}", folder, next_, outputs.size());
      outputs.emplace_back(tensor.get(), checksumOf(*tensor, view_, path));
    }
  }
  std::this_thread::sleep_for(kSettleTime);
  timer::driver().synchronize();
  calls_.key("outputs").beginArray();
  for (const auto& [tensor, sum] : outputs) {
    calls_.beginObject().key("dtype").string(tensor->spec().dtype).key("shape").beginArray();
    for (const int64_t size : tensor->spec().shape) calls_.count(size);
    calls_.end().key("bytes").count(tensor->denseBytes()).key("checksum").count(sum);
    calls_.key("late").boolean(checksumOf(*tensor, view_) != sum).end();
  }
  calls_.end();
}

void KernelWatch::afterTrial() {
  if (trial_ != checks_.at(next_).trial) return;
  calls_.beginObject();
  writeOutputs();
  noteDamage();
  calls_.key("changedInputs").beginArray();
  for (const std::string& name : changed_) calls_.string(name);
  std::string sums;
  for (const auto& [name, sum] : inputs_) sums += fmt::format("{} ", sum);
  calls_.end().key("overrun").string(overrun_).key("inputs").string(sums).end();
  ++next_;
}

}  // namespace ki
