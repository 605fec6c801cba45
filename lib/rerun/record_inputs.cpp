#include "rerun/record_inputs.h"

#include <filesystem>
#include <set>

#include "base/error.h"
#include "document/json.h"
#include "document/json_writer.h"
#include "document/reader.h"
#include "rerun/checked_records.h"

namespace ki {
namespace {

/// A file may serve two flags, under two spellings.
bool isSameFile(const std::string& left, const std::string& right) {
  std::error_code missing;
  return left == right || std::filesystem::equivalent(left, right, missing);
}

const Record& soleRecordIn(const Catalog& catalog, const std::string& path, KindSet kinds) {
  std::set<const Record*> found;
  for (const Occurrence& occurrence : catalog.contents().occurrences) {
    if (kinds.has(occurrence.record->kind) &&
        isSameFile(catalog.files()[occurrence.origin.file].input.name, path)) {
      found.insert(occurrence.record);
    }
  }
  if (found.size() == 1) return **found.begin();
  throw Error("{} must be a file with one {}, and holds {}", path, kinds.names(), found.size());
}

/// Metadata is no part of a digest, so the catalog drops it. Of a manifest in JSON Lines, only the name is
/// kept.
Node withMetadata(const CheckedRecords& records, const Record& record, std::deque<Tree>& trees) {
  const Input& input = records.catalog().files()[record.origin.file].input;
  Reader reader(input);
  Tree original;
  std::string text;
  if (!reader.isJsonLines() && !reader.readAll(text)) parseText(text, extensionOf(input.name), original);
  const Node metadata = original.root().at(record.origin.pointer)["metadata"];

  const Node manifest = records.manifestOf(&record, trees);
  JsonWriter json;
  json.beginObject().key("apiVersion").value(manifest["apiVersion"]).key("kind").value(manifest["kind"]);
  if (metadata["name"].text() == record.name.view()) {
    json.key("metadata").value(metadata);
  } else {
    json.key("metadata").beginObject().key("name").string(record.name).end();
  }
  return parseTrustedJson(json.key("spec").value(manifest["spec"]).finish(), trees.emplace_back());
}

}  // namespace

OrOutcome<RecordInputs> readRecordInputs(const RecordPaths& paths, size_t jobs) {
  const CheckedRecords records(
      discover({paths.project, paths.workload, paths.implementation, paths.protocol}),
      discover(paths.catalog), jobs);
  const std::vector<const Finding*> unreadable = records.unreadable();
  for (const Finding* finding : unreadable) {
    if (records.isAsked(finding->place.file)) return refusalFor(*finding);
  }
  const Record& project = soleRecordIn(records.catalog(), paths.project, {Kind::project});
  const Record& workload = soleRecordIn(records.catalog(), paths.workload, kWorkloadKinds);
  const Record& implementation =
      soleRecordIn(records.catalog(), paths.implementation, {Kind::implementation});
  const Record& protocol = soleRecordIn(records.catalog(), paths.protocol, {Kind::protocol});

  const Record* operation = workload.as<Workload>()->operation();
  if (operation == nullptr) {
    if (!unreadable.empty()) return refusalFor(*unreadable.front());
    return Outcome::because(Reason::invalidRecord,
                            fmt::format("{} names the operation {}; pass --catalog with a file that holds it",
                                        paths.workload, workload.as<Workload>()->operationDigest().brief()));
  }
  for (const Record* record : {&project, &workload, &implementation, &protocol}) {
    if (auto fault = records.faultOf(*record)) return *fault;
  }
  RecordInputs inputs;
  inputs.project = withMetadata(records, project, inputs.trees);
  inputs.manifests = {.implementation = withMetadata(records, implementation, inputs.trees),
                      .workload = withMetadata(records, workload, inputs.trees),
                      .protocol = withMetadata(records, protocol, inputs.trees),
                      .operation = withMetadata(records, *operation, inputs.trees)};
  return inputs;
}

}  // namespace ki
