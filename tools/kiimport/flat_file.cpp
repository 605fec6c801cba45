#include "flat_file.h"

#include <algorithm>

#include "base/error.h"
#include "catalog/forms/bench_expansion.h"
#include "document/reader.h"

namespace ki {
namespace {

std::string wholeText(const Input& input) {
  Reader reader(input);
  std::string text;
  if (!reader.isJsonLines() && reader.readAll(text)) return "";
  for (Chunk chunk; reader.isJsonLines() && reader.nextChunk(chunk);) text += chunk.text;
  return text;
}

}  // namespace

Submission readFlatFile(const Catalog& catalog) {
  const Input& input = catalog.files().at(0).input;
  const Contents& contents = catalog.contents();
  const auto isFlat = [](const Occurrence& occurrence) { return occurrence.form == Form::benchRecord; };
  if (contents.documents != 1 ||
      std::none_of(contents.occurrences.begin(), contents.occurrences.end(), isFlat)) {
    throw Error("{} is not one flat bench record, with run, workload and implementation and no envelopes",
                input.name);
  }
  // The catalog keeps no metadata, so the record is expanded once more.
  Tree tree;
  parseText(wholeText(input), extensionOf(input.name), tree);
  const BenchExpansion expansion = expandBenchRecord(tree.root(), tree.memory());
  if (!expansion.problems.empty()) throw Error("{} changed while it was being read", input.name);
  const auto sealed = [&](Kind kind) { return sealManifest(Node(expansion.manifests.at(kind))); };
  return {.project = sealed(Kind::project),
          .workloads = {sealed(Kind::workloadCase)},
          .implementations = {sealed(Kind::implementation)},
          .runs = {{sealed(Kind::run), sealed(Kind::protocol), sealed(Kind::environment)}}};
}

}  // namespace ki
