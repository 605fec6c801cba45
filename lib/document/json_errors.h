#pragma once

#include <rapidjson/error/error.h>

#include <string_view>

#include "base/problem.h"

namespace ki {

/// Words a RapidJSON error by its likely cause, such as a trailing comma or a truncated file.
Problem explainJsonError(std::string_view text, rapidjson::ParseResult error);

}  // namespace ki
