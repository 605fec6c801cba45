#pragma once

#include <string>
#include <string_view>

#include "authoring/parts.h"

namespace ki {

/// A source file that no manifest describes yet, and the way to call it.
struct CodeFile {
  std::string path;
  std::string bytes;
  /// What its copy in the record is called.
  std::string fileName;
  std::string_view interface;
  std::string symbol;

  /// The file's name without its ending.
  std::string stem() const;
};

/// A file that cannot be read is an Error.
CodeFile readCodeFile(const std::string& path);

/// Reads FILE or FILE::SYMBOL, and tells its interface from its text. Where that shows none, a solution to a
/// problem is taken to have ModelNew, and any other `run`.
CodeFile readSolution(const std::string& argument, bool isOfProblem);

ManifestRef implementationOf(const CodeFile& code, std::string_view name, const Digest& operation);

}  // namespace ki
