#include "rules/input/problems.h"

#include <algorithm>

#include "rules/registry.h"

namespace ki {

const Rule& ruleFor(InputRule rule) {
  return *topics().front().rules[static_cast<size_t>(rule)];
}

void reportProblems(Context& context, InputRule rule) {
  const Catalog& catalog = context.catalog();
  const Contents& contents = context.contents();
  if (rule == InputRule::schema) {
    context.checked(std::ranges::count_if(
        contents.occurrences, [&](const Occurrence& o) { return catalog.isLinted(o.origin.file); }));
    for (const Rejection& rejection : contents.rejections) {
      if (catalog.isLinted(rejection.file)) context.canCheck(rejection.rule == InputRule::schema);
    }
  } else {
    context.checked(std::ranges::count_if(
        catalog.files(), [](const LoadedFile& file) { return file.linted && !file.skipped; }));
  }

  for (const Problem& problem : contents.problems) {
    if (problem.rule != rule || !catalog.isLinted(problem.place.file)) continue;
    Finding& finding = context.report(problem.place, {}, problem.message, problem.help);
    if (rule != InputRule::duplicateKey) continue;
    finding.note = std::make_shared<Note>(Note{"it first appears here", problem.place});
    finding.note->place.anchor = Anchor::key;
  }
}

}  // namespace ki
