#include "options.h"

#include <algorithm>

#include "base/error.h"
#include "base/file.h"
#include "base/strings.h"
#include "base/wording.h"
#include "common/console.h"
#include "model/vocabulary.h"
#include "rerun/launch/installation.h"
#include "rerun/measure/session.h"

namespace ki {
namespace {

/// The flags that are checked or converted before they become options.
struct RawFlags {
  std::string device;
  std::string nvcc;
  bool noSandbox = false;
  std::string shard;
  std::optional<double> tolerance;
  std::optional<double> budget;
  std::optional<double> timeout;
  std::optional<uint64_t> trials;
  std::optional<uint64_t> seed;
};

void declareFlags(CommandLine& command, VerifyOptions& options, RawFlags& raw) {
  command.arguments("PATH", options.request.paths, "Files or directories with runs, or - for standard input");
  command.repeatable("--catalog", "PATH", options.catalog, "Manifests that references may resolve to");
  declareSettingsFlags(command, options.settings);
  command.repeatable("--source", "DIR", options.sources, "Where the records' source files are");
  command.repeatable("--run", "REF", options.request.runs, "Only this run: a digest, a name or an id");
  command.option("--base", "REF", options.request.base,
                 "Only the runs added since the merge base of REF and HEAD");
  command.flag("--rerun", options.rerun, "Run the code and measure; without this, only plan");
  command.flag("--any-gpu", options.method.anyGpu,
               "Measure on another card too, with no verdict on the time");
  command.option("--tolerance", "PERCENT", raw.tolerance, "How far off a record may be (default: 5)");
  command.option("--device", "N|cpu", raw.device,
                 "The CUDA device (default: 0), or cpu to check or rehearse");
  command.option("--python", "EXE", options.launching.python,
                 "The Python with PyTorch (default: that of kiverify's own environment, or python3)");
  command.option("--nvcc", "EXE", raw.nvcc, "The CUDA compiler (default: $CUDACXX, or nvcc)");
  command.repeatable("--env", "NAME", options.variables,
                     "Give workers this variable too, or those of a pattern", ',');
  command.repeatable("--allow-read", "DIR", options.launching.reading.allowed,
                     "Let code in the sandbox read this folder too");
  command.flag("--no-sandbox", raw.noSandbox, "Run the code with all of your rights");
  command.option("--sample", "N", options.selection.sample,
                 "A seeded draw from the runs that can be rerun here");
  command.option("--seed", "S", raw.seed, "The seed of that draw (default: 0), and of the audit's");
  command.option("--due", "N", options.selection.due,
                 "The N runs that most need a rerun, and can have one here");
  command.exclusive("--due", "--sample");
  command.exclusive("--due", "--any-gpu");
  command.option("--shard", "I/N", raw.shard, "Part I of N, from 1");
  command.option("--budget", "SECONDS", raw.budget, "Stop measuring after this long in all");
  command.option("--timeout", "SECONDS", raw.timeout, "The limit for one round (default: 600)");
  command.option("--trials", "N", raw.trials, "Rehearse with one round of N trials");
  command.option("--out", "DIR", options.out, "Keep the evidence and verifications, or the new record");
  command.option("--sign", "KEY", options.key,
                 "Have ssh-keygen sign the verifications that this command writes");
  RecordRequest& recording = options.recording;
  command.flag("--check", options.check, "Check a solution's outputs; time nothing and write nothing");
  command.flag("--record", options.record, "Audit and measure code, and write a new record of it");
  command.option("--solution", "FILE[::SYMBOL]", recording.solution,
                 "The code, in Python or CUDA, or a Solution's JSON file");
  command.option("--problem", "FILE", recording.problem,
                 "The module that it replaces, a Definition's JSON file, or a task.yml");
  command.option("--workload", "FILE|REF", recording.workload,
                 "A Definition's workloads, or else a WorkloadCase");
  command.option("--precision", "fp32|fp16|bf16", recording.precision,
                 "Cast the problem's weights and inputs to this");
  command.option("--name", "NAME", recording.name, "What to call the solution (default: its file's name)");
  command.option("--license", "SPDX", recording.license, "The licence that the solution's record declares");
  command.option("--host", "NAME", recording.host, "The runs' host label (default: a hash of the card's id)");
  command.option("--protocol", "FILE|REF", recording.protocol,
                 "Its BenchmarkProtocol (with --solution: a cold cache)");
  command.option("--project", "FILE", recording.project, "Its SoftwareProject");
  command.option("--implementation", "FILE", recording.implementation,
                 "Its ImplementationRevision, in place of --solution");
  command.flag("--selftest", options.selftest, "Check the timer and the card with built-in kernels");
  command.acceptJobs();
}

int parseDevice(const std::string& text) {
  if (text.empty()) return 0;
  if (text == "cpu") return kHostDevice;
  if (text.size() > 4 || !std::all_of(text.begin(), text.end(), isDigit)) {
    throw Error("--device takes a device's number or cpu, not {}", quote(text));
  }
  return std::stoi(text);
}

void convertSandboxFlags(const RawFlags& raw, VerifyOptions& options) {
  if (raw.noSandbox && !options.key.empty())
    throw Error("--sign cannot be used with --no-sandbox, since the code could then read the key");
  options.launching.isSandboxed = !raw.noSandbox;
  ReadablePlaces::Settings& reading = options.launching.reading;
  for (const std::string& folder : reading.allowed) {
    if (!std::filesystem::exists(folder)) throw systemError("allow reading", folder, ENOENT);
  }
  const std::string home = environmentVariable("HOME").value_or("/root");
  const WorkingDirectory here = workingDirectory();
  reading.secret = {options.key, options.out, environmentVariable("TMPDIR").value_or("/tmp")};
  reading.personal = {home, home + "/.local", here.top, here.path};
  reading.programs = {options.supervising.nvcc};
}

void convertFlags(const RawFlags& raw, VerifyOptions& options) {
  if (raw.tolerance && (*raw.tolerance <= 0 || *raw.tolerance >= 100)) {
    throw Error("--tolerance takes a percentage above 0 and below 100");
  }
  if (raw.budget.value_or(1) <= 0) throw Error("--budget takes a number of seconds above 0");
  if (raw.timeout.value_or(1) <= 0) throw Error("--timeout takes a number of seconds above 0");
  if (raw.trials == 0U || raw.trials > uint64_t{kMostTrials})
    throw Error("--trials takes a number from 1 to {}", kMostTrials);
  if (options.selection.sample == 0U) throw Error("--sample takes a number from 1");
  if (options.selection.due == 0U) throw Error("--due takes a number from 1");
  if (raw.seed && !options.selection.sample && !options.rerun && !options.record && !options.check)
    throw Error("--seed needs --sample, --check, --record or --rerun");
  if (raw.seed > uint64_t{1} << 53U && !options.selection.sample)
    throw Error("--seed takes a number up to 2^53");

  options.selection.seed = raw.seed.value_or(0);
  if (!raw.shard.empty()) options.selection.shard = Shard::parse(raw.shard);
  if (raw.tolerance) options.method.tolerance = *raw.tolerance / 100;
  if (raw.trials) options.method.trials = static_cast<int>(*raw.trials);
  options.method.seed = raw.seed;
  options.supervising = {.device = parseDevice(raw.device),
                         .nvcc = raw.nvcc.empty() ? defaultNvcc() : raw.nvcc,
                         .trustsCode = !options.rerun,
                         .mayUseHost = options.check && raw.device.empty()};
  options.method.onHost = options.supervising.device == kHostDevice;
  LaunchSettings& launching = options.launching;
  launching.budgetSeconds = raw.budget.value_or(launching.budgetSeconds);
  launching.timeLimitSeconds = raw.timeout.value_or(launching.timeLimitSeconds);
  if (launching.python.empty()) launching.python = defaultPython();
  const std::string listed = environmentVariable("KIVERIFY_ENV").value_or("");
  for (const std::string_view name : split(listed, ',')) options.variables.emplace_back(trim(name));
  for (const std::string& name : options.variables) {
    if (contains(name, "="))
      throw Error("--env and KIVERIFY_ENV take names; export the value of {}",
                  quote(name.substr(0, name.find('='))));
  }
  if (options.out == "-") throw Error("--out takes a folder, so it cannot be standard output");
  if (!options.key.empty() && (!options.rerun || options.out.empty()))
    throw Error("--sign needs --rerun and --out");
}

void rejectIdleFlags(const VerifyOptions& options, const RawFlags& raw) {
  const auto reject = [](const char* mode, std::initializer_list<std::pair<const char*, bool>> flags) {
    for (const auto& [flag, given] : flags) {
      if (given) throw Error("{} cannot be used with {}", mode, flag);
    }
  };
  if (!options.record && !options.selftest && !options.check) return;
  reject(options.check    ? "--check"
         : options.record ? "--record"
                          : "--selftest",
         {{"a PATH", !options.request.paths.empty()},
          {"--run", !options.request.runs.empty()},
          {"--base", !options.request.base.empty()},
          {"--rerun", options.rerun},
          {"--any-gpu", options.method.anyGpu},
          {"--tolerance", raw.tolerance.has_value()},
          {"--sample", options.selection.sample.has_value()},
          {"--due", options.selection.due.has_value()},
          {"--shard", !raw.shard.empty()}});
  if (options.check) {
    reject("--check", {{"--record", options.record},
                       {"--selftest", options.selftest},
                       {"--trials", raw.trials.has_value()},
                       {"--implementation", !options.recording.implementation.empty()},
                       {"--out", !options.out.empty()}});
  }
  if (!options.selftest) return;
  reject("--selftest", {{"--record", options.record},
                        {"--trials", raw.trials.has_value()},
                        {"--out", !options.out.empty()},
                        {"--device cpu", raw.device == "cpu"}});
}

void checkRecordFlags(const VerifyOptions& options) {
  const RecordRequest& request = options.recording;
  const bool isSolution = !request.solution.empty();
  if (!isSolution && (options.check || (request.implementation.empty() && request.project.empty()))) {
    throw Error("{} needs --solution, with --problem or --workload; see kiverify --help",
                options.check ? "--check" : "--record");
  }
  for (const auto& [flag, value] :
       {std::pair{"--problem", request.problem}, {"--name", request.name}, {"--license", request.license}}) {
    if (!isSolution && !value.empty()) throw Error("{} needs --solution", flag);
  }
  if (isSolution && !request.implementation.empty())
    throw Error("--solution cannot be used with --implementation");
  if (request.hasDefinition() && request.workload.empty())
    throw Error("{} is taken for a Definition, which needs --workload with its workloads", request.problem);
  if (!request.precision.empty() && (request.hasDefinition() || request.hasTask()))
    throw Error("--precision is for a module; {} states its own dtypes", request.problem);
  const auto isOfLicense = [](char c) {
    return isDigit(c) || isLower(c) || isUpper(c) || contains(".-+:() ", {&c, 1});
  };
  if (request.license.size() > 200 || !std::ranges::all_of(request.license, isOfLicense))
    throw Error("--license takes an SPDX expression, such as MIT or \"Apache-2.0 OR MIT\"");
  if (isSolution && !request.hasDefinition() && request.problem.empty() == request.workload.empty())
    throw Error("--solution needs either --problem or --workload");
  if (!request.precision.empty() && request.problem.empty())
    throw Error("--precision needs --problem; a workload states its own dtypes");
  if (request.name.size() > 100 || request.host.size() > 100)
    throw Error("--name and --host take at most 100 bytes");
  std::vector<std::string> missing;
  for (const auto& [flag, value] : {std::pair{"--project", request.project},
                                    {"--workload", request.workload},
                                    {"--implementation", request.implementation},
                                    {"--protocol", request.protocol}}) {
    if (!isSolution && value.empty()) missing.emplace_back(flag);
  }
  if (!isSolution && options.sources.empty()) missing.emplace_back("--source");
  if (options.out.empty() && options.record) missing.emplace_back("--out");
  if (!missing.empty()) throw Error("--record needs {}", listOf(missing));
}

void requireNeededFlags(const VerifyOptions& options) {
  const RecordRequest& request = options.recording;
  for (const auto& [flag, value] : {std::pair{"--project", request.project},
                                    {"--workload", request.workload},
                                    {"--implementation", request.implementation},
                                    {"--protocol", request.protocol},
                                    {"--solution", request.solution},
                                    {"--problem", request.problem},
                                    {"--precision", request.precision},
                                    {"--name", request.name},
                                    {"--license", request.license},
                                    {"--host", request.host}}) {
    if (!value.empty() && !options.record && !options.check)
      throw Error("{} needs --check or --record", flag);
  }
  if (options.record || options.check) return checkRecordFlags(options);
  if (options.selftest) return;
  if (options.request.paths.empty()) throw Error("name the records to verify; see kiverify --help");
  if (!options.request.base.empty() && std::ranges::count(options.request.paths, "-") > 0)
    throw Error("--base takes files in the repository, not standard input");
  if (!options.out.empty() && !options.rerun) throw Error("--out needs --rerun or --record");
}

}  // namespace

std::optional<VerifyOptions> parseVerifyOptions(CommandLine& command, int argc, const char* const* argv) {
  VerifyOptions options;
  RawFlags raw;
  declareFlags(command, options, raw);
  if (!command.parse(argc, argv)) return {};
  convertFlags(raw, options);
  convertSandboxFlags(raw, options);
  options.recording.precision = requirePrecision(options.recording.precision);
  options.recording.isCheck = options.check;
  rejectIdleFlags(options, raw);
  requireNeededFlags(options);
  return options;
}

}  // namespace ki
