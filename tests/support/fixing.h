#pragma once

#include <string>

#include "fix/fix.h"

namespace ki::test {

/// The mended text of one file by itself. Its name says only how to word doubts between JSON and YAML.
inline std::string fixText(const std::string& name, const std::string& text) {
  const FixResult result = planFixes({.files = {Input::fromText(name, text)}});
  return result.files.empty() ? text : result.files.front().after;
}

}  // namespace ki::test
