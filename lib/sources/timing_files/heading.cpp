#include "sources/timing_files/heading.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/strings.h"
#include "sources/timing_files/words.h"

namespace ki {
namespace {

constexpr std::string_view kTimeWords =
    "time times timing timings latency latencies duration durations elapsed runtime walltime";
constexpr std::string_view kByteWords = "bytes kb mb gb tb kib mib gib tib gbytes mbytes";
constexpr std::string_view kCounterWords =
    "trial iter iteration it run rep repeat repetition sample index idx i step id no nr round call launch "
    "measurement unnamed";
constexpr std::string_view kSizeWords =
    "n m k b h d s size sizes len length seq seqlen ctx batch bs dim dims shape rows cols columns elements "
    "numel width height depth heads hidden tokens channels block blocks threads warps stages tile bytes "
    "sparsity density dropout";

/// The unit that a word is, or ends in as "timems" does.
std::string_view unitSpelt(std::string_view word) {
  using Spellings = std::pair<std::string_view, std::string_view>;
  constexpr std::array kUnits = {Spellings{"ns", "nano"}, Spellings{"us", "micro"}, Spellings{"ms", "milli"},
                                 Spellings{"s", ""}};
  for (const std::string_view start : {"time", "latency", "duration", "elapsed", "runtime"}) {
    if (word.size() > start.size() + 1) takePrefix(word, start);
  }
  for (const auto& [unit, prefix] : kUnits) {
    std::string_view rest = word;
    if (!prefix.empty() && word == prefix) return unit;
    if ((takePrefix(rest, prefix) || takePrefix(rest, unit.substr(0, 1))) &&
        NameWord{std::string(rest)}.isAmong("s sec secs second seconds"))
      return unit;
  }
  return "";
}

bool isRateWord(const NameWord& word) {
  return word.text.ends_with("flops") || word.text.ends_with("flop") || word.text.ends_with("bps") ||
         word.isAmong("tops gops gbs mbs tbs fps qps tps speedup");
}

/// Whether a word names a quantity other than time. Many do so only where they are not part of a kernel's
/// name.
bool isOtherQuantity(const NameWord& word, bool isLast, bool isOnly) {
  const bool isUnit = word.bracket != 0 || isOnly;
  return word.isAmong("throughput bandwidth % percent pct cycles ticks ps picoseconds minutes hours") ||
         ((isLast || isUnit) && (word.isAmong(kByteWords) ||
                                 word.isAmong("memory mem ratio rate utilization utilisation efficiency "
                                              "occupancy accuracy error count hz mhz ghz watts"))) ||
         (isUnit && word.isAmong("ops bw x w"));
}

}  // namespace

Heading::Heading(std::string_view header) {
  const std::vector<NameWord> words = nameWordsOf(header);
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](const NameWord& word) { return word.isAmong(list); });
  };
  std::set<std::string_view> units;
  bool namesOther = false;
  for (size_t index = 0; index < words.size(); ++index) {
    const NameWord& word = words[index];
    const auto follows = [&](std::string_view list, size_t back = 1) {
      return index >= back && words[index - back].isAmong(list);
    };
    namesRate = namesRate || isRateWord(word);
    // Of "bandwidth test time" and "time ratio", the later word counts.
    namesOther = !word.isAmong(kTimeWords) &&
                 (namesOther || isOtherQuantity(word, index + 1 == words.size(), words.size() == 1));
    const std::string_view spelt = unitSpelt(word.text);
    // A capital S on its own is the length of a sequence, and "run(s)" is a plural.
    const bool isNoSecond =
        word.text == "s" && (word.bracket == 0 ? !word.isLowercase && !follows(kTimeWords) && !follows("per")
                                               : follows("run call trial iteration"));
    if (spelt.empty() || isNoSecond || (spelt == "s" && follows("milli micro nano"))) continue;
    // Physicists write "time / ms".
    const bool isDivisor = follows("per")
                               ? !follows(kTimeWords, 2) && !follows("t", 2)
                               : (follows(kByteWords) || follows("tokens tok ops images img")) &&
                                     words[index - 1].bracket == word.bracket && !follows("per", 2);
    namesRate = namesRate || isDivisor;
    if (!isDivisor) units.insert(spelt);
  }
  namesTime = !units.empty() || has(kTimeWords);
  namesSize =
      has("steps timesteps") || (has(kSizeWords) && !has(kTimeWords) && (units.empty() || words.size() == 1));
  namesCounter = header == "#" || (has(kCounterWords) && std::ranges::all_of(words, [](const NameWord& word) {
                                     return word.isAmong(kCounterWords) || word.isAmong("number num 0");
                                   }));
  namesReading = has("timestamp date datetime temp temperature power clock clocks throughput bandwidth") &&
                 !has("limit cap locked target");
  if (namesRate) {
    unit = obstacle("holds rates, and not times");
  } else if (has("std stddev stdev variance cv iqr")) {
    unit = obstacle("holds a spread, and not times");
  } else if (units.size() > 1) {
    unit = obstacle("names both {} and {}", *units.begin(), *units.rbegin());
  } else if (!units.empty()) {
    unit = *units.begin();
  } else if (namesOther) {
    unit = obstacle("names a quantity that is not a time in ns, us, ms or s");
  }
}

}  // namespace ki
