#include "schema/patterns.h"

#include <algorithm>

#include "base/digest.h"
#include "base/error.h"
#include "base/number.h"
#include "base/strings.h"
#include "schema/duration.h"
#include "schema/instant.h"
#include "schema/url.h"

namespace ki {
namespace {

/// For each byte, whether it is a small letter, a digit or one of `others`.
using Alphabet = std::array<bool, 256>;
constexpr Alphabet lowerAlnumOr(std::string_view others) {
  Alphabet alphabet{};
  for (char c = ' '; c <= '~'; ++c)
    alphabet.at(c) = isLower(c) || isDigit(c) || others.find(c) != std::string_view::npos;
  return alphabet;
}

constexpr Alphabet kTokenAlphabet = lowerAlnumOr("_");
constexpr Alphabet kSlugAlphabet = lowerAlnumOr("-");
constexpr Alphabet kNameAlphabet = lowerAlnumOr("._-");
constexpr Alphabet kExpressionAlphabet = lowerAlnumOr("_+-*%/() ");

bool isSpeltIn(std::string_view text, const Alphabet& alphabet) {
  return std::ranges::all_of(text, [&](char c) { return alphabet[static_cast<unsigned char>(c)]; });
}

bool startsAlnum(std::string_view text) {
  return !text.empty() && (isLower(text[0]) || isDigit(text[0]));
}

bool isToken(std::string_view text) {
  return !text.empty() && isLower(text[0]) && isSpeltIn(text, kTokenAlphabet);
}
bool isSlug(std::string_view text) {
  return startsAlnum(text) && isSpeltIn(text, kSlugAlphabet);
}
bool isName(std::string_view text) {
  return startsAlnum(text) && isSpeltIn(text, kNameAlphabet);
}
bool isExpression(std::string_view text) {
  return !text.empty() && isSpeltIn(text, kExpressionAlphabet);
}
bool isDigest(std::string_view text) {
  return Digest::parse(text).has_value();
}
bool isKeptKey(std::string_view text) {
  return text != "__proto__";
}
bool isUrl(std::string_view text) {
  return checkUrl(text).has_value();
}
bool isInstant(std::string_view text) {
  return parseInstant(text).has_value();
}
bool isDuration(std::string_view text) {
  return isSafeInteger(parseDuration(text).value_or(0.5));
}

/// Offers the text in lower case, with `Joiner` for what it may not hold, if that is valid.
template <bool (*Matches)(std::string_view), char Joiner>
std::string offerSpelling(std::string_view text) {
  if (text.size() > 100) return "";
  std::string spelling = lowercase(trim(text));
  std::replace_if(
      spelling.begin(), spelling.end(),
      [](char c) {
        return !Matches(std::string{'a', c});
      },
      Joiner);
  return Matches(spelling) ? fmt::format("write \"{}\"", spelling) : "start it with a letter";
}

std::string digestHelp(std::string_view text) {
  if (text.starts_with("name:")) return "run kilint --fix to put the named manifest's digest here";
  if (isDigest(lowercase(text))) return "write it in lower case";
  if (isDigest(fmt::format("sha256:{}", text))) return "put sha256: before it";
  return "kidigest prints the digest of a manifest, and sha256sum that of a file";
}

std::string urlHelp(std::string_view text) {
  return checkUrl(text).error();
}

std::string instantHelp(std::string_view text) {
  if (text.size() > 16 && text.find_first_of("+-", 16) != std::string_view::npos) {
    return "an offset is not allowed: convert the time to UTC, and end it with Z";
  }
  if (text.size() > 10 && text[10] == ' ') return "put a T between the date and the time, and end it with Z";
  if (isInstant(fmt::format("{}Z", text))) return "end it with Z, if the time is in UTC";
  return "write a date and time that exist, as in 2026-03-05T08:38:15Z";
}

std::string durationHelp(std::string_view text) {
  if (const auto value = parseDuration(text)) {
    if (*value > kMaxSafeInteger) return "a duration is at most 9007199254740991 ns";
    return fmt::format("as a double it comes to {} ns, which is not whole: write {}", formatNumber(*value),
                       formatNumber(std::round(*value)));
  }
  if (contains(text, ",")) return "write it with a decimal point, not a decimal comma, and no separators";
  if (contains(text, "\u03BC")) return "write us: the Greek letter mu is not the micro sign";
  if (parseDuration(fmt::format("{}ns", text))) return "add a unit, or remove the quotes to mean nanoseconds";
  return "write whole nanoseconds, or a number and one of ns, us, ms and s";
}

constexpr auto kPatterns = std::to_array<Pattern>({
    {"^[a-z][a-z0-9_]*$", "a lowercase word of letters, digits and _", isToken, offerSpelling<isToken, '_'>},
    {"^[a-z0-9][a-z0-9-]*$", "a lowercase word of letters, digits and -", isSlug, offerSpelling<isSlug, '-'>},
    {"^[a-z0-9][a-z0-9._-]*$", "a lowercase name of letters, digits, ., _ and -", isName,
     offerSpelling<isName, '-'>},
    {R"(^[a-z0-9_+\-*%/() ]+$)", "an axis expression", isExpression, nullptr,
     "use integers, axis names, + - * % //, and parentheses"},
    {"^sha256:[0-9a-f]{64}$", "sha256: and 64 lowercase hex digits", isDigest, digestHelp},
    {"^[0-9a-f]{40}$", "a commit of 40 lowercase hex digits", isCommitId, nullptr,
     "git rev-parse prints the full commit"},
    {"^(?!__proto__$)", "any name but __proto__", isKeptKey, nullptr,
     "rename it: the registry would drop it in silence"},
    {"^https://", "an https URL", isUrl, urlHelp},
    {R"(^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}(:[0-9]{2}(\.[0-9]+)?)?Z$)", "a date and time in UTC",
     isInstant, instantHelp},
    {R"(^[0-9]+(\.[0-9]+)?\s?(ns|us|µs|ms|s)$)", "a duration of whole nanoseconds", isDuration, durationHelp},
});

}  // namespace

const Pattern& patternFor(std::string_view source) {
  for (const Pattern& pattern : kPatterns) {
    if (pattern.source == source) return pattern;
  }
  throw Error("internal error: the schema pattern {} has no matcher", source);
}

}  // namespace ki
