#pragma once

#include <optional>
#include <string_view>

#include "sources/kernelbench/python/expression.h"

namespace ki::kernelbench {

/// The manifest's name for a dtype such as `torch.float16`. Throws python::Unreadable for anything else.
std::string_view dtypeOf(const python::Expression& expression);

/// The dtype that a method call such as `x.half()` or `x.to(torch.int8)` casts to, if it is a cast.
std::optional<std::string_view> castOf(const python::Expression& methodCall);

}  // namespace ki::kernelbench
