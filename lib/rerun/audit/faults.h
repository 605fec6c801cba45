#pragma once

#include "rerun/audit/result.h"
#include "rerun/job/job.h"

namespace ki {

/// "the output y", or "output 2" where neither a dict nor the operation names it.
std::string outputName(const Job& job, const std::vector<Capture>& outputs, size_t index);

/// The faults that show without a reference.
std::optional<Audit> findOwnFault(const Job& job, const WatchedCall& call);
/// `allowed` are the inputs that the reference changes.
std::optional<Audit> findChangedInput(const Job& job, const WatchedCall& call,
                                      const std::vector<std::string>& allowed);

/// Puts the code's outputs in the order of the reference's, by their keys where both lay in a dict. Gives the
/// fault of either side if they then differ in number, shape or dtype.
std::optional<Audit> pairOutputs(const Job& job, std::vector<Capture>& found,
                                 const std::vector<Capture>& expected);
/// Whether two lists of outputs can be compared element by element.
bool haveSameSizes(const std::vector<Capture>& left, const std::vector<Capture>& right);

}  // namespace ki
