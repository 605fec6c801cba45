#include "rerun/measure/workers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/prctl.h>

#include <csignal>

#include "base/strings.h"
#include "base/unicode.h"
#include "document/json.h"
#include "rerun/measure/inspection.h"
#include "rerun/measure/installation.h"

namespace ki {
namespace {

/// Room for the reply to the longest round.
constexpr size_t kKeptWorkerBytes = 32U << 20U;
constexpr double kOwedSeconds = 30;

std::string endOfLog(std::string_view log) {
  constexpr size_t kLines = 12;
  constexpr size_t kBytes = 2000;
  log.remove_prefix(log.size() - std::min(log.size(), kBytes));
  while (!log.empty() && isContinuationByte(log.front())) log.remove_prefix(1);
  const std::vector<std::string_view> lines = split(trim(log), '\n');
  const auto shown = static_cast<std::ptrdiff_t>(std::min(lines.size(), kLines));
  return fmt::format("{}", fmt::join(lines.end() - shown, lines.end(), "\n"));
}

}  // namespace

OrOutcome<ProcessResult> Workers::run(Subprocess process, std::string_view role, bool isOwed) const {
  const auto stop = [&] { return isOwed ? std::nullopt : stop_.raised(); };
  if (auto stopped = stop()) return *stopped;
  process.timeLimitSeconds =
      isOwed ? std::min(settings_.timeLimitSeconds, kOwedSeconds) : settings_.timeLimitSeconds;
  process.cancelled = [&] { return stop().has_value(); };
  process.keptBytes = kKeptWorkerBytes;
  // A worker must not keep the GPU if kiverify is killed.
  process.inChild = [] { ::prctl(PR_SET_PDEATHSIG, SIGKILL); };
  ProcessResult result = runProcess(process);
  if (result.succeeded()) return result;
  // A job scheduler signals every process of a job, so the worker may be the first to go.
  if (auto stopped = stop()) return *stopped;
  if (result.ending == Ending::notStarted) {
    return Outcome::because(Reason::noRuntime, fmt::format("{} {}", process.arguments[0], result.describe()));
  }
  std::string message = fmt::format("{} {}", role, result.describe());
  if (result.ending == Ending::timedOut) {
    message += fmt::format(" of {:g} s{}", process.timeLimitSeconds, isOwed ? "" : " (--timeout)");
  } else if (result.ending == Ending::signalled && result.code == SIGKILL) {
    message += ", as happens when the machine runs out of memory";
  } else if (result.ending == Ending::exited && !result.channel.empty()) {
    message += ": " + endOfLog(result.channel);
  }
  return Outcome::because(Reason::workerFailed, message, endOfLog(result.err));
}

OrOutcome<Node> Workers::ask(const WorkerRequest& request, Tree& tree) {
  Subprocess process{.arguments = {installedPart("kiverify-worker")},
                     .input = encodeRequest(request, settings_.device),
                     .environment = request.variables,
                     .hasChannel = true};
  if (!request.command.empty()) {
    process.arguments = request.command;
    process.environment.merge(builds_.beginRound());
  }
  // What is there already stays, so no variable of the record's moves a cache.
  process.environment.merge(workerVariables(request.job.variables, onHost()));
  const OrOutcome<ProcessResult> ended =
      run(std::move(process), request.task == "reference" ? "the reference" : "the worker", request.isOwed);
  if (!request.command.empty()) {
    const auto* finished = std::get_if<ProcessResult>(&ended);
    builds_.endRound(finished != nullptr && !finished->channel.empty());
  }
  if (const auto* failure = std::get_if<Outcome>(&ended)) return *failure;

  const auto& result = std::get<ProcessResult>(ended);
  if (findInvalidUtf8(result.channel) != std::string_view::npos || parseJson(result.channel, tree) ||
      tree.root()["version"].figure().orElse(0) != kWorkerProtocolVersion) {
    return Outcome::because(Reason::workerFailed, "the worker exited with status 0 but gave no result",
                            endOfLog(result.err));
  }
  const Node reply = tree.root();
  if (!reply["refusal"]) return reply;
  return Outcome::because(
      reply["refusal"].text() == nameOf(Reason::noGpu) ? Reason::noGpu : Reason::noRuntime,
      std::string(reply["message"].text()));
}

std::vector<std::string> Workers::pythonCommand() const {
  return {settings_.python, installedPart("torch_worker.py")};
}

const OrOutcome<Device>& Workers::device() {
  if (device_) return *device_;
  Tree tree;
  const OrOutcome<Node> reply = ask({.task = "describe"}, tree);
  if (const auto* failure = std::get_if<Outcome>(&reply)) return device_.emplace(*failure);
  return device_.emplace(readDevice(std::get<Node>(reply)["device"]));
}

OrOutcome<DeviceSurvey> Workers::survey() {
  if (onHost()) return DeviceSurvey();
  if (const auto* failure = std::get_if<Outcome>(&device())) return *failure;
  Tree tree;
  const OrOutcome<Node> reply = ask({.task = "survey", .uuid = std::get<Device>(device()).uuid}, tree);
  if (const auto* failure = std::get_if<Outcome>(&reply)) return *failure;
  return readSurvey(std::get<Node>(reply)["survey"]);
}

OrOutcome<Round> Workers::runRound(const WorkerRequest& request) {
  const OrOutcome<DeviceSurvey> before = survey();
  if (const auto* failure = std::get_if<Outcome>(&before)) return *failure;
  Tree tree;
  OrOutcome<Node> reply = ask(request, tree);
  if (auto* failure = std::get_if<Outcome>(&reply)) {
    // The other process may be why this one ran out of memory or time.
    const auto load = describeOtherLoad(std::get<DeviceSurvey>(before));
    if (load && failure->reason == Reason::workerFailed) failure->message += "; " + *load;
    return *failure;
  }
  OrOutcome<Round> result = readRound(std::get<Node>(reply), request.job.timing.trials);
  if (auto* round = std::get_if<Round>(&result)) {
    round->before = std::get<DeviceSurvey>(before);
    if (!request.audit.empty()) round->watchedCalls = readWatchedCalls(std::get<Node>(reply)["calls"]);
    round->toolchain = request.toolchain.value_or(round->toolchain);
  }
  return result;
}

}  // namespace ki
