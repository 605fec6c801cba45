#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "document/obstacle.h"
#include "model/kernel_records.h"

namespace ki {

/// A kind of evidence that a run may come with, and that a configuration may require.
enum class Proof : uint8_t { outputs, rawSamples, source, host };

constexpr std::array<Proof, 4> kProofs = {Proof::outputs, Proof::rawSamples, Proof::source, Proof::host};

/// As `require` and the reports spell it.
std::string_view nameOf(Proof proof);
std::optional<Proof> findProof(std::string_view name);

/// Whether a run has a proof. An obstacle is the end of "it lacks …".
OrObstacle<> checkProof(const Run& run, Proof proof);

/// Whether a run's workload says that its outputs are not checked.
bool waivesOutputs(const Run& run);

}  // namespace ki
