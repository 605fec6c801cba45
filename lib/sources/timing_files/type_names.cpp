#include "sources/timing_files/type_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "model/vocabulary.h"
#include "sources/timing_files/words.h"

namespace ki {
namespace {

/// A type that is spelt as a prefix and a width.
struct SizedSpelling {
  std::string_view prefix;
  std::string_view kind;
  std::string_view widths;
  /// Too short to be told from other text inside a word.
  bool mustStart = false;
};

constexpr auto kSizedSpellings = std::to_array<SizedSpelling>({
    {"bfloat", "bf", "16 162"},
    {"bf", "bf", "16"},
    {"float", "fp", "8 16 32 64 128"},
    {"fp", "fp", "4 6 8 16 32 64 128"},
    {"tfloat", "tf", "32"},
    {"tf", "tf", "32"},
    {"complex", "complex", "32 64 128"},
    {"uint", "uint", "2 4 8 16 32 64 128"},
    {"int", "int", "2 4 8 16 32 64 128", true},
    {"f", "fp", "8 16 32 64", true},
    {"i", "int", "8 16 32 64 128", true},
    {"u", "uint", "8 16 32 64 128", true},
});

/// Adds the types of a word such as fp16x2 or f16f16f32.
void addSizedTypes(std::string_view word, std::vector<std::string>& types) {
  for (bool isAtStart = true; !word.empty();) {
    const auto format = word.substr(0, 4);
    if (NameWord{std::string(format)}.isAmong("e4m3 e5m2 e2m1")) {
      const std::string kind = format == "e2m1" ? "fp4" : "fp8";
      if (!types.empty() && types.back() == kind) types.pop_back();
      types.push_back(fmt::format("{}_{}", kind, format));
    }
    std::string_view rest;
    std::string_view width;
    const auto* spelling = std::ranges::find_if(kSizedSpellings, [&](const SizedSpelling& one) {
      rest = word;
      if ((one.mustStart && !isAtStart) || !takePrefix(rest, one.prefix)) return false;
      width = takeDigits(rest);
      // A hash may start like f32.
      const bool endsWell = one.prefix.size() > 1 || rest.empty() || rest.find_first_of("xfiunt") == 0 ||
                            rest.starts_with("bf16") || (width == "8" && rest.starts_with('e'));
      return endsWell && NameWord{std::string(width)}.isAmong(one.widths);
    });
    isAtStart = spelling != kSizedSpellings.end();
    if (isAtStart) types.push_back(fmt::format("{}{}", spelling->kind, width == "162" ? "16" : width));
    word = isAtStart ? rest : word.substr(1);
  }
}

struct WordSpelling {
  std::string_view words;
  std::string_view type;
  /// Also plain English, or a size.
  bool needsTypePosition = false;
};

constexpr auto kWordSpellings = std::to_array<WordSpelling>({
    {"half half2 half4 half8 hgemm hgemv 16f", "fp16"},
    {"bfloat bhalf 16bf", "bf16"},
    {"float float2 float3 float4 sgemm sgemv 32f", "fp32"},
    {"double double2 double3 double4 dgemm dgemv 64f", "fp64"},
    {"cfloat cgemm", "complex64"},
    {"cdouble zgemm", "complex128"},
    {"int", "int32"},
    {"uint", "uint32"},
    {"uchar uchar2 uchar4", "uint8"},
    {"ushort", "uint16"},
    {"ulong", "uint64"},
    {"single", "fp32", true},
    {"complex c32 c64", "complex64", true},
    {"c128", "complex128", true},
    {"s4 i4", "int4", true},
    {"u4", "uint4", true},
    {"char char2 char4 s8 8i", "int8", true},
    {"byte", "uint8", true},
    {"short s16", "int16", true},
    {"s32 32i", "int32", true},
    {"long longlong s64", "int64", true},
    {"unsigned", "uint32", true},
    {"bool", "bool", true},
});

/// The type that the word at `index` spells without a width, or nothing.
std::string typeOfWord(const std::vector<NameWord>& words, size_t index, bool isOfType) {
  const NameWord& word = words[index];
  const NameWord before = index > 0 ? words[index - 1] : NameWord();
  const NameWord after = index + 1 < words.size() ? words[index + 1] : NameWord();
  const auto* spelling =
      std::ranges::find_if(kWordSpellings, [&](const WordSpelling& one) { return word.isAmong(one.words); });
  if (spelling == kWordSpellings.end()) return "";
  const bool isInTypePosition =
      isOfType || word.bracket == '<' || before.isAmong("torch np numpy jnp tl at k");
  if (spelling->needsTypePosition && !isInTypePosition) return "";
  if (word.isAmong("half double") &&
      (after.text.starts_with("buf") || before.isAmong("first second upper lower rotate") ||
       after.isAmong("warp warps block blocks tile pass size width rate occupancy backward")))
    return "";
  // One word of each stands for "unsigned char", "long int", "complex<double>" and "float4_e2m1".
  if ((word.text == "unsigned" && after.isAmong("char short int long")) ||
      (word.text == "int" && before.isAmong("short long")) ||
      (word.text == "long" && (before.text == "long" || after.text == "double")) ||
      (word.text == "complex" && (after.isAmong("float double") || before.isAmong("float double"))) ||
      after.text.starts_with("e2m1"))
    return "";
  if (word.isAmong("float double") && (before.text == "complex" || after.text == "complex"))
    return word.text == "float" ? "complex64" : "complex128";
  return fmt::format("{}{}", before.text == "unsigned" && spelling->type.starts_with("int") ? "u" : "",
                     spelling->type);
}

}  // namespace

std::vector<std::string> typesNamedIn(std::string_view text, bool isOfType) {
  const std::vector<NameWord> words = nameWordsOf(text);
  std::vector<std::string> types;
  for (size_t index = 0; index < words.size(); ++index) {
    const auto isBefore = [&](std::string_view list) {
      return index + 1 < words.size() && words[index + 1].isAmong(list);
    };
    if (isBefore("false off") || (index > 0 && words[index - 1].isAmong("no without"))) continue;
    if (std::string type = typeOfWord(words, index, isOfType); !type.empty()) {
      types.push_back(std::move(type));
    } else {
      addSizedTypes(words[index].text, types);
    }
  }
  return types;
}

bool isOfNamedType(std::string_view declared, std::string_view named) {
  if (dtypeFits(declared, named)) return true;
  const std::vector<std::string> spelt = typesNamedIn(declared, true);
  return !spelt.empty() && (spelt[0] == named || spelt[0].starts_with(fmt::format("{}_", named)) ||
                            named.starts_with(spelt[0] + "_"));
}

}  // namespace ki
