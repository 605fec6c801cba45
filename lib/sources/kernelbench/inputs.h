#pragma once

#include <vector>

#include "sources/kernelbench/constants.h"

namespace ki::kernelbench {

/// The tensors that the body of get_inputs() draws, in order. Throws python::Unreadable.
std::vector<InputTensor> readInputs(const std::vector<python::Line>& body, Constants constants);

}  // namespace ki::kernelbench
