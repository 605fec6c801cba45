#include "rerun/checked_records.h"

#include <fmt/format.h>

#include <unordered_set>

#include "document/json.h"
#include "rules/source/evidence.h"
#include "sources/kernelbench/checkout.h"

namespace ki {
namespace {

bool isKernelBench(const std::string& source) {
  try {
    return !source.empty() && !kernelbench::Checkout(source).directory().empty();
  } catch (const kernelbench::NoCheckout&) {
    return false;
  }
}

LintResult lintTogether(Discovery files, Discovery catalog, size_t jobs, const std::string& source) {
  std::unordered_set<std::string> asked;
  for (const Input& input : files.inputs) asked.insert(input.name);
  for (Input& input : catalog.inputs) {
    if (!asked.contains(input.name)) files.inputs.push_back(std::move(input));
  }
  files.directories.insert(files.directories.end(), catalog.directories.begin(), catalog.directories.end());
  return lint({.files = std::move(files),
               .load = {.jobs = jobs, .keepCanonical = true},
               .source = isKernelBench(source) ? source : ""});
}

}  // namespace

CheckedRecords::CheckedRecords(Discovery files, Discovery catalog, size_t jobs, const std::string& source)
    : askedFiles_(files.inputs.size()),
      result_(lintTogether(std::move(files), std::move(catalog), jobs, source)) {
  for (const Finding& finding : result_.findings) {
    if (!finding.subject) continue;
    if (finding.rule == "source-mismatch" || finding.rule == "stale-source") {
      sourceFindings_.emplace(std::pair(finding.rule, *finding.subject), &finding);
    } else if (finding.severity == Severity::error) {
      firstErrors_.emplace(*finding.subject, &finding);
    }
  }
  const Contents& contents = result_.catalog.contents();
  for (size_t index = 0; index < contents.canonical.size(); ++index) {
    canonical_.emplace(contents.occurrences[index].record->digest, contents.canonical[index]);
  }
}

std::optional<Outcome> CheckedRecords::faultOf(const Record& record) const {
  if (auto fault = errorAbout(record.digest)) return fault;
  for (size_t slot = 0; slot < record.references.size(); ++slot) {
    const Reference& reference = record.references[slot];
    const Slot& field = slotsOf(record.kind)[slot];
    // A run can be timed without its operation, which only names the arguments.
    if (reference.target == nullptr && !field.kinds.has(Kind::operation)) {
      const bool canBeRebuilt = record.as<Run>() != nullptr && isFromKernelBench(*record.as<Run>());
      return Outcome::because(
          Reason::invalidRecord,
          fmt::format("the {} {} is not loaded; pass {}--catalog with a file that holds it", field.noun,
                      reference.digest.brief(),
                      canBeRebuilt ? "--source with a clone of KernelBench, or " : ""));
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

const Finding* CheckedRecords::sourceFinding(std::string_view rule, const Record& run) const {
  const auto found = sourceFindings_.find({rule, run.digest});
  return found == sourceFindings_.end() ? nullptr : found->second;
}

std::vector<const Finding*> CheckedRecords::unreadable() const {
  std::vector<const Finding*> firsts;
  for (const Finding& finding : result_.findings) {
    if (finding.severity != Severity::error || finding.subject) continue;
    if (firsts.empty() || firsts.back()->place.file != finding.place.file) firsts.push_back(&finding);
  }
  return firsts;
}

Node CheckedRecords::manifestOf(const Record* record, std::deque<Tree>& trees) const {
  if (record == nullptr) return {};
  const auto kept = canonical_.find(record->digest);
  Tree& tree = trees.emplace_back();
  return kept == canonical_.end() ? catalog().reread(*record, tree) : parseTrustedJson(kept->second, tree);
}

Outcome refusalFor(const Finding& finding) {
  return Outcome::because(Reason::invalidRecord,
                          fmt::format("{}:{}:{}: error[{}]: {}", finding.path, finding.position.line,
                                      finding.position.column, finding.rule, finding.message));
}

}  // namespace ki
