// The least that checking a JSON Lines file can cost: one thread decompresses it, parses each line, and
// hashes each manifest's canonical form. It validates and keeps nothing.

#include <fmt/format.h>

#include "base/strings.h"
#include "document/json.h"
#include "document/reader.h"
#include "identity/canonical.h"
#include "identity/sha256.h"

namespace {

size_t hashManifests(ki::Node node, std::string& bytes) {
  if (node["spec"]) {
    bytes.clear();
    ki::appendIdentity(bytes, node);
    ki::sha256(bytes);
    return 1;
  }
  size_t count = 0;
  for (const char* key : {"row", "manifest", "run", "protocol", "environment"}) {
    if (node[key].isObject()) count += hashManifests(node[key], bytes);
  }
  return count;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  ki::Reader reader({argv[1]});
  ki::Tree tree;
  std::string bytes;
  size_t count = 0;
  for (ki::Chunk chunk; reader.nextChunk(chunk);) {
    for (std::string_view rest = chunk.text; !rest.empty();) {
      tree.clear();
      if (ki::parseJson(ki::takeLine(rest), tree)) return 1;
      count += hashManifests(tree.root(), bytes);
    }
  }
  fmt::print("{} manifests\n", count);
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
