#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "catalog/catalog.h"

namespace ki {

/// Equal for runs of one piece of code: one source, called and built in one way. Where a run names no source,
/// it is the digest of its implementation.
Digest codeOf(const Run& run);

/// Whether a run is of the file that its operation names as the reference, and neither of that file compiled
/// nor of a solution in it.
bool runsReference(const Run& run);

/// The projects that submissions give implementations to.
class Projects {
 public:
  explicit Projects(const Catalog& catalog);

  /// Empty if no submission says. Where copies disagree, it names them all.
  std::string of(const Digest& implementation) const;
  /// Whether a submission gives the implementation to this project.
  bool has(const Digest& implementation, std::string_view slug) const;
  std::string of(const Run& run) const { return of(run.references[Run::kImplementation].digest); }

 private:
  std::unordered_map<Digest, std::set<std::string_view>> slugs_;
};

}  // namespace ki
