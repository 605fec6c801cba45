#include "sources/timing_files/givens.h"

#include <filesystem>

#include "base/wording.h"
#include "catalog/choice.h"
#include "identity/sha256.h"

namespace ki {

std::optional<Givens> Givens::load(const ImportRequest& request) {
  const AuthorFlags& flags = request.author;
  std::vector<std::string> files;
  for (const std::string& argument : {flags.workload, flags.operation, flags.protocol, flags.environment}) {
    if (std::filesystem::exists(argument)) files.push_back(argument);
  }
  std::optional<Catalog> catalog = request.readManifests(files, true);
  if (!catalog) return {};
  Givens givens{std::move(*catalog)};
  const auto choose = [&](const std::string& argument, Kind kind) {
    return argument.empty() ? nullptr : &chooseManifest(givens.catalog, argument, {kind});
  };
  givens.protocol = choose(flags.protocol, Kind::protocol);
  if (const Record* named = choose(flags.environment, Kind::environment))
    givens.environment = named->as<Environment>();
  if (const Record* named = choose(flags.operation, Kind::operation))
    givens.operation = named->as<Operation>();
  if (const Record* named = choose(flags.workload, Kind::workloadCase)) {
    givens.workload = named->as<Workload>();
    givens.operation = givens.workload->operation();
  }
  return givens;
}

ManifestRef Givens::manifestOf(const Record* record) const {
  return record == nullptr ? nullptr : sealManifest(catalog.kept(*record).written);
}

std::string Givens::placeReference(Submission& submission) const {
  for (const LocalArtifact& artifact : catalog.contents().artifacts) {
    if (operation == nullptr || artifact.subject != operation->digest) continue;
    const Path place = Path(artifact.uri.view()).lexically_normal();
    const Path file = catalog.pathOf(artifact);
    if (*place.begin() != ".." && is_regular_file(file) && sha256(File::open(file)) == artifact.digest) {
      submission.artifacts[place] = readFile(file);
      return "";
    }
    submission.operations.clear();
    return fmt::format(
        "the operation is left out, because it needs {} beside it; keep both among the records",
        quote(artifact.uri));
  }
  return "";
}

}  // namespace ki
