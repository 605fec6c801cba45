#pragma once

#include "sources/source.h"

namespace ki {

/// Notes what kilint will find in an import, so that its author need not wait for the gate to learn that a
/// unit or a workload is wrong.
void noteFindings(Import& import, const std::shared_ptr<const GpuTable>& gpus);

}  // namespace ki
