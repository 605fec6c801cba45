#include "authoring/submission.h"

#include <fmt/format.h>

#include <set>

#include "document/json.h"
#include "identity/keys.h"
#include "model/record.h"
#include "schema/manifest.h"

namespace ki {

ManifestRef sealManifest(std::string json) {
  thread_local Tree tree;
  tree.clear();
  if (json.ends_with('\n')) json.pop_back();
  // An import holds every manifest until it writes them.
  json.shrink_to_fit();
  const Node root = parseTrustedJson(json, tree);
  MadeManifest made{parseKind(root["kind"].text()).value(), std::string(root["metadata"]["name"].text()),
                    std::move(json)};
  if (const Problems problems = validateManifest(root); problems.empty()) {
    normalise(made.kind, editable(root));
    made.digest = manifestDigest(root);
  } else {
    made.fault =
        fmt::format("the registry would refuse its {}: {}", nameOf(made.kind), problems.front().message);
  }
  return std::make_shared<const MadeManifest>(std::move(made));
}

ManifestRef sealManifest(Node manifest) {
  return sealManifest(JsonWriter().value(manifest).finish());
}

ManifestRef rebound(const MadeManifest& manifest, Kind cited, const Digest& digest) {
  Tree tree;
  const Node root = parseTrustedJson(manifest.json, tree);
  const std::string text = digest.text();
  for (const Slot& slot : slotsOf(manifest.kind)) {
    if (slot.kinds.has(cited)) editable(root.at(slot.pointer)).SetString(text.data(), text.size());
  }
  return sealManifest(root);
}

Node MadeManifest::read(Tree& tree) const {
  const Node root = parseTrustedJson(json, tree);
  normalise(kind, editable(root));
  return root;
}

OrObstacle<> RunManifests::checkValid() const {
  for (const ManifestRef& part : {operation, workload, implementation, protocol, environment, run}) {
    if (part && part->fault) return tl::unexpected(*part->fault);
  }
  return {};
}

std::vector<ManifestRef> Submission::projects() const {
  std::vector<ManifestRef> all = {project};
  std::set<Digest> seen = {project->digest};
  for (const auto& [implementation, other] : otherProjects) {
    if (seen.insert(other->digest).second) all.push_back(other);
  }
  return all;
}

std::vector<ManifestRef> Submission::manifests() const {
  std::vector<ManifestRef> all = projects();
  for (const auto* group : {&operations, &workloads, &implementations})
    all.insert(all.end(), group->begin(), group->end());
  std::set<Digest> seen;
  for (const RunManifests& parts : runs) {
    for (const ManifestRef& manifest : {parts.protocol, parts.environment, parts.run}) {
      if (seen.insert(manifest->digest).second) all.push_back(manifest);
    }
  }
  return all;
}

}  // namespace ki
