#include "lint/artifacts.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <tl/expected.hpp>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "document/json.h"
#include "document/limits.h"
#include "identity/sha256.h"

namespace ki {
namespace {

using FoundArtifact = ArtifactEvidence::Found;

std::shared_ptr<const Samples> readSamples(std::string_view text) {
  takePrefix(text, kUtf8Bom);
  std::vector<double> samples;
  size_t others = 0;
  const auto end = scanJson(text, [&](const Token& token) {
    if (token.type == Token::Type::number) samples.push_back(token.number);
    others += token.type == Token::Type::number ? 0 : 1;
  });
  if (!end || !trim(text).starts_with('[') || others != 2 || !trim(text.substr(*end)).empty()) return {};
  return std::make_shared<Samples>(std::move(samples));
}

tl::expected<Path, FoundArtifact::State> locateArtifact(const LocalArtifact& artifact, const Input& manifest,
                                                        const std::vector<Path>& trees) {
  if (manifest.spool || manifest.blob || (manifest.bytes && !manifest.isEdit))
    return tl::unexpected(FoundArtifact::State::noDirectory);
  if (contains(artifact.uri, std::string_view("\0", 1))) return tl::unexpected(FoundArtifact::State::missing);
  const Path beside = std::filesystem::canonical(Path(manifest.name).parent_path() / ".");
  const auto holder = std::find_if(trees.begin(), trees.end(),
                                   [&](const auto& tree) { return pathBelow(tree, beside).has_value(); });

  std::error_code error;
  Path path = std::filesystem::weakly_canonical(beside / artifact.uri.view(), error);
  if (error) return tl::unexpected(FoundArtifact::State::missing);
  if (!pathBelow(holder == trees.end() ? beside : *holder, path))
    return tl::unexpected(FoundArtifact::State::outside);
  if (!std::filesystem::is_regular_file(path, error)) return tl::unexpected(FoundArtifact::State::missing);

  return path;
}

FoundArtifact inspectArtifact(const Path& path, bool asSamples) {
  const File file = File::open(path);
  FoundArtifact found{FoundArtifact::State::present, sha256(file)};
  if (asSamples && file.size() <= kMaxFileBytes) found.samples = readSamples(readFile(path));
  return found;
}

}  // namespace

std::shared_ptr<const ArtifactEvidence> gatherArtifacts(const Catalog& catalog,
                                                        const std::vector<std::string>& directories,
                                                        const Path& workingDirectory, size_t jobs) {
  const std::vector<LocalArtifact>& artifacts = catalog.contents().artifacts;
  auto evidence = std::make_shared<ArtifactEvidence>();
  if (artifacts.empty()) return evidence;

  std::vector<Path> trees;
  trees.reserve(directories.size() + 1);
  for (const std::string& directory : directories) trees.push_back(std::filesystem::canonical(directory));
  std::sort(trees.begin(), trees.end());  // An outer directory comes before those inside it.
  if (!workingDirectory.empty()) trees.push_back(workingDirectory);

  evidence->files.resize(artifacts.size());
  // Each file is read once, however many manifests name it.
  using Reading = std::pair<Path, bool>;
  std::map<Reading, std::vector<size_t>> namedBy;
  for (size_t index = 0; index < artifacts.size(); ++index) {
    const LocalArtifact& artifact = artifacts[index];
    const auto path = locateArtifact(artifact, catalog.files()[artifact.manifest.file].input, trees);
    if (path) {
      namedBy[{*path, artifact.isSamples()}].push_back(index);
    } else {
      evidence->files[index] = {path.error()};
    }
  }
  const std::vector<std::pair<Reading, std::vector<size_t>>> readings(namedBy.begin(), namedBy.end());
  parallelFor(readings.size(), jobs, [&](size_t item, size_t /*worker*/) {
    const FoundArtifact found = inspectArtifact(readings[item].first.first, readings[item].first.second);
    for (const size_t index : readings[item].second) evidence->files[index] = found;
  });
  for (size_t index = 0; index < artifacts.size(); ++index) {
    const FoundArtifact& file = evidence->files[index];
    if (file.samples && file.samples->summary().count > 0 && file.digest == artifacts[index].digest)
      evidence->samplesOfRuns.emplace(artifacts[index].subject, file.samples.get());
  }
  return evidence;
}

}  // namespace ki
