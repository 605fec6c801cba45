#include "rerun/record/record_inputs.h"

#include <filesystem>
#include <set>

#include "base/error.h"
#include "document/json.h"
#include "document/json_writer.h"
#include "rerun/plan/checked_records.h"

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

/// Its `spec` is in the order that is hashed.
Node withMetadata(const CheckedRecords& records, const Record& record, std::deque<Tree>& trees) {
  const Node written = parseTrustedJson(records.catalog().kept(record).written, trees.emplace_back());
  JsonWriter json;
  json.beginObject();
  for (const std::string_view key : {"apiVersion", "kind", "metadata"}) json.key(key).value(written[key]);
  json.key("spec").value(records.manifestOf(&record, trees)["spec"]);
  return parseTrustedJson(json.finish(), trees.emplace_back());
}

}  // namespace

OrOutcome<RecordInputs> readRecordInputs(const RecordPaths& paths, const SharedSettings& settings,
                                         size_t jobs) {
  const CheckedRecords records(
      discover({paths.project, paths.workload, paths.implementation, paths.protocol}), settings, jobs, {},
      true);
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
  RecordInputs inputs{.gpus = settings.gpus};
  inputs.project = withMetadata(records, project, inputs.trees);
  inputs.manifests = {.implementation = withMetadata(records, implementation, inputs.trees),
                      .workload = withMetadata(records, workload, inputs.trees),
                      .protocol = withMetadata(records, protocol, inputs.trees),
                      .operation = withMetadata(records, *operation, inputs.trees)};
  return inputs;
}

}  // namespace ki
