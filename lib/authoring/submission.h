#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/digest.h"
#include "document/json_writer.h"
#include "document/obstacle.h"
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
  std::optional<std::string> fault;

  /// Normalised, and valid for as long as `tree` is.
  Node read(Tree& tree) const;
};

using ManifestRef = std::shared_ptr<const MadeManifest>;

/// Validates a manifest that someone else wrote, and takes its digest. draft.h is for making new ones.
ManifestRef sealManifest(std::string json);
ManifestRef sealManifest(Node manifest);

/// The same manifest, citing `digest` where it cited a manifest of the kind `cited`. Its name stays.
ManifestRef rebound(const MadeManifest& manifest, Kind cited, const Digest& digest);

/// A run and all that it refers to.
struct RunManifests {
  /// The obstacle is the fault of the first one that has a fault.
  OrObstacle<> checkValid() const;

  ManifestRef operation;
  ManifestRef workload;
  ManifestRef implementation;
  ManifestRef protocol;
  ManifestRef environment;
  ManifestRef run;
};

/// What an import or a recording gives: the manifests of some runs, each once.
struct Submission {
  ManifestRef project;
  std::vector<ManifestRef> operations;
  std::vector<ManifestRef> workloads;
  std::vector<ManifestRef> implementations;
  std::vector<RunManifests> runs;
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
