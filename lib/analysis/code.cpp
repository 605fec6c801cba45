#include "analysis/code.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "document/json.h"
#include "identity/sha256.h"
#include "identity/tree_digest.h"

namespace ki {

Digest codeOf(const Run& run) {
  const Implementation* implementation = run.implementation();
  if (implementation == nullptr || !implementation->code) return run.references[Run::kImplementation].digest;
  return sha256(fmt::format("{}{} {} {}", implementation->code->view(), implementation->tree,
                            implementation->interface, implementation->variant));
}

std::optional<CitedReference> referenceOf(const Run& run) {
  const Workload* workload = run.workload();
  if (workload == nullptr || workload->operation() == nullptr) return {};
  if (contains(workload->spec, ".py\"")) {
    Tree tree;
    for (const Field tensor : parseTrustedJson(workload->spec, tree)["tensors"].fields()) {
      const Node artifact = tensor.value["data"]["artifact"];
      const auto digest = Digest::parse(artifact["digest"].text());
      if (digest && artifact["uri"].text().ends_with(".py"))
        return CitedReference{std::string(artifact["uri"].text()), *digest};
    }
  }
  const Operation& operation = *workload->operation();
  const auto digest = Digest::parse(operation.referenceDigest);
  if (!digest) return {};
  return CitedReference{std::string(operation.referenceUri.view()), *digest,
                        treeOfUri(operation.referenceUri)};
}

bool runsReference(const Run& run) {
  constexpr std::array<std::string_view, 5> kEntryPoints = {"", "Model", "Model.forward", "run",
                                                            "ref_kernel"};
  const Implementation* implementation = run.implementation();
  const std::optional<CitedReference> reference = referenceOf(run);
  if (implementation == nullptr || !reference || implementation->code != reference->digest) return false;
  const std::string_view variant = implementation->variant;
  return Digest::parse(implementation->tree) == reference->tree &&
         std::ranges::count(kEntryPoints, variant.substr(0, variant.find(' '))) > 0 &&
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
