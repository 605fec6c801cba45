#pragma once

#include "model/kernel_records.h"

namespace ki {

struct Model : Described {
  static constexpr KindSet kKinds = {Kind::model};

  std::optional<Symbol> tokenizer;
};

struct ServingWorkload : Described {
  static constexpr KindSet kKinds = {Kind::servingWorkload};

  bool streaming = false;
  Symbol loadGeneration;
};

struct ServingRun : AnyRun {
  static constexpr KindSet kKinds = {Kind::servingRun};
  enum SlotIndex : uint8_t { kModel, kConfiguration, kWorkload };

  const Model* model() const { return target<Model>(kModel); }
  const ServingWorkload* workload() const { return target<ServingWorkload>(kWorkload); }

  /// The protocol's part of the cohort key. The workload must be loaded.
  std::string protocolKey() const {
    return fmt::format("{}/{}/{}", harnessKey, workload()->streaming ? "streaming" : "non_streaming",
                       workload()->loadGeneration);
  }

  /// The run's own parts of its cohort key.
  Symbol harnessKey;
  Symbol topologyKey;
  Symbol metricSetKey;
  Symbol qualityPolicy;
  Symbol accelerator;
};

}  // namespace ki
