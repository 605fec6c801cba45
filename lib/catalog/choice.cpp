#include "catalog/choice.h"

#include <filesystem>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"

namespace ki {
namespace {

/// A file may serve two flags, under two spellings.
bool isSameFile(const std::string& left, const std::string& right) {
  std::error_code missing;
  return left == right || std::filesystem::equivalent(left, right, missing);
}

bool isMeantBy(const Occurrence& occurrence, std::string_view reference) {
  if (occurrence.name == reference) return true;
  takePrefix(reference, Digest::kPrefix);
  return reference.size() >= 8 &&
         occurrence.record->digest.text().substr(Digest::kPrefix.size()).starts_with(reference);
}

}  // namespace

const Record& chooseManifest(const Catalog& catalog, const std::string& argument, KindSet kinds) {
  const bool isFile = argument == "-" || std::filesystem::exists(argument);
  std::set<const Record*> found;
  for (const Occurrence& occurrence : catalog.contents().occurrences) {
    if (!kinds.has(occurrence.record->kind)) continue;
    if (isFile ? isSameFile(catalog.files()[occurrence.origin.file].input.name, argument)
               : isMeantBy(occurrence, argument)) {
      found.insert(occurrence.record);
    }
  }
  if (found.size() == 1) return **found.begin();
  if (isFile)
    throw Error("{} must be a file with one {}, and holds {}", argument, kinds.names(), found.size());
  if (found.empty())
    throw Error("{} is no file, and no {} in the catalog has that name or digest", quote(argument),
                kinds.names());
  std::vector<std::string> digests;
  digests.reserve(found.size());
  for (const Record* record : found) digests.push_back(record->digest.text());
  std::ranges::sort(digests);
  throw Error("{} may mean {}; give one of these digests", quote(argument), listOf(digests, "or"));
}

}  // namespace ki
