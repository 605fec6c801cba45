#include "sources/timing_files/givens.h"

#include <filesystem>

#include "base/wording.h"
#include "catalog/choice.h"
#include "document/limits.h"
#include "identity/sha256.h"
#include "sources/timing_files/flags.h"

namespace ki {

std::vector<std::string> Givens::filesAmong(const FlagValues& flags) {
  std::vector<std::string> files;
  for (const SourceFlag& flag : {kWorkloadFlag, kOperationFlag, kProtocolFlag, kEnvironmentFlag}) {
    if (std::filesystem::exists(flags.one(flag))) files.push_back(flags.one(flag));
  }
  return files;
}

Givens::Givens(const FlagValues& flags, const Catalog& loaded) : catalog(loaded) {
  const auto choose = [&](const SourceFlag& flag, Kind kind) {
    return flags.one(flag).empty() ? nullptr : &chooseManifest(catalog, flags.one(flag), {kind});
  };
  protocol = choose(kProtocolFlag, Kind::protocol);
  if (const Record* named = choose(kEnvironmentFlag, Kind::environment))
    environment = named->as<Environment>();
  if (const Record* named = choose(kOperationFlag, Kind::operation)) operation = named->as<Operation>();
  if (const Record* named = choose(kWorkloadFlag, Kind::workloadCase)) {
    workload = named->as<Workload>();
    operation = workload->operation();
  }
}

ManifestRef Givens::manifestOf(const Record* record) const {
  return record == nullptr ? nullptr : sealManifest(catalog.kept(*record).written);
}

OrObstacle<> Givens::placeReference(Submission& submission) const {
  for (const LocalArtifact& artifact : catalog.contents().artifacts) {
    if (operation == nullptr || artifact.subject != operation->digest) continue;
    const Path place = Path(artifact.uri.view()).lexically_normal();
    const Path file = catalog.pathOf(artifact);
    if (*place.begin() != ".." && is_regular_file(file) && sha256(File::open(file)) == artifact.digest) {
      submission.artifacts[place] = readFile(file, kMaxFileBytes);
      continue;
    }
    submission.operations.clear();
    return obstacle("the operation is left out, because it needs {} beside it; keep both among the records",
                    quote(artifact.uri));
  }
  return {};
}

}  // namespace ki
