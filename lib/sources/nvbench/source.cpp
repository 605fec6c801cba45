#include "sources/nvbench/reader.h"
#include "sources/timing_files/import.h"

namespace ki {

extern const Source kNvbench = {.name = "nvbench",
                                .argument = "FILE",
                                .flags = kTimingFileFlags,
                                .import = [](const ImportRequest& request) {
                                  return importBenchmarks(
                                      nvbench::readResults(readTimingText(request), request.path), request);
                                }};

}  // namespace ki
