#include "rerun/record/given_manifests.h"

#include <fmt/format.h>

#include "catalog/choice.h"
#include "document/json.h"

namespace ki {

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
  return chooseManifest(catalog(), argument, kinds);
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
