#include "support/export.h"

#include "document/json_writer.h"
#include "support/linting.h"

namespace ki::test {

std::string exportOf(const std::string& submission) {
  const LintResult result = lintText(submission, "a.yaml");
  Tree tree;
  parseText(submission, Extension::yaml, tree);
  std::string rows;
  size_t runs = 0;
  for (const Occurrence& occurrence : result.catalog.contents().occurrences) {
    const Record& record = *occurrence.record;
    std::string_view pointer = occurrence.origin.pointer;
    JsonWriter row;
    const auto begin = [&](const char* table, const char* column) {
      row.beginObject().key("table").string(table).key("row").beginObject().key(column).string(
          record.digest.text());
    };
    if (const auto* run = record.as<Run>()) {
      begin("benchmark_runs", "runDigest");
      row.key("id")
          .string(fmt::format("r{}", runs++))
          .key("comparisonKey")
          .string(run->key.value_or(Digest{}).text());
      row.key("correctnessKey").string(run->workload()->correctnessKey.text());
      row.key("primaryValue").number(run->primary().value_or(Run::Primary{}).value).key("retractedAt").null();
      pointer = pointer.substr(0, pointer.rfind('/'));
    } else if (record.kind == Kind::operation) {
      begin("operations", "semanticDigest");
    } else if (record.as<Workload>() != nullptr) {
      begin("workloads", "workloadDigest");
    } else if (record.kind == Kind::implementation) {
      begin("implementations", "implementationDigest");
    } else {
      continue;
    }
    rows += row.key("manifest").value(tree.root().at(pointer)).finish();
  }
  return rows;
}

}  // namespace ki::test
