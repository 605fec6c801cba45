#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "base/paths.h"
#include "document/input.h"
#include "rules/registry.h"

namespace ki {

struct FixRequest {
  std::vector<Input> files;
  /// Files that references may resolve to. They are never changed.
  std::vector<Input> catalog;
  /// Manifests that must stay as they are.
  std::unordered_set<Digest> published;
  /// What a rule finds is mended only if the rule is here.
  RuleSelection rules = selectRules();
  size_t jobs = 1;
  /// The directories that the user asked for, which bound where artifacts may lie.
  std::vector<std::string> directories;
  Path workingDirectory;
};

/// One value that was changed, or that had to be left.
struct Fix {
  std::string path;
  size_t line = 1;
  std::string pointer;
  std::string old;
  std::string value;
  /// Why it was left.
  std::string obstacle;
};

/// The two texts have the same number of lines.
struct FixedFile {
  std::string path;
  std::string before;
  std::string after;
};

struct FixResult {
  /// Files that refer to others come first. If writing stops midway in this order, another fix completes it.
  std::vector<FixedFile> files;
  /// In path order.
  std::vector<Fix> made;
  std::vector<Fix> left;
};

/// Works out the mended texts, and writes nothing. Fixing them again changes nothing.
FixResult planFixes(FixRequest request);

/// Replaces each file atomically. One that is read-only, or changed since it was read, is an Error.
/// Returns a note for each file whose other hard links keep the old text.
std::vector<std::string> writeFixes(const FixResult& fixes);

}  // namespace ki
