#include "model/vocabulary.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "schema/duration.h"

namespace ki {
namespace {

struct Synonyms {
  std::string_view canonical;
  std::array<std::string_view, 6> others;
};

constexpr auto kDtypeSynonyms = std::to_array<Synonyms>({
    {"bf16", {"bfloat16"}},
    {"fp32", {"float32", "f32", "float"}},
    {"fp16", {"float16", "half", "f16"}},
    {"fp64", {"float64", "double", "f64"}},
    {"fp8_e4m3", {"float8_e4m3fn", "float8_e4m3", "e4m3", "f8e4m3", "fp8_e4m3fn"}},
    {"fp8_e5m2", {"float8_e5m2fn", "float8_e5m2", "e5m2", "f8e5m2", "fp8_e5m2fn"}},
    {"int8", {"i8", "s8"}},
    {"int16", {"i16", "s16", "short"}},
    {"int32", {"i32", "s32", "int"}},
    {"int64", {"i64", "s64", "long"}},
    {"uint8", {"u8"}},
    {"uint32", {"u32"}},
    {"bool", {"boolean"}},
});

constexpr auto kStatisticSynonyms = std::to_array<Synonyms>({
    {"std", {"stddev", "stdev", "std_dev"}},
    {"mean", {"avg", "average"}},
    {"median", {"p50"}},
    {"minimum", {"min", "p0", "p00"}},
    {"maximum", {"max", "p100"}},
    {"p05", {"p5"}},
});

constexpr auto kTimeUnitSynonyms = std::to_array<Synonyms>({
    {"ns", {"nsec", "nanosecond", "nanoseconds"}},
    {"us", {"usec", "microsecond", "microseconds"}},
    {"ms", {"msec", "millisecond", "milliseconds"}},
    {"s", {"sec", "second", "seconds"}},
});

/// The first chip of each is the one that code for the whole generation needs.
constexpr auto kGenerations = std::to_array<Synonyms>({
    {"volta", {"sm_70"}},
    {"turing", {"sm_75"}},
    {"ampere", {"sm_80", "sm_86", "sm_87"}},
    {"ada", {"sm_89"}},
    {"ada_lovelace", {"sm_89"}},
    {"hopper", {"sm_90"}},
    {"blackwell", {"sm_100", "sm_103", "sm_120", "sm_121"}},
    {"cdna2", {"gfx90a"}},
    {"cdna3", {"gfx942"}},
    {"cdna4", {"gfx950"}},
});

template <typename Words>
bool isAmong(std::string_view word, const Words& words) {
  return !word.empty() && std::ranges::find(words, word) != std::end(words);
}

std::string_view canonicalAmong(std::span<const Synonyms> table, std::string_view word) {
  if (std::ranges::find(table, word, &Synonyms::canonical) != table.end()) return word;
  const auto found =
      std::ranges::find_if(table, [&](const Synonyms& one) { return isAmong(word, one.others); });
  return found == table.end() ? word : found->canonical;
}

bool isFloating(std::string_view dtype) {
  return contains(dtype, "fp") || contains(dtype, "float") || dtype == "bf16" || dtype == "tf32";
}

/// An NVIDIA architecture: "sm_90a" is 90 and "a". The number is 0 for any other.
struct SmTarget {
  explicit SmTarget(std::string_view text) {
    const auto* generation = std::ranges::find(kGenerations, text, &Synonyms::canonical);
    if (generation != kGenerations.end()) text = generation->others.front();
    name = text;
    if (!takePrefix(text, "sm") && !takePrefix(text, "compute")) return;
    takePrefix(text, "_");
    const std::string_view digits = takeDigits(text);
    if (digits.empty() || digits.size() > 4 || (!text.empty() && text != "a" && text != "f")) return;
    number = static_cast<int>(parseDecimal(digits));
    suffix = text;
  }

  std::string_view name;
  int number = 0;
  std::string_view suffix;
};

std::vector<std::string> wordsOfName(std::string_view name) {
  std::vector<std::string> words(1);
  const std::string lower = lowercase(name);
  for (std::string_view rest = lower; !rest.empty();) {
    const std::string_view start = rest;
    const char32_t point = takeCodePoint(rest);
    // Latin-1's signs, and the blocks of spaces, dashes and marks such as ™, only stand between words.
    const bool isLetter = point >= 0xC0 && (point < 0x2000 || point > 0x303F) && point != 0xFEFF;
    if (isDigit(start.front()) || isLower(start.front()) || isLetter) {
      words.back() += start.substr(0, start.size() - rest.size());
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  // "80 GB" is "80GB".
  for (size_t index = 1; index < words.size(); ++index) {
    if (words[index] == "gb" || words[index] == "gib") words[index - 1] += std::exchange(words[index], "");
  }
  return words;
}

/// The usual spelling of a word that tells variants apart, or nothing for any other word.
std::string variantWord(std::string_view word) {
  if (isAmong(word, std::array{"sxm", "sxm2", "sxm3", "sxm4", "sxm5", "sxm6"})) return "sxm";
  if (word.starts_with("hbm") || word.starts_with("nvl") || word == "pcie" || word == "oam" ||
      word == "active")
    return std::string(word);
  const std::string_view size = takeDigits(word);
  return !size.empty() && (word == "g" || word == "gb" || word == "gib") ? std::string(size) + "gb" : "";
}

}  // namespace

std::string_view canonicalDtype(std::string_view dtype) {
  return canonicalAmong(kDtypeSynonyms, dtype);
}

bool dtypeFits(std::string_view declared, std::string_view actual) {
  if (declared == actual) return true;
  return declared == "float" ? isFloating(canonicalDtype(actual))
                             : canonicalDtype(declared) == canonicalDtype(actual);
}

double bitsOf(std::string_view dtype) {
  dtype = canonicalDtype(dtype);
  if (dtype == "bool" || dtype.ends_with("_x2")) return 8;
  dtype.remove_prefix(std::min(dtype.find_first_of("0123456789"), dtype.size()));
  const std::string_view bits = takeDigits(dtype);
  return isAmong(bits, std::array{"2", "4", "6", "8", "16", "32", "64", "128"}) ? parseDecimal(bits) : 1;
}

std::string chipOf(std::string_view architecture) {
  const SmTarget target(architecture);
  return target.number == 0 ? std::string(target.name) : "sm_" + std::to_string(target.number);
}

bool namesChip(std::string_view architecture, std::string_view chip) {
  const auto* generation = std::ranges::find(kGenerations, architecture, &Synonyms::canonical);
  return generation != kGenerations.end() ? isAmong(chip, generation->others) : chipOf(architecture) == chip;
}

bool runsOn(std::string_view target, std::string_view architecture) {
  if (target == architecture || namesChip(architecture, chipOf(target))) return true;
  const SmTarget code(target);
  const SmTarget chip(architecture);
  if (code.number == 0 || chip.number < code.number || code.suffix == "a") return false;
  // Code for a family, such as sm_100f, runs on the later chips of its major version.
  return code.suffix.empty() || chip.number / 10 == code.number / 10;
}

std::optional<double> nanosecondsPer(std::string_view unit) {
  return nanosecondsIn(canonicalAmong(kTimeUnitSynonyms, unit));
}

bool isRate(std::string_view metric, std::string_view unit) {
  if (nanosecondsPer(unit)) return false;
  const auto saysRate = [](std::string_view word) {
    const std::string padded = std::string(word) + "_";
    return std::ranges::any_of(
        std::array{"flops", "per_s_", "per_sec", "throughput", "bandwidth", "speedup", "bps_"},
        [&](const char* sign) { return contains(padded, sign); });
  };
  return saysRate(metric) || saysRate(unit) || unit.ends_with("_s") || unit == "tops";
}

std::string_view canonicalStatistic(std::string_view statistic) {
  return canonicalAmong(kStatisticSynonyms, statistic);
}

Figure percentOf(std::string_view statistic) {
  statistic = canonicalStatistic(statistic);
  if (statistic == "minimum") return 0.0;
  if (statistic == "median") return 50.0;
  if (statistic == "maximum") return 100.0;
  if (!takePrefix(statistic, "p")) return {};
  std::string_view whole = takeDigits(statistic);
  std::string_view fraction = takePrefix(statistic, "_") ? takeDigits(statistic) : "";
  if (whole.empty() || !statistic.empty() || (whole.size() > 2 && !fraction.empty())) return {};
  if (whole.size() > 2) fraction = std::exchange(whole, whole.substr(0, 2)).substr(2);
  return parseDecimal(std::string(whole).append(".").append(fraction).append("0"));
}

std::string_view canonicalFamily(std::string_view family) {
  return family == "matmul" ? "gemm" : family;
}

GpuName::GpuName(std::string_view product, std::string_view formFactor) {
  constexpr std::array kFillers = {"nvidia", "amd",  "tesla", "geforce", "instinct", "generation",
                                   "tensor", "core", "gpu",   "hgx",     "dgx"};
  for (const std::string& word : wordsOfName(product)) {
    if (std::string part = variantWord(word); !part.empty()) {
      variant.push_back(std::move(part));
    } else if (!isAmong(word, kFillers)) {
      model += word.starts_with("rtx") ? word.substr(3) : word;
    }
  }
  for (const std::string& word : wordsOfName(formFactor)) {
    if (std::string part = variantWord(word); !part.empty()) variant.push_back(std::move(part));
  }
  std::ranges::sort(variant);
  variant.erase(std::unique(variant.begin(), variant.end()), variant.end());
}

std::string_view precisionNamed(std::string_view name) {
  const auto* const found = std::ranges::find(kPrecisions, canonicalDtype(name.substr(name.rfind('.') + 1)));
  return found == kPrecisions.end() ? "" : *found;
}

std::string_view requirePrecision(std::string_view flag) {
  if (!flag.empty() && precisionNamed(flag).empty())
    throw Error("--precision takes fp32, fp16 or bf16, not {}", quote(flag));
  return precisionNamed(flag);
}

}  // namespace ki
