#pragma once

#include "rerun/audit/capture.h"

namespace ki::test {

/// An output with these values, as the supervisor would have kept it.
template <typename Value>
Capture kept(const std::vector<Value>& values, const std::string& dtype = "fp32") {
  const std::string_view bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
  Capture output{{{.dtype = dtype, .shape = {std::ssize(values)}}, bytes.size()}, {}, 0, newCaptureFile()};
  writeAll(output.file->descriptor(), bytes, "an output");
  return output;
}

}  // namespace ki::test
