#pragma once

#include <fmt/format.h>

#include <functional>

#include "base/file.h"
#include "base/number.h"
#include "document/json.h"
#include "rerun/verify/pipeline.h"

namespace ki::test {

/// Starts no process. Its card is an H100, and the text of a job's code is the nanoseconds that a call takes.
class FakeLauncher : public Launcher {
 public:
  Expected<std::unique_ptr<Worker>> start(const Launch& launch) override {
    if (stop && !launch.isOwed) return tl::unexpected(*stop);
    return std::make_unique<FakeWorker>(*this);
  }

  /// What each worker loaded, in order: a job's code, or "calibration".
  std::vector<std::string> loaded;
  /// The time of a built-in kernel. With 0 it fails.
  std::function<double(std::string_view kernel)> builtInNs = [](std::string_view) { return 1e6; };
  /// Replaces the answer to a call, if it is set.
  std::string callAnswer;
  /// Once set, only owed workers start.
  std::optional<Outcome> stop;

 private:
  class FakeWorker : public Worker {
   public:
    explicit FakeWorker(FakeLauncher& owner) : owner_(owner) {}
    Expected<std::string> finish() override { return ""; }
    Expected<std::string> ask(std::string_view text) override {
      Tree tree;
      const Node request = parseTrustedJson(text, tree);
      const std::string_view operation = request["op"].text();
      if (operation == "load") return load(request);
      if (operation == "call" && !owner_.callAnswer.empty()) return owner_.callAnswer;
      if (operation == "call")
        return fmt::format(R"({{"sampleNs": {}, "hostNs": 1, "gapNs": 1}})", sampleNs_);
      return R"({"name": "NVIDIA H100 80GB HBM3", "uuid": "0", "architecture": "sm_90", "torch": "2.9.0"})";
    }

   private:
    Expected<std::string> load(Node request) {
      const bool isBuiltIn = request["kind"].text() == "built-in";
      const std::string code = isBuiltIn ? "calibration" : readFile(std::string(request["path"].text()));
      if (sampleNs_ == 0) owner_.loaded.push_back(code);
      sampleNs_ = isBuiltIn ? owner_.builtInNs(request["symbol"].text()) : readNumber(code).orElse(0);
      if (sampleNs_ == 0) return failWith(Reason::workerFailed, "it does not load");
      return "{}";
    }

    FakeLauncher& owner_;
    double sampleNs_ = 0;
  };
};

/// A ready run of a function whose operation names no reference.
inline RunPlan plannedRun(const std::string& code, double claimedNs) {
  Digest digest;
  std::ranges::copy(fmt::format("{} {}", code, claimedNs), digest.bytes.begin());
  return {.run = digest,
          .name = code,
          .job = Job{.interface = kFunctionInterface,
                     .code = Bundle::ofFile("code.py", code),
                     .reference = {.isUnnamed = true},
                     .timing = {.trials = 10}},
          .claim = {.value = claimedNs}};
}

}  // namespace ki::test
