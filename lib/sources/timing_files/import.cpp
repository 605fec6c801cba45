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
#include "sources/timing_files/timed_types.h"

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

draft::Artifact citationOf(std::string_view samples) {
  const Digest digest = sha256(samples);
  return {fmt::format("samples/{:.16}.json", digest.text().substr(Digest::kPrefix.size())), digest};
}

class BenchmarkImporter {
 public:
  BenchmarkImporter(const BenchmarkFile& file, const ImportRequest& request)
      : file_(file),
        request_(request),
        chosen_(selectBenchmarks(
            file, flags_.all(kOnlyFlag),
            givens_.workload != nullptr || (file.isOneList && givens_.operation != nullptr))) {
    if (givens_.operation != nullptr && hasTimes())
      sweep_ = std::make_unique<Sweep>(*givens_.operation, flags_.all(kAxisFlag), chosen_);
  }

  Import run() {
    constexpr size_t kMostRuns = 100'000;
    if (chosen_.size() > kMostRuns)
      throw Error("{} has {}, and one import takes {}; choose among them with --only", request_.path,
                  counted(chosen_.size(), "benchmark"), grouped(kMostRuns));
    if (!hasTimes()) {
      for (const Benchmark* one : chosen_) collector_.skip({request_.path, one->name, one->times.error()});
      return std::move(collector_.import);
    }
    requireAllFacts();
    code_ = codeOf(Path(codePath_).filename().string(), readFile(codePath_, kMaxFileBytes));
    if (code_.sizeBytes == 0) throw Error("{} is empty, so it cannot be the code that was timed", codePath_);
    noteHowItWasRead();
    for (const Benchmark* benchmark : chosen_) {
      if (const OrObstacle<> added = add(*benchmark); !added)
        collector_.skip({request_.path, benchmark->name, added.error()});
    }
    Import& import = collector_.import;
    if (const OrObstacle<> placed = givens_.placeReference(import.submission); !placed)
      collector_.note(placed.error());
    import.isOwnWork = true;
    import.observedAt = observedAt_;
    return std::move(import);
  }

 private:
  bool hasTimes() const {
    return std::ranges::any_of(chosen_, [](const Benchmark* one) { return one->times.has_value(); });
  }

  void noteHowItWasRead() {
    for (const std::string& note : file_.notes) collector_.note(note);
    if (!file_.needsUnit && !flags_.one(kUnitFlag).empty())
      collector_.note("the file states its unit, so --unit is not used");
    if (file_.method.isCold && !cache_.empty())
      collector_.note("the file shows that the cache was cold, so --cache is not used");
    if (const std::vector<std::string> unused = sweep_->unusedParameters();
        file_.hasOnlySizes && !unused.empty())
      collector_.note(
          fmt::format("no axis is given by {}, which only tells implementations apart; if it is a size, add "
                      "--axis AXIS=PARAMETER",
                      listOf(unused, "or")));
  }

  void requireAllFacts() const {
    const auto someLack = [&](std::string Benchmark::*fact) {
      return std::ranges::any_of(chosen_,
                                 [&](const Benchmark* one) { return one->times && (one->*fact).empty(); });
    };
    std::vector<std::string> needs;
    if (codePath_.empty()) needs.emplace_back("--code FILE, the code that was timed");
    if (givens_.workload == nullptr && givens_.operation == nullptr)
      needs.emplace_back("--workload or --operation, for what it computes");
    if (givens_.workload != nullptr && givens_.operation == nullptr)
      needs.push_back(
          fmt::format("--catalog PATH, with the operation {}", givens_.workload->operationDigest().brief()));
    if (file_.needsUnit && flags_.one(kUnitFlag).empty())
      needs.emplace_back(file_.isOneList
                             ? "--unit ns|us|ms|s"
                             : "--unit ns|us|ms|s, if the figures are times and not rates such as GB/s");
    if (file_.needsStatistic && flags_.one(kStatisticFlag).empty())
      needs.emplace_back("--statistic mean|median, for what each figure is");
    if (someLack(&Benchmark::deviceName) && givenGpu_.empty() && givens_.environment == nullptr)
      needs.emplace_back("--gpu NAME, as nvidia-smi shows it");
    if (someLack(&Benchmark::timer) && givenTimer_.empty() && !protocol_)
      needs.emplace_back("--timer TOKEN, such as cuda_events");
    if (observedAt_.empty()) needs.emplace_back("--observed-at INSTANT, such as 2026-03-05T08:38:15Z");
    if (sweep_ && givens_.workload == nullptr) std::ranges::copy(sweep_->needs(), std::back_inserter(needs));
    if (!needs.empty())
      throw Error("{} does not say all that a record must; add {}", request_.path, fmt::join(needs, "; "));

    for (const auto& [flag, given, field] :
         {std::tuple{"--statistic", flags_.one(kStatisticFlag), "primaryStatistic"},
          {"--timer", givenTimer_, "timer"}}) {
      if (protocol_ && !given.empty() && measurement_[field].text() != given)
        throw Error("{} is {}, but the protocol says {}", flag, given, measurement_[field].text());
    }
    if (statistic_ != "mean" && statistic_ != "median")
      throw Error("the protocol's statistic is {}, and kiimport gives a mean or a median", statistic_);
  }

  OrObstacle<> add(const Benchmark& benchmark) {
    if (!benchmark.times) return tl::unexpected(benchmark.times.error());
    const Figure value = figuresOf(benchmark).primary(statistic_);
    if (!value) return obstacle("it gives no {}", statistic_);
    if (std::round(*value) < 1) return obstacle("its {} is under 1 ns", statistic_);
    const TimedTypes types(benchmark);
    const auto notesOnTypes = types.check(*givens_.operation, givens_.workload);
    if (!notesOnTypes) return tl::unexpected(notesOnTypes.error());
    const OrObstacle<ManifestRef> workload =
        workload_ ? sweep_->checkTimed(benchmark, *givens_.workload).map([&] { return workload_; })
                  : sweep_->derive(benchmark, types.floatType()).map([&](ManifestRef made) {
                      return shared(std::move(made));
                    });
    if (!workload) return tl::unexpected(workload.error());
    const Gpu gpu = gpuOf(benchmark);
    const Environment* machine = givens_.environment;
    if (machine != nullptr && !gpu.name.empty() &&
        GpuName(machine->product).model != GpuName(gpu.product).model)
      return obstacle("it ran on {}, but the environment has {}", gpu.name, machine->product);
    if (protocol_ && benchmark.timer == "host_clock" && contains(measurement_["timer"].text(), "events"))
      return obstacle("it was timed on the host's clock, but the protocol says {}",
                      measurement_["timer"].text());

    RunManifests parts{operation_, *workload, implementationOf(sweep_->variantOf(benchmark)),
                       protocol_ ? protocol_ : shared(protocolOf(benchmark)), environment_};
    if (!environment_)
      parts.environment =
          shared(seal(draft::Environment{unique(draft::titled({gpu.name}, gpu.name)), hardwareOf(gpu)}));
    std::string samples = samplesText(benchmark.times->samples);
    const auto cited = benchmark.times->samples.empty() ? std::nullopt : std::optional(citationOf(samples));
    parts.run = runOf(benchmark, parts, cited);
    if (auto valid = parts.checkValid(); !valid) return valid;
    if (cited) collector_.import.submission.artifacts[cited->uri] = std::move(samples);
    for (const std::string& note : benchmark.notes) collector_.note(note);
    for (const std::string& note : *notesOnTypes) collector_.note(note);
    return collector_.add(parts, project_) ? OrObstacle<>() : obstacle("it repeats an earlier benchmark");
  }

  Latencies figuresOf(const Benchmark& benchmark) const {
    Latencies figures = benchmark.times->figures;
    if (benchmark.times->unnamed)
      (statistic_ == "mean" ? figures.mean : figures.median) = benchmark.times->unnamed;
    return figures;
  }

  /// The first manifest with that digest, so that runs do not each hold a copy.
  ManifestRef shared(ManifestRef made) {
    return made->fault ? std::move(made) : shared_.try_emplace(made->digest, made).first->second;
  }

  ManifestRef implementationOf(const std::string& variant) {
    ManifestRef& made = implementations_[variant];
    if (made) return made;
    const std::string name = fmt::format("{} {}", name_, variant);
    return made = seal(draft::Implementation{
               .metadata = unique(draft::titled({name}, name)),
               .operation = operation_->digest,
               .callable = {.language = languageOf(codePath_), .symbol = fittedSymbol(variant)},
               .source = code_});
  }

  /// The GPU has no name if only `--environment` states it.
  Gpu gpuOf(const Benchmark& benchmark) {
    const GpuTable& table = *request_.gpus;
    const std::string& name = benchmark.deviceName.empty() ? givenGpu_ : benchmark.deviceName;
    if (name.empty()) return {};
    if (!givenGpu_.empty() && givenGpu_ != name)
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
    const std::string& timer = benchmark.timer.empty() ? givenTimer_ : benchmark.timer;
    if (!givenTimer_.empty() && givenTimer_ != timer)
      collector_.note(fmt::format("the file shows that the timer was {}, so --timer is not used", timer));
    const TimingMethod& method = benchmark.method == nullptr ? file_.method : *benchmark.method;
    std::string family(method.family);
    std::string notes(method.notes);
    if (!cache_.empty() && !method.isCold) {
      family += fmt::format("_{}_cache", cache_);
      notes = replaceAll(notes, "The warm-up, and the state of the cache, are not stated.",
                         "The warm-up is not stated.");
      notes += fmt::format(" The author states that the L2 cache was {} at each call.", cache_);
    }
    return seal(draft::Protocol{.metadata = draft::titled({family, timer, statistic_}, method.harness),
                                .harness = method.harness,
                                .repository = method.repository,
                                .timer = timer,
                                .statistic = statistic_,
                                .outlierPolicy = method.outlierPolicy,
                                .family = family,
                                .notes = notes});
  }

  ManifestRef runOf(const Benchmark& benchmark, const RunManifests& parts,
                    const std::optional<draft::Artifact>& samples) {
    const std::string title =
        benchmark.function.empty() ? name_ : fmt::format("{}: {}", name_, benchmark.name);
    std::vector<std::string_view> name = {name_};
    if (!benchmark.function.empty() && benchmark.function != name_) name.emplace_back(benchmark.function);
    for (const BenchmarkParameter& parameter : benchmark.parameters) {
      if (!parameter.isContext) name.emplace_back(parameter.value);
    }
    Tree workload;
    Tree protocol;
    const bool passed =
        comparatorOf(parts.workload->read(workload), parts.protocol->read(protocol)) == kNoComparator;
    if (!passed)
      collector_.note(
          "the status is incomplete_evidence, because the workload or the protocol asks for a check of the "
          "outputs");
    const std::vector<std::string>& hosts = flags_.all(kHostFlag);
    const Latencies figures = figuresOf(benchmark);
    draft::Run made{
        .metadata = unique(draft::titled(
            name, title, {{"host", hosts.empty() ? "" : hosts[0]}, {"harness_version", file_.toolVersion}})),
        .parts = parts,
        .status = passed ? "passed" : "incomplete_evidence",
        .timing = timingOf(statistic_, figures, samples),
        .observedAt = observedAt_};
    if (figures.deviation) made.measurements = {{"std", std::round(*figures.deviation)}};
    return seal(made);
  }

  const BenchmarkFile& file_;
  const ImportRequest& request_;
  const FlagValues& flags_ = request_.flags;
  const std::string& codePath_ = flags_.one(kCodeFlag);
  const std::string& givenGpu_ = flags_.one(kGpuFlag);
  const std::string& givenTimer_ = flags_.one(kTimerFlag);
  const std::string& cache_ = flags_.one(kCacheFlag);
  Givens givens_{flags_, *request_.manifests};
  std::vector<const Benchmark*> chosen_;
  std::unique_ptr<Sweep> sweep_;
  ManifestRef operation_ = givens_.manifestOf(givens_.operation);
  ManifestRef protocol_ = givens_.manifestOf(givens_.protocol);
  ManifestRef workload_ = givens_.manifestOf(givens_.workload);
  ManifestRef environment_ = givens_.manifestOf(givens_.environment);
  Tree tree_;
  Node measurement_ = protocol_ ? protocol_->read(tree_).at("/spec/measurement") : Node();
  std::string_view statistic_ = measurement_["primaryStatistic"].text(
      flags_.one(kStatisticFlag).empty() ? std::string_view("mean") : flags_.one(kStatisticFlag));
  std::string observedAt_ =
      flags_.one(kObservedAtFlag).empty() ? file_.observedAt : flags_.one(kObservedAtFlag);
  std::string name_ = flags_.one(kNameFlag).empty() ? Path(codePath_).stem().string() : flags_.one(kNameFlag);
  ManifestRef project_ = projectNamed(name_);
  draft::Code code_;
  std::map<std::string, ManifestRef> implementations_;
  std::unordered_map<Digest, ManifestRef> shared_;
  Collector collector_;
};

}  // namespace

std::vector<std::string> authorsManifestFiles(const ImportRequest& request) {
  const FlagValues& flags = request.flags;
  checkObservedAt(flags);
  if (const std::string& name = flags.one(kStatisticFlag);
      !name.empty() && name != "mean" && name != "median")
    throw Error("--statistic takes mean or median, not {}", quote(name));
  if (const std::string& unit = flags.one(kUnitFlag); !unit.empty() && !nanosecondsPer(unit))
    throw Error("--unit takes ns, us, ms or s, not {}", quote(unit));
  if (const std::string& cache = flags.one(kCacheFlag); !cache.empty() && cache != "cold" && cache != "warm")
    throw Error("--cache takes cold or warm, not {}", quote(cache));
  const std::string& timer = flags.one(kTimerFlag);
  const auto isInToken = [](char c) { return isLower(c) || isDigit(c) || c == '_'; };
  if (!timer.empty() && (!isLower(timer[0]) || !std::ranges::all_of(timer, isInToken)))
    throw Error("--timer takes a word such as cuda_events or host_clock, not {}", quote(timer));
  if (flags.all(kHostFlag).size() > 1) throw Error("--host takes the one machine that the timings are of");
  return Givens::filesAmong(flags);
}

Import importTimingFile(BenchmarkReader read, const ImportRequest& request) {
  OrObstacle<BenchmarkFile> file =
      read(readFile(request.path == "-" ? "/dev/stdin" : request.path, kMaxFileBytes), request);
  if (file && file->benchmarks.empty()) file = obstacle("it holds no benchmark");
  if (!file) return {.skips = {{{request.path, "", file.error()}, 0}}};
  return request.manifests == nullptr ? Import() : BenchmarkImporter(*file, request).run();
}

}  // namespace ki
