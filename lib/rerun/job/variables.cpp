#include "rerun/job/variables.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>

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
/// Workers get these of ours, and the tuning variables that end harmlessly. They say where things are.
constexpr std::string_view kShared =
    "CC CONDA_PREFIX CPATH CPLUS_INCLUDE_PATH CUDAHOSTCXX CUDA_DEVICE_ORDER CUDA_HOME "
    "CUDA_MPS_PIPE_DIRECTORY "
    "CUDA_PATH CUDA_VISIBLE_DEVICES CUTLASS_DIR CXX C_INCLUDE_PATH HOME LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH "
    "LIBRARY_PATH "
    "MAX_JOBS NVCC_CCBIN PATH PYENV_ROOT PYENV_VERSION PYTHONDONTWRITEBYTECODE PYTHONHOME PYTHONNOUSERSITE "
    "PYTHONPATH PYTHONUSERBASE TZ VIRTUAL_ENV";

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

bool isAlwaysShared(const std::string& name) {
  return isListed(split(kShared, ' '), name) || isListed(kMachineSwitches, name) ||
         (startsWithAny(name, kTimingPrefixes) && !changesTiming(name));
}

bool holds(const Variables& variables, const std::string& name, std::string_view value) {
  const auto found = variables.find(name);
  return found != variables.end() && found->second == value;
}

}  // namespace

SharedEnvironment::SharedEnvironment(const Variables& own, const std::vector<std::string>& allowed,
                                     bool onHost) {
  for (const auto& [name, value] : own) {
    const auto fits = [text = name.c_str()](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), text, 0) == 0;
    };
    // On the CPU, a worker switches Triton's interpreter on in any case.
    if (isAlwaysShared(name) || (onHost && name == "TRITON_INTERPRET")) {
      shared[name] = value;
    } else if (changesTiming(name) ? isListed(allowed, name) : std::ranges::any_of(allowed, fits)) {
      shared[name] = value;
      added.push_back(name);
    } else if (changesTiming(name)) {
      const std::string kept = name.starts_with("NVCC_") ? locatingFlags(value) : "";
      if (!kept.empty()) shared[name] = kept;
      if (kept.empty() || kept != trim(value)) withheld[name] = value;
    }
  }
}

StatedVariables weighVariables(Node stated, const SharedEnvironment& ours, std::string_view source,
                               bool isPython) {
  const auto matters = [&](const std::string& name) {
    return (changesTiming(name) && (isPython || !startsWithAny(name, kPythonPrefixes))) ||
           isReadBy(source, name);
  };
  StatedVariables variables;
  std::vector<std::string> settings;
  std::vector<std::string> unmet;
  std::vector<std::string> ignored;
  for (const Field field : stated.fields()) {
    const std::string name(field.key);
    const std::string_view value = field.value.text();
    if (maySet(name, value) || holds(ours.shared, name, value) || holds(ours.withheld, name, value)) {
      variables.given.emplace(name, value);
      settings.push_back(fmt::format("{}={}", name, quote(value)));
    } else {
      (matters(name) ? unmet : ignored).push_back(name);
    }
  }
  std::vector<std::string> unstated;
  std::ranges::copy_if(ours.added, std::back_inserter(unstated),
                       [&](const std::string& name) { return !stated[name] && matters(name); });
  for (const auto& [name, value] : ours.withheld) {
    if (!variables.given.contains(name)) variables.removed.push_back(name);
  }

  const auto note = [&](const std::vector<std::string>& names, std::string_view sentence,
                        bool isExcuse = false) {
    if (names.empty()) return;
    variables.notes.push_back(replaceAll(sentence, "{}", listOf(names)));
    if (isExcuse) variables.excuses.push_back(variables.notes.back());
  };
  note(ignored, "the record states {}, which kiverify does not set");
  note(unmet,
       "the record states {}, which can change a time, and which the workers get only if you export the same "
       "value and name it with --env",
       true);
  note(unstated, "the code or its libraries read {}, which --env passes on and the record does not state",
       true);
  note(variables.removed, "the workers ran without this shell's {}, which can change a time");
  note(settings, "the workers had {}, as the record states");
  return variables;
}

}  // namespace ki
