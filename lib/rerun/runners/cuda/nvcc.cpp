#include "rerun/runners/cuda/nvcc.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/file.h"
#include "base/number.h"
#include "base/strings.h"
#include "identity/sha256.h"
#include "rerun/measure/installation.h"

namespace ki {
namespace {

constexpr std::string_view kLinkDriver = "-lcuda";

/// How the functions of each library start, before a capital letter. The first that fits counts.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kLibraries{{
    {"cublasLt", "-lcublasLt"},
    {"cublas", "-lcublas"},
    {"cudnn", "-lcudnn"},
    {"cufft", "-lcufft"},
    {"curand", "-lcurand"},
    {"cusolver", "-lcusolver"},
    {"cusparseLt", "-lcusparseLt"},
    {"cusparse", "-lcusparse"},
    {"nvJitLink", "-lnvJitLink"},
    {"nvrtc", "-lnvrtc"},
    {"cu", kLinkDriver},
}};

/// From "Cuda compilation tools, release 13.0, V13.0.88".
Toolchain readNvccVersion(std::string_view banner) {
  const auto after = [&](std::string_view marker) {
    const size_t at = banner.find(marker);
    const std::string_view rest = at == std::string_view::npos ? "" : banner.substr(at + marker.size(), 40);
    return std::string(rest.substr(0, rest.find_first_not_of("0123456789.")));
  };
  return {.cuda = after("release "), .compiler = std::string(trim("nvcc " + after(", V")))};
}

/// From sm_90 on, a chip's own instructions, such as wgmma, need the target with an "a", which came with CUDA
/// 12. -arch would also compile for the plain target, and fail there.
std::string targetFlag(const Device& device, const Toolchain& toolchain) {
  const std::string_view chip = std::string_view(device.architecture).substr(std::string_view("sm_").size());
  const bool hasOwnTarget = parseDecimal(chip) >= 90 && !toolchain.cuda.starts_with("11.");
  return fmt::format("-gencode=arch=compute_{0}{1},code=sm_{0}{1}", chip, hasOwnTarget ? "a" : "");
}

/// From `nm --undefined-only --portability`. A library that the code does not call need not be installed.
std::set<std::string_view> librariesCalled(std::string_view symbols) {
  std::set<std::string_view> flags;
  while (!symbols.empty()) {
    const std::string_view symbol = takeLine(symbols);
    const auto* const library = std::ranges::find_if(kLibraries, [&](const auto& entry) {
      const size_t length = entry.first.size();
      return symbol.starts_with(entry.first) && symbol.size() > length && isUpper(symbol[length]);
    });
    if (library != kLibraries.end()) flags.insert(library->second);
  }
  return flags;
}

/// The loader need not know where the toolkit is. `nvcc --dryrun` says, in a line such as
/// #$ LIBRARIES= "-L/cuda/lib64/stubs" "-L/cuda/lib64". Stubs are only for linking.
VariableChanges loaderPath(std::string_view log) {
  std::string path = environmentVariable("LD_LIBRARY_PATH").value_or("");
  while (!log.empty()) {
    std::string_view line = takeLine(log);
    if (!takePrefix(line, "#$ LIBRARIES=")) continue;
    for (std::string_view word : split(line, contains(line, "\"") ? '"' : ' ')) {
      if (takePrefix(word, "-L") && !word.ends_with("/stubs"))
        path.append(path.empty() ? "" : ":").append(word);
    }
  }
  return {{"LD_LIBRARY_PATH", path}};
}

/// nvcc hands its arguments to a shell, so none of them comes from the record or from a path of the user's.
std::optional<Outcome> build(const Job& job, const Device& device, const Workers& workers,
                             KernelBuild& made) {
  const std::string& nvcc = workers.settings().nvcc;
  VariableChanges variables = workerVariables(job.variables, false);
  variables["TMPDIR"] = ".";
  std::optional<Outcome> failure;
  const auto step = [&](std::string_view role, std::vector<std::string> arguments) {
    if (failure) return ProcessResult();
    OrOutcome<ProcessResult> ended = workers.run(
        {.arguments = std::move(arguments), .directory = made.folder.path(), .environment = variables}, role);
    if (const auto* outcome = std::get_if<Outcome>(&ended)) failure = *outcome;
    return failure ? ProcessResult() : std::get<ProcessResult>(std::move(ended));
  };

  made.folder.write("kernel.cu", job.sourceBytes);
  made.folder.write("kiverify_cuda.h", readFile(installedPart("kiverify_cuda.h")));
  made.toolchain = readNvccVersion(step("nvcc", {nvcc, "--version"}).out);
  const std::string target = targetFlag(device, made.toolchain);
  step("nvcc",
       {nvcc, "-O3", "-std=c++17", target, "-Xcompiler=-fPIC", "-I.", "-c", "-o", "kernel.o", "kernel.cu"});

  std::set<std::string_view> libraries =
      librariesCalled(step("nm", {"nm", "--undefined-only", "--portability", "kernel.o"}).out);
  std::vector<std::string> link{nvcc, target, "-shared", "-o", "kernel.so", "kernel.o"};
  link.insert(link.end(), libraries.begin(), libraries.end());
  step("nvcc", link);

  libraries.erase(kLinkDriver);
  if (!libraries.empty()) {
    link.emplace_back("--dryrun");
    made.variables = loaderPath(step("nvcc", link).err);
  }
  return failure;
}

}  // namespace

OrOutcome<const KernelBuild*> buildKernel(const Job& job, const Device& device, Workers& workers) {
  std::string key = sha256(job.sourceBytes).text();
  for (const auto& [name, value] : job.variables) key += fmt::format("\n{}={}", name, value);
  const auto [entry, isNew] = workers.builds().kernels.try_emplace(key);
  if (auto failure = isNew ? build(job, device, workers, entry->second) : std::nullopt) {
    workers.builds().kernels.erase(entry);
    return *failure;
  }
  return &entry->second;
}

}  // namespace ki
