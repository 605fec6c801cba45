#include "rerun/record/given_manifests.h"

#include <filesystem>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"
#include "document/json.h"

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

GivenManifests::GivenManifests(const std::vector<std::string>& files, const SharedSettings& settings,
                               size_t jobs)
    : records_(files.empty() ? Discovery() : discover(files), settings, jobs, {}, true) {}

std::optional<Outcome> GivenManifests::unreadable() const {
  for (const Finding* finding : records_.unreadable()) {
    if (records_.isAsked(finding->place.file)) return refusalFor(*finding);
  }
  return {};
}

const Record& GivenManifests::require(const std::string& argument, KindSet kinds) const {
  const bool isFile = argument == "-" || std::filesystem::exists(argument);
  std::set<const Record*> found;
  for (const Occurrence& occurrence : catalog().contents().occurrences) {
    if (!kinds.has(occurrence.record->kind)) continue;
    if (isFile ? isSameFile(catalog().files()[occurrence.origin.file].input.name, argument)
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

std::optional<Outcome> GivenManifests::faultOf(const Record& record) const {
  const Workload* workload = record.as<Workload>();
  if (workload == nullptr || workload->operation() != nullptr) return records_.faultOf(record);
  if (const auto faults = records_.unreadable(); !faults.empty()) return refusalFor(*faults.front());
  return Outcome::because(
      Reason::invalidRecord,
      fmt::format("{} names the operation {}; pass --catalog with a file that holds it",
                  catalog().files()[record.origin.file].input.name, workload->operationDigest().brief()));
}

ManifestRef GivenManifests::manifestOf(const Record& record) const {
  std::deque<Tree> trees;
  const Node written = parseTrustedJson(catalog().kept(record).written, trees.emplace_back());
  JsonWriter json;
  json.beginObject();
  for (const std::string_view key : {"apiVersion", "kind", "metadata"}) json.key(key).value(written[key]);
  json.key("spec").value(records_.manifestOf(&record, trees)["spec"]);
  return sealManifest(json.finish());
}

}  // namespace ki
