#include "rerun/launch/process_launcher.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

#include "base/error.h"
#include "base/number.h"
#include "document/json_writer.h"
#include "rerun/launch/installation.h"

namespace ki {
namespace {

constexpr double kOwedSeconds = 30;
constexpr uintmax_t kLeastFreeBytes = 256U << 20U;

/// Ends the round of its workplace when the process has ended.
class PlacedWorker : public Worker {
 public:
  PlacedWorker(std::unique_ptr<Child> child, std::shared_ptr<Workplace> workplace)
      : child_(std::move(child)), workplace_(std::move(workplace)) {}
  ~PlacedWorker() override {
    child_.reset();
    workplace_->endRound(false);
  }

  Expected<std::string> ask(std::string_view request) override { return explained(child_->ask(request)); }
  Expected<std::string> finish() override { return explained(child_->finish()); }

 private:
  Expected<std::string> explained(Expected<std::string> answer) const {
    if (answer) return answer;
    Outcome& failure = answer.error();
    failure.message = workplace_->inAuthorsPaths(failure.message);
    failure.log = workplace_->inAuthorsPaths(failure.log);
    workplace_->endRound(true);
    // What the process wrote is gone by now, so it cannot be the one that filled the disk.
    const std::filesystem::path disk = std::filesystem::path(workplace_->path()).parent_path();
    if (const uintmax_t free = std::filesystem::space(disk).available;
        free < kLeastFreeBytes && failure.reason == Reason::workerFailed) {
      throw Error("{} has only {} MiB free, which may be why {}; set TMPDIR to a folder with more room",
                  disk.string(), free >> 20U, failure.message);
    }
    return answer;
  }

  std::unique_ptr<Child> child_;
  std::shared_ptr<Workplace> workplace_;
};

}  // namespace

ProcessLauncher::ProcessLauncher(LaunchSettings settings) : settings_(std::move(settings)) {
  requireWorkerParts();
  // A forked worker's parent ends at once, and the worker is then our child like any other.
  if (::prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) throw systemError("adopt", "workers");
  // PyTorch names a cache after the user, and fails where it finds no name.
  settings_.variables.emplace("USER", "kiverify");
}

Child::Limits ProcessLauncher::limitsOf(const Launch& launch) const {
  if (launch.isOwed) return {std::min(settings_.timeLimitSeconds, kOwedSeconds)};
  return {settings_.timeLimitSeconds, " (--timeout)", [this]() -> std::optional<Outcome> {
            if (settings_.isInterrupted && settings_.isInterrupted())
              return Outcome::because(Reason::interrupted, "kiverify was interrupted");
            if (secondsSince(start_) < settings_.budgetSeconds) return {};
            return Outcome::because(Reason::budget,
                                    fmt::format("the budget of {:g} s ran out", settings_.budgetSeconds));
          }};
}

Expected<pid_t> ProcessLauncher::execute(Subprocess process, const Variables& variables,
                                         const ChildPipes& pipes) const {
  for (const auto& [name, value] : ownEnvironment()) process.environment[name] = std::nullopt;
  for (const Variables* layer : {&settings_.variables, &variables}) {
    for (const auto& [name, value] : *layer) process.environment[name] = value;
  }
  process.inChild = [] { return ::setpgid(0, 0) == 0 && ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0; };
  const File nothing(::open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null");
  const int log = pipes.log.writer->descriptor();
  const bool isTool = !process.directory.empty();
  const auto started =
      startProcess(process, std::array{nothing.descriptor(), isTool ? log : nothing.descriptor(), log,
                                       pipes.channel.writer->descriptor()});
  if (started) return *started;
  return failWith(Reason::noRuntime, fmt::format("{} {}", process.arguments[0], started.error().describe()));
}

Expected<pid_t> ProcessLauncher::forkPython(const Launch& launch, const Variables& places,
                                            const ChildPipes& pipes) {
  if (!python_ || launch.variables != pythonVariables_) {
    python_.reset();
    ChildPipes own;
    const auto started =
        execute({{settings_.python, installedPart("kiverify_python.py")}}, launch.variables, own);
    if (!started) return started;
    python_ = std::make_unique<Child>(*started, std::move(own), settings_.python);
    pythonVariables_ = launch.variables;
  }
  JsonWriter request;
  request.beginObject().key("variables").beginObject();
  for (const auto& [name, value] : places) request.key(name).string(value);
  python_->limit(limitsOf(launch));
  Expected<std::string> answer = python_->ask(
      request.finish(), std::array{pipes.log.writer->descriptor(), pipes.channel.writer->descriptor()});
  const double child = answer ? readNumber(*answer).orElse(0) : 0;
  if (child > 1) return static_cast<pid_t>(child);
  python_.reset();
  if (answer) return failWith(Reason::noRuntime, settings_.python + " did not start a worker");
  if (answer.error().reason != Reason::workerFailed) return tl::unexpected(answer.error());
  return failWith(Reason::noRuntime, answer.error().message, answer.error().log);
}

Expected<std::unique_ptr<Worker>> ProcessLauncher::start(const Launch& launch) {
  const Child::Limits limits = limitsOf(launch);
  if (auto stop = limits.stop()) return tl::unexpected(*stop);
  ChildPipes pipes;
  Variables variables = launch.workplace->beginRound();
  Expected<pid_t> started;
  if (launch.kind == Launch::Kind::pythonWorker) {
    started = forkPython(launch, variables, pipes);
  } else if (launch.kind == Launch::Kind::nativeWorker) {
    // What is there already stays, so no variable of the record's moves a cache.
    variables.merge(Variables(launch.variables));
    started = execute({{installedPart("kiverify-worker")}}, variables, pipes);
  } else {
    // nvcc hands its temporary paths to a shell.
    variables["TMPDIR"] = ".";
    variables.merge(Variables(launch.variables));
    started =
        execute({.arguments = launch.command, .directory = launch.workplace->scratch()}, variables, pipes);
  }
  if (!started) return tl::unexpected(started.error());
  auto child = std::make_unique<Child>(*started, std::move(pipes), launch.role);
  child->limit(limits);
  return std::make_unique<PlacedWorker>(std::move(child), launch.workplace);
}

}  // namespace ki
