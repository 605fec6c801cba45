#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <typeindex>
#include <vector>

#include "analysis/proofs.h"
#include "analysis/repeated_claims.h"
#include "analysis/standings.h"
#include "model/gpus.h"
#include "rules/outcomes.h"
#include "rules/rule.h"

namespace ki {

struct SourceEvidence;
struct ArtifactEvidence;
struct HistoryEvidence;

/// What rules know besides the catalog. A rule opens no file: lint/ gathers these. Null means not asked for.
struct Evidence {
  /// The records at the merge base. Null without `--base`.
  const Catalog* base() const;

  /// The user asked about files alone, with no catalog and no repository to resolve references in.
  bool alone = true;
  /// Milliseconds since 1970.
  int64_t now = 0;
  /// Paths that must be records, and that a walk did not read.
  std::vector<std::string> unreadRecords;
  std::shared_ptr<const GpuTable> gpus = GpuTable::builtIn();
  /// What the configuration asks of every passed run.
  std::vector<Proof> required;
  std::shared_ptr<const ArtifactEvidence> artifacts;
  std::shared_ptr<const SourceEvidence> source;
  std::shared_ptr<const HistoryEvidence> history;
  Reruns reruns;
  std::vector<RepeatedClaim> repeatedClaims;
};

/// The counts are of the things that a rule looks at, which may be claims or references as well as records.
struct RuleResult {
  size_t checked = 0;
  /// Things that the rule is about, but lacked the inputs to judge.
  size_t skipped = 0;
  size_t findings = 0;
  RuleOutcomes outcomes;
};

/// All that a rule reads, and the one way that it reports.
class Context {
 public:
  /// Which files the rules are to check. Only the rules that spoil a rank know how to check catalogs.
  enum class Reach : uint8_t { lintedFiles, catalogsToo };

  Context(const Catalog& catalog, const Evidence& evidence, const RuleSelection& selection,
          Reach reach = Reach::lintedFiles)
      : catalog_(catalog), evidence_(evidence), selection_(selection), reach_(reach) {}

  /// Runs one selected rule, and adds its findings to findings().
  RuleResult run(const Rule& rule);
  /// The same for several rules at once, none of which sees another's findings. The results keep their order.
  std::vector<RuleResult> runAll(std::span<const Rule* const> rules, size_t jobs);
  std::vector<Finding>& findings() { return findings_; }

  const Catalog& catalog() const { return catalog_; }
  const Contents& contents() const { return catalog_.contents(); }
  const Evidence& evidence() const { return evidence_; }
  bool isSelected(const Rule& rule) const { return selection_.contains(rule.name); }
  bool reaches(uint32_t file) const { return reach_ == Reach::catalogsToo || catalog_.isLinted(file); }
  bool reaches(const Record& record) const { return reach_ == Reach::catalogsToo || record.linted; }
  /// Whether `--base` is given, and the record is among the checked files now but was not then.
  bool isNew(const Record& record) const;
  /// Whether a reported input error may have kept a manifest of one of these kinds from being read.
  bool mayBeRejected(KindSet kinds);

  /// The records of one type in the files that are being checked.
  template <typename T>
  const std::vector<const T*>& linted() {
    return shared<Linted<T>>().records;
  }

  /// An analysis that several rules use. It is made once, as T() or T(context), and then read by any thread.
  template <typename T>
  const T& shared() {
    Analysis& kept = analysis(typeid(T));
    const std::scoped_lock lock(kept.making);
    if constexpr (std::is_default_constructible_v<T>) {
      if (!kept.result) kept.result = std::make_shared<T>();
    } else if (!kept.result) {
      kept.result = std::make_shared<T>(*this);
    }
    return *static_cast<const T*>(kept.result.get());
  }

  void checked(size_t count = 1) { result_.checked += count; }
  void skipped(size_t count = 1) { result_.skipped += count; }
  /// Counts one thing as checked if the rule has its inputs, else as skipped, and returns which.
  bool canCheck(bool hasInputs) {
    ++(hasInputs ? result_.checked : result_.skipped);
    return hasInputs;
  }

  /// The same for a record, which has passed unless it is skipped or is the subject of a finding.
  bool canCheck(const Record& record, bool hasInputs) {
    if (hasInputs) outcomes().note(record, RuleOutcome::passed);
    return canCheck(hasInputs);
  }
  void checked(const Record& record) { canCheck(record, true); }
  RuleOutcomes& outcomes() { return result_.outcomes; }

  /// Reports a field of a record, given as a pointer from its manifest. The record is the subject.
  Finding& report(const Record& record, std::string_view field, std::string message, std::string help);
  Finding& report(Place place, std::optional<Digest> subject, std::string message, std::string help);
  /// Reports a field of the manifest at `origin`, for another subject or another copy of it.
  Finding& report(const Origin& origin, std::string_view field, std::optional<Digest> subject,
                  std::string message, std::string help);
  /// Reports a file that is not in the catalog.
  Finding& reportPath(std::string path, std::optional<Digest> subject, std::string message, std::string help);
  /// Points from the last finding to a field of another manifest.
  void note(const Origin& origin, std::string_view field, std::string text);

 private:
  template <typename T>
  struct Linted {
    explicit Linted(Context& context)
        : records(context.catalog().all<T>(context.reach_ == Reach::lintedFiles)) {}
    std::vector<const T*> records;
  };

  struct Analysis {
    std::mutex making;
    std::shared_ptr<void> result;
  };
  /// What the contexts of rules that run at once have in common.
  struct Common {
    std::mutex mutex;
    std::map<std::type_index, Analysis> analyses;
    std::atomic<size_t> findingBytes = 0;
  };

  Analysis& analysis(std::type_index type);

  const Catalog& catalog_;
  const Evidence& evidence_;
  const RuleSelection& selection_;
  Reach reach_;
  std::shared_ptr<Common> common_ = std::make_shared<Common>();
  std::optional<KindSet> rejected_;
  std::string_view rule_;
  RuleResult result_;
  std::vector<Finding> findings_;
};

/// The check of a rule that judges each record of one type by itself.
template <typename Subject, void (*Check)(Context&, const Subject&)>
void forEachLinted(Context& context) {
  for (const Subject* subject : context.linted<Subject>()) Check(context, *subject);
}

}  // namespace ki
