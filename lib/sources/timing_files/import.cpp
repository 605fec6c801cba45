#include "sources/timing_files/import.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "authoring/parts.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/limits.h"
#include "identity/sha256.h"
#include "sources/collector.h"
#include "sources/timing_files/givens.h"
#include "sources/timing_files/selection.h"
#include "sources/timing_files/sweep.h"

namespace ki {
namespace {

std::string_view languageOf(const Path& code) {
  const std::string ending = lowercase(code.extension().string());
  if (ending == ".cu" || ending == ".cuh") return "cuda";
  if (ending == ".cpp" || ending == ".cc" || ending == ".cxx" || ending == ".hpp") return "cpp";
  return ending == ".py" ? "python" : "unknown";
}

/// A symbol has at most 200 characters, and must still tell two long ones apart.
std::string fittedSymbol(const std::string& variant) {
  return variant.size() <= 200 ? variant
                               : fmt::format("{} {}", cutToFit(variant, 170), sha256(variant).brief());
}

void checkFlags(const ImportRequest& request) {
  const AuthorFlags& flags = request.author;
  if (!flags.statistic.empty() && flags.statistic != "mean" && flags.statistic != "median")
    throw Error("--statistic takes mean or median, not {}", quote(flags.statistic));
  if (!flags.unit.empty() && !nanosecondsPer(flags.unit))
    throw Error("--unit takes ns, us, ms or s, not {}", quote(flags.unit));
  if (!flags.timer.empty() &&
      (!isLower(flags.timer[0]) ||
       flags.timer.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos))
    throw Error("--timer takes a word such as cuda_events or host_clock, not {}", quote(flags.timer));
  if (request.hosts.size() > 1) throw Error("--host takes the one machine that the timings are of");
}

class BenchmarkImporter {
 public:
  BenchmarkImporter(const BenchmarkFile& file, const ImportRequest& request, Givens givens)
      : file_(file),
        request_(request),
        givens_(std::move(givens)),
        chosen_(selectBenchmarks(
            file, flags_.only,
            givens_.workload != nullptr || (file.isOneList && givens_.operation != nullptr))) {
    if (givens_.operation != nullptr)
      sweep_ = std::make_unique<Sweep>(*givens_.operation, flags_.axes, chosen_);
  }

  Import run() {
    requireAllFacts();
    code_ = readFile(flags_.code);
    if (code_.empty()) throw Error("{} is empty, so it cannot be the code that was timed", flags_.code);
    if (!file_.isOneList && !flags_.unit.empty())
      collector_.note("the file states its unit, so --unit is not used");
    const ManifestRef project = projectNamed(name_);
    for (const Benchmark* benchmark : chosen_) {
      RunManifests parts{operation_, givens_.manifestOf(givens_.workload)};
      std::string fault = benchmark->fault.empty() ? describe(*benchmark, parts) : benchmark->fault;
      if (fault.empty() && !collector_.add(parts, project)) fault = "it repeats an earlier benchmark";
      if (!fault.empty()) collector_.skip({request_.path, benchmark->name, fault});
    }
    Import& import = collector_.import;
    if (const std::string note = givens_.placeReference(import.submission); !note.empty())
      collector_.note(note);
    import.observedAt = observedAt_;
    return std::move(import);
  }

 private:
  void requireAllFacts() const {
    const auto someLack = [&](std::string Benchmark::*fact) {
      return std::ranges::any_of(
          chosen_, [&](const Benchmark* one) { return one->fault.empty() && (one->*fact).empty(); });
    };
    std::vector<std::string> needs;
    if (flags_.code.empty()) needs.emplace_back("--code FILE, the code that was timed");
    if (givens_.workload == nullptr && givens_.operation == nullptr)
      needs.emplace_back("--workload or --operation, for what it computes");
    if (givens_.workload != nullptr && givens_.operation == nullptr)
      needs.push_back(
          fmt::format("--catalog PATH, with the operation {}", givens_.workload->operationDigest().brief()));
    if (file_.isOneList && flags_.unit.empty()) needs.emplace_back("--unit ns|us|ms|s");
    if (someLack(&Benchmark::deviceName) && flags_.gpu.empty() && givens_.environment == nullptr)
      needs.emplace_back("--gpu NAME, as nvidia-smi shows it");
    if (someLack(&Benchmark::timer) && flags_.timer.empty() && !protocol_)
      needs.emplace_back("--timer TOKEN, such as cuda_events");
    if (observedAt_.empty()) needs.emplace_back("--observed-at INSTANT, such as 2026-03-05T08:38:15Z");
    if (sweep_ && givens_.workload == nullptr) std::ranges::copy(sweep_->needs(), std::back_inserter(needs));
    if (!needs.empty())
      throw Error("{} does not say all that a record must; add {}", request_.path, fmt::join(needs, "; "));

    for (const auto& [flag, given, field] : {std::tuple{"--statistic", flags_.statistic, "primaryStatistic"},
                                             {"--timer", flags_.timer, "timer"}}) {
      if (protocol_ && !given.empty() && measurement_[field].text() != given)
        throw Error("{} is {}, but the protocol says {}", flag, given, measurement_[field].text());
    }
    if (statistic_ != "mean" && statistic_ != "median")
      throw Error("the protocol's statistic is {}, and kiimport gives a mean or a median", statistic_);
  }

  /// Fills in the manifests of a benchmark's run, or says why it has none.
  std::string describe(const Benchmark& benchmark, RunManifests& parts) {
    const Figure value = benchmark.figures.primary(statistic_);
    if (!value) return fmt::format("it gives no {}", statistic_);
    if (std::round(*value) < 1) return fmt::format("its {} is under 1 ns", statistic_);
    if (parts.workload) {
      if (std::string fault = sweep_->contradiction(benchmark, *givens_.workload); !fault.empty())
        return fault;
    } else {
      auto derived = sweep_->derive(benchmark);
      if (const auto* fault = std::get_if<std::string>(&derived)) return *fault;
      parts.workload = std::get<ManifestRef>(derived);
    }
    const Gpu gpu = gpuOf(benchmark);
    const Environment* machine = givens_.environment;
    if (machine != nullptr && !gpu.name.empty() &&
        GpuName(machine->product).model != GpuName(gpu.product).model)
      return fmt::format("it ran on {}, but the environment has {}", gpu.name, machine->product);
    parts.environment = machine != nullptr ? givens_.manifestOf(machine)
                                           : withDigestInName(environmentOf(gpu, {gpu.name}, gpu.name));
    if (protocol_ && benchmark.timer == "host_clock" && contains(measurement_["timer"].text(), "events"))
      return fmt::format("it was timed on the host's clock, but the protocol says {}",
                         measurement_["timer"].text());
    parts.protocol = protocol_ ? protocol_ : protocolOf(benchmark);
    const std::string variant = sweep_->variantOf(benchmark);
    ManifestRef& implementation = implementations_[variant];
    if (!implementation) {
      implementation = implementationOf(
          {Path(flags_.code).filename().string(), code_, {languageOf(flags_.code), fittedSymbol(variant)}},
          fmt::format("{} {}", name_, variant), operation_->digest);
    }
    parts.implementation = implementation;
    const std::string samples = benchmark.samples.empty() ? "" : samplesText(benchmark.samples);
    const std::string uri =
        samples.empty()
            ? ""
            : fmt::format("samples/{:.16}.json", sha256(samples).text().substr(Digest::kPrefix.size()));
    parts.run = runOf(benchmark, parts, uri, sha256(samples));
    if (std::string fault = faultOf(parts); !fault.empty()) return fault;
    if (!uri.empty()) collector_.import.submission.artifacts[uri] = samples;
    for (const std::string& note : benchmark.notes) collector_.note(note);
    if (const std::string doubt = sweep_->doubt(benchmark); !doubt.empty()) collector_.note(doubt);
    return "";
  }

  /// It has no name where only an environment says what it is.
  Gpu gpuOf(const Benchmark& benchmark) {
    const GpuTable& table = *request_.gpus;
    const std::string& name = benchmark.deviceName.empty() ? flags_.gpu : benchmark.deviceName;
    if (name.empty()) return {};
    if (!flags_.gpu.empty() && flags_.gpu != name)
      collector_.note(fmt::format("the file names {}, so --gpu is not used", name));
    if (const Gpu* known = table.named(name)) return *known;
    if (!benchmark.deviceName.empty()) {
      collector_.note(
          fmt::format("{} is not in the table of GPUs, so its times cannot be held to its limits; {}", name,
                      kAddGpuAdvice));
      return {.name = name, .vendor = "nvidia", .architecture = benchmark.architecture, .product = name};
    }
    if (const Gpu* meant = table.meant(name, "")) return *meant;
    std::vector<std::string> candidates;
    for (const Gpu* candidate : table.candidates(name, "")) candidates.push_back(quote(candidate->name));
    if (candidates.empty())
      throw Error("the GPU {} is unknown, and so is its architecture; {}", quote(name), kAddGpuAdvice);
    throw Error("--gpu {} may mean {}", quote(name), listOf(candidates, "or"));
  }

  ManifestRef protocolOf(const Benchmark& benchmark) {
    const std::string& timer = benchmark.timer.empty() ? flags_.timer : benchmark.timer;
    if (!flags_.timer.empty() && flags_.timer != timer)
      collector_.note(fmt::format("the file shows that the timer was {}, so --timer is not used", timer));
    const TimingMethod& method = file_.method;
    JsonWriter json = beginManifest(Kind::protocol, {method.family, timer, statistic_}, method.harness);
    json.key("harness")
        .beginObject()
        .key("name")
        .string(method.harness)
        .optional("repository", method.repository)
        .end();
    json.key("measurement")
        .beginObject()
        .key("timer")
        .string(timer)
        .key("primaryStatistic")
        .string(statistic_);
    json.optional("outlierPolicy", method.outlierPolicy).end();
    json.key("comparability")
        .beginObject()
        .key("family")
        .string(method.family)
        .key("notes")
        .string(method.notes);
    return sealManifest(json.finish());
  }

  ManifestRef runOf(const Benchmark& benchmark, const RunManifests& parts, std::string_view samplesUri,
                    const Digest& samples) {
    const std::string title =
        benchmark.function.empty() ? name_ : fmt::format("{}: {}", name_, benchmark.name);
    std::vector<std::string_view> name = {name_};
    if (!benchmark.function.empty() && benchmark.function != name_) name.emplace_back(benchmark.function);
    for (const BenchmarkParameter& parameter : benchmark.parameters) name.emplace_back(parameter.value);
    JsonWriter json =
        beginManifest(Kind::run, name, title,
                      {{"host", request_.hosts.empty() ? std::string_view() : request_.hosts[0]},
                       {"harness_version", file_.toolVersion}});
    writeDigests(json, parts);
    Tree workload;
    Tree protocol;
    const bool passed =
        comparatorOf(parts.workload->read(workload), parts.protocol->read(protocol)) == kNoComparator;
    if (!passed)
      collector_.note(
          "the status is incomplete_evidence, because the workload or the protocol asks for a check of the "
          "outputs");
    json.key("status").string(passed ? "passed" : "incomplete_evidence");
    writeLatencies(json, statistic_, benchmark.figures, samplesUri, samples);
    if (benchmark.figures.deviation) {
      writeMeasurement(json.key("measurements").beginArray(), "latency", "ns", "std",
                       std::round(*benchmark.figures.deviation));
      json.end();
    }
    json.key("observedAt").string(observedAt_);
    return withDigestInName(sealManifest(json.finish()));
  }

  const BenchmarkFile& file_;
  const ImportRequest& request_;
  const AuthorFlags& flags_ = request_.author;
  Givens givens_;
  std::vector<const Benchmark*> chosen_;
  std::unique_ptr<Sweep> sweep_;
  ManifestRef operation_ = givens_.manifestOf(givens_.operation);
  ManifestRef protocol_ = givens_.manifestOf(givens_.protocol);
  Tree tree_;
  Node measurement_ = protocol_ ? protocol_->read(tree_).at("/spec/measurement") : Node();
  std::string_view statistic_ = measurement_["primaryStatistic"].text(
      flags_.statistic.empty() ? std::string_view("mean") : flags_.statistic);
  std::string observedAt_ = request_.observedAt.value_or(file_.observedAt);
  std::string name_ = flags_.name.empty() ? Path(flags_.code).stem().string() : flags_.name;
  std::string code_;
  std::map<std::string, ManifestRef> implementations_;
  Collector collector_;
};

}  // namespace

std::string readTimingText(const ImportRequest& request) {
  checkFlags(request);
  std::string text = readFile(request.path == "-" ? "/dev/stdin" : request.path);
  if (text.size() > kMaxFileBytes) throw Error("{} is over 64 MiB", request.path);
  return text;
}

Import importBenchmarks(BenchmarkFile file, const ImportRequest& request) {
  if (file.fault.empty() && file.benchmarks.empty()) file.fault = "it holds no benchmark";
  if (!file.fault.empty()) return {.skips = {{{request.path, "", file.fault}, 0}}};
  std::optional<Givens> givens = Givens::load(request);
  return givens ? BenchmarkImporter(file, request, std::move(*givens)).run() : Import();
}

}  // namespace ki
