#include <set>
#include <unordered_map>

#include "base/wording.h"
#include "model/slug.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkOperationNameConflict(Context& context) {
  // What the catalog holds is published, so it owns its slug.
  std::unordered_map<std::string, const Occurrence*> owners;
  std::set<std::pair<std::string, const Record*>> settled;
  for (const bool linted : {false, true}) {
    for (const Occurrence& occurrence : context.contents().occurrences) {
      if (occurrence.record->kind != Kind::operation ||
          context.catalog().isLinted(occurrence.origin.file) != linted)
        continue;
      const std::string slug = slugOf(occurrence.name);
      const Occurrence& owner = *owners.try_emplace(slug, &occurrence).first->second;
      if (!linted || !settled.emplace(slug, occurrence.record).second) continue;
      context.checked(*occurrence.record);
      if (owner.record == occurrence.record) continue;
      context.report(occurrence.origin, "/metadata/name", occurrence.record->digest,
                     fmt::format("the slug {} stands for two operations: {} here, and {}", quote(slug),
                                 occurrence.record->digest.brief(), owner.record->digest.brief()),
                     "give a different operation a name of its own, or use the existing one unchanged");
      context.note(owner.origin, "/metadata/name", "the other one is here");
    }
  }
}

}  // namespace

extern const Rule kOperationNameConflict = {
    "operation-name-conflict",
    Severity::error,
    "Two different operations have one slug",
    R"(The registry keeps one operation under each slug, and refuses a second. Runs under the two would look
alike and never be comparable.)",
    "One file has rms_norm with an axis n, and another has rms-norm with an axis hidden.",
    checkOperationNameConflict};

}  // namespace ki
