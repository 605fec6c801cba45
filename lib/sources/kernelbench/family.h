#pragma once

#include <string_view>

namespace ki::kernelbench {

/// The operation family of a problem, such as "gemm" for "level1" and "2_Standard_matrix_multiplication_.py".
std::string_view familyOf(std::string_view level, std::string_view fileName);

}  // namespace ki::kernelbench
