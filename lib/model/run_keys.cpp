#include "model/run_keys.h"

#include "identity/keys.h"

namespace ki {

std::optional<std::string> canonicalKey(const AnyRun& run) {
  if (const auto* kernel = run.as<Run>()) {
    const Workload* workload = kernel->workload();
    if (workload == nullptr) return {};
    return ComparisonKeyParts{workload->operationDigest(),
                              workload->digest,
                              run.references[Run::kProtocol].digest,
                              run.references[Run::kEnvironment].digest,
                              workload->correctnessKey,
                              kernel->metricKey()}
        .canonical();
  }
  const ServingRun& serving = *run.as<ServingRun>();
  const Model* model = serving.model();
  const ServingWorkload* workload = serving.workload();
  if (model == nullptr || workload == nullptr) return {};
  return ServingKeyParts{model->digest,         model->tokenizer,    workload->digest,
                         serving.protocolKey(), serving.topologyKey, serving.qualityPolicy,
                         serving.metricSetKey}
      .canonical();
}

}  // namespace ki
