#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "catalog/catalog.h"

namespace ki {

/// Equal for runs of one piece of code: one source, called and built in one way. Where a run names no source,
/// it is the digest of its implementation.
Digest codeOf(const Run& run);

/// The file with the reference that a run's outputs are held to.
struct CitedReference {
  std::string uri;
  Digest digest;
  /// Of the bundle that the reference's code is, if it is several files.
  std::optional<Digest> tree;
};
/// As kiverify has it: a Python file that the workload's tensors cite, or else the operation's.
std::optional<CitedReference> referenceOf(const Run& run);

/// Whether a run is of its reference: not compiled, not with other files, and not another function beside it.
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
