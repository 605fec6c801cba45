#include "catalog/forms/bench_record.h"

#include "catalog/forms/bench_expansion.h"
#include "catalog/forms/bench_fields.h"
#include "catalog/forms/forms.h"
#include "identity/canonical.h"

namespace ki {
namespace {

constexpr KindSet kBenchKinds = {Kind::project,  Kind::workloadCase, Kind::implementation,
                                 Kind::protocol, Kind::environment,  Kind::run};

/// The parser's error in this document, if it has one. Any value may end up in the run's digest.
const Problem* parserFault(const Document& document) {
  for (const Problem& problem : document.parserProblems()) {
    if (problem.spoilsValue()) return &problem;
  }
  return nullptr;
}

/// The registry hashes a bench record's manifests as they are written, and then finds other digests in them.
void refuseUnnormalised(Intake& intake, const BenchExpansion& expansion) {
  using Spot = std::pair<Kind, std::string_view>;
  for (const auto& [kind, field] : {Spot{Kind::protocol, "/spec/measurement/warmupDuration"},
                                    Spot{Kind::implementation, "/spec/support/hardwareArchitectures"},
                                    Spot{Kind::implementation, "/spec/support/dtypes"}}) {
    const Node normal = Node(expansion.manifests.at(kind)).at(field);
    std::string pointer = pointerInBenchRecord(kind, field, intake.root());
    const Node written = intake.root().at(pointer);
    if (!normal || !(normal.isArray() ? written.isArray() : written.isString()) ||
        written.json() == normal.json())
      continue;
    intake.refuse(
        std::move(pointer),
        fmt::format("the registry hashes a bench record before it {}, so it would refuse this one",
                    normal.isArray() ? "sorts this list" : "turns this duration into nanoseconds"),
        fmt::format("write {}, or submit what kiimport bench-record makes of the record", canonical(normal)));
  }
}

}  // namespace

bool isBenchRecord(Node root) {
  if (root["runs"] || looksLikeManifest(root["run"])) return false;
  if (root["run"] && root["workload"] && root["implementation"]) return true;
  // A record that lacks one of those sections must get an error, and not pass for another tool's file.
  return countBenchSections(root) >= 5 && !holdsManifest(root);
}

void readBenchRecord(Intake& intake) {
  intake.setForm(Form::benchRecord);
  BenchExpansion expansion = expandBenchRecord(intake.root(), intake.tree().memory());
  for (Problem& problem : expansion.problems) intake.report(std::move(problem), kBenchKinds);
  if (const Problem* fault = parserFault(intake.document())) {
    intake.out().rejections.push_back({intake.document().file, fault->rule, kBenchKinds});
    return;
  }
  bool valid = !expansion.manifests.empty();
  for (const auto& [kind, manifest] : expansion.manifests)
    valid = intake.manifest(manifest, pointerInBenchRecord(kind, "")) != nullptr && valid;
  if (valid) refuseUnnormalised(intake, expansion);
}

std::string benchRecordPointer(std::string_view origin, std::string_view field) {
  for (const BenchField& known : benchFields()) {
    if (pointerInBenchRecord(known.kind, "") == origin) return pointerInBenchRecord(known.kind, field);
  }
  return std::string(origin);
}

}  // namespace ki
