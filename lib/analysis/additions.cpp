#include <unordered_set>

#include "analysis/additions.h"

namespace ki {
namespace {

void addNamed(const Record& record, std::unordered_set<Digest>& named) {
  for (const Reference& reference : record.references) {
    if (named.insert(reference.digest).second && reference.target != nullptr)
      addNamed(*reference.target, named);
  }
}

}  // namespace

bool isAddedTo(const Catalog& base, const Record& record) {
  const Record* before = base.find(record.digest);
  return record.linted && (before == nullptr || !before->linted);
}

std::vector<const AnyRun*> runsAddedTo(const Catalog& base, const Catalog& head) {
  std::vector<const AnyRun*> runs = head.all<AnyRun>(true);
  std::erase_if(runs, [&](const AnyRun* run) { return !isAddedTo(base, *run); });
  return runs;
}

std::unordered_set<Digest> namedByAddedRuns(const Catalog& base, const Catalog& head) {
  std::unordered_set<Digest> named;
  for (const AnyRun* run : runsAddedTo(base, head)) addNamed(*run, named);
  return named;
}

}  // namespace ki
