#pragma once

#include <string>

#include "base/strings.h"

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
  std::string license;
  std::string host;
  /// It is for --check, which takes a task's tests in place of its benchmarks.
  bool isCheck = false;

  bool hasDefinition() const { return lowercase(problem).ends_with(".json"); }
  bool hasTask() const {
    return lowercase(problem).ends_with(".yml") || lowercase(problem).ends_with(".yaml");
  }
};

}  // namespace ki
