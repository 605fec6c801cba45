#include "rerun/plan/checked_records.h"

#include <fmt/format.h>

#include <unordered_set>

#include "base/strings.h"
#include "document/json.h"
#include "rules/registry.h"
#include "rules/source/evidence.h"

namespace ki {
namespace {

LintResult lintTogether(Discovery files, const SharedSettings& settings, const LoadOptions& load,
                        const std::vector<std::string>& folders) {
  std::unordered_set<std::string> asked;
  for (const Input& input : files.inputs) asked.insert(input.name);
  LintRequest request = settings.request(std::move(files));
  for (Input& input : std::exchange(request.catalog, {})) {
    if (!asked.contains(input.name)) request.files.inputs.push_back(std::move(input));
  }
  std::ranges::copy_if(settings.catalog, std::back_inserter(request.files.directories),
                       [](const std::string& path) { return std::filesystem::is_directory(path); });
  request.load = load;
  request.sources = {folders, true};
  return lint(std::move(request));
}

}  // namespace

CheckedRecords::CheckedRecords(Discovery files, const SharedSettings& settings, size_t jobs,
                               const std::vector<std::string>& folders, bool keepWritten)
    : askedFiles_(files.inputs.size()),
      result_(lintTogether(std::move(files), settings, {jobs, {KindSet::all(), keepWritten}}, folders)) {
  for (const Finding& finding : result_.findings) {
    if (!finding.subject || finding.severity != Severity::error || traitsOf(finding).leavesRerunnable)
      continue;
    const bool isOfSource = traitsOf(finding).needs == RuleTraits::Needs::source;
    (isOfSource ? sourceErrors_ : firstErrors_).emplace(*finding.subject, &finding);
  }
}

std::optional<Outcome> CheckedRecords::faultOf(const Record& record) const {
  if (auto fault = errorAbout(record.digest)) return fault;
  for (size_t slot = 0; slot < record.references.size(); ++slot) {
    const Reference& reference = record.references[slot];
    const Slot& field = slotsOf(record.kind)[slot];
    // A run can be timed without its operation, which only names the arguments.
    if (reference.target == nullptr && !field.kinds.has(Kind::operation)) {
      const Run* run = record.as<Run>();
      return Outcome::because(
          Reason::invalidRecord,
          fmt::format("the {} {} is not loaded; pass {}--catalog with a file that holds it", field.noun,
                      reference.digest.brief(),
                      run != nullptr && isRebuildable(*run)
                          ? fmt::format("--source with a clone of {}, or ", sourceNamedBy(*run)->title)
                          : ""));
    }
    if (auto fault =
            reference.target == nullptr ? errorAbout(reference.digest) : faultOf(*reference.target)) {
      return fault;
    }
  }
  return {};
}

std::optional<Outcome> CheckedRecords::errorAbout(const Digest& subject) const {
  const auto found = firstErrors_.find(subject);
  if (found == firstErrors_.end()) return {};
  return refusalFor(*found->second);
}

const Finding* CheckedRecords::sourceError(const Record& run) const {
  const auto found = sourceErrors_.find(run.digest);
  return found == sourceErrors_.end() ? nullptr : found->second;
}

std::vector<const Finding*> CheckedRecords::unreadable() const {
  std::vector<const Finding*> firsts;
  for (const Finding& finding : result_.findings) {
    if (finding.severity != Severity::error || finding.subject) continue;
    if (firsts.empty() || firsts.back()->place.file != finding.place.file) firsts.push_back(&finding);
  }
  return firsts;
}

size_t CheckedRecords::faultyCatalogFiles() const {
  return std::ranges::count_if(unreadable(),
                               [&](const Finding* first) { return !isAsked(first->place.file); });
}

Node CheckedRecords::manifestOf(const Record* record, std::deque<Tree>& trees) const {
  return record == nullptr ? Node() : parseTrustedJson(catalog().kept(*record).hashed, trees.emplace_back());
}

Outcome refusalFor(const Finding& finding) {
  // A changed file of a bundle is no fault of the manifests.
  const bool isOfBundle =
      traitsOf(finding).needs == RuleTraits::Needs::artifacts && contains(finding.message, "\" in bundle-");
  return Outcome::because(isOfBundle ? Reason::sourceMismatch : Reason::invalidRecord,
                          fmt::format("{}:{}:{}: error[{}]: {}", finding.path, finding.position.line,
                                      finding.position.column, finding.rule, finding.message));
}

}  // namespace ki
