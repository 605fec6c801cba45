#include "catalog/run_lookup.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"
#include "document/discover.h"

namespace ki {
namespace {

bool digestBefore(const AnyRun* a, const AnyRun* b) {
  return a->digest < b->digest;
}

const AnyRun& onlyRunOf(const Catalog& catalog, const std::string& argument) {
  const std::string name = inputName(argument);
  std::set<const AnyRun*> runs;
  for (const Occurrence& occurrence : catalog.contents().occurrences) {
    if (occurrence.record->as<AnyRun>() != nullptr &&
        catalog.files()[occurrence.origin.file].input.name == name)
      runs.insert(occurrence.record->as<AnyRun>());
  }
  if (runs.size() == 1) return **runs.begin();
  throw Error("{} holds {}, not one; pass it as --catalog, and name runs by name or digest", name,
              counted(runs.size(), "run"));
}

}  // namespace

RunLookup::RunLookup(const Catalog& catalog) : byDigest_(catalog.all<AnyRun>()) {
  std::sort(byDigest_.begin(), byDigest_.end(), digestBefore);
  for (const AnyRun* run : byDigest_) {
    if (!run->externalId.empty()) byName_.emplace(run->externalId, run);
  }
  for (const Occurrence& occurrence : catalog.contents().occurrences) {
    if (const auto* run = occurrence.record->as<AnyRun>()) byName_.emplace(occurrence.name, run);
  }
  for (const Listing& listing : catalog.contents().listings) {
    const Record* run = catalog.find(listing.run);
    if (run != nullptr && !listing.id.empty()) byName_.emplace(listing.id, run->as<AnyRun>());
  }
}

std::vector<const AnyRun*> RunLookup::find(std::string_view reference) const {
  std::vector<const AnyRun*> matches;
  const auto [first, last] = byName_.equal_range(reference);
  for (auto entry = first; entry != last; ++entry) matches.push_back(entry->second);

  std::string_view digits = reference;
  takePrefix(digits, Digest::kPrefix);
  const std::string prefix = lowercase(digits);
  const auto lowest = Digest::parse(fmt::format("sha256:{:0<64}", prefix));
  const auto highest = Digest::parse(fmt::format("sha256:{:f<64}", prefix));
  if (prefix.size() >= 8 && lowest && highest) {
    auto run = std::partition_point(byDigest_.begin(), byDigest_.end(),
                                    [&](const AnyRun* other) { return other->digest < *lowest; });
    for (; run != byDigest_.end() && !(*highest < (*run)->digest); ++run) matches.push_back(*run);
  }
  std::sort(matches.begin(), matches.end(), digestBefore);
  matches.erase(std::unique(matches.begin(), matches.end()), matches.end());
  return matches;
}

const AnyRun& RunLookup::require(std::string_view reference) const {
  const std::vector<const AnyRun*> matches = find(reference);
  if (matches.size() != 1) throw Error("{}", explain(reference, matches));
  return *matches.front();
}

std::string RunLookup::explain(std::string_view reference, const std::vector<const AnyRun*>& matches) const {
  if (matches.empty())
    return fmt::format("{} matches none of the {} loaded", quote(reference),
                       counted(byDigest_.size(), "run"));
  constexpr size_t kListed = 20;
  std::vector<std::string> candidates;
  for (const AnyRun* run : std::span(matches).first(std::min(matches.size(), kListed + 1)))
    candidates.push_back(fmt::format("{} ({})", run->digest.brief(), run->name));
  return fmt::format("{} matches {}: {}", quote(reference), counted(matches.size(), "run"),
                     listOfFirst(candidates, matches.size(), "and", kListed));
}

bool isFileArgument(const std::string& argument) {
  std::error_code error;
  return argument == "-" ||
         (std::filesystem::exists(argument, error) && !std::filesystem::is_directory(argument, error));
}

std::vector<const AnyRun*> resolveRuns(const Catalog& catalog, const std::vector<std::string>& arguments,
                                       bool hasCatalog) {
  const RunLookup lookup(catalog);
  std::vector<const AnyRun*> runs;
  for (const std::string& argument : arguments) {
    if (isFileArgument(argument)) {
      runs.push_back(&onlyRunOf(catalog, argument));
    } else if (lookup.find(argument).empty()) {
      throw Error("{} is neither a file nor a known run{}", quote(argument),
                  hasCatalog ? "" : "; pass --catalog to name runs");
    } else {
      runs.push_back(&lookup.require(argument));
    }
  }
  return runs;
}

}  // namespace ki
