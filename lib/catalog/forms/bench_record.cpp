#include "catalog/forms/bench_record.h"

#include "catalog/forms/forms.h"

namespace ki {

bool isBenchRecord(Node root) {
  return root["run"] && root["workload"] && root["implementation"] && !root["runs"] &&
         !looksLikeManifest(root["run"]);
}

void readBenchRecord(Intake& intake) {
  intake.report({InputRule::unrecognizedDocument,
                 {},
                 "flat bench records are not supported",
                 "write it as a submission"},
                KindSet::all());
}

std::string benchRecordPointer(std::string_view origin, std::string_view /*field*/) {
  return std::string(origin);
}

}  // namespace ki
