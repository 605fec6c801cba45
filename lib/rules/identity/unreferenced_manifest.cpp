#include <unordered_set>

#include "base/wording.h"
#include "rules/identity/references.h"

namespace ki {

extern const Rule kDigestMismatch;

namespace {

/// `submission` is every occurrence in one document.
void checkSubmissionUse(Context& context, std::span<const Occurrence> submission,
                        std::unordered_set<const Record*>& explained) {
  std::unordered_set<Digest> named;
  for (const Occurrence& occurrence : submission) {
    if (occurrence.record->kind != Kind::run) continue;
    for (const Reference& reference : occurrence.record->references) named.insert(reference.digest);
  }
  if (named.empty()) return;
  const bool lostRuns = context.catalog().files()[submission[0].origin.file].lost.has(Kind::run);
  for (const Occurrence& occurrence : submission) {
    const Record& record = *occurrence.record;
    if (record.as<Workload>() == nullptr && record.as<Implementation>() == nullptr) continue;
    const bool used = named.contains(record.digest);
    if (!context.canCheck(record, used || !lostRuns) || used || !explained.insert(&record).second) continue;
    context.report(occurrence.origin, "/metadata/name", record.digest,
                   fmt::format("no run of this submission names the {} {} ({})", nameOf(record.kind),
                               quote(occurrence.name), record.digest.brief()),
                   "remove it; or, if a run was measured with it, check whether it has been edited since");
  }
}

void checkUnreferencedManifest(Context& context) {
  std::unordered_set<const Record*> explained;
  for (const BrokenReference& reference : context.shared<References>().broken) {
    if (reference.match != nullptr && context.isSelected(kDigestMismatch)) explained.insert(reference.match);
  }
  for (std::span<const Occurrence> rest = context.contents().occurrences; !rest.empty();) {
    const Occurrence& first = rest[0];
    size_t count = 1;
    while (count < rest.size() && rest[count].origin.file == first.origin.file &&
           rest[count].origin.part == first.origin.part)
      ++count;
    if (first.form == Form::submission && context.catalog().isLinted(first.origin.file))
      checkSubmissionUse(context, rest.first(count), explained);
    rest = rest.subspan(count);
  }
}

}  // namespace

extern const Rule kUnreferencedManifest = {
    "unreferenced-manifest",
    Severity::warning,
    "A submission holds a workload or implementation that none of its runs names",
    R"(It is either left over, or an edited copy while the runs name the original. A submission without runs
is not judged, and neither is a manifest that digest-mismatch has reported.)",
    "A submission lists two workloads, and its one run names the first.",
    checkUnreferencedManifest};

}  // namespace ki
