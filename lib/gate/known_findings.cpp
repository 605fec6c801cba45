#include "gate/known_findings.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "analysis/additions.h"
#include "base/strings.h"
#include "document/input.h"
#include "identity/sha256.h"
#include "rules/registry.h"

namespace ki {
namespace {

using FindingKey = std::pair<std::string_view, Digest>;

/// A baseline can list a finding that has a subject, and is not about the gate itself.
bool canBeBaselined(const Finding& finding) {
  return finding.subject && traitsOf(finding).baselinable;
}

template <typename IsKnown>
size_t hideWhere(LintResult& result, const IsKnown& isKnown) {
  return std::erase_if(result.findings, [&](const Finding& finding) {
    if (finding.causedByChange || !isKnown(finding)) return false;
    --(finding.severity == Severity::error ? result.summary.errors : result.summary.warnings);
    for (auto& [rule, counts] : result.summary.rules) counts.findings -= rule == finding.rule ? 1 : 0;
    return true;
  });
}

/// Keys a finding by its rule and subject. Without a subject, the digest of its file or of its line in JSON
/// Lines stands in. Asking in path order reads each file once.
class FindingKeys {
 public:
  explicit FindingKeys(const Catalog& catalog) : files_(catalog.files()) {}

  std::optional<FindingKey> of(const Finding& finding) {
    if (finding.subject) return FindingKey{finding.rule, *finding.subject};
    const Place& place = finding.place;
    if (place.file >= files_.size() || files_[place.file].input.name != finding.path) return {};
    if (std::exchange(file_, place.file) != place.file) read(files_[place.file]);
    const bool byLine = place.part >= 1 && place.part <= lines_.size();
    return FindingKey{finding.rule, byLine ? sha256(lines_[place.part - 1]) : whole_};
  }

 private:
  void read(const LoadedFile& file) {
    text_ = withLineFeeds(rawBytes(file.input));
    whole_ = sha256(text_);
    lines_.clear();
    if (file.syntax == Syntax::jsonLines && !file.compressed) lines_ = split(text_, '\n');
  }

  const std::vector<LoadedFile>& files_;
  std::optional<uint32_t> file_;
  std::string text_;
  Digest whole_;
  std::vector<std::string_view> lines_;
};

/// The digests that resolve nowhere, and that only the change's manifests name.
std::unordered_set<Digest> newlyMissing(const Catalog& base, const Catalog& head) {
  std::unordered_set<Digest> missing;
  for (const Record* record : head.records()) {
    const Record* before = base.find(record->digest);
    for (size_t slot = 0; record->linted && slot < record->references.size(); ++slot) {
      const bool wasBroken = before != nullptr && before->references[slot].target == nullptr;
      if (record->references[slot].target == nullptr && !wasBroken)
        missing.insert(record->references[slot].digest);
    }
  }
  return missing;
}

void forgetMissing(const std::unordered_set<Digest>& missing, auto& known) {
  for (const Rule* rule : allRules()) {
    if (!rule->traits.reportsMissing) continue;
    for (const Digest& digest : missing) known.erase({rule->name, digest});
  }
}

using FilesBySubject = std::unordered_map<Digest, std::set<std::string>>;

FilesBySubject filesNamed(const Catalog& catalog, const WorkingDirectory& here) {
  FilesBySubject files;
  for (const LocalArtifact& artifact : catalog.contents().artifacts)
    files[artifact.subject].insert(here.absolute(catalog.pathOf(artifact)));
  return files;
}

bool restsOnArtifacts(const Finding& finding) {
  return finding.subject && traitsOf(finding).needs == RuleTraits::Needs::artifacts;
}

/// The base's artifacts are not on the disk, so it is linted without them. A finding that rests on them is
/// old if its manifest is, and so is every file that it names. These are the subjects of such findings.
std::unordered_set<Digest> withOldArtifacts(const Catalog& base, const std::vector<CommitFiles>& commits,
                                            const LintResult& result) {
  if (std::ranges::none_of(result.findings, restsOnArtifacts)) return {};
  FilesBySubject before = filesNamed(base, commits.front().here());
  FilesBySubject now = filesNamed(result.catalog, commits.front().here());
  std::unordered_set<Digest> subjects;
  std::vector<Path> files;
  for (const Finding& finding : result.findings) {
    if (!restsOnArtifacts(finding)) continue;
    const std::set<std::string>& named = now[*finding.subject];
    if (!named.empty() && named == before[*finding.subject] && subjects.insert(*finding.subject).second)
      files.insert(files.end(), named.begin(), named.end());
  }
  std::unordered_set<std::string> unchanged;
  for (const CommitFiles& commit : commits) unchanged.merge(commit.unchanged(files));
  std::erase_if(subjects, [&](const Digest& subject) {
    return !std::ranges::all_of(now[subject],
                                [&](const std::string& file) { return unchanged.contains(file); });
  });
  return subjects;
}

}  // namespace

Baseline updatedBaseline(const Baseline& previous, const LintResult& result, bool partial) {
  std::map<FindingKey, std::string> reasons;
  for (const Finding& finding : result.findings) {
    if (canBeBaselined(finding)) reasons[{finding.rule, *finding.subject}];
  }
  for (const BaselineEntry& entry : previous) {
    const bool ran = std::ranges::any_of(result.summary.rules, [&](const auto& rule) {
      return rule.first == entry.rule && (rule.second.checked > 0 || rule.second.skipped == 0);
    });
    const Record* subject = result.catalog.find(entry.subject);
    const bool isUnjudged = !ran || (partial && (subject == nullptr || !subject->linted));
    const FindingKey key(entry.rule, entry.subject);
    if ((isUnjudged || reasons.contains(key)) && reasons[key].empty()) reasons[key] = entry.reason;
  }
  Baseline baseline;
  for (const auto& [key, reason] : reasons) baseline.push_back({key.first, key.second, reason});
  return baseline;
}

void hideBaselined(const Baseline& baseline, LintResult& result, const Catalog* base) {
  std::set<FindingKey> listed;
  for (const BaselineEntry& entry : baseline) listed.emplace(entry.rule, entry.subject);
  if (base != nullptr && !listed.empty()) {
    forgetMissing(newlyMissing(*base, result.catalog), listed);
  }
  result.summary.baselined += hideWhere(result, [&](const Finding& finding) {
    if (!canBeBaselined(finding)) return false;
    const Rule* milder = traitsOf(finding).replaces;
    return listed.contains({finding.rule, *finding.subject}) ||
           (milder != nullptr && listed.contains({milder->name, *finding.subject}));
  });
}

void hideInherited(const LintResult& base, const std::vector<CommitFiles>& commits, LintResult& result) {
  std::map<FindingKey, std::multiset<std::string_view>> inherited;
  FindingKeys baseKeys(base.catalog);
  for (const Finding& finding : base.findings) {
    if (const auto key = baseKeys.of(finding)) inherited[*key].insert(finding.message);
  }
  // A missing digest is reported once for all who name it, so an old finding must not cover a new manifest.
  std::unordered_set<Digest> missing = newlyMissing(base.catalog, result.catalog);
  forgetMissing(missing, inherited);
  // A reference that may mean an unreadable manifest is not reported, so that manifest's error must stay.
  const std::unordered_set<Digest> leanedOn = namedByAddedRuns(base.catalog, result.catalog);
  const bool leansOnOldError = std::ranges::any_of(result.unjudged, [&](const Digest& digest) {
    return missing.contains(digest) || leanedOn.contains(digest);
  });

  FindingKeys keys(result.catalog);
  const std::unordered_set<Digest> oldArtifacts = withOldArtifacts(base.catalog, commits, result);
  std::map<FindingKey, size_t> counts;
  for (const Finding& finding : result.findings) {
    if (const auto key = keys.of(finding)) ++counts[*key];
  }
  result.summary.inherited += hideWhere(result, [&](const Finding& finding) {
    if (!finding.subject && finding.severity == Severity::error && leansOnOldError) return false;
    if (finding.subject && leanedOn.contains(*finding.subject)) return false;
    if (restsOnArtifacts(finding) && oldArtifacts.contains(*finding.subject)) return true;
    const auto key = keys.of(finding);
    const auto old = key ? inherited.find(*key) : inherited.end();
    // Where a subject has gained findings, only those that say what the base's said are old. Where a faulty
    // text has gained copies, none is.
    return old != inherited.end() && (counts[old->first] <= old->second.size() ||
                                      (finding.subject && old->second.contains(finding.message)));
  });
}

}  // namespace ki
