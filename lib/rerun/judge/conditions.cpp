#include "rerun/judge/conditions.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/wording.h"
#include "rerun/measure/nvml_interface.h"

namespace ki {
namespace {

/// Clocks and limits within this factor are the same.
constexpr double kSameSetting = 1.01;

/// Some cards never reach their highest clock under load, but they come within this factor of it.
constexpr double kBoostRange = 1.2;
/// No card lets its power limit be raised to this many times its default.
constexpr double kMostRaise = 2;

/// At its power cap a card's clock follows its temperature and its silicon, which differ between machines.
constexpr double kPowerCapReach = 1.35;

struct ReadingRange {
  Figure lowest;
  Figure highest;

  bool moves() const { return isUnder(lowest, highest); }
  /// False if either is absent.
  static bool isUnder(Figure left, Figure right) { return left && right && *left * kSameSetting < *right; }
};

ReadingRange rangeOf(std::span<const Round> rounds, Figure DeviceReading::*field) {
  ReadingRange range;
  for (const Round& round : rounds) {
    for (const DeviceReading& reading : round.observed.readings) {
      if (const Figure value = reading.*field) {
        range = {std::min(*value, range.lowest.orElse(*value)),
                 std::max(*value, range.highest.orElse(*value))};
      }
    }
  }
  return range;
}

/// The rounds of one card, and the commands that its operator can run. kiverify changes nothing itself.
class CardInRounds {
 public:
  explicit CardInRounds(std::span<const Round> rounds)
      : atRest(rounds.back().observed.before),
        clock(rangeOf(rounds, &DeviceReading::smClockMHz)),
        memoryClock(rangeOf(rounds, &DeviceReading::memoryClockMHz)),
        limit(rangeOf(rounds, &DeviceReading::powerLimitWatts)),
        index_(rounds.back().observed.device ? rounds.back().observed.device->index : Figure()) {}

  std::string command(std::string_view flags) const {
    return fmt::format("`sudo nvidia-smi -i {} {}`", index_ ? grouped(*index_) : "N", flags);
  }

  std::string limitDifference(double here, double wanted, std::string_view whose) const {
    return fmt::format("the card's power limit is {:g} W, and {} is {:g} W; {} sets it", here, whose, wanted,
                       command(fmt::format("-pl {:g}", wanted)));
  }

  std::string lockCommand(Figure megahertz) const {
    return command(megahertz ? fmt::format("-lgc {0:g},{0:g}", *megahertz) : "-lgc MHZ,MHZ");
  }

  const CardAtRest& atRest;
  ReadingRange clock;
  ReadingRange memoryClock;
  ReadingRange limit;

 private:
  Figure index_;
};

std::optional<std::string> lockDifference(const CardConditions& stated, const CardInRounds& card) {
  if (card.clock.moves()) {
    return fmt::format(
        "the record needs locked clocks, and the card's moved between {:g} and {:g} MHz; {} locks it",
        *card.clock.lowest, *card.clock.highest,
        card.lockCommand(stated.smClockMHz.orElse(card.clock.lowest)));
  }
  if (card.memoryClock.moves()) {
    return fmt::format(
        "the record needs locked clocks, and the memory's moved between {:g} and {:g} MHz; {} locks it",
        *card.memoryClock.lowest, *card.memoryClock.highest,
        card.command(fmt::format("-lmc {0:g},{0:g}", *card.memoryClock.highest)));
  }
  if (ReadingRange::isUnder(card.clock.lowest, stated.smClockMHz) ||
      ReadingRange::isUnder(stated.smClockMHz, card.clock.lowest)) {
    return fmt::format(
        "the record's clock was held at {:g} MHz, and the card's is {:g} MHz; {} locks it there",
        *stated.smClockMHz, *card.clock.lowest, card.lockCommand(stated.smClockMHz));
  }
  return {};
}

/// Some hosts set the clocks to their highest, which raises the same bit and lowers nothing.
std::optional<std::string> loweredClocks(const Round& round, const CardInRounds& card) {
  for (const DeviceReading& reading : round.observed.readings) {
    const Figure highest = card.atRest.highestSmClockMHz;
    const bool isAtHighest =
        reading.smClockMHz && highest && !ReadingRange::isUnder(reading.smClockMHz, highest);
    if ((reading.reasonBits() & nvml::kClockSetting) != 0 && !isAtHighest) {
      return fmt::format(
          "a setting holds the card's clocks down, and the record states none; {} and {} lift it",
          card.command("-rgc"), card.command("-rac"));
    }
  }
  return {};
}

bool isImpossibleLimit(Figure watts, const CardInRounds& card) {
  const Figure usual = card.atRest.defaultPowerLimitWatts;
  return watts && usual && *watts > kMostRaise * *usual;
}

bool wasCapped(std::span<const Round> rounds) {
  return std::ranges::any_of(rounds,
                             [](const Round& round) { return (round.reasonBits() & nvml::kPowerCap) != 0; });
}

/// A clock that stays low for no reason that NVML gives.
std::optional<Excuse> lowClock(std::span<const Round> rounds, const CardInRounds& card) {
  const Figure highest = card.atRest.highestSmClockMHz;
  if (!highest || !card.clock.highest || *card.clock.highest * kBoostRange > *highest || wasCapped(rounds))
    return {};
  return Excuse{
      Reason::slower,
      fmt::format(
          "the card's clock stayed at or under {:g} MHz, and its highest is {:g} MHz; {} lifts a lock",
          *card.clock.highest, *highest, card.command("-rgc")),
      *highest / *card.clock.highest};
}

std::optional<std::string> conditionDifference(const CardConditions& stated, std::span<const Round> rounds) {
  const CardInRounds card(rounds);
  if (ReadingRange::isUnder(card.limit.lowest, stated.powerLimitWatts) &&
      !isImpossibleLimit(stated.powerLimitWatts, card)) {
    return card.limitDifference(*card.limit.lowest, *stated.powerLimitWatts, "the record's");
  }
  if (stated.ecc && card.atRest.ecc && *stated.ecc != *card.atRest.ecc) {
    return fmt::format("the record had ECC {}, and the card has it {}; {} changes that after a reboot",
                       *stated.ecc ? "on" : "off", *stated.ecc ? "off" : "on",
                       card.command(*stated.ecc ? "-e 1" : "-e 0"));
  }
  return stated.clocksLocked ? lockDifference(stated, card) : loweredClocks(rounds.back(), card);
}

/// "2.9" is the same as "2.9.0+cu128". Text that is no version differs from none.
bool isOtherVersion(std::string_view recorded, std::string_view local) {
  const auto partsOf = [](std::string_view text) {
    takePrefix(text, "v");
    std::vector<std::string_view> parts = split(text.substr(0, text.find_first_not_of("0123456789.")), '.');
    std::erase(parts, "");
    return parts;
  };
  const auto left = partsOf(recorded);
  const auto right = partsOf(local);
  const auto [one, other] = std::ranges::mismatch(left, right);
  return one != left.end() && other != right.end();
}

std::vector<std::string> softwareDifferences(const RecordedSoftware& recorded, const Round& round) {
  const Toolchain& local = round.claimed.toolchain;
  std::vector<std::string> differences;
  const auto compare = [&](std::string_view name, const std::string& stated, const std::string& here) {
    if (isOtherVersion(stated, here)) differences.push_back(fmt::format("{} {} for {}", name, here, stated));
  };
  compare("driver", recorded.driver, round.observed.device ? round.observed.device->driver : "");
  // A kernel's record states nvcc's CUDA, which says nothing of the one in its reference's PyTorch.
  if (!recorded.compiler.starts_with("nvcc") || !local.compiler.empty())
    compare("CUDA", recorded.cuda, local.cuda);
  compare("torch", recorded.torch, local.torch);
  return differences;
}

}  // namespace

std::optional<Outcome> findOtherConditions(const CardConditions& stated, std::span<const Round> rounds) {
  const std::optional<std::string> difference = conditionDifference(stated, rounds);
  if (!difference) return {};
  return Outcome::because(Reason::conditionsDiffer, *difference);
}

std::optional<Outcome> findOtherConditionsForRecord(const CardConditions& stated,
                                                    std::span<const Round> rounds) {
  const CardInRounds card(rounds);
  const bool isOtherLimit = ReadingRange::isUnder(stated.powerLimitWatts, card.limit.highest) ||
                            (card.limit.highest && isImpossibleLimit(stated.powerLimitWatts, card));
  if (!isOtherLimit) return findOtherConditions(stated, rounds);
  return Outcome::because(
      Reason::conditionsDiffer,
      card.limitDifference(*card.limit.highest, *stated.powerLimitWatts, "the protocol's"));
}

std::vector<Excuse> cardExcuses(const CardConditions& stated, std::span<const Round> rounds,
                                double tolerance) {
  const CardInRounds card(rounds);
  std::vector<Excuse> excuses;
  if (ReadingRange::isUnder(stated.powerLimitWatts, card.limit.highest)) {
    excuses.push_back(
        {Reason::faster, card.limitDifference(*card.limit.highest, *stated.powerLimitWatts, "the record's")});
  }
  const Figure usualLimit = card.atRest.defaultPowerLimitWatts;
  const bool statesLimit = stated.powerLimitWatts && !isImpossibleLimit(stated.powerLimitWatts, card);
  if (!statesLimit && ReadingRange::isUnder(card.limit.lowest, usualLimit)) {
    excuses.push_back({Reason::slower, card.limitDifference(*card.limit.lowest, *usualLimit, "its default")});
  }
  if (auto low = lowClock(rounds, card); low && !stated.clocksLocked) excuses.push_back(*low);
  if (stated.clocksLocked && !stated.smClockMHz && card.clock.lowest) {
    const std::string why = fmt::format(
        "the record does not say at which clock its card was locked, and this one ran at {:g} MHz",
        *card.clock.lowest);
    // A card is seldom locked under a third of its highest clock, and never over it.
    const double highest = card.atRest.highestSmClockMHz.orElse(*card.clock.lowest);
    excuses.push_back({Reason::faster, why, *card.clock.lowest / (highest / 3)});
    excuses.push_back({Reason::slower, why, highest / *card.clock.lowest});
  }
  for (Excuse& excuse : excuses) excuse.reach *= 1 + tolerance;
  return excuses;
}

std::vector<Excuse> allExcuses(const RunPlan& plan, std::span<const Round> rounds, double tolerance) {
  std::vector<Excuse> excuses = cardExcuses(plan.job->conditions, rounds, tolerance);
  excuses.insert(excuses.end(), plan.excuses.begin(), plan.excuses.end());
  if (const auto differences = softwareDifferences(plan.software, rounds.front()); !differences.empty()) {
    const std::string why = "this machine has other software than the record: " + listOf(differences);
    excuses.insert(excuses.end(), {{Reason::faster, why}, {Reason::slower, why, kTwoSpeedFactor}});
  }
  if (wasCapped(rounds)) {
    excuses.push_back(
        {Reason::none,
         fmt::format("the card was at its power cap, which can explain a miss of under {}×", kPowerCapReach),
         kPowerCapReach});
  }
  return excuses;
}

std::vector<std::string> uncheckedConditions(const CardConditions& stated, std::span<const Round> rounds) {
  if (rounds.empty() || !rounds.back().observed.device) return {};
  const CardInRounds card(rounds);
  std::vector<std::string> notes;
  const auto noteUnless = [&](bool checked, std::string_view what) {
    if (!checked) notes.push_back(fmt::format("{} not checked: NVML is missing or does not report it", what));
  };
  noteUnless(card.limit.lowest && (stated.powerLimitWatts || card.atRest.defaultPowerLimitWatts),
             "the power limit was");
  noteUnless(!stated.clocksLocked || card.clock.lowest, "the lock on the clock was");
  noteUnless(!stated.clocksLocked || stated.smClockMHz || card.atRest.highestSmClockMHz,
             "the highest clock was");
  noteUnless(!stated.ecc || card.atRest.ecc, "ECC was");
  if (isImpossibleLimit(stated.powerLimitWatts, card)) {
    notes.push_back(fmt::format(
        "the record's power limit of {:g} W is ignored: no card whose default is {:g} W allows it",
        *stated.powerLimitWatts, *card.atRest.defaultPowerLimitWatts));
  }
  if (ReadingRange::isUnder(stated.askedLimitWatts, stated.powerLimitWatts) ||
      ReadingRange::isUnder(stated.powerLimitWatts, stated.askedLimitWatts)) {
    notes.push_back(
        fmt::format("the record's protocol asks for a power limit of {:g} W, but its environment had {:g} W, "
                    "which is what the card is held to",
                    *stated.askedLimitWatts, *stated.powerLimitWatts));
  }
  return notes;
}

Figure smClockOf(std::span<const Round> rounds) {
  return rangeOf(rounds, &DeviceReading::smClockMHz).lowest;
}

}  // namespace ki
