#include "rerun/runner.h"

#include <fmt/format.h>

#include "base/file.h"
#include "base/strings.h"
#include "rerun/inspection.h"
#include "rerun/installation.h"

namespace ki {
namespace {

/// From "Cuda compilation tools, release 13.0, V13.0.88".
Toolchain readNvccVersion(std::string_view banner) {
  const auto after = [&](std::string_view marker) {
    const size_t at = banner.find(marker);
    const std::string_view rest = at == std::string_view::npos ? "" : banner.substr(at + marker.size(), 40);
    return std::string(rest.substr(0, rest.find_first_not_of("0123456789.")));
  };
  return {.cuda = after("release "), .compiler = std::string(trim("nvcc " + after(", V")))};
}

}  // namespace

OrOutcome<Round> Runner::nextRound() {
  if (request_.task.empty()) {
    if (auto failure = prepare()) return *failure;
  }
  OrOutcome<Round> result = workers_.runRound(request_);
  if (auto* round = std::get_if<Round>(&result)) {
    if (auto fault = inspect(*round)) return *fault;
    if (request_.job.interface == Interface::cuda) round->toolchain = compiledWith_;
  }
  return result;
}

std::optional<Outcome> Runner::prepare() {
  const bool isKernel = request_.job.interface == Interface::cuda;
  if (!workers_.onHost()) {
    if (const auto* failure = std::get_if<Outcome>(&workers_.device())) return *failure;
    if (isKernel) return compileKernel(std::get<Device>(workers_.device()));
  } else if (isKernel) {
    return Outcome::because(Reason::noGpu, "a CUDA kernel cannot be rehearsed on the CPU");
  }
  request_.task = "module";
  request_.code = scratch_.write("module.py", request_.job.sourceBytes);
  return {};
}

std::optional<Outcome> Runner::compileKernel(const Device& device) {
  const std::string& nvcc = workers_.settings().nvcc;
  const OrOutcome<ProcessResult> banner = workers_.run({.arguments = {nvcc, "--version"}}, "nvcc");
  if (const auto* failure = std::get_if<Outcome>(&banner)) return *failure;
  compiledWith_ = readNvccVersion(std::get<ProcessResult>(banner).out);

  // nvcc hands its arguments to a shell, so none of them comes from the record or from a path of the user's.
  scratch_.write("kernel.cu", request_.job.sourceBytes);
  scratch_.write("kiverify_cuda.h", readFile(installedPart("kiverify_cuda.h")));
  const OrOutcome<ProcessResult> compiled =
      workers_.run({.arguments = {nvcc, "-O3", "-std=c++17", "-arch=" + device.architecture, "-shared",
                                  "-Xcompiler=-fPIC", "-I.", "-o", "kernel.so", "kernel.cu"},
                    .directory = scratch_.path(),
                    .environment = {{"TMPDIR", "."}}},
                   "nvcc");
  if (const auto* failure = std::get_if<Outcome>(&compiled)) return *failure;
  request_.task = "kernel";
  request_.code = scratch_.path() + "/kernel.so";
  return {};
}

std::optional<Outcome> Runner::inspect(const Round& round) {
  if (!workers_.onHost()) {
    const auto& expected = std::get<Device>(workers_.device());
    if (!round.device || round.device->uuid != expected.uuid) {
      return Outcome::because(Reason::hardwareMismatch,
                              fmt::format("the worker ran on {}, not on the {} that was checked",
                                          round.device ? "another GPU" : "no GPU", expected.name));
    }
  }
  if (request_.job.interface != Interface::cuda) {
    if (auto difference = inputDifference(request_.job.inputs, round.inputs)) {
      return Outcome::because(Reason::workloadMismatch, *difference);
    }
  }
  return findEscapedWork(round);
}

}  // namespace ki
