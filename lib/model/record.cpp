#include "model/record.h"

#include <array>

namespace ki {

std::span<const Slot> slotsOf(Kind kind) {
  static constexpr std::array kWorkload = {Slot{"/spec/operationSpecDigest", {Kind::operation}, "operation"}};
  static constexpr std::array kImplementation = {
      Slot{"/spec/operation/specDigest", {Kind::operation}, "operation"}};
  static constexpr std::array<Slot, kMostSlots> kRun = {
      Slot{"/spec/implementationDigest", {Kind::implementation}, "implementation"},
      Slot{"/spec/workloadDigest", kWorkloadKinds, "workload"},
      Slot{"/spec/protocolDigest", {Kind::protocol}, "protocol"},
      Slot{"/spec/environmentDigest", {Kind::environment}, "environment"}};
  static constexpr std::array kConfiguration = {Slot{"/spec/stackDigest", {Kind::servingStack}, "stack"}};
  static constexpr std::array kServingRun = {
      Slot{"/spec/modelDigest", {Kind::model}, "model"},
      Slot{"/spec/configurationDigest", {Kind::servingConfiguration}, "configuration"},
      Slot{"/spec/workloadDigest", {Kind::servingWorkload}, "workload"}};
  static constexpr std::array kVerification = {Slot{"/spec/runDigest", {Kind::run}, "run"}};
  if (kind == Kind::run) return kRun;
  if (kWorkloadKinds.has(kind)) return kWorkload;
  if (kind == Kind::implementation) return kImplementation;
  if (kind == Kind::servingConfiguration) return kConfiguration;
  if (kind == Kind::servingRun) return kServingRun;
  if (kind == Kind::verification) return kVerification;
  return {};
}

}  // namespace ki
