#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace ki::kernelbench {

/// The `sourceNative.source` of its runs.
constexpr std::string_view kSourceName = "kernelbench";
constexpr std::string_view kModuleFolder = "KernelBench";
constexpr std::string_view kTimingFolder = "results/timing";
constexpr std::string_view kOldHost = "H100_PCIe_LambdaLabs";
constexpr std::string_view kNewHost = "H100_Modal";

/// A way to run a module, with a timing file of its own on each host.
struct Mode {
  std::string_view name;
  std::string_view fileName;
  std::string_view interface;
  std::string_view title;
};

inline constexpr std::array<Mode, 2> kModes = {{
    {"torch", "baseline_time_torch.json", "torch_eager", "PyTorch eager"},
    {"torch-compile-inductor", "baseline_time_torch_compile_inductor_default.json", "torch_compile_inductor",
     "torch.compile (inductor)"},
}};

bool isLevel(std::string_view name);

struct ProblemId {
  /// "level1"
  std::string level;
  /// "27_RegNet.py"
  std::string fileName;

  std::string path() const;
  /// Where GitHub shows the module as of a commit.
  std::string url(std::string_view commit) const;
};

/// The commit in a URL that ProblemId::url() made.
std::optional<std::string> commitCitedBy(std::string_view url);

struct TimingFileId {
  std::string host;
  /// Null for a file of any other mode.
  const Mode* mode = nullptr;

  /// Takes `results/timing/<host>/<name>.json`, and no other path.
  static std::optional<TimingFileId> parse(std::string_view path);
  std::string path() const;
  /// Whether it is of a host whose timings KernelBench publishes. Those are of fp32.
  bool isPublished() const { return host == kOldHost || host == kNewHost; }
};

struct RunId {
  TimingFileId timings;
  ProblemId problem;

  /// Takes `<host>/<mode>/<level>/<problem>.py`.
  static std::optional<RunId> parse(std::string_view externalId);
  std::string externalId() const;
};

/// Whether a path is `KernelBench/<level>/<problem>.py`.
bool isModulePath(std::string_view path);

}  // namespace ki::kernelbench
