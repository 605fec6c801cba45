#include <filesystem>
#include <map>

#include "sources/collector.h"

namespace ki {
namespace {

std::vector<std::string> benchRecordFile(const ImportRequest& request) {
  if (request.path != "-" && std::filesystem::is_directory(request.path))
    throw systemError("read", request.path, EISDIR);
  return {request.path};
}

Import importBenchRecord(const ImportRequest& request) {
  const Catalog* catalog = request.manifests;
  if (catalog == nullptr) return {};
  std::map<Kind, ManifestRef> made;
  for (const Occurrence& at : catalog->contents().occurrences) {
    if (at.form == Form::benchRecord) made[at.record->kind] = sealManifest(catalog->kept(*at.record).written);
  }
  if (catalog->contents().documents != 1 || made.empty()) {
    throw Error("{} is not one flat bench record, with run, workload and implementation and no envelopes",
                catalog->files().at(0).input.name);
  }
  Collector collector;
  collector.add({nullptr, made[Kind::workloadCase], made[Kind::implementation], made[Kind::protocol],
                 made[Kind::environment], made[Kind::run]},
                made[Kind::project]);
  return std::move(collector.import);
}

}  // namespace

extern const Source kBenchRecord = {.name = "bench-record",
                                    .argument = "FILE",
                                    .manifestFiles = benchRecordFile,
                                    .import = importBenchRecord};

}  // namespace ki
