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

/// The paths of a rule for make.
std::vector<std::string> pathsOfRule(std::string_view rule) {
  std::vector<std::string> paths(1);
  for (size_t at = 0; at < rule.size(); ++at) {
    const bool isEscape =
        at + 1 < rule.size() && ((rule[at] == '\\' && rule[at + 1] != '\n') || rule.substr(at, 2) == "$$");
    if (isEscape || !contains(" \t\n\\", rule.substr(at, 1))) {
      paths.back() += rule[at += isEscape ? 1 : 0];
    } else if (!paths.back().empty()) {
      paths.emplace_back();
    }
  }
  return paths;
}

/// Runs one tool after another on a kernel. The first failure stays, and later steps do nothing.
class KernelTools {
 public:
  KernelTools(const Job& job, Supervisor& supervisor)
      : tool{.kind = Launch::Kind::tool, .variables = job.variables}, launcher_(supervisor.launcher()) {
    // nvcc hands its arguments to a shell, so none of them comes from the record or from a path of the
    // user's.
    Bundle code{job.code.path, "kernel.cu", job.code.files};
    while (code.entry != job.code.entry && code.files.contains(code.entry)) code.entry.insert(0, "_");
    code.files[code.entry] = job.code.files.at(job.code.entry);
    tool.workplace->lay("code", code);
    tool.workplace->lay("include",
                        Bundle::ofFile("kiverify_cuda.h", readFile(installedPart("kiverify_cuda.h"))));
    source = "../code/" + code.entry;
  }

  std::string operator()(std::vector<std::string> command) {
    tool.role = command[0] == "nm" ? "nm" : "nvcc";
    tool.command = std::move(command);
    if (printed) printed = launcher_.start(tool).and_then([](auto worker) { return worker->finish(); });
    return printed.value_or("");
  }

  Launch tool;
  std::string source;
  Expected<std::string> printed;

 private:
  Launcher& launcher_;
};

}  // namespace

Expected<std::vector<std::string>> listIncludes(const Job& job, Supervisor& supervisor) {
  if (supervisor.onHost() || !supervisor.device()) return {};
  KernelTools step(job, supervisor);
  step.tool.codeInPlace = job.code.path;
  constexpr std::string_view kLink = "../author/";
  std::filesystem::create_directory_symlink(std::filesystem::absolute(job.code.folder() + "."),
                                            step.tool.workplace->path() + "/author");
  const std::string& nvcc = supervisor.nvcc();
  const std::string target = targetFlag(*supervisor.device(), readNvccVersion(step({nvcc, "--version"})));
  step({nvcc, "-std=c++17", target, "-I../include", "-I../author", "-M", "-MF", "rule", step.source});
  if (!step.printed) return tl::unexpected(step.printed.error());
  std::vector<std::string> files;
  for (const std::string& path : pathsOfRule(readFile(step.tool.workplace->scratch() + "/rule"))) {
    if (path.starts_with(kLink)) files.push_back(path.substr(kLink.size()));
    if (path.starts_with('/') && contains(job.code.text(), '"' + path + '"')) files.push_back(path);
  }
  return files;
}

Expected<Program> buildKernel(const Job& job, const Device& device, Supervisor& supervisor) {
  KernelTools step(job, supervisor);
  const std::string& nvcc = supervisor.nvcc();
  Program program{.launch = {.variables = job.variables},
                  .toolchain = readNvccVersion(step({nvcc, "--version"}))};
  const std::string target = targetFlag(device, *program.toolchain);
  step({nvcc, "-O3", "-std=c++17", target, "-Xcompiler=-fPIC", "-I../include", "-I../code", "-c", "-o",
        "kernel.o", step.source});
  std::set<std::string_view> libraries =
      librariesCalled(step({"nm", "--undefined-only", "--portability", "kernel.o"}));
  std::vector<std::string> link{nvcc, target, "-shared", "-o", "kernel.so", "kernel.o"};
  link.insert(link.end(), libraries.begin(), libraries.end());
  step(link);
  libraries.erase(kLinkDriver);
  link.emplace_back("--dryrun");
  if (!libraries.empty()) program.launch.variables["LD_LIBRARY_PATH"] = loaderPath(step(link));
  if (!step.printed) return tl::unexpected(step.printed.error());
  const Bundle library = Bundle::ofFile("kernel.so", readFile(step.tool.workplace->scratch() + "/kernel.so"));
  program.code = {.kind = "kernel", .path = program.launch.workplace->lay("code", library)};
  return program;
}

}  // namespace ki
