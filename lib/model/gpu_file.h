#pragma once

#include <string_view>
#include <vector>

#include "model/gpus.h"

namespace ki {

struct GpuRow {
  Gpu gpu;
  size_t line = 0;
};

/// Reads a table of GPUs in tab-separated columns. What is wrong with it is an Error that names the line.
std::vector<GpuRow> readGpuFile(std::string_view path, std::string_view text);

}  // namespace ki
