#include "sources/samples/reader.h"
#include "sources/timing_files/import.h"

namespace ki {

extern const Source kSampleList = {
    .name = "samples",
    .argument = "FILE",
    .flags = kTimingFileFlags,
    .import = [](const ImportRequest& request) {
      return importBenchmarks(samples::readList(readTimingText(request), request.author.unit), request);
    }};

}  // namespace ki
