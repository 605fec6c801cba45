#include <cmath>

#include "base/number.h"
#include "base/strings.h"
#include "base/wording.h"
#include "catalog/forms/forms.h"
#include "schema/duration.h"

namespace ki {
namespace {

std::string_view takeDecimal(std::string_view& text) {
  const std::string_view from = text;
  if (!takeDigits(text).empty() && takePrefix(text, ".")) takeDigits(text);
  return from.substr(0, from.size() - text.size());
}

void skipBlanks(std::string_view& text) {
  while (takePrefix(text, " ") || takePrefix(text, "\t") || takePrefix(text, "\r") ||
         takePrefix(text, "\n") || takePrefix(text, "\u00A0")) {
  }
}

/// Whether `shown` is `value`, rounded to the decimals that it has.
bool roundsTo(double value, std::string_view shown) {
  const size_t point = shown.find('.');
  const double unit =
      std::pow(10.0, point == std::string_view::npos ? 0 : -static_cast<double>(shown.size() - point - 1));
  return std::abs(value - parseDecimal(shown)) <= unit * (0.5 + 1e-9);
}

/// Checks what a run's page displays above its manifests.
class PageClaims {
 public:
  PageClaims(Intake& intake, const Run& run)
      : intake_(intake),
        run_(run),
        prose_(intake.document().text.substr(0, pageJsonOffset(intake.document().text))) {}

  /// The key follows its label, and the run's digest is the next one on the page.
  void checkDigests() {
    const std::string_view key = digestFrom(afterLabel("comparison key"));
    if (key.empty()) {
      ++counts().missingKeys;
    } else {
      intake_.out().keyClaims.push_back({KeyClaim::Key::comparison, intake_.origin(""), spanOf(key),
                                         run_.digest, intake_.pool().store(key), true});
      noteChecked("the comparison key", true);
    }
    const std::string_view digest = digestFrom(key.empty() ? 0 : spanOf(key).end);
    ++(digest.empty() ? counts().missingDigests : counts().digests);
    if (!digest.empty()) noteChecked("the run's digest");
    if (digest.empty() ||
        (digest.size() >= Digest::kPrefix.size() + 8 && run_.digest.text().starts_with(digest)))
      return;
    refute(
        digest, true,
        fmt::format("the page shows the run as {}…, but its manifest gives {}", digest, run_.digest.text()));
  }

  /// The headline reads "10.9ms±0.21".
  void checkHeadline() {
    const size_t heading = afterLabel("primary measurement");
    std::string_view rest = prose_.substr(std::min(heading, prose_.size()));
    skipBlanks(rest);
    const std::string_view number = takeDecimal(rest);
    skipBlanks(rest);
    std::optional<double> unit;
    for (const std::string_view name : {"ns", "us", "\u00B5s", "ms", "s"}) {
      if (!unit && takePrefix(rest, name)) unit = nanosecondsIn(name);
    }
    if (!unit && takePrefix(rest, "\u03BCs")) unit = nanosecondsIn("us");
    const auto primary = run_.primary();
    const auto scale = primary ? nanosecondsIn(primary->unit) : std::nullopt;
    if (number.empty() || !scale) {
      ++counts().missingValues;
      return;
    }
    if (!unit) {
      ++counts().values;
      return refute(number, false, "the headline is not a number with a decimal point and a unit of time");
    }
    checkShown(number, *unit, primary->value * *scale, "the headline");
    skipBlanks(rest);
    if (!takePrefix(rest, "±") && !takePrefix(rest, "+/-")) return;
    skipBlanks(rest);
    const Figure half = run_.timing ? (*run_.timing->high - *run_.timing->low) / 2 : Figure();
    checkShown(takeDecimal(rest), *unit, half, "the headline's ±");
  }

 private:
  ClaimCounts& counts() { return intake_.out().claims; }

  void noteChecked(std::string_view line, bool needsKey = false) {
    intake_.out().pageLines.push_back({run_.digest, line, needsKey});
  }

  Span spanOf(std::string_view part) const {
    const auto begin = static_cast<size_t>(part.data() - prose_.data());
    return {begin, begin + part.size()};
  }

  /// The offset just past the first line that starts with a label, or else past its first mention; or npos.
  size_t afterLabel(std::string_view label) const {
    const size_t first = lowerProse_.find(label);
    for (size_t at = first; at != std::string::npos; at = lowerProse_.find(label, at + 1)) {
      if (at == 0 || prose_[std::min(prose_.find_last_not_of(" \t", at - 1), at)] == '\n')
        return at + label.size();
    }
    return first == std::string::npos ? first : first + label.size();
  }

  std::string_view digestFrom(size_t offset) const {
    const size_t begin = lowerProse_.find(Digest::kPrefix, offset);
    if (begin == std::string_view::npos) return {};
    size_t end = begin + Digest::kPrefix.size();
    while (end < prose_.size() && (isDigit(prose_[end]) || isLower(prose_[end]) || isUpper(prose_[end])))
      ++end;
    return prose_.substr(begin, end - begin);
  }

  void checkShown(std::string_view shown, double unit, Figure actual, std::string_view what) {
    ++counts().values;
    noteChecked(what);
    if (actual && !shown.empty() && roundsTo(*actual / unit, shown)) return;
    refute(shown, false,
           fmt::format("{} shows {}, but the manifest gives {}", what, formatTime(parseDecimal(shown) * unit),
                       actual ? formatTime(*actual) : "no interval"));
  }

  void refute(std::string_view shown, bool isDigest, std::string message) {
    Place place = intake_.place("");
    place.span = spanOf(shown);
    intake_.out().falseClaims.push_back({std::move(place), run_.digest, isDigest, std::move(message)});
  }

  Intake& intake_;
  const Run& run_;
  std::string_view prose_;
  std::string lowerProse_ = lowercase(prose_);
};

}  // namespace

void readPage(Intake& intake) {
  intake.setForm(Form::page);
  const Run* run = readBundle(intake, intake.root(), "");
  if (run == nullptr || !intake.document().linted) return;
  PageClaims claims(intake, *run);
  claims.checkDigests();
  claims.checkHeadline();
}

}  // namespace ki
