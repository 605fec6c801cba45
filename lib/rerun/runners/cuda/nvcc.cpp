#include "rerun/runners/cuda/nvcc.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/file.h"
#include "base/number.h"
#include "base/strings.h"
#include "rerun/launch/installation.h"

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
std::string loaderPath(std::string_view log) {
  std::string path = environmentVariable("LD_LIBRARY_PATH").value_or("");
  while (!log.empty()) {
    std::string_view line = takeLine(log);
    if (!takePrefix(line, "#$ LIBRARIES=")) continue;
    for (std::string_view word : split(line, contains(line, "\"") ? '"' : ' ')) {
      if (takePrefix(word, "-L") && !word.ends_with("/stubs"))
        path.append(path.empty() ? "" : ":").append(word);
    }
  }
  return path;
}

}  // namespace

Expected<Program> buildKernel(const Job& job, const Device& device, Supervisor& supervisor) {
  // nvcc hands its arguments to a shell, so none of them comes from the record or from a path of the user's.
  Launch tool{.kind = Launch::Kind::tool, .variables = job.variables};
  tool.workplace->lay("code", {job.code.path, "kernel.cu", {{"kernel.cu", job.code.text()}}});
  const std::string header = installedPart("kiverify_cuda.h");
  tool.workplace->lay("include", Bundle::ofFile("kiverify_cuda.h", readFile(header)));
  Expected<std::string> printed;
  const auto step = [&](std::vector<std::string> command) {
    tool.role = command[0] == "nm" ? "nm" : "nvcc";
    tool.command = std::move(command);
    if (printed)
      printed = supervisor.launcher().start(tool).and_then([](auto worker) { return worker->finish(); });
    return printed.value_or("");
  };
  const std::string& nvcc = supervisor.nvcc();
  Program program{.launch = {.variables = job.variables},
                  .toolchain = readNvccVersion(step({nvcc, "--version"}))};
  const std::string target = targetFlag(device, *program.toolchain);
  step({nvcc, "-O3", "-std=c++17", target, "-Xcompiler=-fPIC", "-I../include", "-c", "-o", "kernel.o",
        "../code/kernel.cu"});
  std::set<std::string_view> libraries =
      librariesCalled(step({"nm", "--undefined-only", "--portability", "kernel.o"}));
  std::vector<std::string> link{nvcc, target, "-shared", "-o", "kernel.so", "kernel.o"};
  link.insert(link.end(), libraries.begin(), libraries.end());
  step(link);
  libraries.erase(kLinkDriver);
  link.emplace_back("--dryrun");
  if (!libraries.empty()) program.launch.variables["LD_LIBRARY_PATH"] = loaderPath(step(link));
  if (!printed) return tl::unexpected(printed.error());
  const Bundle library = Bundle::ofFile("kernel.so", readFile(tool.workplace->scratch() + "/kernel.so"));
  program.code = {.kind = "kernel", .path = program.launch.workplace->lay("code", library)};
  return program;
}

}  // namespace ki
