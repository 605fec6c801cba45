#pragma once

#include <span>
#include <string>
#include <vector>

#include "catalog/catalog.h"
#include "document/obstacle.h"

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

/// How much of what became known of runs after they were sealed counts against them.
enum class Hindsight : uint8_t {
  /// Only what their digests cover.
  none,
  /// Also host labels and withdrawals. A claim that was made of runs is judged so, by their own figures.
  listings,
  /// Also errors that spoil a rank. A board judges so, since a false claim does not spoil a measured time.
  errors,
  /// Also refutations.
  all,
};

/// Whether a run may be ranked. Every ranking asks this. An obstacle is the end of "it …".
OrObstacle<> eligibility(const AnyRun& run, Hindsight hindsight = Hindsight::all);

/// Ranks the eligible runs as one cohort: lowest value first unless it is a rate, and equal ones by digest.
std::vector<Ranked> rankRuns(std::span<const Run* const> runs, Hindsight hindsight = Hindsight::all);

/// Every cohort of a linked catalog that has a ranked run, in the path order of their first runs.
std::vector<Cohort> cohortsOf(const Catalog& catalog);
/// The cohorts that have a run in a linted file.
std::vector<Cohort> lintedCohortsOf(const Catalog& catalog);

/// A primary value with its unit, as people read it: "10.9 ms".
std::string formatValue(double value, std::string_view unit);
std::string formatValue(const Ranked& ranked);

}  // namespace ki
