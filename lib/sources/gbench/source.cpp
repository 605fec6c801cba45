#include "sources/gbench/reader.h"
#include "sources/timing_files/import.h"

namespace ki {

extern const Source kGoogleBenchmark = {.name = "gbench",
                                        .argument = "FILE",
                                        .flags = kTimingFileFlags,
                                        .import = [](const ImportRequest& request) {
                                          return importBenchmarks(
                                              gbench::readResults(readTimingText(request)), request);
                                        }};

}  // namespace ki
