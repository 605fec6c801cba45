#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "rules/context.h"

namespace ki {

/// The passed runs that went without one kind of check.
struct Unchecked {
  size_t runs = 0;
  /// Clauses with the number of runs that each holds for, commonest first.
  std::vector<std::pair<std::string_view, size_t>> reasons;
};

/// What a lint looked at, and how much of it could be verified.
struct Summary {
  size_t files = 0;
  size_t skippedFiles = 0;
  /// Distinct digests.
  size_t manifests = 0;
  size_t runs = 0;
  /// Manifests, lines and files that failed the input rules, and so got no others.
  size_t rejected = 0;
  /// Export rows of tables that hold no manifest.
  size_t otherRows = 0;
  /// Catalog files that have such failures.
  size_t faultyCatalogFiles = 0;
  size_t errors = 0;
  size_t warnings = 0;
  /// Findings that are not shown or counted above: those that the baseline lists, and that the base has too.
  size_t baselined = 0;
  size_t inherited = 0;

  /// The digests by which runs name other manifests, and those that lead to the right one.
  size_t digests = 0;
  size_t verifiedDigests = 0;
  /// Runs whose key was computed, and agrees with every claim of it.
  size_t verifiedKeys = 0;
  size_t intervals = 0;
  size_t verifiedIntervals = 0;
  Unchecked withoutBound;
  Unchecked withoutOutputs;
  Unchecked withoutInterval;
  /// Runs that cite raw samples which are not at hand, or in a shape that cannot be read.
  size_t unreadSamples = 0;
  /// The runs of each standing, in the order of kStandings.
  std::array<size_t, kStandings.size()> standings{};
  /// The runs of which reruns confirmed the time, and not the outputs.
  size_t timeOnly = 0;
  /// With `--source`: the runs that were rebuilt from it, and are the same.
  std::optional<size_t> matchingSource;

  /// The rules that ran, in the manual's order.
  std::vector<std::pair<std::string_view, RuleResult>> rules;

  /// The result of the first rule that ran and verifies this, or null.
  const RuleResult* resultOf(RuleTraits::Verifies what) const;
};

/// Fills in everything but the counts of findings, once `summary.rules` has run.
void summarise(Context& context, Summary& summary);

}  // namespace ki
