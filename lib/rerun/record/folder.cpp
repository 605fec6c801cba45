#include "rerun/record/folder.h"

#include <unistd.h>

#include <filesystem>

#include "authoring/submission_writer.h"
#include "base/error.h"
#include "base/file.h"
#include "base/strings.h"
#include "base/version.h"
#include "base/wording.h"
#include "document/limits.h"
#include "identity/sha256.h"
#include "model/slug.h"
#include "rerun/judge/conditions.h"
#include "rerun/record/run_manifest.h"

namespace ki {
namespace {

constexpr std::string_view kComparisonFile = "comparison.json";
/// Of the code that is recorded, and of its reference.
constexpr std::array<std::string_view, 2> kSamplesFiles{"samples.json", "reference-samples.json"};

/// "samples-3.json"
std::string withSuffix(std::string_view file, std::string_view suffix) {
  return replaceAll(file, ".json", std::string(suffix) + ".json");
}

/// Where the operation wants its reference, if that is beside it and not at a URL.
std::optional<std::filesystem::path> referencePlace(const RecordPlan& plan) {
  Tree tree;
  const std::string_view uri = plan.operation->read(tree).at("/spec/reference/artifact/uri").text();
  if (uri.empty() || !isRelativePath(uri)) return {};
  return std::filesystem::path(uri).lexically_normal();
}

bool leavesFolder(const std::filesystem::path& place) {
  return *place.begin() == "..";
}

Files sourceFilesOf(const RecordPlan& plan) {
  const ReferenceCode& found = plan.entrants[0].result.plan.job->reference;
  const std::optional<Bundle>& reference = found.code;
  Files files = found.cited;
  const auto place = referencePlace(plan);
  const bool isPlaced = place && !leavesFolder(*place) && reference;
  if (isPlaced) files.merge(reference->stored(*place));
  if (!plan.isSolution) return files;
  for (const Entrant& entrant : plan.entrants) {
    Tree tree;
    const std::string name(entrant.implementation->read(tree).at("/spec/source/fileName").text());
    const Bundle& code = entrant.result.plan.job->code;
    if (!isPlaced || place->filename() != name || code.digest() != reference->digest())
      files.merge(code.stored(name));
  }
  return files;
}

std::map<std::string, std::string> librariesOf(const RecordPlan& plan) {
  std::map<std::string, std::string> all;
  for (const Entrant& entrant : plan.entrants) {
    for (const Round& round : entrant.result.measured.rounds)
      all.insert(round.claimed.imports.libraries.begin(), round.claimed.imports.libraries.end());
  }
  return all;
}

void addManifests(std::vector<ManifestRef>& all, const std::vector<ManifestRef>& more) {
  for (const ManifestRef& one : more) {
    if (std::ranges::count(all, one->digest, &MadeManifest::digest) == 0) all.push_back(one);
  }
}

Submission joined(Submission all, const Submission& part) {
  all.project = part.project;
  addManifests(all.operations, part.operations);
  addManifests(all.workloads, part.workloads);
  addManifests(all.implementations, part.implementations);
  all.runs.insert(all.runs.end(), part.runs.begin(), part.runs.end());
  all.otherProjects.insert(part.otherProjects.begin(), part.otherProjects.end());
  return all;
}

/// Both runs were made on one machine, and can be compared only if they say so in the same words.
Toolchain toolchainOf(const RecordPlan& plan) {
  Toolchain all;
  for (const Entrant& entrant : plan.entrants) {
    for (const auto part : {&Toolchain::torch, &Toolchain::cuda, &Toolchain::compiler}) {
      if ((all.*part).empty()) all.*part = entrant.result.measured.rounds[0].claimed.toolchain.*part;
    }
  }
  return all;
}

/// Cards differ, so hosts do, and the label does not show which card it was.
std::string hostLabelOf(const Device& card) {
  return "host-" + sha256("kitools host " + card.uuid).text().substr(Digest::kPrefix.size(), 8);
}

RunEvidence evidenceOf(const RecordPlan& plan, size_t index, std::string_view environment) {
  const RunPlan& run = plan.entrants[index].result.plan;
  const std::vector<Round>& rounds = plan.entrants[index].result.measured.rounds;
  const Audit& audit = *plan.entrants[0].result.measured.audit;
  const bool isCompared = audit.status == Audit::Status::passed;
  const std::string host = plan.host.empty() ? hostLabelOf(*rounds[0].observed.device) : plan.host;
  const std::string name =
      plan.isSolution
          ? slugOf(lowercase(fmt::format("{:.60} on {}", run.name, host)))
          : fmt::format("{:.100}-on-{:.96}", plan.entrants[index].implementation->name, environment);
  const std::string outputs =
      index > 0    ? "This is the reference, so its errors are those between two of its own calls."
      : isCompared ? "Its outputs matched the reference's."
                   : fmt::format("Its outputs were not compared ({}).", nameOf(audit.reason));
  const std::string median = rounds.size() > 1 ? ", as the median of " + counted(rounds.size(), "round") : "";
  return {.metadata = {.name = name,
                       .description = fmt::format("Timed by kiverify {}{}. {}", version(), median, outputs),
                       .labels = {{"host", host}},
                       .digestInName = plan.isSolution},
          .round = &typicalRound(rounds, run.claim.isMedian),
          .samplesFile = withSuffix(kSamplesFiles.at(index), plan.fileSuffix),
          .heldClockMHz = run.job->conditions.clocksLocked ? smClockOf(rounds) : Figure(),
          .errors = !isCompared  ? std::nullopt
                    : index == 0 ? audit.errors
                                 : audit.referenceErrors,
          .needsOutputs = plan.isSolution && index == 0};
}

ManifestRef comparisonOf(const RecordPlan& plan, const PairResult& pair) {
  return seal(draft::Comparison{draft::unique(draft::titled({pair.plan.name}, pair.plan.name)),
                                {*plan.entrants[0].result.plan.run, *plan.entrants[1].result.plan.run},
                                std::stod(fmt::format("{:.4g}", *pair.judgement.measured))});
}

/// Some rules need the run, such as whether the implementation supports this card.
std::optional<Outcome> lintRecord(std::vector<Input> files, const RecordPlan& plan,
                                  std::vector<std::string>& notes) {
  for (const Finding& finding : lint({.files = {std::move(files)}, .gpus = plan.gpus}).findings) {
    const std::string text =
        fmt::format("{}[{}]: {}", nameOf(finding.severity), finding.rule, finding.message);
    if (finding.severity == Severity::error)
      return Outcome::because(Reason::invalidRecord, "the record would have " + text);
    notes.push_back("the record has " + text);
  }
  return {};
}

/// Adds the runs to `submission` and their samples to `files`. Says whether all of them passed.
bool addRuns(RecordPlan& plan, Submission& submission, Files& files) {
  const RunResult& first = plan.entrants[0].result;
  const ManifestRef environment =
      environmentOf(typicalRound(first.measured.rounds, first.plan.claim.isMedian), toolchainOf(plan),
                    librariesOf(plan), plan.isSolution);
  bool passed = true;
  for (size_t index = 0; index < plan.entrants.size(); ++index) {
    Entrant& entrant = plan.entrants[index];
    const RunEvidence evidence = evidenceOf(plan, index, environment->name);
    RunManifests parts{plan.operation, plan.workload, entrant.implementation, plan.protocol, environment};
    const RecordedRun run = recordRun(parts, evidence);
    parts.run = run.manifest;
    submission.implementations.push_back(entrant.implementation);
    if (index > 0) submission.otherProjects[entrant.implementation->digest] = entrant.project;
    submission.runs.push_back(parts);
    files[evidence.samplesFile] = run.rawSamples;
    entrant.result.plan.run = run.manifest->digest;
    entrant.result.plan.name = run.manifest->name;
    if (evidence.heldClockMHz) {
      entrant.result.judgement.notes.push_back(fmt::format(
          "the clock stayed at {:g} MHz, which the record states; NVML does not say whether it was locked",
          *evidence.heldClockMHz));
    }
    if (!run.passed)
      entrant.result.judgement.notes.emplace_back(
          "its status is incomplete_evidence, because its outputs were not compared with a reference's");
    passed = passed && run.passed;
  }
  return passed;
}

}  // namespace

void requireNoRecordIn(const std::string& directory) {
  namespace fs = std::filesystem;
  for (const std::string_view name : {kSubmissionFile, kSamplesFiles[0], kSamplesFiles[1], kComparisonFile}) {
    if (const fs::path path = fs::path(directory) / name; fs::exists(path))
      throw Error("{} exists; remove it, or choose another --out", path.string());
  }
  fs::path nearest = fs::absolute(directory);
  while (!fs::exists(nearest)) nearest = nearest.parent_path();
  if (!fs::is_directory(nearest)) throw systemError("create", directory, ENOTDIR);
  if (::access(nearest.c_str(), W_OK | X_OK) != 0) throw systemError("write in", directory);
}

void requireRoomForSources(const RecordPlan& plan, const std::string& directory) {
  for (const auto& [name, bytes] : sourceFilesOf(plan)) {
    const std::filesystem::path path = std::filesystem::path(directory) / name;
    if (std::filesystem::exists(path) && readFile(path) != bytes.text())
      throw Error("{} exists, with other code; remove it, or choose another --out", path.string());
  }
}

Expected<RecordPart> composeRecord(RecordPlan& plan, std::optional<PairResult>& pair) {
  Files files = sourceFilesOf(plan);
  Submission submission{
      .project = plan.entrants[0].project, .operations = {plan.operation}, .workloads = {plan.workload}};
  const bool passed = addRuns(plan, submission, files);
  std::vector<Input> manifests{
      Input::fromText(std::string(kSubmissionFile), submissionText(submission, Extension::json))};
  if (pair && passed) {
    const ManifestRef comparison = comparisonOf(plan, *pair);
    pair->plan.comparison = comparison->digest;
    pair->plan.name = comparison->name;
    pair->plan.speedup = pair->judgement.measured;
    const FileBytes& file = files[withSuffix(kComparisonFile, plan.fileSuffix)] = manifestText(*comparison);
    manifests.push_back(Input::fromText(std::string(kComparisonFile), file.text()));
  }
  std::vector<std::string>& notes = plan.entrants[0].result.judgement.notes;
  if (auto fault = lintRecord(std::move(manifests), plan, notes)) return tl::unexpected(*fault);

  if (const auto place = referencePlace(plan); place && !files.contains(*place)) {
    submission.operations.clear();
    notes.push_back(fmt::format(
        "the record leaves out its operation, which needs {} beside it; keep that among the records",
        quote(place->string())));
  }
  return RecordPart{std::move(submission), std::move(files)};
}

std::map<std::string, std::string> joinRecord(const std::vector<RecordPart>& parts) {
  std::map<std::string, std::string> files;
  Submission open;
  size_t number = 1;
  for (const RecordPart& part : parts) {
    for (const auto& [name, bytes] : part.files) files.try_emplace(name, bytes.text());
    const bool isFirst = open.runs.empty();
    open = joined(std::move(open), part.submission);
    if (!isFirst && submissionText(open, Extension::json).size() > kMostSubmittedBytes) {
      open = part.submission;
      ++number;
    }
    files[withSuffix(kSubmissionFile, number == 1 ? "" : fmt::format("-{}", number))] =
        submissionText(open, Extension::json);
  }
  return files;
}

}  // namespace ki
