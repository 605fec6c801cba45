#include <map>
#include <unordered_set>

#include "base/wording.h"
#include "rules/context.h"
#include "rules/history/evidence.h"

namespace ki {
namespace {

constexpr const char* kRetractionHelp =
    "restore it, and add a correction as a new run; to remove it, first merge a change that lists its digest "
    "under \"retracted\" in .kilint.yaml";

/// The runs that the base lacks, by name. Where several share a name, none is known to be an edit.
std::map<std::string_view, const AnyRun*> successorsByName(Context& context, const Catalog& base) {
  std::map<std::string_view, const AnyRun*> successors;
  for (const AnyRun* run : context.linted<AnyRun>()) {
    if (base.find(run->digest) != nullptr) continue;
    const auto [entry, isNew] = successors.try_emplace(run->name, run);
    if (!isNew) entry->second = nullptr;
  }
  return successors;
}

void reportGoneRun(Context& context, const Catalog& base, const AnyRun& run, const AnyRun* successor) {
  if (successor != nullptr) {
    context.report(successor->origin, "/spec", run.digest,
                   fmt::format("the published run {} was edited: its digest was {}, and is now {}",
                               quote(run.name), run.digest.text(), successor->digest.brief()),
                   kRetractionHelp);
    return;
  }
  context.reportPath(base.files()[run.origin.file].input.name, run.digest,
                     fmt::format("the published run {} ({}) is gone", quote(run.name), run.digest.text()),
                     kRetractionHelp);
}

void compareHostLabels(Context& context, const Run& before, const Run& now) {
  if (before.host == now.host) return;
  const auto label = [](Symbol host) { return host.empty() ? std::string("none") : quote(host); };
  context.report(now, "/metadata/labels",
                 fmt::format("the host label of the published run {} was {}, and is now {}", quote(now.name),
                             label(before.host), label(now.host)),
                 "restore the label: it decides which runs may be compared");
}

/// An export row or an API response is a file like any other, so a change can write or remove one.
void compareWithdrawals(Context& context, const HistoryEvidence& history) {
  const Catalog& base = *history.base;
  std::unordered_set<Digest> settled;
  for (const auto& [run, words] : history.retracted) settled.insert(run);
  for (const Withdrawal& now : context.catalog().withdrawals()) {
    const Record* before = base.find(now.run);
    if (before == nullptr || before->as<AnyRun>()->withdrawn != nullptr) {
      settled.insert(now.run);
    } else if (context.catalog().isLinted(now.place.file) && settled.insert(now.run).second) {
      context.report(now.place, now.run,
                     fmt::format("this calls the published run {} {}; the run keeps its rank",
                                 quote(before->name), now.reason),
                     "remove it; to retract a run, first merge a change that lists its digest under "
                     "\"retracted\" in .kilint.yaml");
    }
  }
  for (const Withdrawal& before : base.withdrawals()) {
    const Record* now = context.catalog().find(before.run);
    if (now == nullptr || !base.isLinted(before.place.file) || !settled.insert(before.run).second) continue;
    context.report(
        *now, "/metadata/name",
        fmt::format("the published run {} was {}, and no file says so any more", quote(now->name),
                    before.reason),
        "restore that file, or first merge a change that lists the run under \"retracted\" in .kilint.yaml");
  }
}

void compareVerifications(Context& context, const HistoryEvidence& history) {
  // Only what lies under "records" is read with every run, so a move out of there would hide a verdict.
  std::map<std::pair<Digest, std::string_view>, bool> isAmongRecords;
  for (const SignedCopy& copy : context.evidence().reruns.copies()) {
    if (copy.signer != nullptr && context.catalog().isLinted(copy.origin.file))
      isAmongRecords[{copy.verification->digest, copy.signer->key.blob}] |=
          context.catalog().files()[copy.origin.file].input.named;
  }
  for (const SignedCopy& copy : history.baseReruns->copies()) {
    const VerificationRecord& before = *copy.verification;
    if (copy.signer == nullptr || !history.base->isLinted(copy.origin.file)) continue;
    context.checked();
    const Input& file = history.base->files()[copy.origin.file].input;
    const auto [now, isGone] = isAmongRecords.try_emplace({before.digest, copy.signer->key.blob}, true);
    if (history.retracted.contains(before.runDigest()) || (!isGone && (now->second || !file.named))) continue;
    const char* fate = !isGone                                            ? "was moved out of the records"
                       : context.catalog().find(before.digest) != nullptr ? "has lost its signature"
                                                                          : "was edited or removed";
    context.reportPath(
        file.name, before.digest,
        fmt::format("the trusted verification {} {}: {}", quote(before.name), fate, describeRerun(copy)),
        "restore the file and its .sig, byte for byte; a newer verdict of its signer takes its place");
  }
}

void reportLostCode(Context& context, const LostCode& lost) {
  Finding& finding = context.reportPath(
      lost.path, lost.run->digest,
      fmt::format("this file held the {} of the published run {}, and was edited, renamed or removed",
                  lost.isReference ? "reference" : "code", quote(lost.run->name)),
      lost.isAmongRecords ? "restore it, and put new code in a new record; without it the run cannot be rerun"
                          : "keep a copy of the old file among the records, so that the run can be rerun");
  const bool isPinned = !lost.isReference && !lost.run->implementation()->commit.empty();
  if (!lost.isAmongRecords || isPinned) finding.severity = Severity::warning;
}

void checkPublishedRecordChanged(Context& context) {
  const HistoryEvidence* history = context.evidence().history.get();
  if (history == nullptr || history->base == nullptr) return context.skipped(context.linted<AnyRun>().size());
  compareWithdrawals(context, *history);
  compareVerifications(context, *history);
  for (const LostCode& lost : history->code.lost) reportLostCode(context, lost);
  auto successors = successorsByName(context, *history->base);
  for (const AnyRun* run : history->base->all<AnyRun>(true)) {
    context.checked();
    if (history->retracted.contains(run->digest)) continue;
    const Record* now = context.catalog().find(run->digest);
    // A catalog does not count: the registry's export would vouch for every run that was edited here.
    if (now == nullptr || !now->linted) {
      reportGoneRun(context, *history->base, *run, successors[run->name]);
    } else if (run->as<Run>() != nullptr) {
      compareHostLabels(context, *run->as<Run>(), *now->as<Run>());
    }
  }
}

}  // namespace

extern const Rule kPublishedRecordChanged = {
    "published-record-changed",
    Severity::error,
    "With --base: a published run, its code or a trusted verification was edited, removed or withdrawn",
    R"(Others cite a run by its digest, and an edit that reseals every digest passes all other rules. So each
run at the merge base must still be there, unless the base's configuration lists it as retracted, and must
keep its host label. No new export row or API response may call it retracted, superseded or unpublished, and
one that does so at the base must stay. Moving it, reformatting it and other edits to its metadata are fine. A
trusted verification must stay too, with its signature, unless its run is retracted. So must a file among the
records that holds the run's code or its reference. That is only a warning if the file lies elsewhere or the
code is at a pinned commit, and nothing if both hold.)",
    "A merged run's mean is lowered, and its interval and digests are made to fit.",
    checkPublishedRecordChanged,
    {.baselinable = false}};

}  // namespace ki
