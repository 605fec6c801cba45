#pragma once

#include <span>
#include <string>
#include <vector>

#include "catalog/catalog.h"

namespace ki {

struct Ranked {
  /// Orders the runs of a cohort, best first.
  double cost() const { return isRate ? -value : value; }
  /// How many times better it is than another run of its cohort.
  double leadOver(const Ranked& other) const { return isRate ? value / other.value : other.value / value; }

  const Run* run = nullptr;
  /// Of the primary measurement.
  double value = 0;
  /// Dense, from 1.
  size_t rank = 0;
  bool isRate = false;
};

/// The ranked runs that share a comparison key, best first.
struct Cohort {
  Digest key;
  std::vector<Ranked> ranking;
};

/// A refuted run has no rank. What was claimed of it before is still judged by its own figures.
enum class Refutations : uint8_t { heeded, ignored };

/// Why a run has no rank, as the end of "it …"; empty if it gets one.
std::string whyUnranked(const AnyRun& run, Refutations refutations = Refutations::heeded);

/// Ranks those of the runs that can be ranked, as one cohort: lowest value first unless it is a rate, and
/// equal ones by digest.
std::vector<Ranked> rankRuns(std::span<const Run* const> runs, Refutations refutations = Refutations::heeded);

/// Every cohort of a linked catalog that has a ranked run, in the path order of their first runs.
std::vector<Cohort> cohortsOf(const Catalog& catalog);
/// Those of them with a run in a linted file.
std::vector<Cohort> lintedCohortsOf(const Catalog& catalog);

/// A primary value with its unit, as people read it: "10.9 ms".
std::string formatValue(double value, std::string_view unit);
std::string formatValue(const Ranked& ranked);

}  // namespace ki
