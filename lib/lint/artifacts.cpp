#include "lint/artifacts.h"

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "base/parallel.h"
#include "base/strings.h"
#include "document/json.h"
#include "document/limits.h"
#include "identity/sha256.h"

namespace ki {
namespace {

using FoundArtifact = ArtifactEvidence::Found;

bool liesIn(const std::filesystem::path& path, const std::filesystem::path& directory) {
  return *path.lexically_relative(directory).begin() != "..";
}

std::optional<ArtifactEvidence::Samples> summariseSamples(std::string_view text) {
  takePrefix(text, "\xEF\xBB\xBF");
  std::vector<double> samples;
  size_t others = 0;
  const auto end = scanJson(text, [&](const Token& token) {
    if (token.type == Token::Type::number) samples.push_back(token.number);
    others += token.type == Token::Type::number ? 0 : 1;
  });
  if (!end || !trim(text).starts_with('[') || others != 2 || !trim(text.substr(*end)).empty()) return {};
  if (samples.empty()) return ArtifactEvidence::Samples{};
  std::sort(samples.begin(), samples.end());
  const size_t count = samples.size();
  const long double sum = std::accumulate(samples.begin(), samples.end(), 0.0L);
  return ArtifactEvidence::Samples{static_cast<double>(count), static_cast<double>(sum / count),
                                   (samples[(count - 1) / 2] + samples[count / 2]) / 2, samples.front(),
                                   samples.back()};
}

FoundArtifact inspectArtifact(const LocalArtifact& artifact, const Input& manifest,
                              const std::vector<std::filesystem::path>& trees) {
  if (manifest.spool || manifest.bytes) return {FoundArtifact::State::noDirectory};
  if (contains(artifact.uri, std::string_view("\0", 1))) return {FoundArtifact::State::missing};
  const std::filesystem::path beside =
      std::filesystem::canonical(std::filesystem::absolute(manifest.name).parent_path());
  const auto holder =
      std::find_if(trees.begin(), trees.end(), [&](const auto& tree) { return liesIn(beside, tree); });

  std::error_code error;
  const std::filesystem::path path = std::filesystem::weakly_canonical(beside / artifact.uri.view(), error);
  if (error) return {FoundArtifact::State::missing};
  if (!liesIn(path, holder == trees.end() ? beside : *holder)) return {FoundArtifact::State::outside};
  if (!std::filesystem::is_regular_file(path, error)) return {FoundArtifact::State::missing};

  const File file = File::open(path);
  FoundArtifact found{FoundArtifact::State::present, sha256(file)};
  if (artifact.pointer.view().ends_with("/rawSamples") && file.size() <= kMaxFileBytes)
    found.samples = summariseSamples(readFile(path));
  return found;
}

}  // namespace

std::shared_ptr<const ArtifactEvidence> gatherArtifacts(const Catalog& catalog,
                                                        const std::vector<std::string>& directories,
                                                        size_t jobs) {
  const std::vector<LocalArtifact>& artifacts = catalog.contents().artifacts;
  auto evidence = std::make_shared<ArtifactEvidence>();
  if (artifacts.empty()) return evidence;

  std::vector<std::filesystem::path> trees;
  trees.reserve(directories.size() + 1);
  for (const std::string& directory : directories) trees.push_back(std::filesystem::canonical(directory));
  std::sort(trees.begin(), trees.end());  // An outer directory comes before those inside it.
  trees.push_back(std::filesystem::current_path());

  evidence->files.resize(artifacts.size());
  parallelFor(artifacts.size(), jobs, [&](size_t index, size_t /*worker*/) {
    evidence->files[index] =
        inspectArtifact(artifacts[index], catalog.files()[artifacts[index].manifest.file].input, trees);
  });
  return evidence;
}

}  // namespace ki
