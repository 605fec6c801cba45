#include "authoring/submission.h"

#include <fmt/format.h>

#include <set>

#include "base/strings.h"
#include "base/unicode.h"
#include "document/json.h"
#include "identity/keys.h"
#include "model/record.h"
#include "model/slug.h"
#include "schema/manifest.h"

namespace ki {
namespace {

/// Each part is cut on its own, so that a long one does not cost the ending that tells two names apart.
std::string fittedName(const std::vector<std::string_view>& parts) {
  std::string name;
  for (const std::string_view part : parts) {
    if (const std::string slug = slugOf(lowercase(part)); !slug.empty())
      name += (name.empty() ? "" : "-") + slug;
  }
  if (name.empty()) return "unnamed";
  return name.substr(0, 200);
}

}  // namespace

JsonWriter beginManifest(Kind kind, std::string_view name, std::string_view field, std::string_view text,
                         Labels labels) {
  JsonWriter json;
  json.beginObject()
      .key("apiVersion")
      .string(kOwnKinds.has(kind) ? kOwnApiVersion : kApiVersion)
      .key("kind")
      .string(nameOf(kind));
  json.key("metadata").beginObject().key("name").string(name);
  json.key(field).string(text);
  std::erase_if(labels, [](const auto& label) { return label.second.empty(); });
  if (!labels.empty()) {
    json.key("labels").beginObject();
    for (const auto& [key, value] : labels) json.key(key).string(cutToFit(value, 200));
    json.end();
  }
  json.end().key("spec").beginObject();
  return json;
}

JsonWriter beginManifest(Kind kind, const std::vector<std::string_view>& nameParts, std::string_view title,
                         Labels labels) {
  return beginManifest(kind, fittedName(nameParts), "title", cutToFit(title, 200), std::move(labels));
}

ManifestRef sealManifest(std::string json) {
  thread_local Tree tree;
  tree.clear();
  if (json.ends_with('\n')) json.pop_back();
  const Node root = parseTrustedJson(json, tree);
  MadeManifest made{parseKind(root["kind"].text()).value(), std::string(root["metadata"]["name"].text()),
                    std::move(json)};
  if (const Problems problems = validateManifest(root); problems.empty()) {
    normalise(made.kind, const_cast<Json&>(root.json()));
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
    if (slot.kinds.has(cited))
      const_cast<Json&>(root.at(slot.pointer).json()).SetString(text.data(), text.size());
  }
  return sealManifest(root);
}

Node MadeManifest::read(Tree& tree) const {
  const Node root = parseTrustedJson(json, tree);
  normalise(kind, const_cast<Json&>(root.json()));
  return root;
}

ManifestRef withDigestInName(const ManifestRef& manifest) {
  MadeManifest renamed = *manifest;
  renamed.name =
      fmt::format("{:.90}-{}", manifest->name, manifest->digest.text().substr(Digest::kPrefix.size(), 8));
  constexpr std::string_view kKey = R"("name":")";
  renamed.json.replace(renamed.json.find(kKey) + kKey.size(), manifest->name.size(), renamed.name);
  return std::make_shared<const MadeManifest>(std::move(renamed));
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
  for (const auto& [run, protocol, environment] : runs) {
    for (const ManifestRef& manifest : {protocol, environment, run}) {
      if (seen.insert(manifest->digest).second) all.push_back(manifest);
    }
  }
  return all;
}

}  // namespace ki
