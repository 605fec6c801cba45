#include "schema/kind.h"

#include <algorithm>
#include <vector>

#include "base/wording.h"

namespace ki {
namespace {

constexpr auto kKindNames = std::to_array<std::string_view>(
    {"OperationSpec", "WorkloadCase", "WorkloadSuite", "SoftwareProject", "ImplementationRevision",
     "BenchmarkProtocol", "ExecutionEnvironment", "BenchmarkRun", "ModelRevision", "ServingStackRevision",
     "ServingConfiguration", "ServingWorkload", "ServingRun", "Comparison", "Verification"});
static_assert(kKindNames.size() == kKindCount);

}  // namespace

std::span<const std::string_view> kindNames() {
  return kKindNames;
}

std::string_view nameOf(Kind kind) {
  return kKindNames[static_cast<size_t>(kind)];
}

std::optional<Kind> parseKind(std::string_view name) {
  const auto* found = std::find(kKindNames.begin(), kKindNames.end(), name);
  if (found == kKindNames.end()) return {};
  return static_cast<Kind>(found - kKindNames.begin());
}

std::string KindSet::names() const {
  std::vector<std::string> names;
  for (size_t index = 0; index < kKindNames.size(); ++index) {
    if (has(static_cast<Kind>(index))) names.emplace_back(kKindNames[index]);
  }
  return listOf(names, "or");
}

}  // namespace ki
