#pragma once

#include <string>

namespace ki {

/// The flags of --record. An empty one was not given.
struct RecordRequest {
  /// Files. With `solution`, the workload and the protocol may also be a name or a digest from the catalog.
  std::string project;
  std::string workload;
  std::string implementation;
  std::string protocol;

  /// FILE or FILE::SYMBOL.
  std::string solution;
  std::string problem;
  std::string precision;
  std::string name;
  std::string host;
};

}  // namespace ki
