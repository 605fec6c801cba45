#include "identity/signers.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "identity/base64.h"
#include "identity/parties.h"
#include "identity/ssh_patterns.h"
#include "schema/instant.h"

namespace ki {
namespace {

/// Reads one line. A malformed one is an Error, to which the caller adds the place.
class SignerLine {
 public:
  explicit SignerLine(std::string_view text) : rest_(text) {}

  Signer read() {
    if (contains(rest_, std::string_view("\0", 1)))
      throw Error("this line has a NUL byte; save the file as UTF-8");
    signer_.principals = replaceAll(takeWord(), "\"", "");
    const std::string_view second = takeWord();
    const std::string_view third = takeWord();
    if (!readKey(second, third)) {
      if (!readKey(third, takeWord())) {
        throw Error(
            "expected principals, options if any, a key type and the whole key, as in: "
            "nightly ssh-ed25519 AAAAC3Nz…");
      }
      readOptions(second);
    }
    if (signer_.principals.empty()) throw Error("the principal is empty");
    if (signer_.key.type != kEd25519) signer_.unsupported = "a key of the type " + quote(signer_.key.type);
    return signer_;
  }

 private:
  /// Takes text up to one of `ends` that is outside quotes.
  static std::string_view takeUntil(std::string_view& text, std::string_view ends) {
    bool isQuoted = false;
    size_t size = 0;
    for (; size < text.size() && (isQuoted || ends.find(text[size]) == std::string_view::npos); ++size) {
      if (text.substr(size).starts_with("\\\"")) {
        ++size;
      } else if (text[size] == '"') {
        isQuoted = !isQuoted;
      }
    }
    if (isQuoted) throw Error("a quote is not closed");
    const std::string_view taken = text.substr(0, size);
    text.remove_prefix(std::min(size + 1, text.size()));
    return taken;
  }

  std::string_view takeWord() {
    rest_ = trim(rest_);
    return takeUntil(rest_, " \t");
  }

  bool readKey(std::string_view type, std::string_view encoded) {
    const std::optional<SshKey> key = SshKey::parse(decodeBase64(encoded).value_or(""));
    if (key && key->type == type) signer_.key = *key;
    return key && key->type == type;
  }

  /// A time without a Z is local to ssh-keygen. Here it is UTC too, so that every machine gives one answer.
  static int64_t readTime(std::string_view text) {
    std::string_view zone = text;
    std::string digits(takeDigits(zone));
    const bool isWhole = (digits.size() == 8 || digits.size() == 12 || digits.size() == 14) &&
                         (zone.empty() || lowercase(zone) == "z" || lowercase(zone) == "utc");
    digits.resize(14, '0');
    const auto pair = [&](size_t at) { return digits.substr(at, 2); };
    const auto instant = parseInstant(
        fmt::format("{}{}-{}-{}T{}:{}:{}Z", pair(0), pair(2), pair(4), pair(6), pair(8), pair(10), pair(12)));
    if (!isWhole || !instant) throw Error("{} is not a time such as 20260901Z or 202609011200Z", quote(text));
    return *instant / 1000;
  }

  void readOptions(std::string_view options) {
    if (options.ends_with(',')) throw Error("the options end in a comma");
    std::set<std::string> seen;
    while (!options.empty()) {
      std::string_view value = takeUntil(options, ",");
      const std::string name = lowercase(takeUntil(value, "="));
      if (name != "namespaces" && name != "valid-after" && name != "valid-before") {
        signer_.unsupported = "the option " + quote(name);
        continue;
      }
      if (!seen.insert(name).second) throw Error("the option {} is given twice", name);
      if (!takePrefix(value, "\"") || value.find('"') != value.size() - 1)
        throw Error("the value of {} must stand in double quotes", name);
      value.remove_suffix(1);
      if (name == "namespaces") {
        signer_.namespaces = value;
      } else {
        (name == "valid-after" ? signer_.validAfter : signer_.validBefore) = readTime(value);
      }
    }
    if (signer_.validBefore <= signer_.validAfter) throw Error("valid-before is not later than valid-after");
  }

  std::string_view rest_;
  Signer signer_;
};

/// Whether a line lets its key sign at a time. An obstacle is the end of the sentence "the line …".
OrObstacle<> checkAllows(const Signer& signer, int64_t seconds) {
  if (!signer.unsupported.empty())
    return obstacle("has {}, which kitools does not support", signer.unsupported);
  if (signer.namespaces && !matchesSshList(*signer.namespaces, kSigningNamespace))
    return obstacle("allows its key only the namespaces {}", quote(*signer.namespaces));
  if (seconds < signer.validAfter)
    return obstacle("allows its key only from {}, and observedAt is earlier",
                    formatInstant(signer.validAfter));
  if (seconds > signer.validBefore)
    return obstacle("allows its key only until {}, and observedAt is later",
                    formatInstant(signer.validBefore));
  return {};
}

}  // namespace

Signers::Signers(std::string name, std::string_view text) : name_(std::move(name)) {
  takePrefix(text, kUtf8Bom);
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim(takeLine(text));
    if (line.empty() || line.starts_with('#')) continue;
    try {
      lines_.push_back(SignerLine(line).read());
    } catch (const Error& fault) {
      throw Error("{}:{}: {}", name_, number, fault.what());
    }
    lines_.back().line = number;
  }
  numberParties(lines_);
  for (size_t index = 0; index < lines_.size(); ++index) byKey_.push_back(index);
  std::ranges::stable_sort(byKey_, {}, [&](size_t index) { return keyOf(index); });
}

OrObstacle<const Signer*> Signers::lineAllowing(const SshKey& key, int64_t instant) const {
  std::optional<tl::unexpected<std::string>> last;
  const auto isBefore = [&](size_t index) { return keyOf(index) < key.blob; };
  for (auto at = std::ranges::partition_point(byKey_, isBefore); at != byKey_.end() && keyOf(*at) == key.blob;
       ++at) {
    const Signer& signer = lines_[*at];
    const OrObstacle<> allows = checkAllows(signer, instant / 1000);
    if (allows) return &signer;
    last = obstacle("line {} of {} {}", signer.line, name_, allows.error());
  }
  return last ? *last : obstacle("its key, {}, is not in {}", key.fingerprint(), name_);
}

std::vector<std::string> Signers::notes() const {
  std::vector<std::string> notes;
  for (const Signer& signer : lines_) {
    if (!signer.unsupported.empty())
      notes.push_back(fmt::format("{}:{}: this line {} and never trusts", name_, signer.line,
                                  checkAllows(signer, 0).error()));
  }
  return notes;
}

}  // namespace ki
