#pragma once

#include <string>
#include <string_view>

#include "authoring/parts.h"
#include "rerun/job/bundle.h"
#include "rerun/verdict/outcome.h"

namespace ki {

/// Code that no manifest describes yet, and the way to call it.
struct CodeFile {
  Bundle bundle;
  /// What a record calls its copy, if it is a single file.
  std::string fileName;
  std::string_view interface;
  std::string symbol;
  /// These two are set only by a Solution, which also lists all of its files.
  std::string name;
  std::optional<bool> passesDestinations;

  /// The file's name without its ending.
  std::string stem() const;
  /// As an operation cites its reference.
  draft::Artifact artifact() const;
};

CodeFile codeFileOf(Bundle bundle);

/// Reads FILE or FILE::SYMBOL, and tells its interface from its text. The symbol is else ModelNew or `run`,
/// where one is defined; else `usualSymbol`, if that is given; and else the only public function. A file that
/// cannot be read is an Error.
Expected<CodeFile> readSolution(const std::string& argument, std::string_view usualSymbol);

/// Whether a Python file defines this name at its top level.
bool definesName(std::string_view text, std::string_view name);

ManifestRef implementationOf(const CodeFile& code, std::string_view name, const Digest& operation,
                             std::string_view license = {});

}  // namespace ki
