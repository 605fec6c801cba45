#include "rerun/launch/process_launcher.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <fmt/ranges.h>

#include <csignal>

#include "base/error.h"
#include "base/number.h"
#include "base/strings.h"
#include "document/json_writer.h"
#include "rerun/launch/confine.h"
#include "rerun/launch/excess.h"
#include "rerun/launch/installation.h"

namespace ki {
namespace {

constexpr double kOwedSeconds = 30;
/// nvcc hands its temporary paths to a shell.
constexpr std::string_view kToolsTemporaryFolder = ".";
constexpr uintmax_t kLeastFreeBytes = 256U << 20U;

/// Ends the round of its workplace when the process has ended.
class PlacedWorker : public Worker {
 public:
  PlacedWorker(std::unique_ptr<Child> child, std::shared_ptr<Workplace> workplace, bool isConfined)
      : child_(std::move(child)), workplace_(std::move(workplace)), isConfined_(isConfined) {}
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
    const auto shows = [&](const char* words) { return contains(failure.message + failure.log, words); };
    if (isConfined_ && (shows("Permission denied") || shows("Operation not permitted")))
      failure.message += "; the sandbox may have denied it, and --allow-read DIR lets it read a folder";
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
  bool isConfined_;
};

/// A confined process has another working directory than ours.
LaunchSettings withAbsolutePaths(LaunchSettings settings) {
  for (auto& [name, value] : settings.variables) {
    if (!isSearchPath(name) && name != "PATH") continue;
    std::vector<std::string> folders;
    for (const std::string_view folder : split(value, ':')) {
      if (!folder.empty()) folders.push_back(std::filesystem::absolute(folder));
    }
    value = fmt::format("{}", fmt::join(folders, ":"));
  }
  return settings;
}

}  // namespace

ProcessLauncher::ProcessLauncher(LaunchSettings settings)
    : settings_(withAbsolutePaths(std::move(settings))), readable_(settings_.reading, settings_.variables) {
  requireWorkerParts();
  readable_.add(installedPart(""));
  if (settings_.isSandboxed) confinement = Confinement::full;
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
                                         const ChildPipes& pipes,
                                         const std::optional<Sandbox>& sandbox) const {
  for (const auto& [name, value] : ownEnvironment()) process.environment[name] = std::nullopt;
  for (const Variables* layer : {&settings_.variables, &variables}) {
    for (const auto& [name, value] : *layer) process.environment[name] = value;
  }
  // The child's descriptors 0 to 3 are replaced before it is confined.
  const File ruleset(sandbox ? ::fcntl(sandbox->ruleset.descriptor(), F_DUPFD_CLOEXEC, 4) : -1,
                     "the sandbox");
  process.inChild = [&] {
    return ::setpgid(0, 0) == 0 && ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
           (!sandbox || confine(ruleset.descriptor(), sandbox->filter));
  };
  const File nothing(::open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null");
  const int log = pipes.log.writer->descriptor();
  const bool isTool = variables.contains("TMPDIR") && variables.at("TMPDIR") == kToolsTemporaryFolder;
  const auto started =
      startProcess(process, std::array{nothing.descriptor(), isTool ? log : nothing.descriptor(), log,
                                       pipes.channel.writer->descriptor()});
  if (started) return *started;
  return failWith(Reason::noRuntime, fmt::format("{} {}", process.arguments[0], started.error().describe()));
}

Expected<std::string> ProcessLauncher::askPython(const Launch& launch, std::string_view request,
                                                 std::span<const int> descriptors) {
  python_->limit(limitsOf(launch));
  Expected<std::string> answer = python_->ask(request, descriptors);
  if (answer) return answer;
  python_.reset();
  if (answer.error().reason != Reason::workerFailed) return answer;
  return failWith(Reason::noRuntime, answer.error().message, answer.error().log);
}

Expected<void> ProcessLauncher::startPython(const Launch& launch) {
  if (python_ && launch.variables == pythonVariables_) return {};
  python_.reset();
  ChildPipes own;
  const auto started =
      execute({{settings_.python, installedPart("kiverify_python.py")}}, launch.variables, own, {});
  if (!started) return tl::unexpected(started.error());
  python_ = std::make_unique<Child>(*started, std::move(own), settings_.python);
  pythonVariables_ = launch.variables;
  return askPython(launch, "places", {}).map([&](const std::string& places) {
    for (const std::string_view place : split(places, '\0')) readable_.add(place);
  });
}

Expected<pid_t> ProcessLauncher::forkPython(const Launch& launch, const Variables& places,
                                            const ChildPipes& pipes, const std::optional<Sandbox>& sandbox) {
  JsonWriter request;
  request.beginObject().key("variables").beginObject();
  for (const auto& [name, value] : places) request.key(name).string(value);
  request.end().key("filter").beginArray();
  std::vector<int> descriptors{pipes.log.writer->descriptor(), pipes.channel.writer->descriptor()};
  if (sandbox) {
    descriptors.push_back(sandbox->ruleset.descriptor());
    for (const unsigned char byte : sandbox->filter) request.count(byte);
  }
  const Expected<std::string> answer = askPython(launch, request.finish(), descriptors);
  if (!answer) return tl::unexpected(answer.error());
  if (const double child = readNumber(*answer).orElse(0); child > 1) return static_cast<pid_t>(child);
  python_.reset();
  return failWith(Reason::noRuntime, settings_.python + " did not start a worker");
}

Expected<pid_t> ProcessLauncher::spawn(const Launch& launch, const ChildPipes& pipes) {
  const bool isPython = launch.kind == Launch::Kind::pythonWorker;
  if (auto ready = isPython ? startPython(launch) : Expected<void>(); !ready)
    return tl::unexpected(ready.error());
  const Workplace& workplace = *launch.workplace;
  Variables variables = workplace.beginRound();
  std::optional<Sandbox> sandbox;
  if (confinement != Confinement::none) {
    ReadablePlaces readable = readable_;
    readable.addSearchPaths(launch.variables);
    if (!launch.codeInPlace.empty()) readable.addNeighbours(launch.codeInPlace);
    Expected<Sandbox> made = makeSandbox(readable, workplace, confinement);
    if (!made) return tl::unexpected(made.error());
    sandbox.emplace(std::move(*made));
    // Inductor's pool of compilers needs /dev/shm, and ccache the real home.
    variables.merge(Variables{
        {"HOME", workplace.scratch()}, {"TORCHINDUCTOR_COMPILE_THREADS", "1"}, {"CCACHE_DISABLE", "1"}});
  }
  if (isPython) return forkPython(launch, variables, pipes, sandbox);
  // What is there already stays, so no variable of the record's moves a cache.
  variables.merge(Variables(launch.variables));
  if (launch.kind == Launch::Kind::nativeWorker) {
    return execute(
        {.arguments = {installedPart("kiverify-worker")}, .directory = sandbox ? workplace.scratch() : ""},
        variables, pipes, sandbox);
  }
  variables["TMPDIR"] = kToolsTemporaryFolder;
  return execute({.arguments = launch.command, .directory = workplace.scratch()}, variables, pipes, sandbox);
}

Expected<std::unique_ptr<Worker>> ProcessLauncher::start(const Launch& launch) {
  Child::Limits limits = limitsOf(launch);
  if (auto stop = limits.stop()) return tl::unexpected(*stop);
  ChildPipes pipes;
  const Expected<pid_t> started = spawn(launch, pipes);
  if (!started) return tl::unexpected(started.error());
  auto child = std::make_unique<Child>(*started, std::move(pipes), launch.role);
  limits.excess = [watch = ExcessWatch(*started, launch.workplace->scratch())]() mutable {
    return watch.find();
  };
  child->limit(limits);
  return std::make_unique<PlacedWorker>(std::move(child), launch.workplace, confinement != Confinement::none);
}

}  // namespace ki
