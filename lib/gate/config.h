#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/proofs.h"
#include "base/paths.h"
#include "base/pattern_set.h"
#include "rules/context.h"
#include "rules/history/evidence.h"

namespace ki {

constexpr std::string_view kConfigName = ".kilint.yaml";

/// An Error if a directory without a configuration has a file that is surely meant as one.
void refuseMisnamedConfig(const Path& directory, const WorkingDirectory& here);

/// What findings call a catalog that the configuration names.
std::string catalogName(const Path& catalog, const WorkingDirectory& here);

/// A .kilint.yaml. As it is constructed, it is the absence of one.
struct Config {
  /// What the patterns are relative to. Like every Path here, it is absolute.
  Path directory;
  PatternSet records;
  PatternSet exclude;
  std::vector<Path> catalog;
  std::optional<Path> baseline;
  /// No severity switches the rule off.
  std::map<std::string_view, std::optional<Severity>> rules;
  Retractions retracted;
  std::optional<Path> gpus;
  std::vector<Proof> required;
  std::optional<Path> signers;
  /// A walk of the whole repository leaves out the files that `records` does not cover.
  bool skipsOutside = false;
};

/// `name` is what errors call the text. Any fault is an Error.
Config parseConfig(const std::string& name, std::string text, const Path& directory);

/// The rules that `--select` and `--ignore` leave, at the configured severities. A rule that is selected by
/// name runs even where the configuration switches it off.
RuleSelection configuredRules(const Config& config, const std::vector<std::string>& select,
                              const std::vector<std::string>& ignore);

}  // namespace ki
