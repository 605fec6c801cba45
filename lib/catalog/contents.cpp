#include "catalog/contents.h"

#include <iterator>
#include "model/extract.h"

namespace ki {
namespace {

template <typename T>
void moveBack(std::vector<T>& to, std::vector<T>& from) {
  if (from.empty()) return;
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
  from = std::vector<T>();
}

/// Calls `visit` with each list of Contents that can be copied.
template <typename Visit>
void forEachList(const Visit& visit) {
  visit(&Contents::occurrences);
  visit(&Contents::problems);
  visit(&Contents::rejections);
  visit(&Contents::bundleMismatches);
  visit(&Contents::falseClaims);
  visit(&Contents::keyClaims);
  visit(&Contents::pageLines);
  visit(&Contents::listings);
  visit(&Contents::events);
  visit(&Contents::projectLinks);
  visit(&Contents::artifacts);
  visit(&Contents::refusals);
  visit(&Contents::kept);
}

template <typename Item>
void setFile(Item& item, uint32_t file) {
  if constexpr (requires { item.file; }) item.file = file;
  if constexpr (requires { item.place; }) item.place.file = file;
  if constexpr (requires { item.origin; }) item.origin.file = file;
  if constexpr (std::is_same_v<Item, LocalArtifact>) item.manifest.file = file;
  if constexpr (std::is_same_v<Item, BundleMismatch>) item.runOrigin.file = item.bundledOrigin.file = file;
}

}  // namespace

Contents Contents::copyAs(uint32_t file, SharedRecords& shared) const {
  Contents copy{.claims = claims, .documents = documents, .otherRows = otherRows};
  forEachList([&](auto list) {
    copy.*list = this->*list;
    for (auto& item : copy.*list) setFile(item, file);
  });
  for (Occurrence& at : copy.occurrences) {
    Record* own = nullptr;
    Record*& record = kSharedKinds.has(at.record->kind) ? shared[at.record->digest] : own;
    if (record == nullptr) record = copy.owned.emplace_back(copyOf(*at.record)).get();
    at.record = record;
  }
  return copy;
}

void Contents::append(Contents&& next) {
  moveBack(owned, next.owned);
  forEachList([&](auto list) { moveBack(this->*list, next.*list); });
  claims.digests += next.claims.digests;
  claims.values += next.claims.values;
  claims.missingDigests += next.claims.missingDigests;
  claims.missingKeys += next.claims.missingKeys;
  claims.missingValues += next.claims.missingValues;
  documents += next.documents;
  otherRows += next.otherRows;
}

}  // namespace ki
