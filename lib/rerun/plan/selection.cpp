#include "rerun/plan/selection.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <random>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"

namespace ki {
namespace {

/// 0 for anything but digits.
size_t parseCount(std::string_view text) {
  size_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? value : 0;
}

/// The standard fixes seed_seq's algorithm, so this is the same everywhere.
std::array<uint32_t, 2> lotOf(const Digest& run, uint64_t seed) {
  std::vector<uint32_t> words(run.bytes.begin(), run.bytes.end());
  words.insert(words.end(), {static_cast<uint32_t>(seed), static_cast<uint32_t>(seed >> 32U)});
  std::array<uint32_t, 2> lot{};
  std::seed_seq(words.begin(), words.end()).generate(lot.begin(), lot.end());
  return lot;
}

void keepOnly(Plan& all, const std::set<Digest>& kept, bool keepsOtherPairs) {
  std::set<Digest> before;
  for (const RunPlan& one : all.runs) {
    if (one.run) before.insert(*one.run);
  }
  std::erase_if(all.pairs, [&](const PairPlan& pair) {
    const auto first =
        std::ranges::find_if(pair.runs, [&](const RunPlan& one) { return before.contains(*one.run); });
    return first == pair.runs.end() ? !keepsOtherPairs : !kept.contains(*first->run);
  });
  std::erase_if(all.runs, [&](const RunPlan& one) { return one.run && !kept.contains(*one.run); });
}

void keepSample(Plan& all, size_t count, uint64_t seed) {
  std::set<std::pair<std::array<uint32_t, 2>, Digest>> lots;
  for (const RunPlan& one : all.runs) {
    if (one.isReady()) lots.emplace(lotOf(*one.run, seed), *one.run);
  }
  if (lots.empty()) return;
  std::set<Digest> drawn;
  for (const auto& [lot, run] : lots) {
    if (drawn.size() < count) drawn.insert(run);
  }
  keepOnly(all, drawn, false);
}

/// Says how many runs it passed over, and why.
std::vector<std::string> keepDue(Plan& all, size_t count) {
  if (std::ranges::none_of(all.runs, &RunPlan::isReady)) return {};
  std::ranges::stable_sort(all.runs, std::less(), [](const RunPlan& one) {
    return std::tuple(one.urgency, one.triedAt, one.rank == 0, one.rank, one.run.value_or(Digest()).bytes);
  });
  std::set<Digest> due;
  std::map<std::string_view, size_t> passedOver;
  size_t total = 0;
  for (const RunPlan& one : all.runs) {
    if (one.isReady() && due.size() < count) {
      due.insert(*one.run);
    } else if (one.run) {
      ++total;
      ++passedOver[!one.isReady()                    ? nameOf(one.outcome.reason)
                   : one.urgency == Urgency::settled ? "tried more recently"
                                                     : "waiting their turn"];
    }
  }
  keepOnly(all, due, false);
  if (total == 0) return {};
  std::vector<std::string> reasons;
  reasons.reserve(passedOver.size());
  for (const auto& [reason, runs] : passedOver)
    reasons.push_back(fmt::format("{} {}", grouped(runs), reason));
  return {fmt::format("--due passed over {}: {}", counted(total, "run"), listOf(reasons))};
}

void keepShard(Plan& all, const Shard& shard) {
  std::set<Digest> deck;
  for (const RunPlan& one : all.runs) {
    if (one.run) deck.insert(*one.run);
  }
  std::set<Digest> hand;
  size_t dealt = 0;
  for (const Digest& run : deck) {
    if (dealt++ % shard.count == shard.index - 1) hand.insert(run);
  }
  keepOnly(all, hand, shard.index == 1);
}

}  // namespace

Shard Shard::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const Shard shard = parts.size() == 2 ? Shard{parseCount(parts[0]), parseCount(parts[1])} : Shard{0, 0};
  if (shard.index == 0 || shard.index > shard.count)
    throw Error("--shard takes I/N with I from 1 to N, such as 1/4, not {}", quote(text));
  return shard;
}

std::vector<std::string> Selection::applyTo(Plan& plan) const {
  if (sample) keepSample(plan, *sample, seed);
  std::vector<std::string> notes = due ? keepDue(plan, *due) : std::vector<std::string>();
  keepShard(plan, shard);
  return notes;
}

}  // namespace ki
