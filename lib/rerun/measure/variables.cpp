#include "rerun/measure/variables.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

#include "base/file.h"
#include "base/strings.h"
#include "base/wording.h"

namespace ki {
namespace {

/// Each of these changes what runs or how fast, and none names a file, a program or a compiler's flag. They
/// are removed from our environment, and a record may set them.
constexpr std::array kSwitches{"CUBLASLT_WORKSPACE_SIZE",
                               "CUBLAS_WORKSPACE_CONFIG",
                               "CUDA_DEVICE_MAX_CONNECTIONS",
                               "CUDA_FORCE_PTX_JIT",
                               "CUDA_LAUNCH_BLOCKING",
                               "CUDA_SCALE_LAUNCH_QUEUES",
                               "CUDNN_CONV_WSCAP_DBG",
                               "NVIDIA_TF32_OVERRIDE",
                               "PYTORCH_ALLOC_CONF",
                               "PYTORCH_CUDA_ALLOC_CONF",
                               "PYTORCH_NO_CUDA_MEMORY_CACHING",
                               "TORCHDYNAMO_DISABLE",
                               "TORCHINDUCTOR_COORDINATE_DESCENT_TUNING",
                               "TORCHINDUCTOR_CUDAGRAPHS",
                               "TORCHINDUCTOR_FREEZING",
                               "TORCHINDUCTOR_MAX_AUTOTUNE",
                               "TORCHINDUCTOR_MAX_AUTOTUNE_GEMM",
                               "TORCHINDUCTOR_MAX_AUTOTUNE_POINTWISE",
                               "TORCH_ALLOW_TF32_CUBLAS_OVERRIDE",
                               "TORCH_BLAS_PREFER_CUBLASLT",
                               "TORCH_COMPILE_DISABLE",
                               "TORCH_CUDNN_V8_API_DISABLED",
                               "TORCH_CUDNN_V8_API_LRU_CACHE_LIMIT",
                               "TRITON_F32_DEFAULT"};

/// A record may set these too. Ours stay, because they fit the process to this machine.
constexpr std::array kMachineSwitches{"CUDA_MODULE_LOADING", "MKL_NUM_THREADS", "OMP_NUM_THREADS"};

/// Variables whose names start so are removed too, and no record can set them.
constexpr std::array kTimingPrefixes{"CUBLAS",
                                     "CUDAFE_FLAGS",
                                     "CUDA_AUTO_BOOST",
                                     "CUDA_DEVICE_DEFAULT_PERSISTING_L2",
                                     "CUDA_DEVICE_MAX_",
                                     "CUDA_DISABLE_PERF_BOOST",
                                     "CUDA_FORCE_JIT",
                                     "CUDA_MANAGED_FORCE_DEVICE_ALLOC",
                                     "CUDA_MPS_ACTIVE_THREAD_PERCENTAGE",
                                     "CUDNN_",
                                     "CUPY_ACCELERATORS",
                                     "CUPY_CUDA_PER_THREAD_DEFAULT_STREAM",
                                     "CUPY_TF32",
                                     "DISABLE_ADDMM_CUDA_LT",
                                     "DISABLE_LLVM_OPT",
                                     "DISABLE_PTXAS_OPT",
                                     "NVCC_APPEND_FLAGS",
                                     "NVCC_PREPEND_FLAGS",
                                     "PTXAS_",
                                     "PYTORCH_JIT",
                                     "PYTORCH_TUNABLEOP_",
                                     "TORCHDYNAMO_",
                                     "TORCHINDUCTOR_",
                                     "TORCH_COMPILE_",
                                     "TORCH_CUBLAS",
                                     "TORCH_CUDA_ARCH_LIST",
                                     "TORCH_CUDA_SANITIZER",
                                     "TORCH_CUDNN_",
                                     "TORCH_DYNAMO_",
                                     "TORCH_LINALG_",
                                     "TRITON_"};

/// Among those, names that end so only say where a tool or a cache is, or what was installed.
constexpr std::array kHarmlessEndings{"_PATH", "_DIR", "_HOME", "_ROOT", "_VERSION", "_COMPILE_THREADS"};

/// This one ends so too, but loads a profiler into the process.
constexpr std::string_view kProfilerHook = "CUDA_INJECTION64_PATH";
/// Only Python's libraries read variables whose names start so.
constexpr std::array kPythonPrefixes{"CUPY_", "DISABLE_", "PTXAS_", "PYTORCH_", "TORCH", "TRITON_"};
/// Every shell has some of these, and they say where things are.
constexpr std::array kPlaces{"CUDA_VISIBLE_DEVICES", "HOME", "PATH", "PWD", "TMPDIR"};

bool startsWithAny(std::string_view name, const auto& starts) {
  return std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); });
}

bool endsHarmlessly(std::string_view name) {
  return std::ranges::any_of(kHarmlessEndings, [&](const char* end) { return name.ends_with(end); });
}

bool isListed(const auto& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool changesTiming(std::string_view name) {
  return isListed(kSwitches, name) || name == kProfilerHook ||
         (startsWithAny(name, kTimingPrefixes) && !endsHarmlessly(name));
}

bool maySet(std::string_view name, std::string_view value) {
  const auto isPlain = [](char c) {
    return isDigit(c) || isLower(c) || isUpper(c) || contains("_:,.", {&c, 1});
  };
  return (isListed(kSwitches, name) || isListed(kMachineSwitches, name)) &&
         std::ranges::all_of(value, isPlain);
}

/// The name may reach getenv() through a constant or a loop, so any string with it counts.
bool isReadBy(std::string_view source, std::string_view name) {
  if (name == "C" /* as in extern "C" */ || !(contains(source, "getenv") || contains(source, "environ")))
    return false;
  return contains(source, fmt::format("\"{}\"", name)) || contains(source, fmt::format("'{}'", name));
}

/// Of nvcc's flags, those that find the host's compiler, headers and libraries. conda's nvcc needs them.
std::string locatingFlags(std::string_view flags) {
  constexpr std::array kLocating{"-ccbin", "--compiler-bindir", "-I", "-L", "-isystem"};
  std::string kept;
  bool isValue = false;
  for (const std::string_view word : split(flags, ' ')) {
    if (word.empty()) continue;
    if (isValue || word.ends_with("-allow-unsupported-compiler") || startsWithAny(word, kLocating)) {
      kept.append(kept.empty() ? "" : " ").append(word);
    }
    isValue = isListed(kLocating, word);
  }
  return kept;
}

std::set<std::string> ownVariables() {
  std::set<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) names.emplace(*entry, std::strcspn(*entry, "="));
  return names;
}

VariableChanges removals(bool onHost) {
  VariableChanges changes;
  for (const std::string& name : ownVariables()) {
    // Only in its interpreter can Triton be rehearsed without a GPU.
    if (!changesTiming(name) || (onHost && name == "TRITON_INTERPRET")) continue;
    const std::string value = environmentVariable(name.c_str()).value_or("");
    const std::string kept = name.starts_with("NVCC_") ? locatingFlags(value) : "";
    if (kept.empty()) {
      changes[name] = std::nullopt;
    } else if (kept != trim(value)) {
      changes[name] = kept;
    }
  }
  return changes;
}

}  // namespace

StatedVariables readStatedVariables(Node stated, std::string_view source, bool isPython) {
  StatedVariables variables;
  for (const Field field : stated.fields()) {
    const std::string name(field.key);
    const std::string_view value = field.value.text();
    const bool isName = name.find_first_of({'=', '\0'}) == std::string::npos;
    if (maySet(name, value) || (isName && environmentVariable(name.c_str()) == value)) {
      variables.given.emplace(name, value);
    } else {
      const bool isTuning = changesTiming(name) && (isPython || !startsWithAny(name, kPythonPrefixes));
      (isTuning || isReadBy(source, name) ? variables.unmet : variables.ignored).push_back(name);
    }
  }
  for (const std::string& name : ownVariables()) {
    const bool isPlace = isListed(kPlaces, name) || name.ends_with("_DIR") || name.ends_with("_HOME");
    if (!isPlace && !changesTiming(name) && !stated[name] && isReadBy(source, name))
      variables.unstated.push_back(name);
  }
  return variables;
}

VariableChanges workerVariables(const Variables& given, bool onHost) {
  VariableChanges changes = removals(onHost);
  for (const auto& [name, value] : given) changes[name] = value;
  return changes;
}

std::vector<std::string> removedVariables(const Variables& given, bool onHost) {
  std::vector<std::string> names;
  for (const auto& [name, value] : removals(onHost)) {
    if (!given.contains(name)) names.push_back(name);
  }
  return names;
}

std::string describeUnstated(const std::vector<std::string>& names) {
  return fmt::format("the source reads {}, which this shell has and the record does not state",
                     listOf(names));
}

std::vector<std::string> variableNotes(const Variables& given, const std::vector<std::string>& removed) {
  std::vector<std::string> notes;
  if (!removed.empty()) {
    notes.push_back(
        fmt::format("the workers ran without this shell's {}, which can change a time", listOf(removed)));
  }
  std::vector<std::string> settings;
  for (const auto& [name, value] : given) settings.push_back(fmt::format("{}={}", name, quote(value)));
  if (!settings.empty())
    notes.push_back(fmt::format("the workers had {}, as the record states", listOf(settings)));
  return notes;
}

}  // namespace ki
