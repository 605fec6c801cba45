#include <algorithm>
#include <filesystem>
#include <map>

#include "sources/source.h"

namespace ki {
namespace {

Import importBenchRecord(const ImportRequest& request) {
  if (request.path != "-" && std::filesystem::is_directory(request.path))
    throw systemError("read", request.path, EISDIR);
  const std::optional<Catalog> catalog = request.readManifests({request.path}, false);
  if (!catalog) return {};
  std::map<Kind, ManifestRef> made;
  for (const Occurrence& at : catalog->contents().occurrences) {
    if (at.form == Form::benchRecord) made[at.record->kind] = sealManifest(catalog->kept(*at.record).written);
  }
  if (catalog->contents().documents != 1 || made.empty()) {
    throw Error("{} is not one flat bench record, with run, workload and implementation and no envelopes",
                catalog->files().at(0).input.name);
  }
  return {.submission = {.project = made[Kind::project],
                         .workloads = {made[Kind::workloadCase]},
                         .implementations = {made[Kind::implementation]},
                         .runs = {{made[Kind::run], made[Kind::protocol], made[Kind::environment]}}}};
}

}  // namespace

extern const Source kBenchRecord = {.name = "bench-record", .argument = "FILE", .import = importBenchRecord};

}  // namespace ki
