#include "analysis/code.h"

#include <fmt/ranges.h>

#include "base/strings.h"
#include "identity/sha256.h"

namespace ki {

Digest codeOf(const Run& run) {
  const Implementation* implementation = run.implementation();
  if (implementation == nullptr || !implementation->code) return run.references[Run::kImplementation].digest;
  return sha256(fmt::format("{}{} {} {}", implementation->code->view(), implementation->tree,
                            implementation->interface, implementation->variant));
}

bool runsReference(const Run& run) {
  const Implementation* implementation = run.implementation();
  const Operation* operation = run.workload() == nullptr ? nullptr : run.workload()->operation();
  return implementation != nullptr && implementation->code && operation != nullptr &&
         implementation->code == Digest::parse(operation->referenceDigest) &&
         !contains(implementation->interface, "compile") && !contains(implementation->interface, "solution");
}

Projects::Projects(const Catalog& catalog) {
  for (const ProjectLink& link : catalog.contents().projectLinks)
    slugs_[link.implementation].insert(link.slug);
}

bool Projects::has(const Digest& implementation, std::string_view slug) const {
  const auto found = slugs_.find(implementation);
  return found != slugs_.end() && found->second.contains(slug);
}

std::string Projects::of(const Digest& implementation) const {
  const auto found = slugs_.find(implementation);
  return found == slugs_.end() ? "" : fmt::format("{}", fmt::join(found->second, " or "));
}

}  // namespace ki
