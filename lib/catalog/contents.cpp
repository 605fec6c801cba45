#include "catalog/contents.h"

#include <iterator>

namespace ki {
namespace {

template <typename T>
void moveBack(std::vector<T>& to, std::vector<T>& from) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
  from = std::vector<T>();
}

}  // namespace

void Contents::append(Contents&& next) {
  moveBack(owned, next.owned);
  moveBack(occurrences, next.occurrences);
  moveBack(problems, next.problems);
  moveBack(rejections, next.rejections);
  moveBack(bundleMismatches, next.bundleMismatches);
  moveBack(falseClaims, next.falseClaims);
  moveBack(keyClaims, next.keyClaims);
  moveBack(pageLines, next.pageLines);
  moveBack(listings, next.listings);
  moveBack(events, next.events);
  moveBack(projectLinks, next.projectLinks);
  moveBack(artifacts, next.artifacts);
  moveBack(refusals, next.refusals);
  moveBack(kept, next.kept);
  claims.digests += next.claims.digests;
  claims.values += next.claims.values;
  claims.missingDigests += next.claims.missingDigests;
  claims.missingKeys += next.claims.missingKeys;
  claims.missingValues += next.claims.missingValues;
  documents += next.documents;
  otherRows += next.otherRows;
}

}  // namespace ki
