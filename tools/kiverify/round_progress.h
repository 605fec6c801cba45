#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "base/wording.h"
#include "common/console.h"
#include "rerun/verify/pipeline.h"

namespace ki {

/// A line on the terminal, once a second has passed, that says which round of which run is being measured.
class RoundProgress {
 public:
  /// With 0 for `runs`, it does not count them.
  explicit RoundProgress(size_t runs) : runs_(runs) {}
  RoundProgress(const RoundProgress&) = delete;
  RoundProgress& operator=(const RoundProgress&) = delete;
  ~RoundProgress() { clear(); }

  /// A sweep can take an hour, so its workloads are named in a log too.
  Listener listener() {
    return {.onRound = [this](size_t round) { showRound(round); },
            .onWorkload =
                [this](size_t number, size_t count, const std::string& name) {
                  clear();
                  writeDiagnostics(
                      fmt::format("kiverify: workload {} of {}: {}\n", number, count, printable(name)));
                }};
  }

  /// Round 0 is a run's audit.
  void showRound(size_t round) {
    started_ += round == 0 ? 1 : 0;
    const std::string run = runs_ == 0 ? "" : fmt::format(" run {} of {}", std::min(started_, runs_), runs_);
    show(round == 0 ? "auditing" + run : fmt::format("measuring{}, round {}", run, round));
  }

  void show(std::string label) {
    if (::isatty(STDERR_FILENO) != 1) return;
    activity_.reset();
    label_ = std::move(label);
    if (std::chrono::steady_clock::now() - start_ > std::chrono::seconds(1))
      writeDiagnostics("\r\x1B[K" + label_ + "…");
    activity_.emplace(label_);
  }

  /// Before anything else is printed.
  void clear() {
    if (!activity_) return;
    activity_.reset();
    writeDiagnostics("\r\x1B[K");
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  size_t runs_;
  size_t started_ = 0;
  std::string label_;
  std::optional<Progress> activity_;
};

}  // namespace ki
