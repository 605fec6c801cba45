#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <map>
#include "base/digest.h"
#include "document/json_writer.h"
#include "document/tree.h"
#include "schema/kind.h"

namespace ki {

/// A manifest that kitools made.
struct MadeManifest {
  Kind kind = Kind::run;
  std::string name;
  /// On one line.
  std::string json;
  Digest digest;
  /// Why the registry would refuse it, if it would. There is then no digest.
  std::string fault;

  /// Normalised, and valid for as long as `tree` is.
  Node read(Tree& tree) const;
};

using ManifestRef = std::shared_ptr<const MadeManifest>;

/// Those without a value are left out.
using Labels = std::map<std::string_view, std::string_view>;

/// Writes a manifest up to the inside of its `spec`. Its metadata has its name, one more field, and its
/// labels.
JsonWriter beginManifest(Kind kind, std::string_view name, std::string_view field, std::string_view text,
                         Labels labels = {});
/// The same with a title. The parts of the name and the title may be any text.
JsonWriter beginManifest(Kind kind, const std::vector<std::string_view>& nameParts, std::string_view title,
                         Labels labels = {});

/// Validates a manifest's JSON, and takes its digest.
ManifestRef sealManifest(std::string json);
ManifestRef sealManifest(Node manifest);

/// The same manifest, citing `digest` where it cited a manifest of the kind `cited`. Its name stays.
ManifestRef rebound(const MadeManifest& manifest, Kind cited, const Digest& digest);

/// The same manifest from beginManifest(), under a name that no other has, even as a slug.
ManifestRef withDigestInName(const ManifestRef& manifest);

/// A run and all that it refers to.
struct RunManifests {
  ManifestRef operation;
  ManifestRef workload;
  ManifestRef implementation;
  ManifestRef protocol;
  ManifestRef environment;
  ManifestRef run;
};

/// What an import or a recording gives: the manifests of some runs, each once.
struct Submission {
  struct Bundle {
    ManifestRef run;
    ManifestRef protocol;
    ManifestRef environment;
  };

  ManifestRef project;
  std::vector<ManifestRef> operations;
  std::vector<ManifestRef> workloads;
  std::vector<ManifestRef> implementations;
  std::vector<Bundle> runs;
  /// The project of each implementation that is not `project`'s, by its digest. A project whose
  /// implementations are all another's too stands under its own digest.
  std::map<Digest, ManifestRef> otherProjects;
  /// What its manifests cite, by their relative URIs.
  std::map<std::string, std::string> artifacts;

  std::vector<ManifestRef> projects() const;
  /// Each distinct manifest, after all that it refers to.
  std::vector<ManifestRef> manifests() const;
};

}  // namespace ki
