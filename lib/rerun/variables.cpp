#include "rerun/variables.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>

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
                                     "CUDNN_",
                                     "CUPY_ACCELERATORS",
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

bool isListed(const auto& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool changesTiming(std::string_view name) {
  return isListed(kSwitches, name) ||
         (std::ranges::any_of(kTimingPrefixes, [&](const char* start) { return name.starts_with(start); }) &&
          std::ranges::none_of(kHarmlessEndings, [&](const char* end) { return name.ends_with(end); }));
}

bool maySet(std::string_view name, std::string_view value) {
  const auto isPlain = [](char c) {
    return isDigit(c) || isLower(c) || isUpper(c) || contains("_:,.", {&c, 1});
  };
  return (isListed(kSwitches, name) || isListed(kMachineSwitches, name)) &&
         std::ranges::all_of(value, isPlain);
}

bool isNamedIn(std::string_view source, std::string_view name) {
  return contains(source, fmt::format("\"{}\"", name)) || contains(source, fmt::format("'{}'", name));
}

/// Of nvcc's flags, those that find the host's compiler, headers and libraries. conda's nvcc needs them.
std::string locatingFlags(std::string_view flags) {
  constexpr std::array kLocating{"-ccbin", "--compiler-bindir", "-I", "-L", "-isystem"};
  std::string kept;
  bool isValue = false;
  for (const std::string_view word : split(flags, ' ')) {
    if (word.empty()) continue;
    if (isValue || word.ends_with("-allow-unsupported-compiler") ||
        std::ranges::any_of(kLocating, [&](const char* flag) { return word.starts_with(flag); })) {
      kept.append(kept.empty() ? "" : " ").append(word);
    }
    isValue = isListed(kLocating, word);
  }
  return kept;
}

VariableChanges removals(bool onHost) {
  VariableChanges changes;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text(*entry);
    const std::string name(text.substr(0, text.find('=')));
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

StatedVariables readStatedVariables(Node stated, std::string_view source) {
  StatedVariables variables;
  for (const Field field : stated.fields()) {
    const std::string name(field.key);
    const std::string_view value = field.value.text();
    const bool isName = name.find_first_of({'=', '\0'}) == std::string::npos;
    if (maySet(name, value) || (isName && environmentVariable(name.c_str()) == value)) {
      variables.given.emplace(name, value);
    } else {
      (changesTiming(name) || isNamedIn(source, name) ? variables.unmet : variables.ignored).push_back(name);
    }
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
